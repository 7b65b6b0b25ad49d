import vm from "node:vm";
import { build } from "esbuild";
import { expect, test } from "vitest";
import { createProject } from "../support/project.js";
import { entry, EVERY_TYPE, EVERY_TYPE_READ, fileAt, long } from "./documents.js";

const folder = createProject({
  "package.json": null,
  "tsconfig.json": null,
  "reflectory.config.json": "not even JSON",
  "all.xml": fileAt("actor", ...EVERY_TYPE),
  "stale.xml": fileAt("actor", entry(0, "Model", "Door", "Long", 99)),
  "rejected.xml": fileAt("actor", long(0, "Health", "full")),
});

test("prints the lists as JSON, with all the digits of a long, and needs no project", () => {
  const { status, stdout, stderr } = folder.cli("limon", "all.xml");
  expect([status, stderr]).toEqual([0, ""]);
  expect(stdout).toContain('"value": 9223372036854775807 ');
  const parameters = EVERY_TYPE_READ.map((p) =>
    typeof p.value === "bigint" ? { ...p, value: Number(p.value) } : p,
  );
  expect(JSON.parse(stdout)).toEqual([{ owner: "Owner", site: "actor", parameters }]);
});

test("warns of a stale reference, and still succeeds", () => {
  const { status, stdout, stderr } = folder.cli("limon", "stale.xml");
  expect(status).toBe(0);
  expect(JSON.parse(stdout)[0].parameters[0]).toMatchObject({ isSet: true, value: 99 });
  expect(stderr).toBe(
    'warning: stale.xml: line 2: Parameter "Door" of "Owner": Stale MODEL reference. The map has no model 99\n',
  );
});

test("exits with 1 for invalid content, and with 2 for a file that is not there", () => {
  expect(folder.cli("limon", "rejected.xml")).toEqual({
    status: 1,
    stdout: "",
    stderr:
      'error: rejected.xml: line 2: Parameter "Health": Expected a number in <Value>, but found "full"\n',
  });
  expect(folder.cli("limon", "none.xml")).toEqual({
    status: 2,
    stdout: "",
    stderr: "error: Cannot read none.xml: no such file or directory\n",
  });
});

test("the library bundles for a browser, and runs without Node's globals", async () => {
  const { outputFiles } = await build({
    stdin: { contents: 'export * from "reflectory/limon";', resolveDir: folder.root },
    bundle: true,
    platform: "browser",
    globalName: "limon",
    write: false,
  });
  const limon = vm.runInNewContext(`${outputFiles[0].text}; limon`, { TextDecoder, TextEncoder });
  const file = limon.readLimon(Buffer.from(fileAt("actor", long(0, "Health", 1))));
  file.lists[0].parameters[0].value = 2;
  expect(Buffer.from(limon.writeLimon(file)).toString()).toBe(
    fileAt("actor", long(0, "Health", 2)),
  );
});

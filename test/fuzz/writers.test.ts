// What `migrate`, `build` and the editor's save write with, stopped at each of its writes in turn.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import path from "node:path";
import { buildSync } from "esbuild";
import { expect, test } from "vitest";
import manifest from "../../package.json" with { type: "json" };
import { createProject, REPOSITORY } from "../support/project.js";

const built = (file: string) => JSON.stringify(path.join(REPOSITORY, "dist", file));
const resource = (text: string) =>
  `resources/${createHash("sha256").update(text).digest("hex")}.png`;

const WRITERS = {
  migrate: {
    before: { "a.json": "old a", "b.json": "old b", "deep/c.json": "old c" },
    after: { "a.json": "new a", "b.json": "new b", "deep/c.json": "new c" },
    script: `import fs from "node:fs";
      import { replaceAll } from ${built("project/content/replace.js")};
      const replace = (file) => ({ file, before: fs.readFileSync(file), after: Buffer.from("new " + file.at(-6)) });
      replaceAll(["out/a.json", "out/b.json", "out/deep/c.json"].map(replace), "RF809");`,
  },
  "the editor": {
    before: { "a.json": "old a", "old-name.json": "b" },
    after: { "a.json": "new a", "deep/c.json": "new c", "new-name.json": "b" },
    script: `import fs from "node:fs";
      import { hash } from "node:crypto";
      import path from "node:path";
      import { ContentFolder } from ${built("editor/server/content-folder.js")};
      const folder = new ContentFolder({ root: process.cwd(), content: path.resolve("out") });
      const texts = { "a.json": "new a", "old-name.json": null, "new-name.json": "b", "deep/c.json": "new c" };
      folder.save(Object.entries(texts).map(([path, text]) => ({
        path,
        expected: fs.existsSync("out/" + path) ? hash("sha256", fs.readFileSync("out/" + path)) : null,
        body: text && { text },
      })));`,
  },
  build: {
    before: { "classes.bin": "RFLB old", "game.bin": "RFLB old", [resource("old")]: "old" },
    after: {
      "classes.bin": "RFLB new",
      "game.bin": "RFLB new",
      [resource("one")]: "one",
      [resource("two")]: "two",
    },
    script: `import { Resources, writeProducts } from ${built("project/content/products.js")};
      const resources = new Resources(".");
      for (const name of ["one.png", "two.png"]) resources.add(name);
      writeProducts("out", { classes: Buffer.from("RFLB new"), game: Buffer.from("RFLB new") }, resources);`,
  },
};

test.each(
  Object.keys(WRITERS).flatMap((name) => [
    [name, "kill"],
    [name, "fail"],
  ]),
)("%s leaves every file whole after a %s", (name, fate) => {
  const { before, after, script } = WRITERS[name];
  const project = createProject({ "one.png": "one", "two.png": "two" });
  for (const dependency of Object.keys(manifest.dependencies)) project.link(dependency);
  // The script starts dozens of times, and one small file loads in a fraction of the time.
  buildSync({
    stdin: { contents: script, resolveDir: REPOSITORY },
    outfile: project.path("write.js"),
    bundle: true,
    packages: "external",
    format: "esm",
    platform: "node",
  });
  const write = (sabotage: string) =>
    spawnSync(
      process.execPath,
      ["--require", path.join(import.meta.dirname, "saboteur.cjs"), "write.js"],
      {
        cwd: project.root,
        env: { ...process.env, SABOTAGE: sabotage },
      },
    );
  let nth = 1;
  for (; ; nth++) {
    project.remove("out");
    project.write(
      Object.fromEntries(Object.entries(before).map(([file, text]) => [`out/${file}`, text])),
    );
    const { status, signal, stderr } = write(`${fate}:${nth}`);
    if (status === 0) break;
    const left = project.snapshot("out");
    if (fate === "fail") {
      // A script that fails for another cause would keep this loop going for ever.
      expect(String(stderr)).toContain("no space left on device");
      expect(left).toEqual(before);
      continue;
    }
    expect(signal).toBe("SIGKILL");
    expect(Object.keys(left)).toEqual(expect.arrayContaining(Object.keys(before)));
    for (const [file, text] of Object.entries(left)) {
      if (!file.endsWith(".tmp")) expect([before[file], after[file]]).toContain(text);
    }
    // The next run finishes the job, and clears away what the killed one had staged.
    expect([write("none:0").status, project.snapshot("out")]).toEqual([0, after]);
  }
  expect([nth > 6, project.snapshot("out")]).toEqual([true, after]);
});

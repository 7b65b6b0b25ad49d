import { spawn } from "node:child_process";
import { once } from "node:events";
import path from "node:path";
import { stripVTControlCharacters } from "node:util";
import { expect, onTestFinished, test } from "vitest";
import { REPOSITORY } from "../support/project.js";
import { CONFIG, DIALECTS, viteProject } from "./support.js";

const VITEST = path.join(REPOSITORY, "node_modules/vitest/vitest.mjs");
const door = (fields: string) => `import { component, persistent } from "reflectory";
  @component export class Door { ${fields} }`;

function testedProject(fields: string, legacy = false) {
  const project = viteProject(
    {
      "vite.config.js": CONFIG,
      "src/door.ts": door(fields),
      "door.test.ts": `
        import { getParameters, persistent, struct } from "reflectory";
        import { stripVTControlCharacters } from "node:util";
import { expect, test } from "vitest";
        import { registry } from "./generated/index.js";
        import { Door } from "./src/door.js";

        test("the bindings fit the class", () => {
          @struct class Local { @persistent accessor size = 2; }
          expect(new Local().size).toBe(2);
          const keys = getParameters(registry, new Door()).map(({ key }) => key);
          expect(keys).toEqual(Object.keys(new Door()));
          console.log("saw " + keys);
        });`,
    },
    legacy,
  );
  project.link("vitest");
  return project;
}

test.each(DIALECTS)("Vitest runs the %s dialect with no generated folder", (_, legacy) => {
  const project = testedProject("@persistent open = false;", legacy);
  const { status, stdout, stderr } = project.node(VITEST, "run", "--reporter=default");
  expect({ status, stderr }).toEqual({ status: 0, stderr: "" });
  expect(stdout).toContain("saw open");
});

test("a failure is reported at its line and column in the source", () => {
  const last = `}) size = 1; @persistent name: string = JSON.parse("");`;
  const { stderr } = testedProject(`@persistent({\n min: 0,\n${last}`).node(VITEST, "run");
  expect(stripVTControlCharacters(stderr)).toContain(`src/door.ts:4:${last.indexOf("parse") + 1}`);
});

test("an error stops a single run", () => {
  const { status, stderr } = testedProject("@persistent open = Symbol();").node(VITEST, "run");
  expect(status).toBe(1);
  expect(stderr).toMatch(/error\[RF\d+\][^]*src\/door\.ts:2/);
  expect(stderr).not.toMatch(/^\s+at /m);
});

test("in watch mode, a rerun waits for the new bindings", async () => {
  const project = testedProject("@persistent open = false;");
  const args = [VITEST, "--watch", "--reporter=default"];
  const child = spawn(process.execPath, args, { cwd: project.root });
  const closed = once(child, "close");
  onTestFinished(async () => void (child.kill(), await closed));
  let output = "";
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (text) => (output += text));
  const printed = (pattern) => expect.poll(() => output, { timeout: 60_000 }).toMatch(pattern);

  await printed(/saw open[^]*Waiting for file changes/);
  project.write({ "src/door.ts": door("@persistent open = false; @persistent width = 1;") });
  await printed(/saw open,width/);
  expect(output).not.toContain("FAIL");
});

import { expect, test } from "vitest";
import { createProject, tsconfig } from "../../support/project.js";
import { documentOf, headlines, LOCK, runAlone } from "./support.js";

const TURRET = `import { component, persistent } from "reflectory";
@component export class Turret { @persistent hp = 100; }
`;
const CONTENT = { "content/level.json": documentOf([{ $type: "Turret", hp: 75 }]) };

test("a game's modules load with their assets, aliases and noise, before anything is generated", async () => {
  const game = createProject({
    ...CONTENT,
    "reflectory.config.json": `{ "handWritten": "legacy.ts" }`,
    "tsconfig.json": `{ "files": [], "references": [{ "path": "config/app.json" }] }`,
    "config/app.json": Buffer.from(
      `\uFEFF{ "extends": "../base.json", "include": ["../*.ts"] }`,
      "utf16le",
    ),
    "base.json": tsconfig({ paths: { "@/*": ["./*"] } }),
    "shader.glsl": "void main() {}",
    "tuning.ts": "export const SPEED = 3;",
    "game.ts": `import icon from "/public/icon.png";
import shader from "./shader.glsl";
import { SPEED } from "@/tuning.js";
import { registry } from "@/generated/index.js";
import { registry as same } from "./generated/index.js";
${TURRET}
export const all = () => [registry, same, icon, shader];
console.log("logged", SPEED);
process.stdout.write("written\\n");
setInterval(() => document.title, 1);
void Promise.reject(new Error("offline"));
`,
    "legacy.ts": `import { defineHandWrittenType, type Parameter } from "reflectory";
export class Legacy {
  vector: Parameter[] = [{ key: "fuel", description: "Fuel", requestType: "FREE_NUMBER", valueType: "LONG", value: 5, isSet: true, min: 0, max: Infinity }];
  getParameters(): Parameter[] { return this.vector; }
  setParameters(parameters: Parameter[]): void { this.vector = parameters; }
}
export const legacy = defineHandWrittenType(Legacy, { id: "legacy", kind: "actor" });
`,
  });
  const locked = await runAlone(game, "lock");
  expect(locked).toMatchObject({ status: 0, stdout: `${LOCK} written, with 2 types.\n` });
  expect(locked.stderr).toContain("logged 3\nwritten\n");
  expect(JSON.parse(game.read(LOCK)).classes.legacy.fields).toEqual({
    fuel: { type: "Int", min: 0 },
  });

  game.write({
    "legacy.ts": game.read("legacy.ts").replace("fuel", "petrol"),
    "content/old.json": documentOf([{ $type: "legacy", fuel: 2 }]),
  });
  const checked = await runAlone(game, "check");
  expect(checked.status).toBe(1);
  expect(headlines(checked).filter((line) => line.startsWith("error"))).toEqual([
    expect.stringMatching(/^error\[RF810]: \d generated files out of date/),
    "error[RF801]: `Legacy.fuel` is gone: 1 value in 1 file",
  ]);
  expect(game.exists("generated")).toBe(false);
});

test("a step that needs a page is pointed at, beside the other faults", async () => {
  const step = `static migrations = { 2() {\ndocument.title = "Game";\n} }; }`;
  const source = TURRET.replace("@component", "@component({ version: 2 })").replace(/}\n$/, step);
  const game = createProject({ ...CONTENT, "game.ts": source }, "my game 100%");
  const checked = await runAlone(game, "check");
  expect(checked.status).toBe(2);
  expect(checked.stderr).toContain("error[RF810]");
  expect(checked.stderr).toContain("cannot be run: document is not defined\n --> game.ts:3:1");
});

test("a faulty step fails the command in a project that has no content", async () => {
  const game = createProject({ "game.ts": TURRET });
  await game.generate();
  expect((await runAlone(game, "lock")).status).toBe(0);
  const step = `static migrations = { 2(fields) { fields.hp = fields.ph * 2; } }; }`;
  const source = TURRET.replace("@component", "@component({ version: 2 })").replace(/}\n$/, step);
  game.write({ "game.ts": source });
  await game.generate();
  const { status, stderr } = game.cli("check");
  expect(stderr).toContain("reads `ph`");
  expect(status).toBe(1);
});

test("a module that ends the process does not make a command pass", async () => {
  const game = createProject({ ...CONTENT, "game.ts": `${TURRET}process.exit(0);\n` });
  const migrated = await runAlone(game, "migrate");
  expect(migrated.status).toBe(2);
  expect(migrated.stderr).toContain("a module ends the process");
});

test("a UTF-16 file that the bundler cannot read is named as that", () => {
  const game = createProject({
    ...CONTENT,
    "tsconfig.json": `{ "extends": "./base.json" }`,
    "base.json": Buffer.from(`\uFEFF${tsconfig()}`, "utf16le"),
    "game.ts": TURRET,
  });
  const { status, stderr } = game.cli("migrate", "--dry-run");
  expect(stderr).toMatch(/base\.json:1:1[^]*This file is UTF-16/);
  expect(status).toBe(2);
});

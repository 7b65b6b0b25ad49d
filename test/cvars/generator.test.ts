import fs from "node:fs";
import { build } from "esbuild";
import { beforeAll, expect, test } from "vitest";
import { generateCleanly, STRICTEST } from "../golden/golden.js";
import { edit, expectSameAsCold } from "../incremental/support.js";
import { codesByLine } from "../scan/support.js";
import { compile } from "../support/compile.js";
import { createProject, tsconfig } from "../support/project.js";
import { buildProject } from "../vite/support.js";

const read = (file) => fs.readFileSync(new URL(`fixtures/${file}`, import.meta.url), "utf8");
const IMPORT = `import { cvar } from "reflectory";\n`;
const SMALL = tsconfig({ lib: ["es2015"] });

const FILES = {
  "tsconfig.json": tsconfig(STRICTEST),
  "game.ts": read("game.ts"),
  "main.ts": `
    import { createCvars, type Cvar } from "reflectory/cvars";
    import { registry } from "./generated/index.js";
    export { default as Player, Video } from "./game.js";
    export const cvars = createCvars(registry);
    export const lives: Cvar<number> = cvars.declare("lives", 3, { integer: true, min: 1 });
    export const side: Cvar<"red" | "blue"> = cvars.declare("side", "red", { options: ["red", "blue"] });`,
};
const project = createProject(FILES);
beforeAll(() => generateCleanly(project));

test("a project of cvars alone gets one line for each", async () => {
  expect(Object.keys(project.snapshot())).toEqual([
    "cvars.ts",
    "editor/index.ts",
    "index.ts",
    "quality.game.choice.ts",
  ]);
  await expect(project.read("generated/cvars.ts")).toMatchFileSnapshot(
    "fixtures/generated-cvars.ts",
  );
});

test.each([false, true])(
  "it compiles and runs with experimentalDecorators %s",
  async (experimentalDecorators) => {
    project.write({ "tsconfig.json": tsconfig({ ...STRICTEST, experimentalDecorators }) });
    expect(compile(project)).toBe("");
    const { cvars, Player, Video } = await project.load("main.ts", { minify: true });
    expect(cvars.load("fov 100\nr_quality high\nversion 2\ncl_token abc")).toEqual([]);
    Video.fov = 110;
    expect([Video.applied, Video.quality, Player.version, Player.token]).toEqual([
      [100, 110],
      2,
      "2",
      "abc",
    ]);
    expect(() => (Video.maxFps = 0.5)).toThrow("whole number");
    expect(cvars.get("r_fullscreen").help).toBe("Fills the whole screen.");
  },
);

test("the Vite plugin strips the marker, also from a constant", async () => {
  const game = createProject({
    ...FILES,
    "held.ts": `${IMPORT} const held = cvar("held_name", { min: 0 });
      export class Held { @held static x = 1; }
      export { Video } from "./game.js";`,
  });
  const lib = { entry: "held.ts", formats: ["es"] };
  const [{ output }] = await buildProject(game, { build: { lib, write: false, minify: false } });
  expect(output[0].code).toContain("static fullscreen = false");
  expect(output[0].code).not.toMatch(/@cvar|@held|r_fov|held_name|markers/);
  expect(game.read("generated/cvars.ts")).toContain(
    'cvarField("held_name", Held, "x", "float", { min: 0 })',
  );
});

test("each part is shipped only to those who import it", async () => {
  async function shipped(contents) {
    const stdin = { contents, resolveDir: project.root };
    const { metafile } = await build({
      stdin,
      bundle: true,
      format: "esm",
      write: false,
      metafile: true,
    });
    return Object.keys(Object.values(metafile.outputs)[0].inputs).join("\n");
  }
  const inspector = await shipped(`export { mountInspector } from "reflectory/editor";`);
  expect(inspector).toContain("view/panel");
  expect(inspector).not.toMatch(/console|cvars|settings/);
  expect(await shipped(`export { mountConsole } from "reflectory/editor";`)).not.toMatch(
    /view\/|store\//,
  );
});

test("every fault is reported on its line", () => {
  const source = ` import { cvar as setting } from "reflectory";
    declare const later: string;
    enum Mode { A, B }
    class Hidden { @setting("a") static x = 1; } // RF301
    export function f() { class Inner { @setting("b") static x = 1; } return Inner; } // RF302
    @setting("c") export class Whole {} // RF203
    @component export class Mixed { @persistent hp = 1; @setting("d") static hp = 2; }
    export class Faults {
      @setting("e") own = 1; // RF414
      @setting("f") static method() {} // RF414
      @setting("g") static get pair() { return 1; } // RF414
      @setting("h") static #secret = 1; // RF401
      @setting("i") @setting("j") static twice = 1; // RF204
      @setting static bare = 1; // RF415
      @setting(later) static variable = 1; // RF415
      @setting({ min: 0 }) static nameless = 1; // RF415
      @setting("Reset") static command = 1; // RF415
      @setting("k", { was: "9" }) static digit = 1; // RF415
      @setting("D") static again = 1; // RF416
      @setting("l", { was: "A" }) static former = 1; // RF701
      @setting("m") static unset: number; // RF417
      @setting("n") static fraction: Int = 0.5; // RF417
      @setting("o") static lines = "a\\nb"; // RF417
      @setting("p") static flags: Mode = 1 << 2; // RF417
      @setting("q") static list = [1]; // RF512
      @setting("r") static maybe: string | null = null; // RF512
      @setting("s") static big = 1n; // RF512
      @setting("t") static either: string | number = 1; // RF512
      @setting("u") static vague: any = 1; // RF501
      @setting("v", { inline: true }) static inline = 1; // RF205
      @setting("w", { min: 0 }) static text = ""; // RF408
      @setting("x", { min: 2, max: 1 }) static limits = 1; // RF409
      @setting("y", { showIf: "own" }) static shown = 1; // RF406
      @setting("z") static accessor sky: Asset<"texture"> = "";
    }`;
  expect(codesByLine(source)).toBe(source);
});

test("incremental runs follow a cvar's type and name through other files, and its removal", async () => {
  const game = createProject({
    "tsconfig.json": SMALL,
    "a.ts": `${IMPORT} import { Mode, NAME } from "./b.js"; export class A { @cvar(NAME) static mode = Mode.On; }`,
    "b.ts": `export enum Mode { On } export const NAME = "one";`,
    "c.ts": `import { cvar, struct } from "reflectory"; @struct export class Cvars { @cvar("two") static x = 1; }`,
  });
  await generateCleanly(game);
  expect(game.read("generated/index.ts")).toContain("binding as cvarsBinding");
  edit(game, "b.ts", "{ On }", "{ Off, On }");
  expect((await expectSameAsCold(game)).written).toEqual(["generated/mode.b.choice.ts"]);
  edit(game, "b.ts", "one", "TWO");
  expect((await expectSameAsCold(game)).diagnostics).toMatchObject([{ code: "RF416" }]);
  game.remove("a.ts");
  edit(game, "c.ts", `@cvar("two")`, "");
  expect((await game.generate()).removed).toEqual([
    "generated/cvars.ts",
    "generated/mode.b.choice.ts",
  ]);
  expect(game.read("generated/index.ts")).toContain("binding as cvars }");
});

test("a package's cvars join the game's, whose names may not clash with them", async () => {
  const exports = {
    ".": "./index.ts",
    "./bindings": "./generated/index.ts",
    "./widgets": "./generated/editor/index.ts",
  };
  const kit = createProject({
    "package.json": JSON.stringify({
      name: "kit",
      type: "module",
      reflectory: "./generated/model.json",
      exports,
    }),
    "reflectory.config.json": `{ "package": true }`,
    "tsconfig.json": SMALL,
    "index.ts": `${IMPORT} export class Sound { @cvar("s_volume") static volume = 1; }`,
  });
  const game = createProject({
    "tsconfig.json": SMALL,
    "game.ts": `${IMPORT} export { Sound } from "kit"; export class Own { @cvar("S_Volume") static x = 1; }`,
    "main.ts": `export * from "./game.js"; export * from "./generated/index.js"; export * from "reflectory/cvars";`,
  });
  game.link("kit", kit.root);
  await generateCleanly(kit);
  expect((await game.generate()).diagnostics).toMatchObject([
    { code: "RF416", message: expect.stringContaining('The package "kit"') },
  ]);
  edit(game, "game.ts", "S_Volume", "own");
  await generateCleanly(game);
  const { createCvars, registry, Own, Sound } = await game.load("main.ts");
  createCvars(registry).exec("s_volume 0.5; own 2");
  expect([Sound.volume, Own.x]).toEqual([0.5, 2]);
});

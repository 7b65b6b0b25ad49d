import fs from "node:fs";
import { expect, test } from "vitest";
import {
  createProject,
  REPOSITORY,
  tsconfig,
  type Files,
  type TestProject,
} from "../../support/project.js";
import { documentOf, headlines, LOCK, run } from "./support.js";

/** Like the real ones, it needs a page as soon as it is imported. */
const ENGINE: Files = {
  "node_modules/engine/package.json": `{ "name": "engine", "type": "module", "main": "index.js" }`,
  "node_modules/engine/index.js": `const canvas = document.createElement("canvas");
export class Sprite { constructor() { this.canvas = canvas; this.x = 0; } }
export class Vector { constructor(x, y) { this.x = x; this.y = y; } }
export class Game {}
export const isWide = canvas.width > 800;
export const roll = () => canvas.height;
export const watched = () => {};
export default globalThis.Engine = { Sprite, roll };
`,
  "node_modules/engine/index.d.ts": `export class Sprite { x: number }
export class Vector { constructor(x: number, y: number); x: number; y: number }
export class Game { constructor(options: object) }
export const isWide: boolean;
export function roll(): number;
export function watched(...parts: unknown[]): void;
declare const all: { Sprite: typeof Sprite; roll: typeof roll };
export default all;
declare global { const Engine: typeof all }
`,
};
/** Reading the DOM's types adds half to a command's time, so only some games have them. */
const WITH_DOM = ["es2023", "dom"];
const MARKERS = `import { component, cvar, defineValueType, persistent, struct, type Migrations } from "reflectory";\n`;
const LEVEL = "content/level.json";

function createGame(files: Files, ...rows: Parameters<typeof documentOf>[0]): TestProject {
  return createProject({ ...ENGINE, [LEVEL]: documentOf(rows), ...files });
}

/** The level's objects after `migrate`, which has to pass without a word on the game's code. */
async function migrated(game: TestProject): Promise<object[]> {
  const result = await run(game, "migrate");
  expect(headlines(result).filter((line) => !line.includes("RF805"))).toEqual([]);
  expect(result.status).toBe(0);
  return JSON.parse(game.read(LEVEL), (key, value) => (key === "$id" ? undefined : value)).objects;
}

const BAT = `${MARKERS}import { Sprite } from "engine";
import { game, PER_HEART } from "./main.js";
import { rounded } from "./lib/index.js";
@component export class Bat extends Sprite {
  static readonly picture = new Sprite();
  static readonly stage = () => game;
  @cvar("bat.speed") static speed = 2;
  @persistent hp = 100;
  @persistent kind = "small";
  @persistent get left(): number { return this.x; }
  set left(value: number) { this.x = value; }
}
`;
const MAIN = `import { Game } from "engine";
import "./style.css";
import { Bat } from "./bat.js";
export const game = new Game({ parent: document.getElementById("game"), classes: [Bat] });
await new Promise((resolve) => requestAnimationFrame(resolve));
await new Promise(() => {});
export const PER_HEART = 25, best = localStorage.getItem("best");
`;

test("every command works on a class that extends an engine and imports the module that boots it", async () => {
  const game = createGame(
    {
      "bat.ts": BAT,
      "main.ts": MAIN,
      "lib/index.ts": `export * from "engine";\nexport * from "./maths.js";`,
      "lib/maths.ts": `export const rounded = (value: number) => Math.round(value);`,
    },
    { $type: "Bat", hp: 76, left: 0.1 },
  );
  await game.generate();
  expect(await run(game, "lock")).toMatchObject({ status: 0, stderr: "" });
  expect(await run(game, "check")).toMatchObject({ status: 0, stderr: "" });
  expect(JSON.parse((await run(game, "json-schema")).stdout).definitions).toHaveProperty("Bat");

  const withStep = (step: string): Files => ({
    "bat.ts": BAT.replace("@component", "@component({ version: 2 })").replace(
      "@persistent hp = 100;",
      `@persistent hearts = 4;\n  static migrations: Migrations = { 2(fields) { ${step} } };`,
    ),
  });
  for (const [step, error] of [
    ["", "error[RF801]: `Bat.hp` is gone: 1 value in 1 file"],
    [`throw new Error("no");`, `The migration of "Bat" to version 2 failed: no`],
    [`fields.hearts = "many"; delete fields.hp;`, `Expected a number, but found the text "many"`],
  ] as const) {
    game.write(withStep(step));
    const refused = await run(game, "lock");
    expect(refused.stderr).toContain(error);
    expect(refused.status).toBe(1);
  }

  game.write(withStep("fields.hearts = rounded(Number(fields.hp) / PER_HEART); delete fields.hp;"));
  expect(await run(game, "diff")).toMatchObject({ status: 0, stderr: "" });
  expect(await run(game, "build")).toMatchObject({ status: 0, stderr: "" });
  expect(fs.readFileSync(game.path("build/classes.bin"), "latin1")).toMatch(/"hearts".*"left"/);
  expect(fs.readFileSync(game.path("build/classes.bin"), "latin1")).not.toContain("kind");
  expect(await migrated(game)).toEqual([{ $type: "Bat", hearts: 3, left: 0.1 }]);
  expect(game.read(LOCK)).toContain(`"hp"`);
});

test.each([false, true])(
  "no default is invented, however it depends on the page (experimentalDecorators: %s)",
  async (experimentalDecorators) => {
    const defaults = [
      "roll()",
      "engine.isWide ? 1 : 2",
      "typeof Default === 'object' ? 1 : 2",
      "Engine.roll()",
      "window.innerWidth",
      "WIDE ? 1 : 2",
      "tuning.WIDE ? 1 : 2",
      "lib.isWide ? 1 : 2",
      "caught",
      "scale",
      "SIZES.wide ?? 2",
      "ROWS[0]!.hp",
      "list.length",
      "settings.volume",
      "Statics.wide ? 1 : 2",
      "Statics.hidden()",
      "Key.Up",
      "picture.length",
      "import.meta.env.DEV ? 1 : 2",
      "pictures ? 1 : 2",
      "aliased ?? 2",
      "broken ?? 2",
      "VERSION",
      "late()",
      "navigator.maxTouchPoints ?? 2",
      "(globalThis as { best?: number }).best ?? 2",
    ];
    const known = [
      "SIZES.tile",
      "Statics.TILE",
      "tuning.TILE",
      "lib.TILE",
      "Space.TILE",
      "Statics.tile()",
    ];
    const all = [...defaults, ...known];
    const classes = all.map(
      (value, at) => `@component export class C${at} { @persistent value: number = ${value}; }`,
    );
    const game = createGame(
      {
        "tsconfig.json": tsconfig({ lib: WITH_DOM, experimentalDecorators }),
        "node_modules/shim/index.js": "globalThis.navigator ??= {};",
        "late.ts": `import { EARLY } from "./early.js";\nexport const LATE = 2, late = () => EARLY;`,
        "early.ts": `import { LATE } from "./late.js";\nconst twice = () => LATE * 2;\nexport const EARLY = twice();`,
        "broken.js": "export const broken = ;",
        "lib.ts": `export * from "engine";\nexport { TILE } from "./tuning.js";`,
        "tuning.ts": `import { isWide, roll } from "engine";
export const WIDE = isWide, TILE = 16;
export let caught = 1;
try { caught = roll(); } catch { caught = 2; }
export let scale = 1;
function fit() { scale = 2; }
if (innerWidth > 800) fit();
export const SIZES = Object.freeze({ wide: innerWidth, tile: TILE });
export const ROWS = [{ hp: 1 }];
for (const row of ROWS) row.hp *= devicePixelRatio;
export const list: number[] = [];
const fill = (numbers: number[]) => numbers.push(roll());
fill(list);
class Settings { volume = 1; load() { this.volume = Number(localStorage.volume); } }
export const settings = new Settings();
settings.load();
Object.assign(globalThis, { best: roll() });
export class Statics {
  static wide = isWide;
  static #wide = isWide;
  static { roll(); }
  static TILE = TILE;
  static load() {}
  static tile() { const scale = 4; return scale * scale; }
  static hidden() { return this.#wide ? 1 : 2; }
}
addEventListener("load", () => Statics.load());
export enum Key { Up = roll() }
export namespace Space { export const wide = roll(), TILE = 16; }
export const pictures = import.meta.glob("./*.png");
`,
        "game.ts": `${MARKERS}import Default, * as engine from "engine";
import { roll } from "engine";
import * as lib from "./lib.js";
import * as tuning from "./tuning.js";
import { caught, Key, list, pictures, ROWS, scale, settings, SIZES, Space, Statics, WIDE } from "./tuning.js";
import picture from "./a.png?url";
import { aliased } from "~/aliased";
import "shim";
import { late } from "./late.js";
import { broken } from "./broken.js";
declare const VERSION: number;
${classes.join("\n")}
@component export class Icon { @persistent url: string = picture; @persistent all: string[] = [picture]; @persistent size = 3; }
@component export class Watched { @engine.watched @persistent size = 3; }
`,
      },
      ...[...all.keys()].map((at) => ({ $type: `C${at}` })),
      { $type: "Icon" },
      { $type: "Watched" },
    );
    const rows = (await migrated(game)) as { value?: number }[];
    expect(
      all.flatMap((text, at) => ("value" in rows[at]! ? [[text, rows[at]!.value]] : [])),
    ).toEqual(known.map((text) => [text, 16]));
    expect(rows.slice(-2)).toEqual([{ $type: "Icon", size: 3 }, { $type: "Watched" }]);
  },
);

test("saved values come through exactly, and what a file lacks stays out at any depth", async () => {
  const bat = {
    $type: "Bat",
    at: [1.5, -2],
    target: { $undefined: true },
    stats: { speed: 3 },
    move: { kind: "fly" },
    wing: { $type: "Wing", span: 2 },
  };
  const bar = { $type: "Bar", hp: 5, angle: 30 };
  const game = createGame(
    {
      "game.ts": `${MARKERS}import * as engine from "engine";
export const vector = defineValueType(engine.Vector, { id: "vector", toData: (v) => [v.x, v.y], fromData: ([x, y]) => new engine.Vector(x, y) });
let scene: { add(bat: Bat): Bat };
@struct export class Wing { @persistent span = 1; @persistent feathers = 9; }
@component export class Bat extends Engine.Sprite {
  private constructor() { super(); }
  static create(): Bat { return scene.add(new Bat()); }
  @persistent({ was: "place" }) at = new engine.Vector(0, 0);
  @persistent target: number | undefined = 7;
  @persistent stats = { speed: 1, power: 2 };
  @persistent move: { kind: "fly"; height: number } | { kind: "sit" } = { kind: "fly", height: 4 };
  @persistent wing = new Wing();
}
@component export class Bar {
  #hp = 1; #turns = 0;
  @persistent get angle() { return this.#turns * 360; }
  set angle(value: number) { if (value > 360) throw new RangeError("too far"); this.#turns = Math.round(value / 360); }
  @persistent get hp() { return this.#hp; }
  set hp(value: number) { document.title = "hp"; this.#hp = value; this.hurt = true; }
  @persistent hurt = false;
}
`,
    },
    { ...bat, at: undefined, place: bat.at },
    bar,
  );
  expect(await migrated(game)).toEqual([{ ...bat, wing: { ...bat.wing, feathers: 9 } }, bar]);

  const invalid = [
    { $type: "Bat", at: [1], stats: { power: "x" } },
    { $type: "Bar", angle: 400 },
  ];
  game.write({ [LEVEL]: documentOf(invalid) });
  expect(headlines(await run(game, "check")).filter((line) => line.includes("RF806"))).toEqual([
    expect.stringContaining("Bat#1.at: Expected a list of 2"),
    expect.stringContaining("Bat#1.stats.power: Expected a number"),
    expect.stringContaining("Bar#2.angle: The setter threw: too far"),
  ]);
});

test.each([
  [
    `import { roll } from "engine";\nexport const SCALE = roll();`,
    "`engine` cannot be imported in Node: document is not defined",
    " -> engine",
  ],
  [`\nexport const SCALE = window.innerWidth;`, "window is not defined", ""],
  [
    `export const SCALE = 2;\nif (!("window" in globalThis)) throw new Error("no page");`,
    "no page",
    "",
  ],
])(
  "a step that needs what cannot be run is refused, with the way there",
  async (scale, cause, end) => {
    const game = createGame(
      {
        "scale.ts": scale,
        "tuning.ts": `export { SCALE } from "./scale.js";`,
        "game.ts": `${MARKERS}import { SCALE } from "./tuning.js";
@component({ version: 2 }) export class Bat {
  @persistent hp = 1;
  static migrations: Migrations = { 2(fields) {
    try { fields.hp = SCALE; } catch { fields.hp = 0; }
  } };
}`,
      },
      { $type: "Bat", hp: 5 },
    );
    const before = game.read(LEVEL);
    const { status, stderr } = await run(game, "migrate");
    expect(stderr).toContain(
      `error[RF808]: The migration of "Bat" to version 2 cannot be run: ${cause}\n --> game.ts:6:5`,
    );
    expect(stderr).toContain("scale.ts:2:1");
    expect(stderr).toContain(`Imports: game.ts -> tuning.ts -> scale.ts${end}\n`);
    expect(status).toBe(2);
    expect(game.read(LEVEL)).toBe(before);

    game.write({ [LEVEL]: before.replace(`"version": 1`, `"version": 2`) });
    expect(await migrated(game)).toEqual([{ $type: "Bat", hp: 5 }]);
  },
);

test("a game in JavaScript that uses require is migrated", async () => {
  const game = createGame(
    {
      "package.json": "{}",
      "tsconfig.json": null,
      "jsconfig.json": `{ "compilerOptions": { "module": "commonjs", "target": "es2022" } }`,
      "reflectory.config.json": `{ "commentMarkers": true, "language": "js" }`,
      "tuning.js": `const PER_HEART = 25, TALL = innerHeight > 800\r\nmodule.exports = { TALL, PER_HEART }\r\nmodule.exports.WIDE = innerWidth > 800\r\n`,
      "game.js": `\uFEFF"use strict"
const { Sprite } = require("engine")
const { PER_HEART } = require("./tuning"), tuning = require("./tuning")
const picture = require("./bat.png")
/** @component({ version: 2 }) */
export class Bat extends Sprite {
  /** @persistent */
  hearts = 4
  static migrations = { 2(fields) { fields.hearts = fields.hp / PER_HEART; delete fields.hp } }
}
/** @component */
export class Hud {
  /** @persistent */
  columns = tuning.WIDE ? 2 : 1
}
/** @component */
export class Icon {
  picture = picture
  /** @persistent */
  size = tuning.PER_HEART
}
export const first = new Bat()
`,
    },
    { $type: "Bat", hp: 75 },
    { $type: "Hud" },
    { $type: "Icon" },
  );
  expect(await migrated(game)).toEqual([
    { $type: "Bat", hearts: 3 },
    { $type: "Hud" },
    { $type: "Icon", size: 25 },
  ]);
});

test("a referenced project's paths, an alias and three.js's values are all followed", async () => {
  const game = createGame(
    {
      "tsconfig.json": tsconfig(
        { lib: WITH_DOM },
        { files: ["game.ts"], references: [{ path: "core" }] },
      ),
      "core/tsconfig.json": tsconfig({ composite: true, noEmit: false, paths: { "~/*": ["./*"] } }),
      "core/index.ts": `export { HEIGHT } from "~/sizes.js";`,
      "core/sizes.ts": "export const HEIGHT = 2;",
      "game.ts": `${MARKERS}import * as engine from "engine";
import { Vector3 } from "three";
import "reflectory/three";
import { HEIGHT } from "./core/index.js";
import Sprite = engine.Sprite;
@component export class Bat extends Sprite { @persistent hp = 1; }
@component export class Lamp { @persistent at = new Vector3(1, HEIGHT, 3); }
`,
    },
    { $type: "Bat" },
    { $type: "Lamp" },
  );
  for (const name of ["three", "@types/three"])
    game.link(name, `${REPOSITORY}/node_modules/${name}`);
  expect(await migrated(game)).toEqual([{ $type: "Bat" }, { $type: "Lamp", at: [1, 2, 3] }]);
});

test("a module that always throws is named, and stops the steps of the classes that import it", async () => {
  const game = createGame(
    {
      "licence.ts": `throw new Error("no licence");`,
      "setup.ts": `import "./licence.js";`,
      "game.ts": `${MARKERS}import "./setup.js";
@component({ version: 2 }) export class Bat { static migrations: Migrations = { 2() {} }; }`,
    },
    { $type: "Bat" },
  );
  const { status, stderr } = await run(game, "migrate");
  expect(headlines({ stderr })).toEqual([
    "warning[RF808]: A module cannot be run: no licence",
    `error[RF808]: The migration of "Bat" to version 2 cannot be run: no licence`,
  ]);
  expect(stderr).toMatch(/licence.ts:1:1[^]*Imports: game.ts -> setup.ts -> licence.ts/);
  expect(status).toBe(2);
});

test("a build still needs the required fields of a class that cannot be built", async () => {
  const source = `${MARKERS}@component export class Bat extends Engine.Sprite { @persistent home!: string; }`;
  const game = createGame({ "game.ts": `import "engine";\n${source}` }, { $type: "Bat" });
  const { status, stderr } = await run(game, "build");
  expect(stderr).toContain("Bat#1.home: This parameter is not set");
  expect(status).toBe(1);
});

test("a hand-written type that cannot be built is named, since only an instance has its fields", async () => {
  const game = createGame({
    "reflectory.config.json": `{ "handWritten": "legacy.ts" }`,
    "legacy.ts": `import { defineHandWrittenType } from "reflectory";
import { Sprite } from "engine";
export class Legacy extends Sprite { getParameters() { return []; } setParameters() {} }
export const legacy = defineHandWrittenType(Legacy, { id: "legacy" });
`,
  });
  const { status, stderr } = await run(game, "lock");
  expect(stderr).toMatch(
    /RF808.*`engine` cannot be imported[^]*legacy.ts:3[^]*legacy.ts -> engine/,
  );
  expect(status).toBe(2);
  expect(game.exists(LOCK)).toBe(false);
});

test("the commands need no context, and build nothing that takes one", async () => {
  const game = createGame(
    {
      "game.ts": `${MARKERS}import { Sprite, Vector } from "engine";
      class Pair { constructor(public a = 0) {} }
      class Watched extends Pair { watch() {} }
      class Node { declare readonly at: Pair; constructor() { Object.defineProperty(this, "at", { value: new Pair(7) }); } }
      export const pair = defineValueType(Pair, { id: "Pair", subclasses: true, toData: (v) => [v.a], fromData: ([a]) => new Pair(a) });
      export const vector = defineValueType(Vector, { id: "Vector", toData: (v) => [v.x, v.y], fromData: ([x, y]) => new Vector(x, y) });
      declare const process: { exit(code: number): never };
      @component({ version: 2, fields: { x: { was: "left" } } }) export class Bat extends Sprite {
        @persistent hp = 1;
        constructor(scene: object) { super(); }
        static create(scene: object, saved: object): Bat { process.exit(9); }
        static migrations: Migrations = { 2(fields) { fields.hp *= 2; } };
        afterLoad(scene: object) { process.exit(9); }
      }
      @component({ construct: false, fields: ["aim", "at"] }) export class Hero extends Node {
        @persistent hp = 1;
        constructor(readonly aim: Vector) { super(); process.exit(9); }
      }
      @component({ fields: ["at"] }) export class Crate extends Node {
        @persistent seen = new Watched(8);
        afterLoad(scene: object) { process.exit(9); }
      }`,
    },
    { $type: "Bat", left: 5, hp: 2 },
    { $type: "Hero", aim: [1, 2], at: [3] },
    { $type: "Crate", at: [4], seen: [5] },
    { $type: "Crate" },
  );
  await game.generate();
  expect(await migrated(game)).toEqual([
    { $type: "Bat", x: 5, hp: 4 },
    { $type: "Hero", aim: [1, 2], at: [3] },
    { $type: "Crate", at: [4], seen: [5] },
    { $type: "Crate", at: [7], seen: [8] },
  ]);
  for (const command of ["lock", "check", "diff", "build", "json-schema"]) {
    expect(await run(game, command), command).toMatchObject({ status: 0, stderr: "" });
  }
  game.write({ [LEVEL]: documentOf([{ $type: "Hero", at: ["far"] }]) });
  expect((await run(game, "check")).stderr).toContain(
    `Expected a number, but found the text "far"`,
  );
});

test("a value that a setter changes is reported, and written as it was", async () => {
  const hero = { $type: "Hero", hp: 180, maxHp: 200, tags: ["b", "a"], mp: 9 };
  const game = createGame(
    {
      "game.ts": `${MARKERS}@component export class Hero {
  #hp = 1; #mp = 1; #tags: string[] = [];
  @persistent get hp() { return this.#hp; }
  set hp(value: number) { this.#hp = Math.min(value, this.maxHp); }
  @persistent maxHp = 100;
  @persistent get tags() { return this.#tags; }
  set tags(tags: string[]) { this.#tags = tags.sort(); }
  @persistent get mp() { return this.#mp; }
  set mp(value: number) { this.#mp = Math.min(value, 5); }
  @persistent added = 1;
}
`,
    },
    hero,
  );
  expect(headlines(await run(game, "migrate")).filter((line) => line.includes("RF807"))).toEqual([
    expect.stringContaining(`Hero#1.tags[0]: This was loaded as the text "b", but a setter has`),
    expect.stringContaining("Hero#1.mp: This was loaded as 9, but a setter has made it 5"),
  ]);
  expect(JSON.parse(game.read(LEVEL)).objects).toEqual([{ $id: "1", ...hero, added: 1 }]);
});

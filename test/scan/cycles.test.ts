import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { emit } from "../../generator/emit/index.js";
import { rolled, type Dice } from "../property/dice.js";
import { createProject, tsconfig } from "../support/project.js";
import { scanProject } from "./support.js";

const SEED = Number(process.env.CYCLES_SEED ?? 1);
const RUNS = Number(process.env.CYCLES_RUNS ?? 60);

const MARKERS = `import { button, component, persistent } from "reflectory";`;
const REGISTRY = `import { registry } from "./generated/index.js";`;
const GAME = {
  "main.ts": `import { Player } from "./player.js"; export const dropped = new Player().drop();`,
  "player.ts": `${MARKERS} import { Lost } from "./lost.js";
    @component export class Player { @persistent hp = 3; drop() { return new Lost(); } }`,
  "lost.ts": `import { Coin } from "./coin.js"; export class Lost extends Coin {}`,
  "coin.ts": `${MARKERS} import { Player } from "./player.js";
    @component export class Coin { @persistent worth = 1; @button give() { return new Player(); } }`,
};
const scanGame = (files, options = {}) =>
  scanProject(
    createProject({ "tsconfig.json": tsconfig({ lib: ["es2015"], ...options }), ...files }),
  );

test.each(["index", "editor/index"])(
  "generated/%s may be imported before a game's cycle",
  async (index) => {
    const game = createProject({
      ...GAME,
      "first.ts": `export * from "./generated/${index}.js"; export * from "./main.js";`,
    });
    expect((await game.generate()).diagnostics).toEqual([]);
    expect(game.read(`generated/${index}.ts`)).toMatch(
      /^import "[./]+player\.js"; \/\/ Where the game/m,
    );
    expect((await game.load("first.ts")).dropped.worth).toBe(1);
  },
);

test("the commands enter a cycle as the game does, and so have its classes' defaults", () => {
  const game = createProject({
    ...GAME,
    "lost.ts": `${MARKERS} import { Coin } from "./coin.js"; @component export class Lost extends Coin {}`,
    "content/lost.json": JSON.stringify({
      reflectory: 1,
      profile: "authoring",
      types: { Lost: { version: 1 } },
      root: { $ref: "1" },
      objects: [{ $id: "1", $type: "Lost" }],
    }),
  });
  expect(game.cli("migrate").status).toBe(0);
  expect(JSON.parse(game.read("content/lost.json")).objects[0].worth).toBe(1);
});

test.each([`import "phaser";`, `import Phaser from "phaser"; void Phaser;`])(
  "a class may extend a global that only the main module's %s sets",
  async (engine) => {
    const game = createProject({
      "node_modules/phaser/package.json": `{ "name": "phaser", "type": "module", "main": "index.js" }`,
      "node_modules/phaser/index.js": `export default (globalThis.Phaser = { Sprite: class {} });`,
      "node_modules/phaser/index.d.ts": `declare global { namespace Phaser { class Sprite {} } } export default Phaser;`,
      "bat.ts": `${MARKERS} const lodash = Map.name; @component export class Bat extends Phaser.Sprite { static tag = lodash; }`,
      "main.ts": `export * from "./generated/index.js"; ${engine} export * from "./bat.js";`,
      "tools.ts": `import "map-tools"; import "lodash"; import "phaser-plugin";`,
    });
    expect((await game.generate()).diagnostics).toEqual([]);
    expect(game.read("generated/index.ts").match(/^import ".*/gm)).toEqual([
      `import "phaser"; // It sets the global Phaser.`,
    ]);
    vi.stubGlobal("Phaser", undefined);
    expect((await game.load("main.ts")).Bat.tag).toBe("Map");
    vi.unstubAllGlobals();
  },
);

test("an import that is erased makes no cycle, unless the options keep it", () => {
  const files = {
    ...GAME,
    "coin.ts": GAME["coin.ts"].replace("() { return new Player(); }", "(to?: Player) {}"),
  };
  expect(scanGame(files).firstImports.registry).toEqual([]);
  expect(scanGame(files, { verbatimModuleSyntax: true }).firstImports.registry).toEqual([
    { file: "player.ts" },
  ]);
});

test("a cycle in which nothing runs while it loads needs no entry", () => {
  const lost = `import { Coin } from "./coin.js"; export class Lost { coin = new Coin(); }`;
  expect(scanGame({ ...GAME, "lost.ts": lost }).firstImports).toEqual({
    registry: [],
    widgets: [],
  });
});

test("a cycle through a barrel is entered where it works, also if the game has no main module yet", () => {
  const { firstImports, text } = scanGame({
    "all.ts": `export * from "./base.js"; export { Bat } from "./bat.js";`,
    "base.ts": `${MARKERS} import * as all from "./all.js";
      @component export class Base { spawn() { return new all.Bat(); } }`,
    "bat.ts": `${MARKERS} import * as all from "./all.js"; @component export class Bat extends all.Base {}`,
  });
  expect([text, firstImports.registry]).toEqual(["", [{ file: "bat.ts" }]]);
});

test.for([
  [
    "a module that classes import uses the registry at once",
    {
      "main.ts": `import "./saves.js";`,
      "saves.ts": `${REGISTRY} export const slots = [registry];`,
      "hero.ts": `${MARKERS} import { slots } from "./saves.js"; @component export class Hero { save() { return slots; } }`,
    },
    /The registry cannot be imported first[^]*saves\.ts:1:[^]*generated\/index\.ts -> hero\.ts -> saves\.ts -> generated/,
  ],
  [
    "the game reaches the registry through a base class",
    {
      "main.ts": `import "./base.js";`,
      "base.ts": `${MARKERS} ${REGISTRY} @component export class Base { save() { return registry; } }`,
      "bat.ts": `${MARKERS} import { Base } from "./base.js"; @component export class Bat extends Base {}`,
    },
    /The game cannot load from main\.ts[^]*Import the registry first in main\.ts/,
  ],
  [
    "classes import the main module, which uses the registry",
    {
      "main.ts": `${REGISTRY} import { Hero } from "./hero.js"; export const game = [registry, new Hero()];`,
      "hero.ts": `${MARKERS} import { game } from "./main.js"; @component export class Hero { quit() { return game; } }`,
    },
    /^$/,
  ],
  [
    "modules call each other's hoisted functions",
    {
      "a.ts": `${MARKERS} import { b } from "./b.js"; export function a() {} b(); @component export class A {}`,
      "b.ts": `import { a } from "./a.js"; export function b() {} a();`,
    },
    /^$/,
  ],
] as const)("what is said where %s", ([, files, expected]) => {
  expect(scanGame(files).text).toMatch(expected);
});

/**
 * Modules that import each other at random, and each use at once some that have loaded by then in
 * the game. A use through a function is one that the scan cannot see.
 */
function rollGame(dice: Dice) {
  const names = Array.from({ length: 3 + dice.upTo(5) }, (_, at) =>
    at ? `M${(at * 7) % 10}` : "Main",
  );
  const importsOf = new Map(
    names.map((name) => {
      const others = names.filter((other) => other !== name && (other !== "Main" || dice.oneIn(3)));
      return [
        name,
        [...new Set([dice.pick(others.concat(names[1])), ...dice.some(others, 2)])].filter(
          (other) => other !== name,
        ),
      ];
    }),
  );
  const [files, started] = [{} as Record<string, string>, new Set()];
  const write = (name) => {
    if (started.has(name)) return;
    started.add(name);
    const imports = importsOf.get(name);
    imports.forEach(write);
    const loaded = imports.filter((other) => `${other}.js` in files);
    const base = loaded.length > 0 && dice.oneIn(2) ? `extends ${dice.pick(loaded)}` : "";
    const used = loaded.filter(() => dice.oneIn(2));
    files[`${name}.js`] =
      `${imports.map((other) => `import { ${other} } from "./${other}.js";`).join("\n")}
      ${name !== "Main" && !dice.oneIn(3) ? "/** @component */" : ""} export class ${name} ${base} {}
      function use() { return [${used}]; }
      ${name === "Main" ? "use(); ".repeat(9) : used.length > 0 ? "use();" : ""}`;
  };
  write("Main");
  files["Main.js"] = `import "./generated/index.js";\n${files["Main.js"]}`;
  return files;
}

test("any game that loads still does when the registry comes first, inside its main module or before it", () => {
  const project = createProject();
  const games = fc.sample(rolled(rollGame), { seed: SEED, numRuns: RUNS });
  const config = tsconfig({ allowJs: true, lib: ["es5"] });
  const entries = games.flatMap((files, at) => {
    const root = project.path(`${at}`);
    const inFolder = (folder, all) =>
      Object.fromEntries(Object.entries(all).map(([file, text]) => [`${folder}/${file}`, text]));
    project.write(inFolder(at, { ...files, "tsconfig.json": config }));
    const { model, firstImports } = scanProject(project, {
      root,
      language: "js",
      commentMarkers: true,
    });
    const options = {
      root,
      out: `${root}/generated`,
      language: "js",
      importExtension: ".js",
    } as const;
    // A module loads once, so each way in has a copy of the game.
    const ways = { main: firstImports, first: firstImports, unordered: undefined };
    return Object.entries(ways).map(([way, given]) => {
      const output = emit(model, options, given).map(({ path, text }) => [
        `generated/${path}`,
        text,
      ]);
      project.write(inFolder(`${at}-${way}`, { ...files, ...Object.fromEntries(output) }));
      return `./${at}-${way}/${way === "first" ? "generated/index.js" : "Main.js"}`;
    });
  });
  project.write({
    "load.js": `for (const entry of ${JSON.stringify(entries)})
      await import(entry).catch((error) => console.log(entry, error.message));`,
  });
  const failures = project.node("load.js").stdout.split("\n").filter(Boolean);
  expect(failures.filter((line) => !line.includes("unordered"))).toEqual([]);
  expect(failures.length).toBeGreaterThan(RUNS / 10);
});

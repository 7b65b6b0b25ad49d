import { expect, test } from "vitest";
import { createProject, tsconfig } from "../support/project.js";
import { compile } from "../support/compile.js";
import { fieldsOf, modelOf, scanProject } from "./support.js";

const packageOf = (name: string, types: string) => ({
  [`node_modules/${name}/package.json`]: `{ "name": "${name}", "types": "index.d.ts" }`,
  [`node_modules/${name}/index.d.ts`]: types,
});
const FILES = {
  "tsconfig.json": tsconfig({ allowJs: true, checkJs: true, lib: ["es2023"] }),
  ...packageOf(
    "spaces",
    `declare namespace Spaces.Geom { class Rect { constructor(x?: number | Rect, y?: number); x: number; y: number; right: number } }
    export = Spaces;`,
  ),
  ...packageOf(
    "flat",
    `export class Box { constructor(leftOrOptions?: number | object, top?: number); left: number; top: number }
    export class Seen { constructor(observer: { onChange(): void }, x?: number); _x: number; get x(): number; set x(x: number) }
    export class Hue { constructor(value?: string | number[]); get red(): number; get blue(): number }
    export class Size { width: number; unit: "px" | "em"; area(): number }
    export class Typed { constructor(n: number); n: number }
    export class Sprite { constructor(scene: Sprite, x: number); x: number; seen: Seen }`,
  ),
  "own.ts": "export default class Cell { constructor(public row: number) {} }",
  "spaced.ts": `import { component, persistent } from "reflectory";
    import Spaces from "spaces"; import * as flat from "flat";
    @component export class A { @persistent rect = new Spaces.Geom.Rect(); @persistent box = new flat.Box(); }`,
  "named.ts": `import { component, defineValueType, persistent } from "reflectory";
    import { Hue as Tint, Sprite, type Typed } from "flat";
    @component({ construct: false, fields: ["seen"] }) export class B extends Sprite {
      @persistent tint = new Tint(); @persistent typed?: Typed; @persistent cell?: import("./own.js").default; }`,
  "plain.js": `/** @component */ export class C {
    /** @persistent @type {import("flat").Size | null} */ size = null; }`,
};

test("the value types that RF504 prints compile where they are pasted, and settle it", () => {
  const game = createProject(FILES);
  const { diagnostics } = scanProject(game, { commentMarkers: true });
  const pasted = new Set<string>();
  for (const { site, remedy } of diagnostics) {
    const file = site.file.slice(game.root.length + 1);
    // Two remedies for one file may both import `defineValueType`.
    const isNew = (line) => !line.startsWith("import") || !game.read(file).includes(line);
    const code = remedy.split("\n").slice(1).filter(isNew);
    game.write({ [file]: [game.read(file), ...code].join("\n") });
    pasted.add(/fromData: (.*),/.exec(remedy)[1]);
  }
  expect([...pasted].toSorted()).toEqual([
    "([x, y]) => new Spaces.Geom.Rect(x, y)",
    "([x]) => new Seen({ onChange() {} }, x)",
    "(data) => Object.assign(new Size(), data)",
    "({ left, top }) => new flat.Box(left, top)",
    "({ n }) => new FlatTyped(n)",
    "({ red, blue }) => new Tint([red, blue])",
    "({ row }) => new Cell(row)",
  ]);
  expect(compile(game)).toBe("");
  expect(fieldsOf(modelOf(game, { commentMarkers: true }), "A")).toEqual([
    "rect: value Rect",
    "box: value Box",
  ]);
});

test("imports the class as the project does, and not from a file that its package hides", () => {
  const game = createProject({
    "node_modules/closed/package.json": `{ "name": "closed", "exports": "./index.js" }`,
    "node_modules/closed/index.d.ts": `export * from "./point.js";`,
    "node_modules/closed/point.d.ts": `export class Point { constructor(x: number); x: number }
      export class Sprite { at: Point }`,
    "piece.ts": `import { Sprite } from "closed"; export class Piece extends Sprite {}`,
    "player.ts": `import { component } from "reflectory"; import { Piece } from "./piece.js";
      @component({ fields: ["at"] }) export class Player extends Piece {}`,
  });
  expect(scanProject(game).diagnostics).toMatchObject([
    { code: "RF504", remedy: expect.stringContaining('import { Point } from "closed";') },
  ]);
});

test("prints no recipe for a class that is more than its numbers", () => {
  const game = createProject({
    ...packageOf("flat", FILES["node_modules/flat/index.d.ts"]),
    "game.ts": `import { component, persistent } from "reflectory"; import type { Sprite } from "flat";
      @component export class A { @persistent sprite?: Sprite; }`,
  });
  expect(scanProject(game).diagnostics).toMatchObject([
    { code: "RF504", remedy: expect.stringContaining("{ id, toData, fromData }") },
  ]);
});

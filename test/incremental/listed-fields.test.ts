import { test } from "vitest";
import { createProject } from "../support/project.js";
import { edit, expectSameAsCold, MARKERS, TSCONFIG } from "./support.js";

test("a scan follows each edit that bears on `fields`, `construct` and subclasses of value types", async () => {
  const game = createProject({
    "tsconfig.json": TSCONFIG,
    "src/size.ts": "export type Size = number;",
    "src/vector.ts":
      "export class Vector { constructor(public x = 0) {} }\nexport class Other { y = 0; }",
    "src/watched.ts": `import { Other, Vector } from "./vector.js";\nexport class Watched extends Vector {}`,
    "src/values.ts": `${MARKERS}import { Vector } from "./vector.js";
      export const vector = defineValueType(Vector, { id: "Vector", subclasses: true, toData: (v) => v.x, fromData: (x) => new Vector(x) });`,
    "src/base.ts": `import type { Size } from "./size.js"; import type { Watched } from "./watched.js";
      export class Base { size: Size = 1; at!: Watched; }`,
    "src/bat.ts": `${MARKERS}import { Base } from "./base.js";
      @component({ construct: false, fields: ["size", "at"] }) export class Bat extends Base {}`,
    "src/ghost.ts": `${MARKERS}import { Bat } from "./bat.js";\n@component export class Ghost extends Bat { /**/ }`,
    "src/cave.ts": `${MARKERS}import type { Ghost } from "./ghost.js";
      @component export class Cave { @persistent({ inline: true }) ghost?: Ghost; }`,
  });
  await game.generate();
  for (const [file, from, to] of [
    ["size", "number", "1 | 2"],
    ["base", "size: Size = 1;", "sizes: Size = 1;"],
    ["base", "sizes: Size = 1;", "get size(): Size { return 1; } set size(size) {}"],
    ["ghost", "/**/", "static create() { return new Ghost(); }"],
    ["watched", "extends Vector", "extends Other"],
    ["vector", "y = 0", "y = 0; z = 0"],
  ]) {
    edit(game, `src/${file}.ts`, from, to);
    await expectSameAsCold(game, undefined, to);
  }
});

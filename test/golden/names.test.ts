import { beforeAll, expect, test } from "vitest";
import { goldenProject } from "./golden.js";
import { rowsOf } from "./recording-builder.js";

const project = goldenProject("names", { module: "preserve", allowImportingTsExtensions: true });
let game;
beforeAll(async () => {
  game = await project.load("src/main.ts");
});

test("classes, types and fields may have the names that generated code uses", () => {
  const binding = Object.assign(new game.Binding(), {
    fields: 1,
    default: 1,
    w: 'b"\\',
    $id: "yours",
    "two words": 2,
    größe: 3,
    7: 8,
    self: { "data-id": "a", $ref: 1, 0: true },
  });
  const index = Object.assign(new game.index(), { of: new game.field() });
  index.of.map.cells = Uint8Array.of(1);
  const all = [binding, index, new game.Flat()];
  expect(game.fromJson(game.registry, game.toJson(game.registry, all))).toStrictEqual(all);
  expect(game.clone(game.registry, all)).toStrictEqual(all);

  rowsOf(game.widgets.get("field")).delete.press(index.of);
  expect(index.of.map).toStrictEqual(new game.Map());
});

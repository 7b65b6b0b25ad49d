// Lists with empty slots in scenes and prefabs.
import { expect, test } from "vitest";
import { loadGame, make } from "../runtime/game.js";

const build = (shelf: string) =>
  loadGame("board", {
    "game.ts": `import { component, persistent } from "reflectory";
      import "reflectory/world";
      @component export class Book { @persistent pages = 0; }
      ${shelf}`,
    "entry.ts": `export * from "reflectory";
      export * as world from "reflectory/world";
      export * from "./game.js";
      export * from "./generated/index.js";`,
  });
const game = await build(`@component export class Shelf {
  @persistent size = 2;
  @persistent({ untyped: true, inline: true }) books: unknown[] = [];
}`);
const book = (pages) => make(game.Book, { pages });

/** A prefab with a shelf, and a scene with an instance of it. */
function draft(books) {
  const { editContent, Entity, Prefab, Scene } = game.world;
  const drafts = editContent(game.registry);
  const entity = new Entity("Shelf");
  entity.add(make(game.Shelf, { books }));
  drafts.create("shelf", new Prefab(entity));
  drafts.create("room", new Scene());
  const { objects } = JSON.parse(drafts.files()["shelf.json"]);
  const own = objects.find(({ $type }) => $type === "Shelf").$id;
  return { drafts, own, instance: `${drafts.instantiate("room", "shelf")}/${own}` };
}

function shelfIn({ world, registry, Shelf }, drafts) {
  const played = world.createGame(world.openContent(registry, drafts.files()));
  played.load("room");
  return [...played.world.all(Shelf)][0];
}

test("an object that is added goes after the end, in a prefab and in its instance", () => {
  const { drafts, own, instance } = draft(Object.assign([], { 1: book(1), 4: book(4) }));
  drafts.add("shelf", book(5), { owner: own, field: "books" });
  drafts.add("room", book(6), { owner: instance, field: "books" });
  const { books } = shelfIn(game, drafts);
  expect({ ...books.map(({ pages }) => pages) }).toEqual({ 1: 1, 4: 4, 5: 5, 6: 6 });
});

test("a step may leave empty slots in a typed list of an override", async () => {
  const { drafts, instance } = draft([]);
  drafts.set("room", instance, "size", 3);
  const next = await build(`@component({ version: 2, retired: "books" }) export class Shelf {
    @persistent labels: string[] = [];
    static migrations = {
      2(data: any) {
        data.labels = Object.assign(new Array(data.size), { 0: "first" });
        delete data.size;
      },
    };
  }`);
  expect(shelfIn(next, drafts).labels).toStrictEqual(["first", "", ""]);
});

// Lists with empty slots, and marked classes as values, in data without a schema.
import fs from "node:fs";
import { Ajv } from "ajv";
import { describe, expect, test, vi } from "vitest";
import { contentSchema } from "../../project/content/json-schema.js";
import { encodeDocument, parseBinary } from "../../runtime/internal.js";
import { compile } from "../support/compile.js";
import { edit, loadGame, make } from "./game.js";

const game = await loadGame("board", {
  "reflectory.config.json": `{ "retired": ["Swim"] }`,
  "entry.ts": `export * from "reflectory";
    export * from "./game.js";
    export * from "./generated/index.js";
    export * from "./generated/editor/index.js";`,
});
const { Board, Jump, Run, Tile, Trait, registry } = game;
const board = (fields) => make(Board, fields);
const slots = (items) => Object.assign([], items);
const tile = (height) => make(Tile, { height });
const rowOf = (value) => JSON.parse(game.save(value)).objects[0];
const withRow = (fields) => edit(game.save(new Board()), (row) => Object.assign(row, fields));
const traits = (...all) => new Map(all.map((each) => [each.constructor, each]));

function sample() {
  return board({
    data: slots({ 1: undefined, 3: Trait, length: 6 }),
    grid: slots({ 2: slots({ 13: tile(1) }) }),
    rows: slots({ 1: slots({ 1: "a" }), 2: [] }),
    either: slots({ 4: 4 }),
    traits: traits(make(Run, { level: 2 })),
    kind: Run,
    pick: Tile,
    makers: [Jump, Run],
    maybe: Board,
  });
}

test("the bindings compile", () => {
  expect(compile(game.project)).toBe("");
});

test("the saved form names the filled indexes and the length, and a class by its id", () => {
  expect(rowOf(sample())).toMatchObject({
    data: { 1: { $undefined: true }, 3: { $class: "Trait" }, $length: 6 },
    grid: { 2: { 13: { $type: "Tile", height: 1 }, $length: 14 }, $length: 3 },
    rows: { 1: { 1: "a", $length: 2 }, 2: [], $length: 3 },
    either: { 4: 4, $length: 5 },
    traits: [[{ $class: "Run" }, { $ref: "2" }]],
  });
  expect(game.save(sample())).toContain(`"kind": { "$class": "Run" },`);
  const isValid = new Ajv({ strict: false }).compile(contentSchema(registry, game.widgets));
  expect(isValid(JSON.parse(game.save(sample())))).toBe(true);
  for (const wrong of [{ grid: { a: 1, $length: 2 } }, { tiles: { $length: 2 } }])
    expect(isValid(JSON.parse(withRow(wrong)))).toBe(false);
});

test("both come back by every way", () => {
  const [text, bytes] = [game.save(sample()), game.pack(sample())];
  const edited = new Board();
  game.set(edited, game.get(sample()));
  for (const back of [
    game.load(text),
    game.unpack(bytes),
    game.load(JSON.stringify(parseBinary(bytes))),
    game.copy(sample()),
    game.fromPlain(registry, game.toPlain(registry, sample()), { as: Board }),
    edited,
  ]) {
    expect(back).toStrictEqual(sample());
  }
  expect(game.unpack(encodeDocument(registry, JSON.parse(text)))).toStrictEqual(sample());
});

/** Its sparse lists are all within untyped values. */
const nested = () =>
  Object.assign(sample(), { grid: [slots({ 13: tile(1) })], rows: [], either: "" });

test("within untyped values, bytes are written and read without plain data", () => {
  const bytes = game.pack(nested());
  expect(encodeDocument(registry, JSON.parse(game.save(nested()))).length).toBe(bytes.length);
  expect(Buffer.from(bytes).toString("latin1")).not.toContain(`"objects"`);
  game.unpack(bytes);
  // Only the path through plain data parses a header that has been met before.
  const parse = vi.spyOn(JSON, "parse");
  game.unpack(bytes);
  game.unpack(bytes, { into: nested() });
  const calls = parse.mock.calls.length;
  parse.mockRestore();
  expect(calls).toBe(0);
});

test("the frozen files load", () => {
  const frozen = (file) => fs.readFileSync(new URL(`../frozen/untyped-2/${file}`, import.meta.url));
  expect(game.load(frozen("board.json").toString())).toStrictEqual(sample());
  expect(game.unpack(frozen("board.bin"))).toStrictEqual(nested());
  expect(game.load(JSON.stringify(parseBinary(frozen("board.bin"))))).toStrictEqual(nested());
});

describe.each([
  ["JSON", game.save, game.load],
  ["binary", game.pack, game.unpack],
])("`into`, from %s", (_, save, load) => {
  test("matches the items of a sparse list by index", () => {
    const [gone, jump, kept] = [new Jump(), new Jump(), tile(0)];
    const live = board({ grid: slots({ 1: gone, 5: jump, 1e9: slots({ 3: kept }) }) });
    const grid = slots({ 5: make(Jump, { level: 7 }), 1e9: slots({ 3: tile(4) }), length: 2e9 });
    const dropped = [];
    load(save(board({ grid })), { into: live, onDrop: (each) => dropped.push(each) });
    expect([Object.keys(live.grid), live.grid.length]).toEqual([["5", "1000000000"], 2e9]);
    expect(live.grid[5]).toBe(jump);
    expect(live.grid[1e9][3]).toBe(kept);
    expect([jump.level, kept.height, dropped.length]).toEqual([7, 4, 1]);
    expect(dropped[0]).toBe(gone);
  });

  test("finds a struct that only the game may build under a key that is an object", () => {
    const pipe = (x) => {
      const traveller = board({ traits: traits(new Jump()) });
      return make(game.Pipe, { travellers: new Map([[traveller, make(game.Spot, { x })]]) });
    };
    const live = pipe(1);
    const [[traveller, spot]] = live.travellers;
    load(save(pipe(2)), { into: live });
    expect(live.travellers.get(traveller)).toBe(spot);
    expect(spot.x).toBe(2);
  });

  test("matches the values of a map by their classes", () => {
    const [a, b, gone] = [new Jump(), new Jump(), new Run()];
    const live = board({
      traits: new Map([
        [Trait, gone],
        [Jump, a],
        [Run, b],
      ]),
    });
    const saved = new Map([
      [Run, make(Jump, { level: 2 })],
      [Jump, make(Jump, { level: 1 })],
    ]);
    const dropped = [];
    load(save(board({ traits: saved })), { into: live, onDrop: (each) => dropped.push(each) });
    expect([...live.traits.keys()]).toEqual([Run, Jump]);
    expect(live.traits.get(Jump)).toBe(a);
    expect(live.traits.get(Run)).toBe(b);
    expect([a.level, b.level, dropped]).toEqual([1, 2, [gone]]);
  });
});

test("a load that fails puts a class back", () => {
  const live = sample();
  game.problems(() => game.load(withRow({ tiles: 1 }), { into: live }));
  expect(live).toStrictEqual(sample());
});

test("a former id finds its class, and a retired one is dropped", () => {
  const [hop, swim] = [{ $class: "Hop" }, { $class: "Swim" }];
  const loaded = game.load(withRow({ data: { 0: swim, 1: hop, $length: 2 }, kind: swim }));
  expect([loaded.data, loaded.kind]).toStrictEqual([slots({ 1: Jump }), Jump]);
  expect(rowOf(loaded).data).toEqual({ 1: { $class: "Jump" }, $length: 2 });
});

test("an unknown class is kept in its place, until the game puts something there", () => {
  const fly = { $class: "Fly" };
  const saved = { kind: fly, grid: { 0: 1, 1: fly, 2: fly, $length: 3 }, makers: [fly] };
  const [loaded, warnings] = game.open(withRow(saved));
  expect([loaded.kind, loaded.grid]).toStrictEqual([Jump, slots({ 0: 1, length: 3 })]);
  expect(warnings[0].message).toContain(`"Fly"`);
  const unpacked = game.unpack(game.pack(loaded), { onWarning() {} });
  for (const each of [loaded, game.copy(loaded), unpacked])
    expect(rowOf(each)).toMatchObject(saved);

  loaded.grid[1] = 2;
  expect(rowOf(loaded).grid).toEqual({ 0: 1, 1: 2, 2: fly, $length: 3 });
  loaded.grid[2] = 3;
  loaded.kind = Run;
  loaded.makers[1] = Run;
  const { grid, kind, makers } = rowOf(loaded);
  expect([grid, kind]).toEqual([[1, 2, 3], { $class: "Run" }]);
  for (const each of [makers, rowOf(game.copy(loaded)).makers])
    expect(each).toEqual({ 1: { $class: "Run" }, 2: fly, $length: 3 });
});

test.each([
  [{ data: { $length: -1 } }, `data: Expected a whole number for "$length", but found -1`],
  [
    { grid: { 2: 0, $length: 2 } },
    `grid: Expected indexes below the "$length" of 2, but found "2"`,
  ],
  [
    { data: { "01": 0, $length: 2 } },
    `data: Expected indexes below the "$length" of 2, but found "01"`,
  ],
  [{ data: { $class: 1 } }, `data: Expected the id of a class for "$class", but found 1`],
  [{ tiles: { $length: 2 } }, "tiles: Expected a list, but found an object"],
])("a malformed file is refused: %j", (fields, problem) => {
  expect(game.problems(() => game.load(withRow(fields)))).toEqual([`Board#1.${problem}`]);
});

test.each([
  { $class: "Run", vin: "1" },
  { $class: "org.Car", vin: "1" },
  { $length: 3, unit: "m" },
  { $length: 3, 1.5: 1 },
  { $length: "long" },
])("keys that a person wrote, and that are in no saved form, are an object's: %j", (data) => {
  const text = withRow({ data });
  const bytes = encodeDocument(registry, JSON.parse(text));
  expect([game.load(text).data, game.unpack(bytes).data]).toEqual([data, data]);
});

test("a sparse list is told from a typed record in a union", () => {
  const ledger = make(game.Ledger, { counts: slots({ 1: 1 }) });
  for (const { counts } of [game.load(game.save(ledger)), game.unpack(game.pack(ledger))])
    expect(counts).toStrictEqual(slots({ 1: 1 }));
});

test("a typed list may have no empty slot, and an untyped one no named property", () => {
  for (const save of [game.save, game.pack]) {
    expect(
      game.problems(() => save(board({ tiles: slots({ 1: slots({ 1: tile(0) }) }) }))),
    ).toEqual([
      "Board#1.tiles[0]: Expected an item, but found an empty slot",
      "Board#1.tiles[1][0]: Expected an item, but found an empty slot",
    ]);
    expect(game.problems(() => save(board({ grid: slots({ 1: 0, "-1": 0 }) })))).toEqual([
      expect.stringMatching(/^Board#1.grid: .* a list with the property "-1"$/),
    ]);
  }
});

test("a sparse list that contains itself is refused", () => {
  const grid = [];
  grid[1] = grid;
  for (const action of [game.save, game.pack, game.copy])
    expect(game.problems(() => action(board({ grid })))[0]).toMatch(/grid.*1.*: .*itself/);
});

describe("a migration step", () => {
  const migrated = (Class, fields) =>
    game.load(
      edit(game.save(new Class()), (row, { types }) => {
        types[row.$type].version = 1;
        Object.assign(row, fields);
      }),
    );

  test("sees and makes sparse lists as lists", () => {
    const maze = migrated(game.Maze, { walls: { 1: { $class: "Run" }, $length: 1e9 } });
    expect([{ ...maze.walls }, maze.doors]).toStrictEqual([
      { 1: Run, 1e9: "1" },
      slots({ 2: true }),
    ]);
    expect(migrated(game.Maze, { walls: [] }).doors).toStrictEqual(slots({ 2: true }));
  });

  test("gives a typed list's empty slots their neutral value", () => {
    expect(migrated(game.Hall, {}).lamps).toStrictEqual([null, null]);
  });

  test("tells the two by the type that a list ends up with", () => {
    const { scores, top, cellar } = migrated(game.Tower, { cellar: { 1: 1, $length: 2 } });
    expect([scores, top.bells]).toStrictEqual([
      [0, 5],
      [0, 5],
    ]);
    expect([top.flags, cellar]).toStrictEqual([slots({ 1: 5 }), slots({ 1: 1 })]);
  });

  test("takes a list for a typed one in a tuple that also has untyped data", () => {
    expect(migrated(game.Tower, {}).pair).toStrictEqual([[0, 5], 1]);
  });

  test("leaves a typed record the keys that a person wrote", () => {
    const fields = { names: { $class: "Run" }, sizes: { $length: 3 } };
    expect(migrated(game.Ledger, fields)).toMatchObject(fields);
  });

  test("does not change a constant that it assigns", () => {
    const { floors } = migrated(game.Tower, {});
    expect([floors, game.FLOORS]).toStrictEqual([[slots({ length: 2 })], [slots({ length: 2 })]]);
  });

  test("that leaves a cycle is refused", () => {
    expect(() => migrated(game.Knot, {})).toThrow("which is not plain data");
  });
});

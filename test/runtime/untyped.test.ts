// Fields with the option `untyped`, whose `any` is data without a schema.
import fs from "node:fs";
import { inspect } from "node:util";
import { Ajv } from "ajv";
import { expect, test } from "vitest";
import { contentSchema } from "../../project/content/json-schema.js";
import { encodeDocument, parseBinary } from "../../runtime/internal.js";
import { createKit, seeded } from "../world/support.js";
import { edit, loadGame, make } from "./game.js";

const game = await loadGame("untyped", {
  "entry.ts": `export * from "reflectory";
    export * from "reflectory/world";
    export * from "./game.js";
    export * from "./generated/index.js";
    export * from "./generated/editor/index.js";`,
});
const { Bag, Gem } = game;
const bag = (data) => make(Bag, { data });
const gem = (cut) => make(Gem, { cut });

const LEAVES = [
  null,
  undefined,
  true,
  false,
  0,
  -0,
  1.5,
  NaN,
  -Infinity,
  2n ** 70n,
  0n,
  "",
  "\ud800",
  Bag,
  Gem,
];
const KEYS = [
  "a",
  "",
  "0",
  "$ref",
  "$type",
  "$$x",
  "$number",
  "$class",
  "$length",
  "$undefined",
  "__proto__",
  "toString",
];

/** Two bags with random data, which refer to each other. */
function roll(seed: number) {
  const random = seeded(seed * 7919);
  const pick = (items) => items[Math.floor(random() * items.length)];
  const some = (item) => Array.from({ length: pick([0, 1, 2, 3]) }, item);
  const slots = (item) => {
    const list = [];
    for (const at of some(() => pick([0, 1, 2, 7, 1e9]))) list[at] = item();
    list.length += pick([0, 0, 3]);
    return list;
  };
  const bags = [new Bag(), new Bag()];
  const value = (depth = 3) => {
    const inner = () => value(depth - 1);
    const flat = [() => pick(LEAVES), () => pick(LEAVES), () => pick(bags)];
    const record = () => Object.fromEntries(some(() => [pick(KEYS), inner()]));
    const deep = [() => some(inner), () => slots(inner), record, () => gem(inner())];
    return pick(depth > 0 ? [...flat, ...deep] : flat)();
  };
  for (const each of bags) {
    Object.assign(each, {
      listed: value(),
      data: value(),
      items: pick([some, slots])(() => value()),
    });
    each.table = new Map(some(() => [value(1), value()]));
    each.seen = new Set(some(() => value(1)));
    each.note = { text: "a", ...pick([{}, { extra: value() }]) };
  }
  return bags;
}

/** The first bags as text, with each bag within them as its last place in `bags`. Comparing cyclic sets is slow. */
function outline(bags, count = bags.length): string {
  const show = (value) => {
    if (typeof value !== "object" || value === null) return value;
    if (value instanceof Bag) return `bag ${bags.lastIndexOf(value)}`;
    if (Array.isArray(value))
      return [value.length, Object.keys(value), Object.values(value).map(show)];
    const parts = Symbol.iterator in value ? [...value] : Object.entries(value);
    return [Object.getPrototypeOf(value).constructor.name, parts.map(show)];
  };
  const fields = bags.slice(0, count).map((each) => show({ ...each }));
  return inspect(fields, { depth: null, compact: true, breakLength: Infinity });
}

test("random data comes back by every way, and each form holds the same document", () => {
  const isValid = new Ajv({ strict: false }).compile(contentSchema(game.registry, game.widgets));
  for (let seed = 1; seed <= 150; seed++) {
    const bags = roll(seed);
    const [text, bytes] = [game.save(bags), game.pack(bags)];
    const edited = new Bag();
    game.set(edited, game.get(bags[0]));
    expect(outline([edited, ...bags], 1)).toBe(outline([bags[0], ...bags], 1));
    for (const back of [
      game.load(text),
      game.unpack(bytes),
      game.copy(bags),
      game.load(text, { into: roll(seed + 1) }),
      game.unpack(bytes, { into: roll(seed + 1) }),
    ]) {
      // `not.toBe` would also compare the contents, slot by slot.
      expect(back[0] === bags[0]).toBe(false);
      expect(game.save(back)).toBe(text);
    }
    expect(outline(game.load(text))).toBe(outline(bags));
    expect(parseBinary(bytes).objects).toEqual(expect.arrayContaining(JSON.parse(text).objects));
    const encoded = encodeDocument(game.registry, JSON.parse(text));
    expect([encoded.length, game.save(game.unpack(encoded))]).toEqual([bytes.length, text]);
    expect([seed, isValid(JSON.parse(text))]).toEqual([seed, true]);
  }
  expect(isValid(JSON.parse(edit(game.save(bag(1)), (row) => (row.data = [{ $number: 1 }]))))).toBe(
    false,
  );
});

test("the saved form is that of typed values", () => {
  const self = bag(null);
  self.data = { $ref: [NaN, 1n, undefined], gem: gem(null), self };
  expect(JSON.parse(game.save(self)).objects[0].data).toEqual({
    $$ref: [{ $number: "NaN" }, { $bigint: "1" }, { $undefined: true }],
    gem: { $type: "Gem", cut: null },
    self: { $ref: "1" },
  });
});

test("the frozen binary file loads", () => {
  const bytes = fs.readFileSync(new URL("../frozen/untyped-1/bag.bin", import.meta.url));
  const loaded = game.unpack(bytes);
  expect(loaded.data).toEqual([null, undefined, true, NaN, "a", 1n, { $b: [] }, gem(2), loaded]);
  expect(game.pack(loaded)).toEqual(new Uint8Array(bytes));
});

const UNMARKED = ", which is not a marked class. If it is a class, mark it and generate again";
class Stranger {}
class Stack extends Array {}
const loop: unknown[] = [];
loop.push(loop, loop);

test.each([
  [() => 1, `a function${UNMARKED}`],
  [Stranger, `a function named ${Stranger.name}${UNMARKED}`],
  [class Heir extends Gem {}, `a function named Heir${UNMARKED}`],
  [Symbol("s"), "Symbol(s)"],
  [new Date(0), "an instance of Date"],
  [new Map(), "an instance of Map"],
  [new Uint8Array(1), "an instance of Uint8Array"],
  [new game.Vec3(), `an instance of ${game.Vec3.name}`],
  [new Stranger(), "an instance of Stranger"],
  [new Stack(), "an instance of a subclass of Array"],
  [Object.assign([], { 1: 0, a: 1 }), 'a list with the property "a"'],
  [Object.assign([0], { "-1": 0 }), 'a list with the property "-1"'],
  [{ [Symbol()]: 1 }, "an object with a symbol for a key"],
])("what would not come back is refused with its path: %#", (wrong, found) => {
  for (const action of [game.save, game.pack, game.copy, game.get]) {
    expect(game.problems(() => action(bag({ a: [wrong] })))).toEqual([
      expect.stringMatching(/^Bag(#1)?\.data\.a\[0\]: /),
    ]);
  }
  expect(game.problems(() => game.save(bag(wrong)))).toEqual([
    `Bag#1.data: Expected plain data or an object of a marked class, but found ${found}`,
  ]);
});

test("a cycle through no reference is refused, and can be loaded over", () => {
  for (const action of [game.save, game.pack, game.copy]) {
    expect(game.problems(() => action(bag(loop)))[0]).toMatch(/data\[0\]: .*itself/);
  }
  expect(game.load(game.save(bag([1])), { into: bag(loop) }).data).toEqual([1]);
  expect(game.load(game.save(bag([[1, 2]])), { into: bag(new Map()) }).data).toEqual([[1, 2]]);
});

test("a malformed marker is refused on load", () => {
  const text = edit(game.save(bag(1)), (row) => (row.data = [{ $number: "one" }, { $type: 1 }]));
  expect(game.problems(() => game.load(text)).map((each) => each.split(":")[0])).toEqual([
    "Bag#1.data[0]",
    "Bag#1.data[1]",
  ]);
});

test("an unknown class and a dangling reference are kept", () => {
  const data = { list: [1, { $type: "Later", n: 1 }, 2], lost: { $ref: "9" } };
  const [loaded, warnings] = game.open(edit(game.save(bag(1)), (row) => (row.data = data)));
  expect([loaded.data, warnings.length]).toEqual([{ list: [1, 2] }, 2]);
  const unpacked = game.unpack(game.pack(loaded), { onWarning() {} });
  for (const each of [loaded, game.copy(loaded), unpacked]) {
    expect(JSON.parse(game.save(each)).objects[0].data).toEqual(data);
  }
});

test("`into` fills the structs and objects within", () => {
  const file = bag({ parts: [gem(2), bag(3)] });
  for (const [save, load] of [
    [game.save, game.load],
    [game.pack, game.unpack],
  ]) {
    const parts = [gem(0), bag(0)];
    const { data } = load(save(file), { into: bag({ parts }) });
    expect(data.parts.map((each) => parts.indexOf(each))).toEqual([0, 1]);
    expect([parts[0].cut, parts[1].data]).toEqual([2, 3]);
  }
});

test("a copy shares what the data refers to, unless the field is inline", () => {
  const [shared, owned] = [bag(1), bag(2)];
  const copy = game.copy(make(Bag, { data: [shared], owned: { a: [owned] } }));
  expect(copy.data[0]).toBe(shared);
  expect(copy.owned.a[0]).not.toBe(owned);
  expect(copy.owned.a[0]).toEqual(owned);
});

test("a spawn refers to its own objects, and a destroyed one is taken out", () => {
  const kit = createKit(game);
  const drafts = kit.level(kit.entity("holder", new Bag()));
  const crate = kit.entity("crate", new Bag());
  crate.get(Bag).data = { home: [crate] };
  drafts.create("crate", new kit.Prefab(crate));
  const { game: running, world, heard } = kit.play(drafts);
  const [holder] = world.all(Bag);
  const [first, second] = [world.spawn("crate"), world.spawn("crate")];
  expect(first.get(Bag).data.home[0]).toBe(first);
  expect(second.get(Bag).data.home[0]).toBe(second);

  Object.assign(holder, { listed: first, data: { first, all: [1, first, gem([first])] } });
  Object.assign(holder.items, { 2: first, 5: Gem, 1e9: 1 });
  world.destroy(first);
  world.step(1 / 60);
  expect([holder.listed, holder.data]).toEqual([null, { all: [1, gem([])] }]);
  expect({ ...holder.items }).toEqual({ 5: Gem, 1e9: 1 });
  const [restored] = running.restore(running.save()).all(Bag);
  expect({ ...restored.items }).toEqual({ 5: Gem, 1e9: 1 });
  expect([restored.listed, restored.data, heard]).toEqual([null, holder.data, []]);
});

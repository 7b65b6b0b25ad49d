// The merge driver on documents as data: lists, renames and versions.
import { describe, expect, test } from "vitest";
import type { Lock } from "../../generator/lock/lock.js";
import { mergeDocuments } from "../../project/merge/documents.js";
import { MergeSchema } from "../../project/merge/schema.js";

const ref = ($ref: string) => ({ $ref });
const refs = (ids: string) => [...ids].map(ref);
const stack = (item: string, count: number) => ({ $type: "Stack", item, count });

/** A `Gear` with these fields, beside objects to refer to, which `parts` gives fields. */
function documentOf(fields: object, version = 1, parts = {}) {
  const others = [..."abcxy"].map(($id) => ({ $id, $type: "Part", ...parts[$id] }));
  const objects = [...others, { $id: "gear", $type: "Gear", ...fields }];
  const types = { Gear: { version }, Part: { version: 1 } };
  return {
    reflectory: 1,
    profile: "authoring",
    types,
    root: objects.map(({ $id }) => ref($id)),
    objects,
  };
}

function schemaOf(fields: object, objects = {}) {
  const classes = { Gear: { kind: "component", version: 1, fields, objects } };
  return new MergeSchema(() => [{ reflectoryLock: 2, classes } as Lock]);
}

/** The merged fields, or for a conflict those that each side of the markers has. */
function merge(all: object[], schema?: MergeSchema) {
  const [base, ours, theirs] = all.map((each) => ("reflectory" in each ? each : documentOf(each)));
  const merged = mergeDocuments({ base, ours, theirs }, schema);
  const [first, second] = [merged.ours, merged.theirs].map(({ objects }) => {
    const { $id: _, $type: __, ...fields } = objects.find(({ $id }) => $id === "gear")!;
    return fields;
  });
  return merged.conflicts.length > 0 ? [first, second] : first;
}

const CONFLICT = Symbol();

function expectMerge([base, ours, theirs, wanted], schema?: MergeSchema) {
  const sides = [{ value: ours }, { value: theirs }];
  expect(merge([{ value: base }, ...sides], schema)).toEqual(
    wanted === CONFLICT ? sides : { value: wanted },
  );
}

const [sword, potion] = [stack("sword", 1), stack("potion", 1)];

test.each([
  ["each place of a tuple", refs("ab"), refs("ay"), refs("xb"), refs("xy")],
  ["one place of a tuple", refs("ab"), refs("ax"), refs("ay"), CONFLICT],
  ["a swap and a place", refs("abc"), refs("bac"), refs("xbc"), CONFLICT],
  ["two new tuples", null, refs("ab"), refs("xy"), CONFLICT],
  ["one object in two places", refs("ab"), refs("xb"), refs("ax"), CONFLICT],
  ["additions to a list", refs("a"), refs("ax"), refs("ay"), refs("axy")],
  ["a removal and an addition", refs("ab"), refs("b"), refs("aby"), refs("by")],
  [
    "shifted items",
    [sword, potion],
    [stack("potion", 2), stack("key", 1)],
    [sword, stack("potion", 9)],
    CONFLICT,
  ],
  ["an item that may be another", [sword], [stack("key", 1)], [stack("sword", 9)], CONFLICT],
  [
    "two items",
    [sword, potion],
    [stack("sword", 2), potion],
    [sword, stack("potion", 9)],
    [stack("sword", 2), stack("potion", 9)],
  ],
  ["the parts of a vector", [0, 0], [1, 0], [0, 1], CONFLICT],
  ["a map's reference", [refs("ab")], [refs("ax")], [refs("ay")], CONFLICT],
  ["a pair's first item", [["a", 1]], [["b", 1]], [["c", 1]], CONFLICT],
  [
    "a map's struct",
    [["a", sword]],
    [["a", stack("sword", 2)]],
    [["a", stack("axe", 1)]],
    [["a", stack("axe", 2)]],
  ],
  ["a union's variant", { kind: "a", n: 1 }, { kind: "b", n: 1 }, { kind: "a", n: 5 }, CONFLICT],
  ["a record's keys", { a: 1 }, { b: 1 }, { c: 2 }, { b: 1, c: 2 }],
  ["a key that was replaced", { a: 1 }, { b: 1 }, { a: 5 }, CONFLICT],
  [
    "a key named __proto__",
    {},
    JSON.parse(`{ "__proto__": 1 }`),
    { a: 2 },
    JSON.parse(`{ "__proto__": 1, "a": 2 }`),
  ],
])("without a lock: %s", (_, ...values) => expectMerge(values));

const reference = { reference: ["Part"] };

test.each([
  [
    "an optional item",
    { tuple: [reference, reference], required: 1 },
    refs("a"),
    refs("ax"),
    refs("ay"),
    CONFLICT,
  ],
  ["a list", { list: reference }, refs("ab"), refs("ax"), refs("ay"), refs("axy")],
  [
    "a union's tag",
    { union: [], tag: "is" },
    { is: "a", n: 1 },
    { is: "b", n: 1 },
    { is: "a", n: 5 },
    CONFLICT,
  ],
])("the lock knows %s", (_, type, ...values) => expectMerge(values, schemaOf({ value: { type } })));

describe("a rename", () => {
  const schema = schemaOf(
    { health: { type: "number", was: ["hp"] } },
    { Stats: { strength: { type: "number", was: ["str"] } } },
  );
  const instance = (fields?: object) => ({
    $type: "reflectory:Instance",
    of: { $ref: "1", $document: "tower" },
    ...(fields && { overrides: { 2: { type: "Gear", version: 1, fields } } }),
  });

  test.each([
    ["on our side", { hp: 100 }, { health: 100 }, { hp: 50 }, { health: 50 }],
    ["on theirs", { hp: 100 }, { hp: 50 }, { health: 100 }, { health: 50 }],
    ["that a cherry-pick leaves behind", { health: 100 }, { hp: 100 }, { health: 50 }, { hp: 50 }],
    ["with two values", { hp: 100 }, { health: 70 }, { hp: 50 }, [{ health: 70 }, { health: 50 }]],
    [
      "of a property",
      { s: { str: 1 } },
      { s: { strength: 1 } },
      { s: { str: 9 } },
      { s: { strength: 9 } },
    ],
  ])("%s carries the value", (_, base, ours, theirs, wanted) => {
    expect(merge([base, ours, theirs], schema)).toEqual(wanted);
  });

  test("is followed in overrides", () => {
    const fieldsOf = (...all) =>
      [merge(all.map(instance), schema)].flat().map((row) => row.overrides?.[2].fields);
    expect(fieldsOf({ hp: 1 }, { health: 1 }, { hp: 5 })).toEqual([{ health: 5 }]);
    expect(fieldsOf({ hp: 1 }, { health: 1 }, undefined)).toEqual([undefined]);
    expect(fieldsOf(undefined, { health: 7 }, { hp: 5 })).toEqual([{ health: 7 }, { hp: 5 }]);
  });

  test("that no lock knows is a conflict, and neither side of it has both names", () => {
    expect(
      merge([
        { hp: 100, n: 1 },
        { health: 100, n: 2 },
        { hp: 50, n: 1 },
      ]),
    ).toEqual([
      { health: 100, n: 2 },
      { hp: 50, n: 2 },
    ]);
    expect(merge([{ hp: 100 }, { hp: 50 }, { health: 70 }])).toEqual([{ hp: 50 }, { health: 70 }]);
    expect(merge([{ hp: 1 }, { health: 1 }, undefined].map(instance))).toHaveLength(2);
  });
});

describe("steps", () => {
  const start = documentOf({ a: 1, b: 1 });
  const messages = (base, ours, theirs) =>
    mergeDocuments({ base, ours, theirs }).conflicts.map(({ message }) => message);

  test("of one number on both sides are a conflict, unless they gave the same data", () => {
    const [ours, theirs] = [
      { a: 2, b: 1 },
      { a: 1, b: 3 },
    ].map((fields) => documentOf(fields, 2));
    expect(messages(start, ours, theirs)).toEqual([expect.stringContaining("Both sides migrated")]);
    expect(messages(start, ours, documentOf({ a: 2, b: 1 }, 2, { x: { n: 1 } }))).toEqual([]);
  });

  test("are not passed over by a cherry-pick", () => {
    const migrated = documentOf({ a: 2, b: 1 }, 2);
    expect(messages(migrated, start, documentOf({ a: 2, b: 5 }, 2))).toEqual([
      expect.stringContaining("One side migrated"),
    ]);
    const theirs = documentOf({ a: 2, b: 1 }, 2, { x: { n: 1 } });
    expect(mergeDocuments({ base: migrated, ours: start, theirs }).ours).toEqual(
      documentOf({ a: 1, b: 1 }, 1, { x: { n: 1 } }),
    );
  });
});

test("an object of a user's list is not moved to two owners, or into itself", () => {
  const owning = (parts: Record<string, string>, top = "") => ({
    ...documentOf(
      { items: refs(top) },
      1,
      Object.fromEntries([..."abcxy"].map((id) => [id, { items: refs(parts[id] ?? "") }])),
    ),
    root: [ref("gear"), ...refs("xy")],
  });
  const messages = (ours, theirs) =>
    mergeDocuments({ base: owning({}, "abc"), ours, theirs }).conflicts.map(
      ({ message }) => message,
    );
  expect(messages(owning({ x: "a" }, "bc"), owning({ y: "a" }, "bc"))).toEqual([
    expect.stringContaining("another parent"),
  ]);
  expect(messages(owning({ b: "a" }, "bc"), owning({ a: "b" }, "ac"))).toEqual([
    expect.stringContaining("inside itself"),
  ]);
});

describe("untyped data", () => {
  const slots = ($length: number, items: object) => ({ ...items, $length });
  const entry = ($class: string, value: number) => [{ $class }, value];
  test.each([
    [
      "different slots",
      slots(4, { 1: 1 }),
      slots(4, { 2: 2 }),
      slots(4, { 1: 1, 3: 3 }),
      slots(4, { 2: 2, 3: 3 }),
    ],
    [
      "two longer lists",
      slots(2, {}),
      slots(4, { 3: 3 }),
      slots(6, { 5: 5 }),
      slots(6, { 3: 3, 5: 5 }),
    ],
    [
      "a list that gains empty slots",
      [0, 1],
      [7, 1],
      slots(4, { 0: 0, 1: 1, 3: 3 }),
      slots(4, { 0: 7, 1: 1, 3: 3 }),
    ],
    ["a list that loses them", slots(2, {}), slots(2, { 0: 0 }), slots(2, { 1: 1 }), [0, 1]],
    ["one slot", slots(2, {}), slots(2, { 1: 1 }), slots(2, { 1: 2 }), CONFLICT],
    ["a slot that is cut off", slots(9, {}), slots(2, {}), slots(9, { 5: 5 }), CONFLICT],
    ["two classes", { $class: "A" }, { $class: "B" }, { $class: "C" }, CONFLICT],
    [
      "a map by classes",
      [entry("A", 1)],
      [entry("A", 2)],
      [entry("A", 1), entry("B", 1)],
      [entry("A", 2), entry("B", 1)],
    ],
  ])("%s", (_, ...values) => expectMerge(values));
});

// Unions of any types, rest tuples, constant keys and index signatures beside members.
import fs from "node:fs";
import { Ajv } from "ajv";
import { describe, expect, test } from "vitest";
import { contentSchema } from "../../project/content/json-schema.js";
import { encodeDocument, parseBinary } from "../../runtime/internal.js";
import { createKit } from "../world/support.js";
import { edit, loadGame, make } from "./game.js";

const game = await loadGame("unions", {
  "entry.ts": `export * from "reflectory";
    export * from "reflectory/world";
    export * from "./game.js";
    export * from "./generated/index.js";
    export * from "./generated/editor/index.js";`,
});
const { Color, Foe, Gem, Lookalikes, Quat, Quest, Team, Vec3 } = game;
const holding = (key, value) => make(key in new Quest() ? Quest : Lookalikes, { [key]: value });
const DAY = "2030-01-31T12:00:00.000Z";
const tagged = ($as, value) => ({ $as, value });
const validate = new Ajv({ strict: false }).compile(contentSchema(game.registry, game.widgets));

/** A field, a value, and its data if that is not the value itself. */
const VALUES = [
  ["flags", { met: true, gold: 3, door: "open" }],
  ["flags", { $as: NaN }, { $$as: { $number: "NaN" } }],
  ["width", "auto"],
  ["width", 12],
  ["damage", 3],
  ["damage", [1, 6]],
  ["goal", new Vec3(1, 2, 3), [1, 2, 3]],
  ["goal", new Foe(), { $ref: "2" }],
  ["goal", null],
  ["reward", { gems: 2 }],
  ["loot", [{ item: "x", chance: 1 }, { item: "y" }]],
  ["keys", { jump: "W", 1: "N" }, { jump: "W", Blue: "N" }],
  ["path", [new Vec3(), new Vec3(0, 1, 0)], JSON.parse("[[0, 0, 0], [0, 1, 0]]")],
  ["call", ["a", false]],
  ["call", ["a", 1, 2, 3, true]],
  ["extra", { a: [1, "b", null, { c: [[true]] }] }],
  ["stats", { name: "Ada", level: 2, luck: 7, mood: "calm" }],
  ["when", "soon"],
  ["when", DAY],
  ["when", new Date(DAY), tagged("Date", DAY)],
  ["tint", new Quat(), [0, 0, 0, 1]],
  ["tint", new Color(0, 0, 0, 1), tagged("reflectory:Color", [0, 0, 0, 1])],
  ["tint", [0, 0, 0, 1], tagged("list", [0, 0, 0, 1])],
  ["tint", [0, 1]],
  ["side", Team.Blue, "Blue"],
  ["side", "Blue", tagged("string", "Blue")],
  ["side", "Green"],
  ["items", new Set([1]), [1]],
  ["items", [], tagged("list", [])],
  ["lists", []],
  ["lists", ["a"]],
  ["lists", [new Date(DAY)], tagged("list 3", [DAY])],
  ["nest", [[], [[]]]],
  ["pet", new Gem(), { $type: "Gem", carats: 1 }],
];

test.each(VALUES.map(([key, value, data = value]) => [key, value, data]))(
  "%s: %o comes back every way",
  (key, value, data) => {
    const object = holding(key, value);
    const [text, bytes] = [game.save(object), game.pack(object)];
    const document = JSON.parse(text);
    expect(document.objects[0][key]).toEqual(data);
    expect(validate(document), JSON.stringify(validate.errors)).toBe(true);
    expect(parseBinary(bytes).objects).toEqual(document.objects);
    expect(Buffer.compare(encodeDocument(game.registry, document), bytes)).toBe(0);

    const [set, live, other] = [0, 0, 0].map(() => new object.constructor());
    game.set(set, game.get(object));
    game.load(text, { into: live });
    game.unpack(bytes, { into: other });
    const [loaded, warnings] = game.open(text);
    expect(warnings).toEqual([]);
    for (const each of [loaded, game.unpack(bytes), game.copy(object), set, live, other]) {
      expect(each[key]).toStrictEqual(value);
      if (Object(value) === value && !(value instanceof Foe)) expect(each[key]).not.toBe(value);
    }
  },
);

test("an inline union owns the object that it holds, and any other shares it", () => {
  const foe = new Foe();
  expect(game.copy(holding("goal", foe)).goal).toBe(foe);
  expect(game.copy(holding("pet", foe)).pet).toStrictEqual(foe);
  expect(game.copy(holding("pet", foe)).pet).not.toBe(foe);
});

const cycle = [];
cycle.push(cycle, cycle);

test.each(
  [
    ["width", "wide", '.width: Expected `number | "auto"`, but found the text "wide"'],
    ["goal", new Quest(), '.goal: Expected `Vec3 | Foe`, but found a "Quest"'],
    ["reward", { gold: 1, gems: 2 }, ".reward: Expected `{ gold } | { gems }`, but found a plain"],
    ["lists", [1, "a"], ".lists: Expected `number[] | string[] | Date[]`, but found a list of 2"],
    ["damage", [1, "a"], '.damage[1]: Expected a number, but found the text "a"'],
    ["extra", { at: [new Date(0)] }, "but found an instance of Date"],
    ["extra", cycle, ".extra[0]: This value contains itself"],
    ["path", [], ".path: Expected a list of at least 1, but found a list of 0"],
    ["call", ["a", true, true], ".call[1]: Expected a number, but found true"],
    [
      "stats",
      { name: "a", title: "b" },
      '.stats.title: This key would load as the property "name"',
    ],
  ].map(([key, value, problem]) => ({ key, value, problem })),
)("$problem, in every save and copy", ({ key, value, problem }) => {
  const object = holding(key, value);
  expect(game.problems(() => game.save(object))[0]).toContain(problem);
  expect(game.problems(() => game.pack(object))[0]).toContain(problem);
  // A copy checks only what it has to know.
  if (!["damage", "path", "call", "stats"].includes(key)) {
    expect(game.problems(() => game.copy(object))[0]).toContain(problem.replace(/^.*: /, ""));
  }
});

test("a key that no member has is left out, as for any object type", () => {
  expect(game.copy(holding("reward", { gems: 1, cached: 2 })).reward).toEqual({ gems: 1 });
});

describe("a file", () => {
  const file = (key, data) =>
    edit(game.save(key in new Quest() ? new Quest() : new Lookalikes()), (row) => {
      row[key] = data;
    });

  test.each([
    ["width", true, '.width: Expected `number | "auto"`, but found true'],
    ["damage", [1, "a"], '.damage[1]: Expected a number, but found the text "a"'],
    ["reward", { gold: "50" }, '.reward.gold: Expected a number, but found the text "50"'],
    ["loot", [{ item: "a", chance: "1" }], ".loot[0].chance: Expected a number"],
    ["when", { $as: "Date" }, ".when: Expected `string | Date`"],
    ["when", tagged("Date", "soon"), ".when: Expected a date"],
    ["stats", { name: 5 }, ".stats.name: Expected text, but found 5"],
    ["stats", { name: "", luck: [] }, ".stats.luck: Expected `string | number`"],
    ["call", ["a"], ".call: Expected a list of at least 2, but found a list of 1"],
  ])("with %s: %j is refused, and does not fit the JSON Schema", (key, data, problem) => {
    expect(game.problems(() => game.load(file(key, data)))[0]).toContain(problem);
    // The schema knows no form of a date, and lets an object have other keys.
    if (data.value !== "soon" && key !== "loot")
      expect(validate(JSON.parse(file(key, data)))).toBe(false);
  });

  test.each([
    ["reward", { xp: 9 }, { gold: 5 }],
    ["reward", { gems: 1, bonus: 2 }, { gems: 1 }],
    ["width", "fill", "auto"],
    ["when", tagged("Instant", 5), ""],
    ["stats", { name: "a", luck: { rolls: 2 } }, { name: "a" }],
  ])("of a later build with %s: %j loads with a warning, and keeps it", (key, data, seen) => {
    const text = file(key, data);
    const [loaded, warnings] = game.open(text);
    expect([loaded[key], warnings.length]).toEqual([seen, 1]);
    const throughBinary = game.unpack(game.pack(loaded), { onWarning() {} });
    for (const each of [loaded, game.copy(loaded), throughBinary]) {
      expect(JSON.parse(game.save(each)).objects[0][key]).toEqual(data);
    }
  });

  test("may have a member under its former name, beside the other keys", () => {
    expect(game.load(file("stats", { luck: 1, title: "Ada" })).stats).toEqual({
      name: "Ada",
      luck: 1,
    });
  });

  test("is warned of a number beyond its field's limit", () => {
    expect(game.open(file("width", -1))[1][0].message).toBe("-1 is below the minimum of 0");
  });
});

test("a world forgets a destroyed object in a union", () => {
  const kit = createKit(game);
  const { world } = kit.play(
    kit.level(kit.entity("hero", new Quest()), kit.entity("foe", new Foe())),
  );
  const [[quest], [foe]] = [world.all(Quest), world.all(Foe)];
  quest.goal = foe;
  world.destroy(world.find("foe"));
  world.step(1 / 60);
  expect(quest.goal).toBe(null);
});

test("the files of the release that brought these shapes open whole", () => {
  const frozen = (name) => fs.readFileSync(new URL(`../frozen/unions-1/${name}`, import.meta.url));
  const expected = VALUES.map(([key, value]) => holding(key, value));
  expect(game.load(String(frozen("values.json")))).toStrictEqual(expected);
  expect(game.unpack(frozen("values.bin"))).toStrictEqual(expected);
  expect(parseBinary(frozen("values.bin")).objects).toEqual(
    expect.arrayContaining(JSON.parse(frozen("values.json")).objects),
  );
});

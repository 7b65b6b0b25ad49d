import { expect, test, vi } from "vitest";
import { edit, loadGame, make } from "./game.js";

const { Bag, Ghost, Unit, save, load, open, problems } = await loadGame("saving");

const text = save(make(Unit, { hp: 7 }));

test("takes a BOM, CRLF, comments and trailing commas", () => {
  const typed = `\uFEFF// A unit\n${text}`
    .replace(`"hp": 7,`, `"hp": /* was 9 */ 7, // "tuned"`)
    .replace(`["key"]`, `["key",]`)
    .replace(`"paint": null`, `"paint": null,`)
    .replaceAll("\n", "\r\n");
  expect(save(load(typed))).toBe(text);
});

test("refuses every cut of a file, with its place", () => {
  for (let length = 1; length < text.trimEnd().length; length++) {
    expect(problems(() => load(text.slice(0, length)))).toEqual([
      expect.stringMatching(/^line \d+, column \d+: The text is cut short/),
    ]);
  }
});

test.each([
  ["", ": The text is empty"],
  [" \n", ": The text is empty"],
  ["null", /not a Reflectory document/],
  [`{ "hp": 1 }`, /not a Reflectory document/],
  [`{\n  "a": 'b'\n}`, `line 2, column 8: Expected a value, but found "'b'"`],
  [`{ "a": 1 "b": 2 }`, /^line 1, column 10: Expected a comma or }/],
  [`{ "a": "c:\\dir" }`, /^line 1, column 11: Expected an escape/],
  [`{ "a": True }`, /^line 1, column 8: Expected a value/],
  [`{ "a": nuLL }`, /^line 1, column 8: Expected a value/],
  [`{\n<<<<<<< HEAD\n}`, "line 2, column 1: The text has an unresolved merge conflict"],
  [Buffer.from(text, "utf16le").toString(), /UTF-16/],
  [Buffer.from(text), /Expected JSON text, but found an instance of Buffer/],
  [edit(text, (_, all) => (all.reflectory = 2)), /format 2, which is newer/],
  [edit(text, (_, all) => (all.types.Unit.version = 2)), /version 2 of "Unit", which is newer/],
  [
    edit(text, (_, all) => (all.types.Unit.version = "1")),
    `types.Unit.version: Expected a version, such as 1, but found the text "1"`,
  ],
  [edit(text, (_, all) => delete all.objects), "objects: Expected a list, but found nothing"],
  [edit(text, (row) => delete row.$type), /^objects\[0]\.\$type: Expected a class id/],
  [edit(text, (row, all) => all.objects.push(row)), "Unit#1: Unit#1 has the same id"],
  [edit(text, (row) => (row.$type = "Elf")), /^root: The class "Elf" is unknown, so there is/],
])("names the cause for bad text %#", (bad, cause) => {
  expect(problems(() => load(bad))).toEqual([
    cause instanceof RegExp ? expect.stringMatching(cause) : cause,
  ]);
});

test("lists every wrongly typed value", () => {
  const bad = edit(save(make(Bag, { prices: new Map([["a", 1]]) })), (row) => {
    Object.assign(row, { numbers: [1, "2"], big: 1.5, when: "2030-02-30", bytes: [256] });
    Object.assign(row, { flags: [0], tree: { $ref: "1" }, scores: [] });
    row.fx.on = null;
    row.prices.push(["a", 2]);
  });
  expect(problems(() => load(bad))).toMatchInlineSnapshot(`
      [
        "Bag#1.fx.on: Expected true or false, but found null",
        "Bag#1.numbers[1]: Expected a number, but found the text "2"",
        "Bag#1.big: Expected a bigint, such as { "$bigint": "12" }, but found 1.5",
        "Bag#1.scores: Expected an object, but found a list of 0",
        "Bag#1.when: Expected a date, such as "2030-01-31T12:00:00Z", but found the text "2030-02-30"",
        "Bag#1.bytes[0]: Expected a number that fits in a Uint8Array, but found 256",
        "Bag#1.prices[1]: The map has this key already",
        "Bag#1.flags[0]: Expected one of "Red", "Blue", but found 0",
        "Bag#1.tree: Expected a "Branch", with its "$type", but found a reference",
      ]
    `);
});

test("checks the root against `as`", () => {
  expect(load(save(new Ghost()), { as: Unit })).toBeInstanceOf(Ghost);
  expect(load(save([new Ghost()]), { as: [Unit] })).toHaveLength(1);
  expect(problems(() => load(text, { as: Bag }))).toEqual([
    `root: Expected a "Bag", but found a "Unit"`,
  ]);
  expect(problems(() => load(text, { as: [Unit] }))[0]).toMatch(/Expected a list/);
});

test("keeps a value that is out of range, and says so", () => {
  const [unit, warnings] = open(edit(text, (row) => (row.hp = 120)));
  expect(unit.hp).toBe(120);
  expect(warnings).toEqual([{ path: "Unit#1.hp", message: "120 is above the maximum of 100" }]);
});

test("warns on the console where nobody listens", () => {
  const warn = vi.spyOn(console, "warn").mockImplementation(() => {});
  load(edit(text, (row) => (row.hp = -1)));
  expect(warn.mock.calls).toEqual([["Reflectory: Unit#1.hp: -1 is below the minimum of 0"]]);
  warn.mockRestore();
});

test("leaves a field that was not saved at its default", () => {
  expect(open(edit(text, (row) => delete row.hp))).toEqual([new Unit(), []]);
  const partial = edit(save(new Bag()), (row) => (row.fx = { gain: 1 }));
  expect(open(partial)).toEqual([make(Bag, { fx: { on: true, gain: 1, tag: "a" } }), []]);
});

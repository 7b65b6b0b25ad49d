// Untyped fields of the type `object | null`, in binary.
import fs from "node:fs";
import { describe, expect, test } from "vitest";
import { parseBinary } from "../../runtime/internal.js";
import { loadGame, make } from "./game.js";

const source = fs.readFileSync(new URL("fixtures/satchel.ts", import.meta.url), "utf8");
const game = await loadGame("satchel");
const FULL = { lining: null, label: { text: "mine" }, strap: null, buckle: [1] };
const frozen = (file) => fs.readFileSync(new URL(`../frozen/untyped-2/${file}`, import.meta.url));

test("the header describes the bytes", () => {
  expect(parseBinary(game.pack(make(game.Satchel, FULL))).objects[0]).toMatchObject(FULL);
});

test("a file whose header states a flag too many loads", () => {
  expect(game.unpack(frozen("satchel.bin"))).toEqual(FULL);
  expect(game.unpack(frozen("empty-satchel.bin"))).toEqual({ lining: null, label: null });
});

test.each([
  ["a field is new", "@persistent({", "@persistent size = 2;\n@persistent({", { size: 2 }],
  ["a field is renamed", "true }) label", `true, was: "label" }) tag`, { tag: FULL.label }],
])("it loads when %s", async (_, before, after, more) => {
  const next = await loadGame("satchel", { "game.ts": source.replace(before, after) });
  expect(next.unpack(frozen("satchel.bin"))).toMatchObject({ lining: null, buckle: [1], ...more });
});

describe("within an object type", async () => {
  const pouchSource = fs.readFileSync(new URL("fixtures/pouch.ts", import.meta.url), "utf8");
  const pouch = await loadGame("pouch");
  const slots = [{ gem: null }, { gem: {}, charm: null }, { gem: [1, 2], charm: { a: "xy" } }];
  const files = () => [
    frozen("pouch.bin"),
    pouch.pack(make(pouch.Pouch, { slots, seal: { a: "xy" } })),
  ];
  const next = (change) => loadGame("pouch", { "game.ts": change(pouchSource) });

  test("a file of today's classes loads, also with a number", () => {
    expect(pouch.unpack(frozen("pouch.bin"))).toEqual({ slots, coins: null, seal: { a: "xy" } });
    expect(pouch.unpack(frozen("coin-pouch.bin"))).toEqual({ slots: [], coins: 7, seal: null });
  });

  test("it loads once the object type has moved in the table", async () => {
    const more = "@persistent first = { a: 1 };\n@persistent({";
    const later = await next((text) => text.replace("@persistent({", more));
    for (const file of files()) expect(later.unpack(file)).toMatchObject({ slots, coins: null });
  });

  test("its objects are kept by a game with no untyped field", async () => {
    const later = await next((text) => text.replace(/@persistent\(.*/g, ""));
    for (const file of files()) {
      const text = later.save(later.unpack(file, { onWarning() {} }));
      const { seal, slots: kept } = pouch.load(text);
      expect([seal, kept.slice(1)]).toEqual([{ a: "xy" }, slots.slice(1)]);
    }
  });

  test("a step finds what was saved in a field that it makes lose its `?`", async () => {
    const later = await next((text) =>
      text
        .replace("@component", "@component({ version: 2 })")
        .replace(
          "seal?: object | null;",
          "seal: object | null = null; static migrations = { 2() {} };",
        ),
    );
    expect(later.unpack(frozen("pouch.bin")).seal).toEqual({ a: "xy" });
  });

  test("a field that has lost its `?` keeps its `null`", async () => {
    const later = await next((text) =>
      text.replace("seal?: object | null", "$& = {}").replace("seal?", "seal"),
    );
    expect(later.unpack(pouch.pack(make(pouch.Pouch, { seal: null }))).seal).toBe(null);
  });
});

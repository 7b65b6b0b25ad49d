// Untyped fields of the type `object | null`, in binary.
import fs from "node:fs";
import { expect, test } from "vitest";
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

import fs from "node:fs";
import { expect, test } from "vitest";
import { compile } from "../support/compile.js";
import { createProject, tsconfig } from "../support/project.js";
import { loadGame, make } from "./game.js";

const FILES = {
  "tsconfig.json": tsconfig({
    strict: false,
    exactOptionalPropertyTypes: false,
    noUncheckedIndexedAccess: false,
  }),
};
const game = await loadGame("loose", FILES);

test("a project without strict compiles with its bindings", async () => {
  const project = createProject({
    ...FILES,
    "game.ts": fs.readFileSync(new URL("fixtures/loose.ts", import.meta.url)),
  });
  expect((await project.generate()).diagnostics).toEqual([]);
  expect(compile(project)).toBe("");
}, 60_000);

test("fields that start empty are saved and copied, empty or not", () => {
  const empty = new game.Enemy();
  const full = make(game.Enemy, {
    target: empty,
    home: new game.Vec3(1, 2, 3),
    speed: 4,
    path: [],
  });
  expect(game.load(game.save(full))).toEqual(full);
  expect(game.copy(empty)).toEqual(empty);
});

test("`declare` keeps the empty start of the base's field", () => {
  expect(game.load(game.save(new game.Boss()))).toEqual(new game.Boss());
});

test("a field that nothing gives a value is unset", () => {
  const unset = game.get(new game.Enemy()).filter(({ isSet }) => !isSet);
  expect(unset.map(({ key }) => key)).toEqual(["speed", "path", "title"]);
});

test.for([
  ["strict JSON", ""],
  ["JSON with a comment", "// edited"],
])("a name given twice in %s is refused", ([, ending]) => {
  const text = game
    .save(new game.Enemy())
    .replace('"name": "orc"', '"name": "elf",\n"name" : "orc"');
  const line = text.split("\n").indexOf('"name" : "orc",') + 1;
  expect(game.problems(() => game.load(text + ending))).toEqual([
    `line ${line}, column 1: "name" is given twice. Keep one of the two`,
  ]);
});

test("text that looks like a name is not taken for one", () => {
  const name = '"name": "name":';
  expect(game.load(game.save(make(game.Enemy, { name }))).name).toBe(name);
});

test("a reference whose id lacks its quotes is told so", () => {
  const text = game.save(new game.Enemy()).replace('"target": null', '"target": { "$ref": 1 }');
  expect(game.problems(() => game.load(text))).toEqual([
    'Enemy#1.target: Expected a reference, such as { "$ref": "1" }, but found the id 1 without quotes',
  ]);
});

// Each reader is given damaged files. It has to refuse them with its own error, or read them so that
// they can be saved and read again. For a long run: FUZZ_RUNS=100000 FUZZ_SEED=2 npx vitest run test/fuzz
import fs from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { mergeDocuments } from "../../project/merge/documents.js";
import { Stop } from "../../generator/diagnostics/stop.js";
import { compareLocks } from "../../generator/lock/compare.js";
import { parseLock, printLock } from "../../generator/lock/file.js";
import { readLimon, writeLimon } from "../../integrations/limon/index.js";
import * as envelope from "../../runtime/binary/envelope.js";
import { checkDocument } from "../../runtime/data/document.js";
import { parseJson } from "../../runtime/json/parse.js";
import { checkInstance, isInstance } from "../../world/content/instance.js";
import { start } from "../cvars/support.js";
import { createGame, play } from "../evolution/commands/support.js";
import { EVERY_TYPE, fileAt, SITES } from "../limon/documents.js";
import { rolled, type Dice } from "../property/dice.js";
import { useKit } from "../world/support.js";
import { damageBinary, damageJson, damageText } from "./damage.js";

const { FUZZ_RUNS = 300, FUZZ_SEED = 1 } = process.env;
const read = (file: string) => fs.readFileSync(new URL(`../${file}`, import.meta.url));
const quietly = { onWarning() {}, onProblem() {} };

const shapes = await play(
  await createGame({ "game.ts": String(read("evolution/fixtures/every-shape.ts")) }),
);
const kit = await useKit();

/** `use` runs on what `open` accepts, and may not throw at all. */
function fuzz(name: string, make: (dice: Dice) => unknown, open, use): void {
  test(name, { timeout: 0 }, () => {
    const outcomes = { read: 0, refused: 0 };
    const property = fc.property(rolled(make), (input) => {
      let value;
      try {
        value = open(input);
      } catch (error) {
        if (error.name !== "ReflectError" && !(error instanceof Stop)) throw error;
        outcomes.refused++;
        return;
      }
      outcomes.read++;
      use(value, input);
    });
    fc.assert(property, {
      seed: Number(FUZZ_SEED),
      numRuns: Number(FUZZ_RUNS),
      endOnFailure: true,
    });
    expect(outcomes.read).toBeGreaterThan(0);
  });
}

function savesStably(root): void {
  const { registry, toJson, fromJson, toBinary, fromBinary } = shapes;
  const text = toJson(registry, root);
  expect(toJson(registry, fromJson(registry, text, quietly))).toBe(text);
  expect(toJson(registry, fromBinary(registry, toBinary(registry, root), quietly))).toBe(text);
}

const documents = ["every-shape", "named-list"];

fuzz(
  "a JSON document",
  (dice) => damageJson(String(read(`frozen/document-1/${dice.pick(documents)}.json`)), dice),
  (text) => shapes.fromJson(shapes.registry, text, quietly),
  savesStably,
);

fuzz(
  "a binary document",
  (dice) => damageBinary(read(`frozen/binary-1/${dice.pick(documents)}.bin`), dice, envelope),
  (bytes) => shapes.fromBinary(shapes.registry, bytes, quietly),
  savesStably,
);

const lockText = String(read("frozen/lock-1/every-shape.json"));
const lock = parseLock(lockText, "lock");
fuzz(
  "the lock",
  (dice) => damageJson(lockText, dice),
  (text) => parseLock(text, "lock"),
  (damaged) => {
    const text = printLock(damaged);
    expect(printLock(parseLock(text, "lock"))).toBe(text);
    compareLocks(damaged, lock, String);
  },
);

fuzz(
  "a cvar file",
  (dice) => damageText(String(read("frozen/cvars/version-1.cfg")), dice),
  (text) => {
    const { cvars } = start();
    cvars.load(text);
    return cvars.save();
  },
  (saved) => {
    const { cvars } = start();
    cvars.load(saved);
    expect(cvars.save()).toBe(saved);
  },
);

fuzz(
  "a Limon file",
  (dice) => damageText(fileAt(dice.pick(SITES), ...EVERY_TYPE), dice),
  (text) => readLimon(text, quietly),
  (file, text) => expect(writeLimon(file)).toBe(text),
);

const names = fs
  .readdirSync(new URL("../frozen/world-1/content", import.meta.url))
  .filter((name) => name.endsWith(".json"));
const content = Object.fromEntries(
  names.map((name) => [name, String(read(`frozen/world-1/content/${name}`))]),
);

function playsOn(game): void {
  game.world.step();
  game.restore(game.save()).step();
}

fuzz(
  "content",
  (dice) => {
    const name = dice.pick([...names, "level.json", "level.json", "tall.json", "tower.json"]);
    return { ...content, [name]: damageJson(content[name], dice) };
  },
  (files) => {
    const { game } = kit.game(files);
    game.load().spawn("tall");
    return game;
  },
  playsOn,
);

fuzz(
  "a save game",
  (dice) =>
    dice.oneIn(3)
      ? damageBinary(read("frozen/world-1/save.bin"), dice, envelope)
      : damageJson(String(read("frozen/world-1/save.json")), dice),
  (save) => {
    const { game } = kit.game(content);
    game.restore(save);
    return game;
  },
  playsOn,
);

test("what long runs have found", () => {
  for (const text of [
    lockText.replace(`{ "type"`, `{ "was": null, "type"`),
    lockText.replace(/"object": "\w+"/, `"object": { "toString": 1 }`),
  ]) {
    expect(() => parseLock(text, "It")).toThrow("It is malformed at `classes.");
  }

  const tall = content["tall.json"].replace(/"\$document": "\w+"/, `"$document": null`);
  expect(() => kit.game({ ...content, "tall.json": tall })).toThrow(/a reference to a prefab/);

  const root = { ...JSON.parse(content["tower.json"]).root, $document: "tower" };
  const alias = JSON.stringify({ ...JSON.parse(content["tall.json"]), root });
  expect(() => kit.game({ ...content, "tall.json": alias })).toThrow("is not its own");

  const level = { ...JSON.parse(content["level.json"]), root: { $ref: [{ toString: 1 }] } };
  expect(() => kit.game({ ...content, "level.json": JSON.stringify(level) }).game.load()).toThrow(
    kit.ReflectError,
  );

  const { cvars } = start();
  cvars.load("r_fov 100\nfov wide\n");
  expect(cvars.save()).toBe("r_fov 100\nfov wide\n");

  const save = JSON.parse(String(read("frozen/world-1/save.json")));
  const state = save.objects.find(({ $id }) => $id === save.root.$ref);
  state.destroyed.push(state.scene.$ref);
  const { game } = kit.game(content);
  game.restore(JSON.stringify(save));
  playsOn(game);
});

fuzz(
  "the sides of a merge",
  (dice) => [0, 1].map(() => damageJson(content["level.json"], dice)),
  (texts) => {
    const sides = texts.map((text) => checkDocument(parseJson(text)));
    const problems = sides.flatMap(({ objects }) =>
      objects.filter(isInstance).flatMap(checkInstance),
    );
    if (problems.length > 0) throw new kit.ReflectError(problems);
    return sides;
  },
  ([ours, theirs]) => mergeDocuments({ base: JSON.parse(content["level.json"]), ours, theirs }),
);

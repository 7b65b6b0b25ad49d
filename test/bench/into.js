// Loading into live objects, against a fresh load of the same file.
import assert from "node:assert/strict";
import fs from "node:fs";
import { times, timesOf } from "./race.js";
import { createProject, median, printTable, release, REPOSITORY } from "./support.js";
import {
  ENGINE_GAME,
  FACTIONS,
  GAME,
  makeBats,
  makeCrates,
  makeCreatures,
  makeUnits,
} from "./workload.js";

const COUNT = 10_000;

/** Another value in every saved field of `object`, and of all that it holds. */
function changeAll(object, game) {
  const keys = game.registry.of(object)?.fields.map(({ key }) => key) ?? Object.keys(object);
  for (const key of keys) {
    const value = object[key];
    if (typeof value === "object") changeAll(value, game);
    else if (typeof value === "number") object[key]++;
    else if (typeof value === "boolean") object[key] = !value;
    else object[key] = key === "faction" ? FACTIONS.at(FACTIONS.indexOf(value) - 1) : `${value}!`;
  }
}

/** Every object has moved, and one in three is hurt. */
function play({ all }) {
  all.forEach((each, at) => {
    each.position.x++;
    each.position.z--;
    if (at % 3 === 0) each.health /= 2;
  });
}

/** By name, how the live objects come to differ from the file before each load, and the load's options. */
const CASES = {
  "Mid-play: all have moved, and a third are hurt": { change: play },
  "Every value differs": { change: changeAll },
  "Mid-play, with `onDrop`": { change: play, options: { onDrop: assert.fail } },
  "Mid-play, and one in a hundred has gone": {
    change(herd) {
      play(herd);
      herd.all = herd.all.filter((_, at) => at % 100 > 0);
    },
  },
  "Mid-play, and one in a hundred is new, with `onDrop`": {
    change(herd, game, make) {
      play(herd);
      const spawned = make(game, COUNT / 100);
      herd.all = herd.all.flatMap((each, at) => (at % 100 > 0 ? each : [spawned.pop(), each]));
    },
    options: { onDrop() {} },
  },
  "The first load into objects that the game built": { change: play, isNew: true },
};

function ratiosOf(game, make, format) {
  const herd = () => Object.assign(new game.Herd(), { all: make(game, COUNT) });
  const textOf = (value) => game.toJson(game.registry, value, { compact: true });
  const saved = herd();
  const file = structuredClone(game[`to${format}`](game.registry, saved, { compact: true }));
  const load = (options) =>
    game[`from${format}`](game.registry, file, { ...options, context: new Set() });
  return Object.values(CASES).map(({ change, options, isNew }) => {
    let live = load();
    const into = () => load({ ...options, into: live });
    into.prepare = () => change((live = isNew ? herd() : live), game, make);
    into.prepare();
    assert.notEqual(textOf(live), textOf(saved));
    assert.equal(textOf(into()), textOf(saved));
    // The machine's speed changes between rounds more than within one.
    const ms = timesOf({ fresh: load, into }, 15, true);
    const ratio = (end) =>
      times(median(ms[`into${end}`].map((each, at) => each / ms[`fresh${end}`][at])));
    return `${ratio("")} / ${ratio(" promoted")}`;
  });
}

export async function run() {
  const plain = await release(createProject({ "src/game.ts": "" }), GAME, "game");
  const root = createProject({ "src/game.ts": "" });
  for (const name of ["three", "@types"]) {
    fs.symlinkSync(
      `${REPOSITORY}/node_modules/${name}`,
      `${root}/node_modules/${name}`,
      "junction",
    );
  }
  const engine = await release(root, ENGINE_GAME, "game");
  const kinds = {
    Creatures: [plain, makeCreatures],
    Units: [plain, makeUnits],
    Bats: [engine, makeBats],
    Crates: [engine, makeCrates],
  };
  for (const format of ["Json", "Binary"]) {
    const columns = Object.values(kinds).map(([game, make]) => ratiosOf(game, make, format));
    printTable(
      `\`from${format}\` with \`into\` against a fresh load: the call alone / with the result promoted`,
      ["Case", ...Object.keys(kinds)],
      Object.keys(CASES).map((name, at) => [name, ...columns.map((column) => column[at])]),
    );
  }
}

// Loading into live objects, against a fresh load of the same file.
import assert from "node:assert/strict";
import { race, times } from "./race.js";
import { createProject, printTable, release } from "./support.js";
import { FACTIONS, GAME, makeCreatures, makeUnits } from "./workload.js";

const COUNT = 10_000;

/** Another value in every field of `object`, and of all that it holds. */
function changeAll(object) {
  for (const [key, value] of Object.entries(object)) {
    if (typeof value === "object") changeAll(value);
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
  "The first load into objects that the game built": { change: play, isNew: true },
};

function ratiosOf(game, make, format) {
  const herd = () => Object.assign(new game.Herd(), { all: make(game, COUNT) });
  const saved = herd();
  const file = structuredClone(game[`to${format}`](game.registry, saved, { compact: true }));
  const load = (options) => game[`from${format}`](game.registry, file, options);
  return Object.values(CASES).map(({ change, options, isNew }) => {
    let live = load();
    const into = () => load({ ...options, into: live });
    into.prepare = () => change((live = isNew ? herd() : live));
    into.prepare();
    assert.notDeepEqual(live, saved);
    assert.deepEqual(into(), saved);
    const ms = race({ fresh: load, into }, 15, true);
    return `${times(ms.into / ms.fresh)} / ${times(ms["into promoted"] / ms["fresh promoted"])}`;
  });
}

export async function run() {
  const game = await release(createProject({ "src/game.ts": "" }), GAME, "game");
  for (const format of ["Json", "Binary"]) {
    const columns = [makeCreatures, makeUnits].map((make) => ratiosOf(game, make, format));
    printTable(
      `\`from${format}\` with \`into\` against a fresh load: the call alone / with the result promoted`,
      ["Case", "Creatures", "Units"],
      Object.keys(CASES).map((name, at) => [name, ...columns.map((column) => column[at])]),
    );
  }
}

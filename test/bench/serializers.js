// Saving, loading and cloning beside the peers, in one process and in turns.
import assert from "node:assert/strict";
import { BINARY, BINARY_PEERS, BY_HAND, COMPACT, contenders } from "./contenders.js";
import { peerTypes } from "./peer-types.js";
import { race, retained, times } from "./race.js";
import { createProject, generate, gzippedKilobytes, printTable, release } from "./support.js";
import { GAME, NEXT_GAME } from "./workload.js";

const COUNT = 10_000;
const WAYS = ["encode", "decode"];
const quietly = { onWarning() {} };

const both = (ratio) => WAYS.map((way) => times(ratio(way))).join(" / ");

function casesFor(all, value, repeats = 1) {
  const cases = {};
  const sizes = {};
  const repeated = (action) => () => {
    for (let left = repeats - 1; left > 0; left--) action();
    return action();
  };
  for (const [name, { encode, decode }] of Object.entries(all)) {
    const encoded = structuredClone(encode(value));
    const input = typeof encoded === "string" ? encoded : Buffer.from(encoded);
    assert.deepEqual(decode(input), value, name);
    cases[`${name} encode`] = repeated(() => encode(value));
    cases[`${name} decode`] = repeated(() => decode(input));
    sizes[name] = input.length / 1000;
  }
  return { cases, sizes };
}

/** Prints the times of a list, and gives the ratios. */
function besidePeers(title, game, all, list) {
  assert.equal(all[COMPACT].encode(list), all[BY_HAND].encode(list));
  const clone = () => game.clone(game.registry, list);
  assert.deepEqual(clone(), list);
  const { cases, sizes } = casesFor(all, list);
  const ms = race({ ...cases, clone, structuredClone: () => structuredClone(list) }, 21);
  const rows = Object.keys(all).map((name) => [
    name,
    ...WAYS.map((way) => ms[`${name} ${way}`]),
    sizes[name],
  ]);
  rows.push(["`clone`", ms.clone, "", ""], ["`structuredClone`", ms.structuredClone, "", ""]);
  printTable(title, ["Case", "Encode or copy, ms", "Decode, ms", "kB"], rows);

  const peer = (way) => Math.min(...BINARY_PEERS.map((name) => ms[`${name} ${way}`]));
  const against = (a, b, took = ms) => both((way) => took[`${a} ${way}`] / took[`${b} ${way}`]);
  const ours = { [BINARY]: all[BINARY], [COMPACT]: all[COMPACT] };
  const one = race(casesFor(ours, list[0], 1000).cases, 21);
  return {
    "Binary encode / decode, speed against the fastest peer": both(
      (way) => peer(way) / ms[`${BINARY} ${way}`],
    ),
    "One object as a file, binary's speed against compact JSON's": against(COMPACT, BINARY, one),
    "Binary size, against compact JSON": times(sizes[BINARY] / sizes[COMPACT]),
    "Compact JSON encode / decode, time against hand-written code": against(COMPACT, BY_HAND),
    "Compact JSON encode / decode, speed against class-transformer": against(
      "class-transformer",
      COMPACT,
    ),
    "`clone`, speed against `structuredClone`": times(ms.structuredClone / ms.clone),
  };
}

/** Files of the last release, and files in which one object in a thousand has an unknown field. */
function ofOtherBuilds(before, game, make) {
  const { registry } = game;
  const list = make(before, COUNT);
  const current = game.fromJson(registry, before.toJson(before.registry, list));
  const edited = JSON.parse(game.toJson(registry, current));
  for (let at = 0; at < COUNT; at += 1000) edited.objects[at].glow = { hue: at, name: "halo" };
  const withKept = game.fromJson(registry, JSON.stringify(edited), quietly);
  const ratios = {};
  for (const [name, format] of [
    [BINARY, "Binary"],
    [COMPACT, "Json"],
  ]) {
    const save = (value, by = game) => by[`to${format}`](by.registry, value, { compact: true });
    const load = (file) => game[`from${format}`](registry, file, quietly);
    const [now, old, kept] = [save(current), save(list, before), save(withKept)].map((file) =>
      structuredClone(file),
    );
    assert.deepEqual(load(old), current);
    assert.equal(game.toJson(registry, load(kept)), game.toJson(registry, withKept));
    const ms = race(
      {
        "now encode": () => save(current),
        "kept encode": () => save(withKept),
        "now decode": () => load(now),
        "kept decode": () => load(kept),
        old: () => load(old),
      },
      9,
    );
    ratios[`${name} of the last release, time against a current file`] = times(
      ms.old / ms["now decode"],
    );
    ratios[`${name} with kept data, encode / decode time and size`] =
      `${both((way) => ms[`kept ${way}`] / ms[`now ${way}`])}, ${times(kept.length / now.length)}`;
  }
  return ratios;
}

function tenTimesTheObjects(game, all, make) {
  const some = Object.fromEntries(
    [BINARY, "avsc", COMPACT, BY_HAND].map((name) => [name, all[name]]),
  );
  const [few, many] = [COUNT, COUNT * 10].map((count) => casesFor(some, make(game, count)).cases);
  const rows = Object.keys(few).map((name) => {
    const took = race({ small: few[name], large: many[name] }, 5, true);
    return [
      name,
      times(took.large / took.small),
      times(took["large promoted"] / took["small promoted"]),
      name.endsWith("decode") ? times(retained(many[name]) / retained(few[name])) : "",
    ];
  });
  printTable(
    "Ten times the objects",
    ["Case", "Time", "Time, with the result promoted", "Memory kept"],
    rows,
  );
}

async function printSizes() {
  const root = createProject({ "src/game.ts": GAME });
  generate(root);
  const runtime = (create) =>
    `export { ${create}, defineClass, describe } from "reflectory/codegen";`;
  const game = `export { registry } from "./generated/index.js";`;
  const bundles = {
    "The runtime with no feature": [runtime("defineRegistry")],
    "The runtime with all features": [runtime("createRegistry")],
    "The game": [game],
    "The game, without `into`": [game, { REFLECTORY_INTO: "false" }],
  };
  const rows = [];
  for (const [name, [rest, define]] of Object.entries(bundles)) {
    const sizes = ["toJson, fromJson, toBinary, fromBinary", "toJson, fromJson"].map((calls) =>
      gzippedKilobytes(root, `export { ${calls} } from "reflectory"; ${rest}`, define),
    );
    rows.push([name, ...(await Promise.all(sizes))]);
  }
  printTable("Size, kB minified and gzipped", ["Bundle", "JSON and binary", "JSON alone"], rows);
}

export async function run() {
  const root = createProject({ "src/game.ts": "" });
  const game = await release(root, GAME, "game");
  const next = await release(root, NEXT_GAME, "next");
  const kinds = Object.entries(peerTypes(game)).map(([name, type]) => {
    const all = contenders(game, type);
    const title = `${COUNT.toLocaleString("en")} ${name.toLowerCase()}`;
    return {
      name,
      all,
      make: type.make,
      ratios: besidePeers(title, game, all, type.make(game, COUNT)),
    };
  });
  for (const { make, ratios } of kinds) {
    Object.assign(ratios, ofOtherBuilds(game, next, make));
  }
  printTable(
    "Ratios",
    ["Case", ...kinds.map(({ name }) => name)],
    Object.keys(kinds[0].ratios).map((key) => [key, ...kinds.map(({ ratios }) => ratios[key])]),
  );
  tenTimesTheObjects(game, kinds[0].all, kinds[0].make);
  await printSizes();
}

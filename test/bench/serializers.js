// Saving, loading and cloning beside the peers, in one process and in turns.
import assert from "node:assert/strict";
import fs from "node:fs";
import { pathToFileURL } from "node:url";
import { contenders } from "./contenders.js";
import {
  bundle,
  createProject,
  generate,
  gzippedKilobytes,
  median,
  printTable,
} from "./support.js";
import { GAME, makeCreatures } from "./workload.js";

const COUNT = 10_000;

function emptyYoungGeneration() {
  globalThis.gc({ type: "minor" });
  globalThis.gc({ type: "minor" });
}

/**
 * Each case's median time. The young generation is emptied before each, so that none pays for
 * another's garbage; a full collection would also throw optimised code away.
 *
 * A small case then ends before any collection, while a large one pays for moving its result to the
 * old generation as it goes. `promotes` adds the times under "NAME promoted", in which both pay.
 */
function race(cases, rounds, promotes = false) {
  const times = {};
  for (let round = -5; round < rounds; round++) {
    for (const [name, action] of Object.entries(cases)) {
      emptyYoungGeneration();
      const start = performance.now();
      const note = (key) => round >= 0 && (times[key] ??= []).push(performance.now() - start);
      const held = [action()];
      note(name);
      if (promotes) {
        emptyYoungGeneration();
        note(`${name} promoted`);
      }
      held.pop();
    }
  }
  return Object.fromEntries(Object.entries(times).map(([name, all]) => [name, median(all)]));
}

function casesFor(all, creatures) {
  const cases = {};
  const sizes = {};
  for (const [name, { encode, decode }] of Object.entries(all)) {
    const encoded = structuredClone(encode(creatures));
    const input = typeof encoded === "string" ? encoded : Buffer.from(encoded);
    assert.deepEqual(decode(input), creatures, name);
    cases[`${name} encode`] = () => encode(creatures);
    cases[`${name} decode`] = () => decode(input);
    sizes[name] = input.length / 1000;
  }
  return { cases, sizes };
}

/** Loads of one owner's list: fresh, into the same objects, and into a list whose first object is gone. */
function liveCases(game) {
  const { registry, Herd } = game;
  const herd = () => Object.assign(new Herd(), { all: makeCreatures(game, COUNT) });
  const saved = herd();
  const files = {
    binary: [game.fromBinary, game.toBinary(registry, saved)],
    "compact JSON": [game.fromJson, game.toJson(registry, saved, { compact: true })],
    JSON: [game.fromJson, game.toJson(registry, saved)],
  };
  const cases = {};
  for (const [way, [load, file]] of Object.entries(files)) {
    const [same, changed] = [herd(), herd()];
    cases[way] = () => load(registry, file);
    cases[`${way} same`] = () => load(registry, file, { into: same });
    cases[`${way} changed`] = () => changed.all.shift() && load(registry, file, { into: changed });
  }
  for (const [name, load] of Object.entries(cases)) assert.deepEqual(load(), saved, name);
  return cases;
}

/** The megabytes that a result keeps alive. */
function retained(action) {
  const used = () => {
    globalThis.gc();
    globalThis.gc();
    const { heapUsed, arrayBuffers } = process.memoryUsage();
    return heapUsed + arrayBuffers;
  };
  const before = used();
  const result = action();
  const after = used();
  return result && (after - before) / 1e6;
}

const times = (ratio) => `${ratio.toFixed(2)}x`;

export async function run() {
  const root = createProject({ "src/game.ts": GAME });
  generate(root);
  const entry = `export * from "reflectory"; export * from "./src/game.js"; export * from "./generated/index.js";`;
  fs.writeFileSync(`${root}/game.mjs`, await bundle(root, entry, { format: "esm" }));
  const game = await import(pathToFileURL(`${root}/game.mjs`));
  const all = contenders(game);
  const creatures = makeCreatures(game, COUNT);
  const [binary, json, hand] = [
    "Reflectory binary",
    "Reflectory compact JSON",
    "Hand-written, the same text",
  ];
  assert.equal(all[json].encode(creatures), all[hand].encode(creatures));
  assert.deepEqual(game.clone(game.registry, creatures), creatures);

  const { cases, sizes } = casesFor(all, creatures);
  const clone = () => game.clone(game.registry, creatures);
  const ms = race({ ...cases, clone, structuredClone: () => structuredClone(creatures) }, 25);
  const rows = Object.keys(all).map((name) => [
    name,
    ms[`${name} encode`],
    ms[`${name} decode`],
    sizes[name],
  ]);
  rows.push(["`clone`", ms.clone, "", ""], ["`structuredClone`", ms.structuredClone, "", ""]);
  printTable(
    `${COUNT.toLocaleString("en")} objects`,
    ["Case", "Encode or copy, ms", "Decode, ms", "kB"],
    rows,
  );

  const into = liveCases(game);
  const live = race(into, 25);
  const ways = ["binary", "compact JSON", "JSON"];
  printTable(
    "Loading into live objects, against a fresh load (goal: at most 1.25x)",
    ["Format", "Fresh, ms", "Into the same objects", "Into a list that has changed"],
    ways.map((way) => [
      way,
      live[way],
      ...["same", "changed"].map((name) => times(live[`${way} ${name}`] / live[way])),
    ]),
  );

  const scalable = Object.fromEntries(
    Object.entries(all).filter(([name]) => name !== "class-transformer"),
  );
  const [few, many] = [creatures, makeCreatures(game, COUNT * 10)].map(
    (list) => casesFor(scalable, list).cases,
  );
  const scaled = Object.keys(few).map((name) => {
    const took = race({ small: few[name], large: many[name] }, 5, true);
    return [
      name,
      times(took.large / took.small),
      times(took["large promoted"] / took["small promoted"]),
      name.endsWith("decode") ? times(retained(many[name]) / retained(few[name])) : "",
    ];
  });
  const head = ["Case", "Time", "Time, with the result promoted", "Memory kept"];
  printTable("Ten times the objects", head, scaled);

  const both = (ratio) => ["encode", "decode"].map((way) => times(ratio(way))).join(" / ");
  const peer = (way) => Math.min(ms[`protobufjs ${way}`], ms[`msgpackr, with records ${way}`]);
  const runtime = `export { toJson, fromJson, toBinary, fromBinary } from "reflectory"; export { defineRegistry, defineClass, describe, parameter } from "reflectory/codegen";`;
  printTable(
    "Ratios",
    ["Case", "Measured", "Goal"],
    [
      [
        "Binary encode / decode, faster than the faster peer",
        both((way) => peer(way) / ms[`${binary} ${way}`]),
        "2x / 1.5x",
      ],
      ["Binary size, of compact JSON's", times(sizes[binary] / sizes[json]), "at most 0.33x"],
      [
        "JSON encode / decode time, of hand-written code's",
        both((way) => ms[`${json} ${way}`] / ms[`${hand} ${way}`]),
        "at most 1.25x",
      ],
      [
        "JSON encode / decode, faster than class-transformer",
        both((way) => ms[`class-transformer ${way}`] / ms[`${json} ${way}`]),
        "4x",
      ],
      ["`clone`, faster than `structuredClone`", times(ms.structuredClone / ms.clone), "8x"],
      [
        "Runtime for JSON and binary, kB gzipped",
        await gzippedKilobytes(root, runtime),
        "at most 15",
      ],
    ],
  );
}

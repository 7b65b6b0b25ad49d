// Reading a cvar beside reading a plain static field, in Node and in Chromium.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { launch } from "../../scripts/browser.js";
import { bundle, createProject, generate, gzippedKilobytes, printTable } from "./support.js";

const CVARS = 200;
const READS = 20_000_000;
const ROUNDS = 15;

/** By type: the declaration, two values to give it, and the work that uses a read of `FIELD`. */
const CASES = {
  float: ["= 1.5", [2.5, 3.5], "at * FIELD"],
  int: [": Int = 3", [4, 5], "at + FIELD"],
  boolean: ["= true", [false, true], "FIELD ? at : 0"],
  string: [`= "low"`, ["off", "high"], `FIELD === "high" ? at : 0`],
};

const fields = (mark) =>
  [
    ...Object.entries(CASES).map(([type, [declaration]]) => [type, declaration]),
    ...Array.from({ length: CVARS - 4 }, (_, at) => [`other${at}`, "= 0"]),
  ].map(([key, declaration]) => `${mark(key)} static ${key} ${declaration};`);

const GAME = `import { cvar, type Int } from "reflectory";
  export class Marked { ${fields((key) => `@cvar("${key}")`).join("\n")} }
  export class Plain { ${fields(() => "").join("\n")} }`;

// Each field is written first, or the engine would take it for a constant and read nothing. Each
// read is stored, and each loop has its own text, so that none shares another's compiled code.
const loops = Object.entries(CASES).map(([type, [, values, work]]) => {
  const [plain, marked] = ["Plain", "Marked"].map((owner) => {
    const field = `${owner}.${type}`;
    return `(${values.map((value) => `${field} = ${JSON.stringify(value)}`)}, () => {
      for (let at = 0; at < 1000; at++) out[at] = ${work.replace("FIELD", field)};
    })`;
  });
  return `["${type}", ${plain}, ${marked}]`;
});

const MAIN = `import { createCvars } from "reflectory/cvars";
  import { registry } from "./generated/index.js";
  import { Marked, Plain } from "./src/game.js";
  const cvars = createCvars(registry);
  const out = new Float64Array(1000);
  function time(loop) {
    const start = performance.now();
    for (let reads = 0; reads < ${READS}; reads += 1000) loop();
    return ((performance.now() - start) * 1e6) / ${READS};
  }
  const reads = [${loops}].map(([type, ...pair]) => {
    const best = [Infinity, Infinity];
    for (let round = 0; round < ${ROUNDS}; round++) {
      pair.forEach((loop, side) => (best[side] = Math.min(best[side], time(loop))));
    }
    return [type, ...best];
  });
  globalThis.result = JSON.stringify({ reads, saved: cvars.save() });`;

async function inChromium(script) {
  const browser = await launch();
  try {
    return await (await browser.newPage()).evaluate(`${script}; result`);
  } finally {
    await browser.close();
  }
}

export async function run() {
  const root = createProject({ "src/game.ts": GAME });
  generate(root);
  const script = await bundle(root, MAIN, { target: "es2022" });
  const results = {
    Node: execFileSync(process.execPath, { input: `${script}; console.log(result)` }),
    Chromium: await inChromium(script),
  };
  const rows = Object.entries(results).flatMap(([engine, result]) => {
    const { reads, saved } = JSON.parse(result);
    assert.equal(saved, "float 3.5\nint 5\nboolean 1\nstring ~high\n");
    return reads.map(([type, plain, marked]) => [
      engine,
      type,
      ...[plain, marked, marked / plain].map((figure) => figure.toFixed(2)),
    ]);
  });
  printTable(
    `Reading one of ${CVARS} static fields, best of ${ROUNDS} rounds (the aim is a ratio of at most 1.5)`,
    ["Engine", "Type", "Plain field (ns)", "Cvar (ns)", "Ratio"],
    rows,
  );

  const sizes = [];
  for (const [names, entry] of [
    ["createCvars", "cvars"],
    ["mountConsole", "editor"],
    ["mountSettings", "editor"],
  ]) {
    const source = `export { ${names} } from "reflectory/${entry}";`;
    sizes.push([names, await gzippedKilobytes(root, source)]);
  }
  printTable("Size", ["Import", "Minified and gzipped (kB)"], sizes);
}

// What an interpreter costs to start, and what a call into it costs.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { bundle, CLI, createProject, median, printTable, REPOSITORY } from "./support.js";

const SCRIPT = `from reflectory import Actor

class Mover(Actor):
    speed: float = 1.0

    def play(self, entity, information):
        entity.position.x += self.speed * information.elapsed
`;
const assets = { mover: { name: "mover", type: "script", location: "mover.py" } };
const MANIFEST = JSON.stringify({
  reflectory: 1,
  profile: "authoring",
  types: {},
  root: { $ref: "1" },
  objects: [{ $id: "1", $type: "reflectory:AssetManifest", assets }],
});
const ENTRY = `export * from "reflectory/world";
  export * from "reflectory/python";
  export * from "./src/python.js";
  export * from "./generated/index.js";`;
const ACTORS = 100;

/** Milliseconds on the clock, and of this process's CPU. */
async function time(work) {
  const [start, before] = [performance.now(), process.cpuUsage()];
  await work();
  const { user, system } = process.cpuUsage(before);
  return [performance.now() - start, (user + system) / 1000];
}

async function medians(count, work) {
  const samples = [];
  while (samples.length < count) samples.push(await time(work));
  return [0, 1].map((column) => median(samples.map((sample) => sample[column])));
}

export async function run() {
  const root = createProject({
    "reflectory.config.json": `{ "python": "src/python.ts" }`,
    "content/assets.json": MANIFEST,
    "content/mover.py": SCRIPT,
  });
  execFileSync(process.execPath, [CLI, "python"], { cwd: root });
  const file = path.join(root, "game.mjs");
  fs.writeFileSync(file, await bundle(root, ENTRY, { format: "esm", platform: "node" }));
  const api = await import(pathToFileURL(file).href);
  const pyodide = path.join(REPOSITORY, "node_modules/pyodide");
  api.configurePython({ pyodide, readScript: () => SCRIPT });

  const entities = Array.from({ length: ACTORS }, () => new api.Entity());
  for (const entity of entities) entity.add(new api.Mover());
  const drafts = api.editContent(api.registry, { "assets.json": MANIFEST });
  drafts.create("level", Object.assign(new api.Scene(), { entities }));
  const game = api.createGame(drafts.open());
  const load = () => api.pythonReady(game.load());
  const rows = [
    ["The first world of a process", ...(await time(load))],
    ["Each later world", ...(await medians(7, load))],
    [`A step of ${ACTORS} actors that move`, ...(await medians(200, () => game.world.step()))],
  ];
  game.unload();
  printTable("Python", ["What", "ms", "CPU ms"], rows);
}

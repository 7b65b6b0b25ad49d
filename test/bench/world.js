// Loading scenes of two sizes, and spawning a prefab beside building it by hand.
import fs from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { bundle, createProject, generate, median, printTable } from "./support.js";

const SOURCE = `
import { component, persistent, Vec3, type Int } from "reflectory";
import { Entity, Light, Model } from "reflectory/world";

@component
export class Enemy {
  @persistent health: Int = 100;
  @persistent speed = 1;
  @persistent team: "red" | "blue" = "red";
  @persistent aim = new Vec3();
  @persistent weapon: Entity | null = null;
}

/** Three entities with four components. */
export function buildEnemy(): Entity {
  const root = new Entity("Enemy");
  root.tag = "enemy";
  root.add(new Model()).asset = "body";
  const weapon = root.addChild(new Entity("Weapon"));
  weapon.position = new Vec3(0.5, 1, 0);
  weapon.add(new Model()).asset = "sword";
  const lamp = root.addChild(new Entity("Lamp"));
  lamp.position = new Vec3(0, 2, 0);
  lamp.add(new Light()).intensity = 4;
  const enemy = root.add(new Enemy());
  enemy.health = 40;
  enemy.team = "blue";
  enemy.aim = new Vec3(0, 0, -1);
  enemy.weapon = weapon;
  return root;
}`;

const SIZES = [10_000, 100_000];
const SPAWNS = 10_000;
const ROUNDS = 7;

async function load() {
  const root = createProject({ "src/game.ts": SOURCE });
  generate(root);
  const entry = ["reflectory", "reflectory/world", "./src/game.js", "./generated/index.js"]
    .map((name) => `export * from "${name}";`)
    .join("\n");
  const file = path.join(root, "bundle.mjs");
  fs.writeFileSync(file, await bundle(root, entry, { format: "esm", platform: "node" }));
  return import(pathToFileURL(file).href);
}

/** Cases take turns, and each starts from a collected heap. */
function measure(cases) {
  const samples = cases.map(() => []);
  for (let round = 0; round <= ROUNDS; round++) {
    cases.forEach((prepare, index) => {
      const work = prepare();
      globalThis.gc();
      const start = performance.now();
      work();
      if (round > 0) samples[index].push(performance.now() - start);
    });
  }
  return samples.map(median);
}

function expectEntities(world, count) {
  if (world.entities.length !== count) throw new Error(`${world.entities.length} is not ${count}`);
}

export async function run() {
  const api = await load();
  const { registry, createGame, openContent, toJson, Entity, Prefab, Scene, buildEnemy } = api;
  const sceneOf = (count) => {
    const entities = Array.from({ length: count / 4 }, () => [buildEnemy(), new Entity("Marker")]);
    return toJson(registry, Object.assign(new Scene(), { entities: entities.flat() }));
  };
  const loads = measure(
    SIZES.map((count) => {
      const files = { "level.json": sceneOf(count) };
      return () => () => expectEntities(createGame(openContent(registry, files)).load(), count);
    }),
  );

  const content = openContent(registry, {
    "level.json": sceneOf(0),
    "enemy.json": toJson(registry, new Prefab(buildEnemy())),
  });
  const [spawn, byHand] = measure(
    [(world) => world.spawn("enemy"), (world) => world.add(buildEnemy())].map((make) => () => {
      const world = createGame(content).load();
      return () => {
        for (let count = 0; count < SPAWNS; count++) make(world);
        expectEntities(world, SPAWNS * 3);
      };
    }),
  );

  const ratio = (a, b) => `${(a / b).toFixed(1)}x`;
  printTable(
    "Worlds",
    ["Case", "Time, ms", "Ratio", "At most"],
    [
      ["Load a scene of 10,000 entities from JSON", loads[0], "", ""],
      ["Load one of 100,000", loads[1], ratio(loads[1], loads[0]), "12x"],
      ["Build and add 10,000 enemies by hand", byHand, "", ""],
      ["Spawn them from a prefab", spawn, ratio(spawn, byHand), "3x"],
    ],
  );
}

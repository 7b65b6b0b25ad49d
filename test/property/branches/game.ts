// The game that the branches work on, in each state of its code, and what it sees in their files.
import { analyse } from "../../../generator/analyse.js";
import { recipesOf } from "../../../generator/emit/index.js";
import { printLock } from "../../../generator/lock/file.js";
import { lockOf } from "../../../generator/lock/from-model.js";
import { createProject } from "../../support/project.js";
import { createKit } from "../../world/support.js";
import type { Code, Level } from "./model.js";

const source = (renamed: boolean, stepped: boolean) => `
import { component, persistent, struct, type Migrations } from "reflectory";
import type { Entity } from "reflectory/world";

export const step = { run(_fields: Record<string, any>) {} };

@struct export class Stack { @persistent item = ""; @persistent count = 0; }

@component({ version: ${stepped ? 2 : 1} })
export class Gear {
  ${stepped ? "static migrations: Migrations = { 2(fields) { step.run(fields); } };" : ""}
  ${renamed ? `@persistent({ was: "hp" }) health = 1;` : "@persistent hp = 1;"}
  @persistent armour = 1;
  @persistent target: Entity | null = null;
  @persistent pair: [Entity, Entity] | null = null;
  @persistent friends: Entity[] = [];
  @persistent stock = new Map<string, number>();
  @persistent loot: Stack[] = [];
}`;

async function build(renamed: boolean, stepped: boolean) {
  const project = createProject({
    "game.ts": source(renamed, stepped),
    "entry.js": ["reflectory", "reflectory/world", "./game.js", "./generated/index.js"]
      .map((name) => `export * from "${name}";`)
      .join("\n"),
  });
  const {
    model,
    importExtension,
    project: settings,
  } = (await analyse({ cwd: project.root })).sound!;
  const options = {
    root: settings.root,
    out: settings.out,
    language: "ts",
    importExtension,
  } as const;
  for (const { path, render } of recipesOf(model, "ts"))
    if (!path.startsWith("editor/")) project.write({ [`generated/${path}`]: render(options) });
  const api = await project.load("entry.js", { conditions: ["reflectory-source"] });
  return { api, lock: printLock(lockOf(model)) };
}

const builds = [];
for (const index of [0, 1, 2, 3]) builds.push(await build(index % 2 === 1, index > 1));

/** A branch's step adds this to one field. The model has each value without it. */
export const SHIFT = 100_000;

export function gameOf({ renamed, step }: Code) {
  const { api, lock } = builds[Number(renamed) + (step ? 2 : 0)];
  const keyOf = (field: string) => (field === "hp" && renamed ? "health" : field);
  api.step.run = (fields) => {
    if (step! in fields) fields[step!] += SHIFT;
  };
  return { ...createKit(api), lock, keyOf };
}

/** The level as the game loads it, and what the game warns of. */
export function readLevel(files, code: Code): { level: Level; heard: string[] } {
  const game = gameOf(code);
  const { world, heard } = game.play(files);
  const nameOf = (entity) => (entity.name === "flag" ? `${entity.parent.name}/flag` : entity.name);
  const level: Level = { "": { children: world.scene.entities.map(nameOf), values: {} } };
  const visit = (entity) => {
    const gear = entity.get(game.Gear);
    const values = {
      tag: entity.tag,
      ...(gear && {
        hp: gear[game.keyOf("hp")],
        armour: gear.armour,
        target: gear.target && nameOf(gear.target),
        pair: gear.pair && gear.pair.map(nameOf),
        friends: gear.friends.map(nameOf),
        stock: Object.fromEntries(gear.stock),
        loot: gear.loot.map(({ item, count }) => ({ item, count })),
      }),
    };
    if (gear && code.step) values[code.step] -= SHIFT;
    if (level[nameOf(entity)]) heard.push(`${nameOf(entity)} is there twice`);
    level[nameOf(entity)] = { children: entity.children.map(nameOf), values };
    entity.children.forEach(visit);
  };
  world.scene.entities.forEach(visit);
  return { level, heard };
}

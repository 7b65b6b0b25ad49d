import fs from "node:fs";
import { beforeEach, expect } from "vitest";
import { createProject, type Files } from "../support/project.js";
import { oncePerWorker } from "../support/shared.js";

const SOURCE = fs.readFileSync(new URL("fixtures/game.ts", import.meta.url), "utf8");

export const ENTRY = `export * from "reflectory";
  export * from "reflectory/world";
  export * from "./game.js";
  export * from "./generated/index.js";`;

/** A seeded source of numbers from 0 to 1. */
export function seeded(seed: number): () => number {
  return () => (seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32;
}

export async function createWorldProject(source: string, files: Files = {}) {
  const project = createProject({ "game.ts": source, "entry.ts": ENTRY, ...files });
  expect((await project.generate()).diagnostics).toEqual([]);
  return project;
}

/** A new project with `fixtures/game.ts` and its bindings. */
export async function createFixtureProject() {
  const files = await oncePerWorker("world", async () =>
    (await createWorldProject(SOURCE)).files(),
  );
  return createProject(files);
}

/** The kit of `fixtures/game.ts`, whose `log` is empty as each test starts. */
export async function useKit() {
  const kit = await loadKit(await createFixtureProject());
  beforeEach(() => void kit.log.splice(0));
  return kit;
}

export async function loadKit(project) {
  return { ...createKit(await project.load("entry.ts")), project };
}

/** The exports of a game and of the package, with short cuts for making and playing content. */
export function createKit(api) {
  let seed = 0;
  const kit = {
    ...api,
    edit: (files = {}) => api.editContent(api.registry, files, { random: seeded(++seed * 7919) }),
    /** Drafts with the scene "level", which has these entities. */
    level(...entities) {
      const drafts = kit.edit();
      drafts.create("level", Object.assign(new api.Scene(), { entities }));
      return drafts;
    },
    entity(name, ...parts) {
      const entity = new api.Entity(name);
      for (const part of parts) {
        if (part instanceof api.Entity) entity.addChild(part);
        else if (Object.getPrototypeOf(part) === Object.prototype) Object.assign(entity, part);
        else entity.add(part);
      }
      return entity;
    },
    say: (text, fields = {}) =>
      new api.ActionSlot(Object.assign(new api.Say(), { text, ...fields })),
    /** A game of the files, as they would be on disk. `heard` gets its warnings and problems. */
    game(from, options = {}) {
      const heard = [];
      const hear = ({ path, message }) => heard.push(`${path}: ${message}`);
      const files = typeof from.files === "function" ? from.files() : from;
      const content = api.openContent(api.registry, files, { onWarning: hear });
      return { game: api.createGame(content, { onProblem: hear, ...options }), content, heard };
    },
    play(from, options = {}) {
      const opened = kit.game(from, options);
      return { ...opened, world: opened.game.load("level") };
    },
    problems(action) {
      try {
        action();
      } catch (error) {
        if (!(error instanceof api.ReflectError)) throw error;
        return error.problems.map(({ path, message }) => `${path}: ${message}`);
      }
      throw new Error("Nothing was thrown");
    },
  };
  return kit;
}

/** The id of the first object of a class, or entity of a name, below a document's root. */
export function idOf(drafts, document: string, nameOrType: string, from?: string): string {
  const pending = [from ?? drafts.read(document).$id];
  for (const id of pending) {
    const row = drafts.read(document, id);
    if (row.name === nameOrType || row.$type.replace("reflectory:", "") === nameOrType) return id;
    const lists = ["root", "entities", "components", "children", "enter", "onLoad", "action"];
    pending.push(...lists.flatMap((name) => row[name] ?? []).map(({ $ref }) => $ref));
  }
  throw new Error(`${document} has no ${nameOrType}`);
}

/** `files` after `change` has edited one of them as data. */
export function tamper(files, file: string, change) {
  const document = JSON.parse(files[file]);
  change(document, (nameOrType) =>
    document.objects.find(({ name, $type }) => name === nameOrType || $type.endsWith(nameOrType)),
  );
  return { ...files, [file]: JSON.stringify(document, null, 2) };
}

/** The root row of a save game's JSON. */
export function stateOf(save: string) {
  return JSON.parse(save).objects.find(({ $type }) => $type === "reflectory:WorldState");
}

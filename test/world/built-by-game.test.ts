// A class with `construct: false` stops a build only where no game could start from that build.
import fs from "node:fs";
import { expect, test } from "vitest";
import { documentOf, headlines, run } from "../evolution/commands/support.js";
import { createWorldProject, loadKit } from "./support.js";

const k = await loadKit(
  await createWorldProject(`import { component, definition, persistent, struct } from "reflectory";
@component({ construct: false }) export class Hero {}
@definition({ construct: false }) export class Relic {}
@struct({ construct: false }) export class Body {}
@component({ construct: false }) export class Crate { @persistent body = new Body(); }
@component export class Chest { @persistent relic: Relic | null = null; }`),
);
const { project } = k;

const single = (...rows) => documentOf(rows, { root: { $ref: "1" } });
const entity = { $type: "reflectory:Entity", name: "Ann", components: [{ $ref: "3" }] };
const scene = (part) =>
  single({ $type: "reflectory:Scene", entities: [{ $ref: "2" }] }, entity, part);
const prefab = (...parts) =>
  single({ $type: "reflectory:Prefab", root: { $ref: "2" } }, entity, ...parts);
const first = (firstScene) => single({ $type: "reflectory:GameSettings", firstScene });
const [HERO, RELIC] = [{ $type: "Hero" }, { $type: "Relic" }];
const [SOUND, WITH_HERO] = [scene({ $type: "Chest" }), scene(HERO)];

// prettier-ignore
test.each([
  ["content without a scene", { a: single(HERO), b: single(RELIC) }, []],
  ["the only scene", { a: WITH_HERO }, ["error a Ann › Hero"]],
  ["a struct", { a: scene({ $type: "Crate", body: {} }) }, ["error a Ann › Crate", "error a Ann › Crate › Body"]],
  ["the first scene", { a: SOUND, b: WITH_HERO, c: first("b") }, ["error b Ann › Hero"]],
  ["a later scene", { a: WITH_HERO, b: SOUND, c: first("b") }, ["warning a Ann › Hero"]],
  ["a scene of a game that names its start", { a: WITH_HERO, b: SOUND }, ["warning a Ann › Hero"]],
  ["a definition", { a: single(RELIC), b: SOUND }, ["error a"]],
  ["a prefab", { a: prefab(HERO), b: SOUND }, ["warning a Ann › Hero"]],
  ["a definition in a prefab", { a: prefab({ $type: "Chest", relic: { $ref: "4" } }, RELIC), b: SOUND }, ["error a Relic"]],
])("in %s", async (_, documents, expected) => {
  const files = Object.fromEntries(Object.entries(documents).map(([name, text]) => [`content/${name}.json`, text]));
  project.write({ content: null, ...files });
  const result = await run(project, "build");
  const found = headlines(result).flatMap((line) => {
    const [, level, name, place] = /^(\w+).*?(\w)\.json: (?:(.*): )?Only the game/.exec(line) ?? [];
    return level ? [level, name, place].filter(Boolean).join(" ") : [];
  });
  expect(found).toEqual(expected);
  const fails = expected.some((line) => line.startsWith("error"));
  expect(result.status).toBe(fails ? 1 : 0);
  if (fails) {
    expect(result.stderr).toContain("give its class a `static create`");
    expect(() => k.createGame(k.openContent(k.registry, files)).load()).toThrow("Only the game may build");
  } else if (expected.length > 0) {
    const [classes, game] = ["classes", "game"].map((name) => fs.readFileSync(project.path(`build/${name}.bin`)));
    expect(k.createGame(k.openBuild(k.registry, { classes, game })).load("b").name).toBe("b");
  }
});

import { expect } from "vitest";
import { isError } from "../../../generator/internal.js";
import { planLock } from "../../../project/index.js";
import { openWorkspace } from "../../support/commands.js";
import { createProject, tsconfig, type Files, type TestProject } from "../../support/project.js";
import { ENTRY, loadKit } from "../../world/support.js";
import { generate } from "../commands/support.js";

export const IMPORTS = `import { component, persistent, struct, Vec3, type Int, type Migrations } from "reflectory";\n`;

export function createGame(files: Files = {}): TestProject {
  const options = tsconfig({ noImplicitOverride: false });
  return createProject({ "entry.ts": ENTRY, "tsconfig.json": options, ...files });
}

export async function lock(game: TestProject): Promise<void> {
  const { diagnostics, plan } = await planLock(await openWorkspace(game), {});
  expect(diagnostics.filter(isError)).toEqual([]);
  await plan!.write();
}

/** Generates and locks this source, and gives the game that would be shipped. */
export async function release(game: TestProject, source: string, files: Files = {}) {
  game.write({ "game.ts": IMPORTS + source, ...files });
  await generate(game);
  await lock(game);
  return loadKit(game);
}

/** An object of a class, with these fields as data. */
export function objectOf(k, type: string, fields: object) {
  const document = JSON.parse(k.toJson(k.registry, new k[type]()));
  Object.assign(document.objects[0], fields);
  for (const [, id] of JSON.stringify(fields).matchAll(/"\$type":"(\w+)"/g))
    document.types[id] ??= { version: 1 };
  return k.fromJson(k.registry, JSON.stringify(document));
}

/** An object's fields as data. */
export function fieldsOf(k, object: object): object {
  const { $id: _, $type: __, ...fields } = JSON.parse(k.toJson(k.registry, object)).objects[0];
  return fields;
}

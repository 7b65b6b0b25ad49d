import { expect } from "vitest";
import { analyse } from "../../../generator/analyse.js";
import { renderDiagnostics } from "../../../generator/diagnostics/render.js";
import { recipesOf } from "../../../generator/emit/index.js";
import { parseLock, printLock } from "../../../generator/lock/file.js";
import { lockOf } from "../../../generator/lock/from-model.js";
import type { Lock } from "../../../generator/lock/lock.js";
import { createProject } from "../../support/project.js";
import type { Build } from "../build.js";
import type { Schema } from "../description.js";
import { toSource } from "../source.js";

/** Many families at one point of their history, as one game. */
export type Stage = Omit<Build, "project"> & { lockOf(prefix: string): Lock };

/** Scans once, for the lock and the bindings. It skips formatting, which would take most of the time. */
export async function buildStage(schemas: Schema[]): Promise<Stage> {
  const modules = schemas.map((schema, at) => [`family-${at}.ts`, toSource(schema)] as const);
  const project = createProject({
    ...Object.fromEntries(modules),
    "reflectory.config.json": JSON.stringify({
      retired: schemas.flatMap(({ retired = [] }) => retired),
    }),
    "game.js": modules.map(([file]) => `export * from "./${file}";`).join("\n"),
    "entry.js": `export * from "reflectory";
      export * as game from "./game.js";
      export { registry } from "./generated/index.js";`,
  });
  const { sound, diagnostics } = await analyse({ cwd: project.root });
  const errors = diagnostics.filter(({ severity }) => severity === "error");
  expect(renderDiagnostics(errors, { root: project.root })).toBe("");
  const {
    model,
    importExtension,
    project: { root, out },
  } = sound!;
  for (const { path, render } of recipesOf(model, "ts").filter(
    (each) => !each.path.startsWith("editor/"),
  ))
    project.write({
      [`generated/${path}`]: render({ root, out, language: "ts", importExtension }),
    });

  const options = { conditions: ["reflectory-source"], keepNames: true };
  const { game, ...runtime } = await project.load<Stage & { game: object }>("entry.js", options);
  const lock = parseLock(printLock(lockOf(model)), "The lock");
  return {
    ...runtime,
    classes: { ...runtime, ...game } as unknown as Stage["classes"],
    lockOf: (prefix) => ({
      ...lock,
      retired: (lock.retired ?? []).filter((id) => id.startsWith(prefix)),
      classes: Object.fromEntries(
        Object.entries(lock.classes).filter(([id]) => id.startsWith(prefix)),
      ),
    }),
  };
}

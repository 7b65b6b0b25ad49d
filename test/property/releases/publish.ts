// Takes histories through their releases. They share one game and one package, so that the compiler
// and the bundler run once a release.
import path from "node:path";
import { expect } from "vitest";
import { emit, isError, lockForBindings } from "../../../generator/internal.js";
import { checkSchema, planLock } from "../../../project/index.js";
import type { Api } from "../../evolution/commands/support.js";
import { openWorkspace } from "../../support/commands.js";
import { createProject, type TestProject } from "../../support/project.js";
import { RELEASES, type History, type Release } from "./history.js";

export interface Published {
  /** The errors of `check`, each after the name of its file. */
  errors: { game: string[]; kit: string[] };
  game: Api;
}

const KIT = {
  name: "kit",
  type: "module",
  reflectory: "./generated/model.json",
  exports: {
    ".": "./index.ts",
    "./bindings": "./generated/index.ts",
    "./widgets": "./generated/editor/index.ts",
  },
};

const RUNTIME = ["reflectory", "reflectory/cvars", "reflectory/world"];

const exportAll = (modules: string[]) =>
  modules.map((name) => `export * from "${name}";`).join("\n");

/** Checks, locks and generates. The bindings are not formatted, which would take most of the time. */
async function release(project: TestProject): Promise<string[]> {
  const workspace = await openWorkspace(project);
  const { diagnostics, isComplete } = await checkSchema(workspace, undefined);
  expect(isComplete, diagnostics.at(-1)?.message).toBe(true);
  // One history's error must not hold up the others.
  await (await planLock(workspace, { accept: true })).plan!.write();
  const { model, importExtension, firstImports, packages, project: settings } = workspace.sound;
  const lock = lockForBindings(settings, model, () => packages);
  project.remove("generated");
  for (const file of emit(model, { ...settings, importExtension }, firstImports, lock))
    project.write({ [`generated/${file.path}`]: file.text });
  return diagnostics
    .filter(isError)
    .map(({ site, message }) => `${path.relative(project.root, site?.file ?? "")}: ${message}`);
}

export async function publish(histories: History[]): Promise<Published[]> {
  const config = JSON.stringify({ package: true });
  const kit = createProject({
    "package.json": JSON.stringify(KIT),
    "reflectory.config.json": config,
  });
  kit.write({
    // A package needs a marked class, and a history may ship none.
    "spare.ts": `import { component } from "reflectory";\n@component export class Spare {}`,
    "index.ts": exportAll(["./spare.js", ...histories.map(({ prefix }) => `./${prefix}.js`)]),
  });
  const game = createProject();
  game.link("kit", kit.root);

  const published: Published[] = [];
  for (let at = 0; at <= RELEASES; at++) {
    const all = histories.map(({ releases }) => releases[at]!);
    const joined = (key: "retired" | "retiredCvars") => all.flatMap((each: Release) => each[key]);
    const modules = all.map(({ module }) => `./src/${module}.js`);
    game.remove("src");
    game.write({
      "reflectory.config.json": JSON.stringify({
        retired: joined("retired"),
        retiredCvars: joined("retiredCvars"),
      }),
      "src/kit.ts": exportAll(["kit"]),
      "entry.js": exportAll([...RUNTIME, "kit", "./generated/index.js", ...modules]),
    });
    for (const [index, { module, sources }] of all.entries()) {
      kit.write({ [`${histories[index]!.prefix}.ts`]: sources.kit });
      game.write({ [`src/${module}.ts`]: sources.game });
    }
    const errors = { kit: await release(kit), game: await release(game) };
    published.push({
      errors,
      game: at < RELEASES ? await game.load("entry.js", { keepNames: true }) : {},
    });
  }
  return published;
}

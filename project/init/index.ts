// The entry to `reflectory init`, apart from project/index.ts because it loads the compiler.
import fs from "node:fs";
import path from "node:path";
import { findAbove, indexPath, type Project } from "../../generator/internal.js";
import { configure } from "./configure.js";
import { setUpDecorators } from "./decorators.js";
import { findPrettier, formatWithBiome, formatWithPrettier } from "./formatters.js";
import { findRepository, setUpAttributes, setUpDriver } from "./git.js";
import { adviseImportMap } from "./import-map.js";
import { excludeFromLinters, excludeFromPrettier } from "./linters.js";
import { describeNextStep } from "./next-step.js";
import { Plan, refusal } from "./plan.js";
import { dependsOn, isBundled, type Json } from "./toolchain.js";
import { findCompilerConfig } from "./tsconfig.js";

/** Each is a list of sentences for the user. */
export interface InitResult {
  changes: string[];
  /** What is left for the user to do or decide. */
  advice: string[];
  nextStep: string[];
}

const SCRIPTS = ["generate", "check"];

/** @throws {Stop} in a folder that is no project, and that is not empty either. */
function findManifest(plan: Plan, project: Project): Json {
  const { sources, tsconfigs } = plan.found;
  const existing = plan.readJson("package.json");
  if (existing) return existing;
  const outer = findAbove(plan.root, "package.json");
  const above = outer === undefined ? undefined : plan.readJson(outer);
  if (!project.configFile && tsconfigs.length === 0) {
    if (above && dependsOn(above, "reflectory")) {
      const message = `This folder is a part of the package in ${plan.nameOf(path.dirname(outer!))}`;
      throw refusal(message, "Run this there.");
    }
    const isOther = (name: string): boolean =>
      !/^(?:\.|node_modules$|readme|licen[sc]e)/i.test(name);
    if (sources.length === 0 && fs.readdirSync(plan.root).some(isOther)) {
      throw refusal(
        "This folder has no package.json, and no TypeScript or JavaScript",
        "Run this in the game's folder, or in an empty one.",
      );
    }
  }
  // Sources that are there keep the kind of module that they are.
  const requires = sources.some((file) => /\brequire\(|\bmodule\.exports\b/.test(plan.read(file)!));
  const isModule = above && sources.length > 0 ? above.type === "module" : !requires;
  plan.createJson("package.json", { private: true, ...(isModule && { type: "module" }) });
  return plan.readJson("package.json")!;
}

function addScripts(plan: Plan, flag: string): void {
  for (const command of SCRIPTS) {
    const scripts = plan.readJson("package.json")!.scripts ?? {};
    if (Object.values(scripts).some((line) => String(line).includes(`reflectory ${command}`)))
      continue;
    const free = [command, `reflectory:${command}`].find((each) => !Object.hasOwn(scripts, each));
    if (!free) continue;
    const line = `reflectory ${command}${flag}`;
    plan.setJson("package.json", ["scripts", free], line, `added the script "${free}"`);
  }
}

/** Advises on settings that only the user can decide, since they change how all of the project's code is installed or loaded. */
function adviseOnLoading(plan: Plan, { language }: Project): void {
  const { manifest, found } = plan;
  if (findAbove(plan.root, ".pnp.cjs")) {
    const commands = "`yarn config set nodeLinker node-modules` and `yarn install`";
    plan.advice.push(`Reflectory cannot scan packages under Plug'n'Play. First run ${commands}.`);
  }
  if (isBundled(manifest)) return;
  if (found.pages.length > 0) adviseImportMap(plan);
  else if (language === "js" && manifest.type !== "module") {
    plan.advice.push(
      'The generated files are ES modules. If yours are too, set "type": "module" in package.json. If yours use `require`, leave "type" out, and Node tells the two apart.',
    );
  }
}

/**
 * Sets a project up: its configuration, scripts, decorators, linters and git.
 * @throws {Stop}
 */
export async function initProject(loaded: Project, configFile: string): Promise<InitResult> {
  const { root } = loaded;
  const plan = new Plan(root);
  plan.manifest = findManifest(plan, loaded);
  const compiler = findCompilerConfig(plan, loaded);
  const project = configure(plan, loaded, configFile, compiler);
  const hasPrettier = await findPrettier(plan, path.join(project.out, indexPath(project.language)));

  const name = path.basename(configFile);
  const named = name === "reflectory.config.json" ? undefined : JSON.stringify(name);
  const flag = named ? ` --config ${named}` : "";
  addScripts(plan, flag);
  const tsconfig = project.language === "js" || project.commentMarkers ? undefined : compiler.file;
  setUpDecorators(plan, tsconfig, project.out, named && `reflectory({ config: ${named} })`);
  setUpAttributes(plan, project);
  const repository = findRepository(root);
  excludeFromLinters(plan, project, repository ?? root);
  if (hasPrettier) excludeFromPrettier(plan, project);
  adviseOnLoading(plan, project);

  await formatWithBiome(plan);
  if (hasPrettier) await formatWithPrettier(plan);
  plan.apply();
  setUpDriver(plan, repository);
  const { changes, advice } = plan;
  return { changes, advice, nextStep: describeNextStep(project, plan.manifest, compiler, flag) };
}

// Writes a reflectory.config.json that suits the project's compiler and bundler.
import path from "node:path";
import {
  displayPath,
  importPath,
  indexPath,
  isWithin,
  type Project,
} from "../../generator/internal.js";
import type { CompilerConfig } from "../../generator/scan/internal.js";
import { chooseContent, chooseOut, findOutput, namesUnder, placesFor } from "./folders.js";
import type { Plan } from "./plan.js";
import { mainSources, isTypeScript } from "./sources.js";
import {
  dependsOn,
  ignoresTsconfig,
  installedFolder,
  isBundled,
  resolvesLiterally,
  strippedFiles,
} from "./toolchain.js";
import { gameSources } from "./tsconfig.js";

type Settings = Partial<Pick<Project, "language" | "commentMarkers" | "importExtension">>;

function importsTsFiles({ options }: CompilerConfig): boolean {
  return Boolean(options.allowImportingTsExtensions || options.rewriteRelativeImportExtensions);
}

/** Whether Node runs the game's TypeScript itself, and not only a script beside it. */
function runsTypeScriptInNode(
  { root, manifest }: Plan,
  config: CompilerConfig,
  sources: string[],
): boolean {
  const files = strippedFiles(manifest).map((file) => path.resolve(root, file));
  if (files.some((file) => sources.includes(file))) return true;
  const isMeant =
    files.length > 0 || (config.options.erasableSyntaxOnly && !dependsOn(manifest, "tsx"));
  return Boolean(isMeant) && importsTsFiles(config) && !isBundled(manifest);
}

/** The settings that the project's tools need, where they differ from the defaults. */
function settingsFor(plan: Plan, config: CompilerConfig, sources: string[]): Settings {
  const { manifest } = plan;
  const { file, options, module } = config;
  if (
    path.basename(file) === "jsconfig.json" ||
    (sources.length > 0 && !sources.some(isTypeScript))
  ) {
    return { language: "js", commentMarkers: true };
  }
  if (runsTypeScriptInNode(plan, config, sources)) {
    return { commentMarkers: true, ...(!importsTsFiles(config) && { importExtension: ".ts" }) };
  }
  const needsExtension = module?.startsWith("node") && manifest.type === "module";
  const endsInJs =
    options.rewriteRelativeImportExtensions || (!importsTsFiles(config) && module !== "commonjs");
  return {
    ...(ignoresTsconfig(manifest) && { commentMarkers: true }),
    ...(endsInJs && !needsExtension && resolvesLiterally(manifest) && { importExtension: "" }),
  };
}

/** Edits the tsconfig so that the compiler includes the generated files and accepts their imports. */
function includeOutput(
  plan: Plan,
  { out, importExtension }: Project,
  config: CompilerConfig,
): void {
  const { file, options } = config;
  if (importExtension === ".ts" && !importsTsFiles(config)) {
    const key = options.noEmit ? "allowImportingTsExtensions" : "rewriteRelativeImportExtensions";
    const what = `set ${key}, since Node imports the .ts files`;
    plan.setJson(file, ["compilerOptions", key], true, what);
  }
  if (!options.composite || config.selects(path.join(out, "editor", "index.ts"))) return;
  const pattern = displayPath(path.dirname(file), out);
  // An `include` of its own would replace one that it inherits.
  if (plan.readJson(file)!.include || config.folders.length === 0) {
    plan.setJson(file, ["include"], [pattern], `included ${pattern}`);
  } else {
    const [folder, name] = [out, file].map((each) => plan.nameOf(each));
    plan.advice.push(`Add ${folder} to the "include" that ${name} inherits.`);
  }
}

function adviseOnLimits(plan: Plan, { file, options, isEs5 }: CompilerConfig): void {
  const build = path.join(plan.root, "build");
  const isOutDir = options.outDir !== undefined && isWithin(build, path.resolve(options.outDir));
  if (isOutDir || namesUnder(build).some((name) => !/\.bin$|^resources/.test(name))) {
    plan.advice.push("The folder build is in use, so give `reflectory build` another with --out.");
  }
  if (isEs5) {
    plan.advice.push(
      `Reflectory needs real classes. Raise "target" to es2015 or later in ${plan.nameOf(file)}.`,
    );
  }
}

/** An existing configuration is not changed. Where it cannot work, the advice says what would. */
function adviseOnSettings(
  plan: Plan,
  project: Project,
  config: CompilerConfig,
  wanted: Settings,
  chosen: () => string,
): void {
  const { rootDir, composite } = config.options;
  const isRefused =
    (rootDir && !isWithin(path.resolve(rootDir), project.out)) ||
    (composite && !config.selects(path.join(project.out, "index.ts")));
  const given = plan.readJson(project.configFile!)!;
  const missing = Object.entries(wanted).filter(([key]) => !(key in given));
  const settings = [...missing, ...(isRefused ? [["out", plan.nameOf(chosen())]] : [])];
  if (settings.length === 0) return;
  const list = settings.map(([key, value]) => `"${key}": ${JSON.stringify(value)}`).join(", ");
  plan.advice.push(
    `To suit this project's tools, set ${list} in ${path.basename(project.configFile!)}.`,
  );
}

/** Plans the configuration file, and gives the project with its new settings. */
export function configure(
  plan: Plan,
  project: Project,
  file: string,
  config: CompilerConfig,
): Project {
  const { root, manifest, found } = plan;
  const selected = gameSources(root, config);
  const own = selected.filter((source) => !found.foreign.some((each) => isWithin(each, source)));
  const sources = mainSources(root, own.length > 0 ? own : selected, isBundled(manifest));
  const places = placesFor(plan, config, sources);
  const settings = settingsFor(plan, config, sources);
  const chosen = (): string =>
    chooseOut(plan, config, places, indexPath(settings.language ?? "ts"));
  if (project.configFile) {
    adviseOnSettings(plan, project, config, settings, chosen);
    return project;
  }

  const paths = { out: findOutput(plan, places) ?? chosen(), content: chooseContent(root) };
  const isUsual = [project.tsconfig, path.join(root, "jsconfig.json")].includes(config.file);
  plan.createJson(file, {
    $schema: importPath(root, path.join(installedFolder(root), "schemas/config.json")),
    ...(!isUsual && { tsconfig: plan.nameOf(config.file) }),
    out: plan.nameOf(paths.out),
    content: plan.nameOf(paths.content),
    ...settings,
  });
  if (paths.content !== project.content) {
    const folder = plan.nameOf(paths.content);
    plan.advice.push(
      `The folder content holds files of yours, so saved content goes in ${folder}.`,
    );
  }
  const configured = { ...project, ...paths, ...settings };
  includeOutput(plan, configured, config);
  adviseOnLimits(plan, config);
  return configured;
}

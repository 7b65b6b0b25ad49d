// Writes a reflectory.config.json that suits the project's compiler and bundler.
import path from "node:path";
import { displayPath, indexPath, isWithin, type Project } from "../../generator/internal.js";
import type { CompilerConfig } from "../../generator/scan/internal.js";
import { chooseContent, chooseOut, findOutput, namesUnder, placesFor } from "./folders.js";
import { dependsOn, type Json, type Plan } from "./plan.js";
import { coreOf, isTypeScript, type Sources } from "./sources.js";
import {
  ignoresTsconfig,
  installedFolder,
  isBundled,
  resolvesLiterally,
  strippedFiles,
} from "./toolchain.js";
import { gameSources } from "./tsconfig.js";

type Settings = Partial<Pick<Project, "language" | "commentMarkers" | "importExtension">>;

function namesTs({ options }: CompilerConfig): boolean {
  return Boolean(options.allowImportingTsExtensions || options.rewriteRelativeImportExtensions);
}

/** Whether Node runs the game's TypeScript itself, and not only a script beside it. */
function isStripped(
  root: string,
  manifest: Json,
  config: CompilerConfig,
  sources: string[],
): boolean {
  const files = strippedFiles(manifest).map((file) => path.resolve(root, file));
  if (files.some((file) => sources.includes(file))) return true;
  const isMeant =
    files.length > 0 || (config.options.erasableSyntaxOnly && !dependsOn(manifest, "tsx"));
  return Boolean(isMeant) && namesTs(config) && !isBundled(manifest);
}

/** Those that differ from the defaults. */
function settingsFor(
  root: string,
  manifest: Json,
  config: CompilerConfig,
  sources: string[],
): Settings {
  const { file, options, module } = config;
  if (
    path.basename(file) === "jsconfig.json" ||
    (sources.length > 0 && !sources.some(isTypeScript))
  ) {
    return { language: "js", commentMarkers: true };
  }
  if (isStripped(root, manifest, config, sources)) {
    return { commentMarkers: true, ...(!namesTs(config) && { importExtension: ".ts" }) };
  }
  const needsExtension = module?.startsWith("node") && manifest.type === "module";
  const endsInJs =
    options.rewriteRelativeImportExtensions || (!namesTs(config) && module !== "commonjs");
  return {
    ...(ignoresTsconfig(manifest) && { commentMarkers: true }),
    ...(endsInJs && !needsExtension && resolvesLiterally(manifest) && { importExtension: "" }),
  };
}

/** The compiler's own rules for where sources may lie, and for how they may be imported. */
function admitOutput(plan: Plan, { out, importExtension }: Project, config: CompilerConfig): void {
  const { file, options } = config;
  if (importExtension === ".ts" && !namesTs(config)) {
    const key = options.noEmit ? "allowImportingTsExtensions" : "rewriteRelativeImportExtensions";
    plan.setJson(
      file,
      ["compilerOptions", key],
      true,
      `set ${key}, since Node imports the .ts files`,
    );
  }
  if (!options.composite || config.selects(path.join(out, "editor", "index.ts"))) return;
  const pattern = displayPath(path.dirname(file), out);
  // An `include` of its own would replace one that it inherits.
  if (plan.readJson(file)!.include || config.folders.length === 0) {
    plan.setJson(file, ["include"], [pattern], `included ${pattern}`);
  } else {
    const [folder, name] = [out, file].map((each) => displayPath(plan.root, each));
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
      `Reflectory needs real classes. Raise "target" to es2015 or later in ${displayPath(plan.root, file)}.`,
    );
  }
}

/** An existing configuration is not changed. Where it cannot work, the advice says what would. */
function review(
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
  const settings = [...missing, ...(isRefused ? [["out", displayPath(plan.root, chosen())]] : [])];
  if (settings.length === 0) return;
  const list = settings.map(([key, value]) => `"${key}": ${JSON.stringify(value)}`).join(", ");
  plan.advice.push(
    `To suit this project's tools, set ${list} in ${path.basename(project.configFile!)}.`,
  );
}

/** The project as it is configured from now on. */
export function configure(
  plan: Plan,
  project: Project,
  file: string,
  config: CompilerConfig,
  found: Sources,
): Project {
  const { root } = plan;
  const manifest = plan.readJson("package.json")!;
  const selected = gameSources(root, config);
  const own = selected.filter((source) => !found.foreign.some((each) => isWithin(each, source)));
  const sources = coreOf(root, own.length > 0 ? own : selected, isBundled(manifest));
  const places = placesFor(root, config, sources, found.pages);
  const settings = settingsFor(root, manifest, config, sources);
  const chosen = (): string =>
    chooseOut(root, manifest, config, places, indexPath(settings.language ?? "ts"));
  if (project.configFile) {
    review(plan, project, config, settings, chosen);
    return project;
  }

  const paths = { out: findOutput(plan, places) ?? chosen(), content: chooseContent(root) };
  const schema = displayPath(root, path.join(installedFolder(root), "schemas/config.json"));
  plan.createJson(file, {
    $schema: schema.startsWith("../") ? schema : `./${schema}`,
    ...(config.file !== project.tsconfig &&
      config.file !== path.join(root, "jsconfig.json") && {
        tsconfig: displayPath(root, config.file),
      }),
    out: displayPath(root, paths.out),
    content: displayPath(root, paths.content),
    ...settings,
  });
  if (paths.content !== project.content) {
    const folder = displayPath(root, paths.content);
    plan.advice.push(
      `The folder content holds files of yours, so saved content goes in ${folder}.`,
    );
  }
  const configured = { ...project, ...paths, ...settings };
  admitOutput(plan, configured, config);
  adviseOnLimits(plan, config);
  return configured;
}

// Writes a reflectory.config.json that suits the project's compiler and bundler.
import path from "node:path";
import { displayPath, isWithin } from "../../generator/paths.js";
import { indexPath } from "../../generator/emit/names.js";
import type { Project } from "../../generator/project.js";
import type { CompilerConfig } from "../../generator/scan/compiler-config.js";
import { chooseContent, chooseOut, namesUnder } from "./folders.js";
import { dependsOn, type Json, type Plan } from "./plan.js";
import { isTypeScript, type Sources } from "./sources.js";
import {
  findAbove,
  ignoresTsconfig,
  isBundled,
  resolvesLiterally,
  stripsTypes,
} from "./toolchain.js";
import { gameSources } from "./tsconfig.js";

type Settings = Partial<Pick<Project, "language" | "commentMarkers" | "importExtension">>;

function isStripped(manifest: Json, { options, module }: CompilerConfig): boolean {
  // Beside a bundler, what Node runs is only a script, unless the game has Node's modules too.
  if (isBundled(manifest) && !module?.startsWith("node")) return false;
  const namesTs = options.allowImportingTsExtensions ?? options.rewriteRelativeImportExtensions;
  const isMeant = options.erasableSyntaxOnly && namesTs && !isBundled(manifest);
  return stripsTypes(manifest) || (Boolean(isMeant) && !dependsOn(manifest, "tsx"));
}

/** Those that differ from the defaults. */
function settingsFor(manifest: Json, config: CompilerConfig, sources: string[]): Settings {
  const { file, options, module } = config;
  if (
    path.basename(file) === "jsconfig.json" ||
    (sources.length > 0 && !sources.some(isTypeScript))
  ) {
    return { language: "js", commentMarkers: true };
  }
  const namesTs = options.allowImportingTsExtensions || options.rewriteRelativeImportExtensions;
  if (isStripped(manifest, config))
    return { commentMarkers: true, ...(!namesTs && { importExtension: ".ts" }) };
  const needsExtension = module?.startsWith("node") && manifest.type === "module";
  const endsInJs = options.rewriteRelativeImportExtensions || (!namesTs && module !== "commonjs");
  return {
    ...(ignoresTsconfig(manifest) && { commentMarkers: true }),
    ...(endsInJs && !needsExtension && resolvesLiterally(manifest) && { importExtension: "" }),
  };
}

/** The compiler's own rules for where sources may lie, and for how they may be imported. */
function admitOutput(plan: Plan, { out, importExtension }: Project, config: CompilerConfig): void {
  const { file, options } = config;
  if (
    importExtension === ".ts" &&
    !options.allowImportingTsExtensions &&
    !options.rewriteRelativeImportExtensions
  ) {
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
  } else
    plan.advice.push(
      `Add ${displayPath(plan.root, out)} to the "include" that ${displayPath(plan.root, file)} inherits.`,
    );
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
  const sources = own.length > 0 ? own : selected;
  const settings = settingsFor(manifest, config, sources);
  const chosen = (): string =>
    chooseOut(plan, manifest, config, sources, indexPath(settings.language ?? "ts"));
  if (project.configFile) {
    review(plan, project, config, settings, chosen);
    return project;
  }

  const paths = { out: chosen(), content: chooseContent(root) };
  const installed =
    findAbove(root, "node_modules/reflectory") ?? path.join(root, "node_modules/reflectory");
  plan.createJson(file, {
    $schema: `./${displayPath(root, installed)}/schemas/config.json`.replace(/^\.\/(?=\.\.)/, ""),
    ...(config.file !== project.tsconfig &&
      config.file !== path.join(root, "jsconfig.json") && {
        tsconfig: displayPath(root, config.file),
      }),
    out: displayPath(root, paths.out),
    content: displayPath(root, paths.content),
    ...settings,
  });
  const configured = { ...project, ...paths, ...settings };
  admitOutput(plan, configured, config);

  const build = path.join(root, "build");
  const { outDir } = config.options;
  if (
    (outDir && isWithin(build, path.resolve(outDir))) ||
    namesUnder(build).some((name) => !/\.bin$|^resources/.test(name))
  ) {
    plan.advice.push("The folder build is in use, so give `reflectory build` another with --out.");
  }
  return configured;
}

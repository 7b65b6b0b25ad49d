// Finds the tsconfig or jsconfig that holds the game, or creates one that sees its sources.
import path from "node:path";
import { isWithin, type Project } from "../../generator/internal.js";
import { readCompilerConfigs, type CompilerConfig } from "../../generator/scan/internal.js";
import { refusal, type Plan } from "./plan.js";
import { mainSources, isGameCode, isTypeScript } from "./sources.js";
import { isBundled, strippedFiles } from "./toolchain.js";

const OR_CONFIGURE =
  'or write reflectory.config.json with its "tsconfig", and an "out" among its sources.';

/** `include` and `exclude` for the sources. New ones may join them in any of their folders. */
function selectionOf(plan: Plan): object {
  const { sources, foreign } = plan.found;
  if (sources.length === 0) return {};
  const topOf = (file: string): string => plan.nameOf(file).split("/")[0]!;
  const isEverywhere = sources.some((file) => path.dirname(file) === plan.root);
  const include = [...new Set(sources.map(topOf))];
  const exclude = foreign
    .filter((file) => isEverywhere || include.includes(topOf(file)))
    .map((file) => plan.nameOf(file));
  if (isEverywhere) return { exclude: [...new Set(["node_modules", "dist", "build", ...exclude])] };
  return exclude.length > 0 ? { include, exclude } : { include };
}

function create(plan: Plan, project: Project): string {
  const { manifest, found } = plan;
  const sources = mainSources(plan.root, found.sources, isBundled(manifest));
  const isJs = project.language === "js" || (sources.length > 0 && !sources.some(isTypeScript));
  const bundler = { module: "esnext", moduleResolution: "bundler" };
  const namesTs = sources.some((file) => /\bfrom\s*["']\..*\.ts["']/.test(plan.read(file)!));
  const typescript = {
    ...(isBundled(manifest) ? { ...bundler, noEmit: true } : { module: "nodenext" }),
    ...(namesTs && { allowImportingTsExtensions: true, noEmit: true }),
    ...(strippedFiles(manifest).length > 0 && { noEmit: true }),
    ...(!sources.every(isTypeScript) && { allowJs: true, noEmit: true }),
    strict: true,
    skipLibCheck: true,
  };
  const isNamed = project.tsconfig !== path.join(plan.root, "tsconfig.json");
  const file = isJs && !isNamed ? path.join(plan.root, "jsconfig.json") : project.tsconfig;
  const compilerOptions = { target: "es2022", ...(isJs ? bundler : typescript) };
  const selection = path.dirname(file) === plan.root && selectionOf(plan);
  plan.createJson(file, { compilerOptions, ...selection });
  return file;
}

/** The game's own sources among those that a configuration selects. */
export function gameSources(root: string, { sources, options }: CompilerConfig): string[] {
  const isBuilt = (file: string): boolean =>
    !isTypeScript(file) &&
    options.outDir !== undefined &&
    isWithin(path.resolve(options.outDir), file);
  return sources.filter((file) => isWithin(root, file) && isGameCode(root, file) && !isBuilt(file));
}

/** Picks the game's tsconfig from among those of its tests, its server and its tools. */
function choose(plan: Plan, configs: CompilerConfig[]): CompilerConfig {
  const nameOf = ({ file }: CompilerConfig): string => plan.nameOf(file);
  const signs: ((config: CompilerConfig) => boolean)[] = [
    (each) => gameSources(plan.root, each).length > 0,
    (each) => each.sources.length > 0 || each.folders.length > 0,
    (each) => !/\b(?:tests?|spec|e2e|vitest|node|eslint|scripts|tools)\b/.test(nameOf(each)),
    (each) => each.sources.some((file) => /["']reflectory["']/.test(plan.read(file) ?? "")),
    (each) => /\b(?:app|game)\b/.test(nameOf(each)),
  ];
  const left = signs.reduce((all, sign) => (all.some(sign) ? all.filter(sign) : all), configs);
  if (left.length === 1) return left[0]!;
  const message = `Any of these may hold the game: ${left.map(nameOf).join(", ")}`;
  throw refusal(message, `Run this in the game's own package, ${OR_CONFIGURE}`);
}

/** @throws {Stop} if several tsconfigs may hold the game, or if the game's selects no source. */
export function findCompilerConfig(plan: Plan, project: Project): CompilerConfig {
  const { found } = plan;
  const read = (file: string): string | undefined => plan.readJson(file) && plan.read(file);
  const atRoot = [project.tsconfig].find(read);
  const files = atRoot ? [atRoot] : project.configFile ? [] : [...found.tsconfigs];
  if (found.sources.length === 0 && found.packages.length > 0 && !project.configFile) {
    const names = found.packages.map((each) => plan.nameOf(each)).join(", ");
    throw refusal(
      `This folder has no sources but those of other packages: ${names}`,
      "Run this in the game's own package.",
    );
  }
  if (files.length === 0) files.push(create(plan, project));

  const seen = new Set<string>();
  const configs = files.flatMap((file) => readCompilerConfigs(file, read, seen));
  // As for the scanner, a configuration with sources is the game's, whatever it refers to.
  const config = atRoot && configs[0]!.sources.length > 0 ? configs[0]! : choose(plan, configs);
  if (config.sources.length === 0 && found.sources.length > 0) {
    const [name, source] = [config.file, found.sources[0]!].map((each) => plan.nameOf(each));
    const remedy = `Correct its "include". For JavaScript, set "allowJs", or delete it and run this again.`;
    throw refusal(`${name} selects none of the sources, such as ${source}`, remedy);
  }
  return config;
}

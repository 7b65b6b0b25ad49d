// Keeps the project's linters and formatters off the files that Reflectory lays out itself.
import path from "node:path";
import { ts } from "@ts-morph/common";
import {
  displayPath,
  findAbove,
  isWithin,
  resolveFrom,
  type Project,
} from "../../generator/internal.js";
import { listOf, outcomesOf, readConfigModule, type List } from "../../generator/scan/internal.js";
import { applyEdits, inStyleOf, prepend } from "./edit.js";
import type { Plan } from "./plan.js";
import { argumentsOf, dependsOn } from "./toolchain.js";

const FLAT_CONFIGS = ["js", "mjs", "cjs", "ts", "mts", "cts"].map(
  (each) => `eslint.config.${each}`,
);
const WRAPPER = /(?:^|\.)(?:config|defineConfig\w*)$/;
const ESLINTRCS = ["", ".js", ".cjs", ".json", ".yaml", ".yml"].map((each) => `.eslintrc${each}`);

/** The paths that a tool's file has yet to name, as they are written from its folder. */
function missingFrom(plan: Plan, file: string, paths: string[]): string[] {
  const folder = path.dirname(path.resolve(plan.root, file));
  const text = plan.read(file) ?? "";
  const named = [...text.matchAll(/(["'])!*(?:\.?\/)?(.*?)(?:\/\**)?\1/g)].map((match) => match[2]);
  return paths
    .filter((each) => isWithin(folder, each) && each !== folder)
    .map((each) => displayPath(folder, each))
    .filter((name) => !named.includes(name));
}

function describeExclusion(names: string[]): string {
  return `left ${names.join(", ")} to Reflectory`;
}

/** `tool` reads `file`, unless its script names another. */
function addToIgnoreFile(plan: Plan, tool: string, file: string, paths: string[]): void {
  const names = missingFrom(plan, file, paths);
  for (const name of names) plan.addLine(file, `/${name}`, describeExclusion([name]));
  const isUnread = (words: string[]): boolean =>
    words.includes("--ignore-path") && !words.includes(file);
  if (argumentsOf(plan.manifest, tool).some(isUnread)) {
    const flags =
      tool === "eslint"
        ? names.map((name) => `--ignore-pattern /${name}`)
        : [`--ignore-path ${file}`];
    plan.advice.push(
      `The script that runs ${tool} does not read ${file}. Give it ${flags.join(" ")}.`,
    );
  }
}

/** Prettier would lay content out differently from every save. It formats the output already. */
export function excludeFromPrettier(plan: Plan, { content, lock }: Project): void {
  addToIgnoreFile(plan, "prettier", ".prettierignore", [content, lock]);
}

/** The array or the arguments that hold a flat configuration's entries. */
function entriesOf(node: ts.Node): List | undefined {
  if (ts.isArrayLiteralExpression(node)) return listOf(node);
  if (!ts.isCallExpression(node) || !WRAPPER.test(node.expression.getText())) return undefined;
  const [only, other] = node.arguments.length === 1 ? outcomesOf(node.arguments[0]!) : [];
  return listOf(only && !other && ts.isArrayLiteralExpression(only) ? only : node);
}

function excludeFromFlatConfig(plan: Plan, file: string, paths: string[]): void {
  const names = missingFrom(plan, file, paths);
  if (names.length === 0) return;
  const text = plan.read(file)!;
  const entry = inStyleOf(
    text,
    `{ ignores: [${names.map((each) => JSON.stringify(each)).join(", ")}] }`,
  );
  const { exported } = readConfigModule(file, text);
  const entries = exported.length === 1 && entriesOf(exported[0]!);
  if (entries)
    plan.write(file, applyEdits(text, [prepend(text, entries, entry)]), describeExclusion(names));
  else plan.advice.push(`In ${plan.nameOf(file)}, add the entry \`${entry}\`.`);
}

function excludeFromBiome(plan: Plan, file: string, paths: string[]): void {
  const names = missingFrom(plan, file, paths);
  if (names.length === 0) return;
  const config = plan.readJson(file) ?? {};
  const installed = resolveFrom(plan.root, "@biomejs/biome/package.json");
  const isFirstMajor = installed
    ? /"version":\s*"1\./.test(plan.read(installed)!)
    : /\/1\.\d/.test(String(config.$schema));
  const set = (keys: string[], value: unknown[]): void =>
    plan.setJson(file, keys, value, describeExclusion(names));
  const negated = names.map((name) => `!${name}`);
  // Biome 1 matches a bare name at any depth.
  const anchored = names.map((name) => `./${name}`);
  if (isFirstMajor) set(["files", "ignore"], anchored);
  else if (config.files?.includes) set(["files", "includes"], negated);
  else if (!config.extends) set(["files", "includes"], ["**", ...negated]);
  else {
    // A `**` of its own would take back in what its base leaves out.
    const includes = names.map((name) => (name.endsWith(".json") ? name : `${name}/**`));
    const off = { enabled: false };
    set(["overrides"], [{ includes, formatter: off, linter: off, assist: off }]);
  }
}

/** `top` is the repository's folder. A workspace keeps its linters' files above the game's package. */
export function excludeFromLinters(plan: Plan, project: Project, top: string): void {
  const paths = [project.out, project.content, project.lock];
  const find = (...names: string[]): string | undefined => {
    const file = findAbove(plan.root, ...names);
    return file && isWithin(top, file) ? file : undefined;
  };

  const biome = find("biome.json", "biome.jsonc");
  if (biome || dependsOn(plan.manifest, "@biomejs/biome"))
    excludeFromBiome(plan, biome ?? "biome.json", paths);

  const [flat, eslintrc] = [find(...FLAT_CONFIGS), find(...ESLINTRCS)];
  // ESLint's rules with types refuse a file that no tsconfig selects, such as a new vite.config.js.
  const isTyped = /\bproject(?:Service)?["']?\s*:/.test(
    plan.read(flat ?? eslintrc ?? "package.json")!,
  );
  if (isTyped) paths.push(...plan.created.filter((file) => /\.m?js$/.test(file)));
  if (flat) excludeFromFlatConfig(plan, flat, paths);
  else if (plan.manifest.eslintIgnore) {
    const names = missingFrom(plan, "package.json", paths);
    const anchored = names.map((name) => `/${name}`);
    if (names.length > 0)
      plan.setJson("package.json", ["eslintIgnore"], anchored, describeExclusion(names));
  } else if (eslintrc || plan.manifest.eslintConfig) {
    addToIgnoreFile(plan, "eslint", ".eslintignore", paths);
  }

  const oxlint = find(".oxlintrc.json");
  const names = oxlint ? missingFrom(plan, oxlint, [project.out]) : [];
  if (names.length > 0) plan.setJson(oxlint!, ["ignorePatterns"], names, describeExclusion(names));
}

// Adds the plugin to each of Vite's configurations.
import fs from "node:fs";
import path from "node:path";
import { ts } from "@ts-morph/common";
import {
  listOf,
  outcomesOf,
  readConfigModule,
  spanOf,
  type ConfigModule,
} from "../../generator/scan/internal.js";
import {
  afterTrailing,
  applyEdits,
  indentUnit,
  insert,
  inStyleOf,
  prepend,
  type Edit,
} from "./edit.js";
import type { Plan } from "./plan.js";
import { argumentsOf, dependsOn, OTHER_BUNDLERS } from "./toolchain.js";

const SPECIFIER = "reflectory/vite";
const IMPORT = `import reflectory from "${SPECIFIER}";`;
const REQUIRE = `const { reflectory } = require("${SPECIFIER}");`;
const WRAPPER = /(?:^|\.)(?:defineConfig|defineProject|mergeConfig)$/;
/** In the order in which Vite looks for them. */
const EXTENSIONS = ["js", "mjs", "ts", "cjs", "mts", "cts"];

/** The object literals that a configuration comes to, with `undefined` for anything else. */
function objectsOf(node: ts.Node): (ts.ObjectLiteralExpression | undefined)[] {
  if (ts.isObjectLiteralExpression(node)) return [node];
  const last =
    ts.isCallExpression(node) && WRAPPER.test(node.expression.getText()) && node.arguments.at(-1);
  return last ? outcomesOf(last).flatMap(objectsOf) : [undefined];
}

function addToPlugins(
  text: string,
  config: ts.ObjectLiteralExpression,
  call: string,
): Edit | undefined {
  // A spread or a computed property may hold the plugins too.
  const last = config.properties.findLast(
    ({ name }) => !name || !("text" in name) || name.text === "plugins",
  );
  if (!last) return prepend(text, listOf(config), `plugins: [${call}]`);
  // Vite takes a list within the list, and passes over what is falsy.
  if (ts.isShorthandPropertyAssignment(last)) return insert(last.end, `: [${call}, plugins]`);
  if (!ts.isPropertyAssignment(last) || ts.isComputedPropertyName(last.name)) return undefined;
  const value = last.initializer;
  if (ts.isArrayLiteralExpression(value)) return prepend(text, listOf(value), call);
  return { ...spanOf(value), text: `[${call}, ${value.getText()}]` };
}

/** Adds an import among those of packages, by the alphabet, as tools that sort imports would. */
function addImport(text: string, { imports, start }: ConfigModule, line: string): Edit {
  const isEarlier = (specifier: string): boolean =>
    /^(?:node:|url$|util$|@\w)/.test(specifier) || (/^\w/.test(specifier) && specifier < SPECIFIER);
  const previous = imports.findLast(({ specifier }) => isEarlier(specifier));
  const next = imports[previous ? imports.indexOf(previous) + 1 : 0];
  if (previous && !(next && previous.specifier.startsWith("node:") && /^\w/.test(next.specifier))) {
    return insert(afterTrailing(text, previous.end), `\n${line}`);
  }
  // Directives such as `/// <reference>` have to stay on top, and other comments with their statement.
  const above = text.slice(0, next?.start ?? start);
  const attached = /(?:\/\*\*[\s*]*@type\b[^]*|(?:^\/\/(?!\/| *@ts-(?:no)?check).*\n)+)(?![^])/m;
  return insert(above.replace(attached, "").length, `${line}\n`);
}

/** The configuration with the plugin, where its text leaves no doubt about the place. */
function withPlugin(text: string, module: ConfigModule, call: string): string | undefined {
  if (module.names.has("reflectory") || module.assigned.has("plugins")) return undefined;
  const objects = new Set(module.exported.flatMap(objectsOf));
  const edits = [...objects].map((each) => each && addToPlugins(text, each, call));
  if (edits.length === 0 || !edits.every((each) => each !== undefined)) return undefined;
  const line = inStyleOf(text, module.isCommonJs ? REQUIRE : IMPORT);
  return applyEdits(text, [addImport(text, module, line), ...edits]);
}

function configIn(plan: Plan, folder: string, tool: string): string | undefined {
  return EXTENSIONS.map((each) => path.resolve(plan.root, folder, `${tool}.config.${each}`)).find(
    (file) => plan.read(file) !== undefined,
  );
}

/** The configuration that a command with these arguments reads, or would read if it were there. */
function configFor(plan: Plan, words: string[]): string {
  const named = words.find((_, index) => ["--config", "-c"].includes(words[index - 1]!));
  if (named) return path.resolve(plan.root, named);
  const [first = "."] = words.filter((word) => !/^(?:build|dev|serve|preview)$/.test(word));
  const folder = fs.existsSync(path.resolve(plan.root, first, "index.html")) ? first : ".";
  // In JavaScript, it is no concern of the project's compiler.
  const fresh = plan.manifest.type === "module" ? "vite.config.js" : "vite.config.mjs";
  return configIn(plan, folder, "vite") ?? path.resolve(plan.root, folder, fresh);
}

/** Vite's configurations, and Vitest's beside them. None for a project that Vite does not build. */
export function findViteConfigs(plan: Plan): string[] {
  const { manifest } = plan;
  const commands = argumentsOf(manifest, "vite");
  const isBare =
    commands.length === 0 && dependsOn(manifest, "vite") && !dependsOn(manifest, ...OTHER_BUNDLERS);
  if (isBare || configIn(plan, ".", "vite")) commands.push([]);
  const files = commands.map((words) => configFor(plan, words));
  const vitest = files.length > 0 && configIn(plan, ".", "vitest");
  return [...new Set(vitest ? [...files, vitest] : files)];
}

function createConfig(plan: Plan, file: string, call: string): void {
  const samples = plan.found.sources.map((each) => plan.read(each) ?? "");
  const sample = samples.find((each) => /^import\b/m.test(each)) ?? samples[0] ?? "";
  const body = `export default defineConfig({\n${indentUnit(sample)}plugins: [${call}],\n});`;
  const text = `${IMPORT}\nimport { defineConfig } from "vite";\n\n${body}\n`;
  plan.write(file, inStyleOf(sample, text), "created, with the Reflectory plugin");
}

export function addPlugin(plan: Plan, files: string[], call = "reflectory()"): void {
  const stem = (file: string): string => file.replace(/\.[cm]?[jt]s$/, "");
  for (const file of files) {
    const text = plan.read(file);
    if (text === undefined && /^vite\.config\.m?js$/.test(path.basename(file))) {
      createConfig(plan, file, call);
      continue;
    }
    const module = readConfigModule(file, text ?? "");
    const imported = module.imports.map(({ specifier }) => path.resolve(file, "..", specifier));
    const inherits = imported.some((each) => files.map(stem).includes(stem(each)));
    if (inherits || (module.names.has("reflectory") && text?.includes(SPECIFIER))) continue;
    if (module.imports.some(({ specifier }) => specifier === SPECIFIER)) continue;
    const edited = text && withPlugin(text, module, inStyleOf(text, call));
    if (edited) plan.write(file, edited, "added the Reflectory plugin");
    else {
      const line = text && module.isCommonJs ? REQUIRE : IMPORT;
      const name = plan.nameOf(file);
      plan.advice.push(`In ${name}, add \`${line}\` and put \`${call}\` among the plugins.`);
    }
  }
}

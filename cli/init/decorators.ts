// Makes the project's compiler take the markers at no cost: by the Vite plugin, or by the older dialect.
import fs from "node:fs";
import path from "node:path";
import { isWithin } from "../../generator/paths.js";
import { dependsOn, type Json, type Plan } from "./plan.js";

const IMPORT = `import reflectory from "reflectory/vite";`;
const NEW_CONFIG = `${IMPORT}
import { defineConfig } from "vite";

export default defineConfig({ plugins: [reflectory()] });
`;
const CONFIGS = ["vite", "vitest"].flatMap((tool) =>
  ["ts", "mts", "js", "mjs"].map((extension) => `${tool}.config.${extension}`),
);

/** The configuration with the plugin, where its text leaves no doubt about the place. */
function withPlugin(text: string): string | undefined {
  const code = text.replace(/^#!.*|\/\*[^]*?\*\/|(?<![:"'`\w])\/\/.*/g, (comment) =>
    comment.replace(/./g, " "),
  );
  const start = /\bexport\s+default\s+(?:defineConfig\(\s*)?\{/.exec(code);
  if (!start || /\breflectory\b/.test(code)) return undefined;
  const from = start.index + start[0].length;
  const depthAt = (index: number): number =>
    Array.from(code.slice(from, index)).reduce(
      (depth, c) => depth + Number("{[(".includes(c)) - Number("}])".includes(c)),
      0,
    );
  const own = [...code.matchAll(/\.\.\.|\bplugins\b(\s*:\s*\[)?/g)].filter(
    ({ index }) => index >= from && depthAt(index) === 0,
  );
  const [list] = own;
  if (own.length > 1 || (list && !list[1])) return undefined;
  const at = list ? list.index + list[0].length : from;
  const rest = text.slice(at);
  const indent = /^[ \t]*\n[ \t]*/.exec(rest)?.[0];
  const isEmpty = /^\s*[\]}]/.test(rest);
  const item = list ? "reflectory()" : "plugins: [reflectory()]";
  const inline = list ? `${item}${isEmpty ? "" : ", "}` : ` ${item}${isEmpty ? " " : ","}`;
  const edited = text.slice(0, at) + (indent && !isEmpty ? `${indent}${item},` : inline) + rest;
  // Directives such as `/// <reference>` have to stay on top, and a `@type` with its statement.
  const comments = text.slice(0, code.search(/\S/));
  const top = comments.replace(/\/\*\*[\s*]*@type\b[^]*/, "").length;
  return `${edited.slice(0, top)}${IMPORT}\n${edited.slice(top)}`;
}

function addPlugin(plan: Plan, manifest: Json): void {
  const configs = CONFIGS.filter((file) => plan.read(file) !== undefined);
  if (configs.length === 0) {
    const file = manifest.type === "module" ? "vite.config.ts" : "vite.config.mts";
    plan.write(file, NEW_CONFIG, "created, with the Reflectory plugin");
  }
  for (const file of configs) {
    const text = plan.read(file)!;
    if (text.includes("reflectory/vite")) continue;
    const edited = withPlugin(text);
    if (edited) plan.write(file, edited, "added the Reflectory plugin");
    else
      plan.advice.push(`In ${file}, add \`${IMPORT}\` and put \`reflectory()\` among the plugins.`);
  }
}

/** A source with decorators that are not ours, which a change of dialect could break. */
function findDecorated(folder: string, out: string): string | undefined {
  for (const entry of fs.readdirSync(folder, { withFileTypes: true })) {
    const file = path.join(folder, entry.name);
    if (entry.name.startsWith(".") || entry.name === "node_modules" || isWithin(out, file))
      continue;
    const found = entry.isDirectory() ? findDecorated(file, out) : undefined;
    if (found) return found;
    const text = entry.isFile() && /\.[cm]?tsx?$/.test(file) ? fs.readFileSync(file, "utf8") : "";
    const ours = /import\s*\{([^}]*)\}\s*from\s*["']reflectory["']/
      .exec(text)?.[1]
      ?.split(/[\s,]+/);
    const names = [...text.matchAll(/^\s*(?:export\s+)?@([\w$]+)/gm)].map(([, name]) => name!);
    if (names.some((name) => !ours?.includes(name))) return file;
  }
  return undefined;
}

/** `tsconfig` is the file that holds the game's compiler options. */
export function setUpDecorators(plan: Plan, manifest: Json, tsconfig: string, out: string): void {
  const isVite = CONFIGS.some((file) => file.startsWith("vite.") && plan.read(file) !== undefined);
  if (isVite || dependsOn(manifest, "vite")) return addPlugin(plan, manifest);

  const { compilerOptions } = plan.readJson(tsconfig) ?? {};
  if (compilerOptions?.experimentalDecorators !== undefined) return;
  const other = findDecorated(plan.root, out);
  if (other) {
    const name = path.relative(plan.root, other);
    plan.advice.push(
      `${name} has other decorators, so their dialect is left as it is. The markers work in both.`,
    );
    return;
  }
  const what = "set experimentalDecorators, since standard decorators are compiled to slow code";
  plan.setJson(tsconfig, ["compilerOptions", "experimentalDecorators"], true, what);
}

// What package.json and the lock files tell of the tools that install, compile and run a project.
import path from "node:path";
import { findAbove } from "../../generator/internal.js";

const RSPACK = ["@rspack/core", "@rspack/cli"];
/** The bundlers that do not take `./a.js` for `./a.ts`. */
const LITERAL_BUNDLERS = ["webpack", ...RSPACK, "next", "react-scripts", "@vue/cli-service"];
export const OTHER_BUNDLERS = [...LITERAL_BUNDLERS, "parcel", "@rsbuild/core"];
const LOCK_FILES = {
  "package-lock.json": "npm",
  "pnpm-lock.yaml": "pnpm",
  "yarn.lock": "yarn",
  "bun.lock": "bun",
};
const RUNNERS: Record<string, string> = { pnpm: "pnpm exec", yarn: "yarn", bun: "bunx" };

/** The keys that are read of a package.json, a tsconfig or a linter's configuration. */
export interface Json {
  type?: unknown;
  packageManager?: unknown;
  scripts?: object;
  dependencies?: object;
  devDependencies?: object;
  eslintConfig?: unknown;
  eslintIgnore?: unknown;
  $schema?: unknown;
  extends?: unknown;
  include?: unknown;
  files?: { includes?: unknown };
}

export function dependsOn({ dependencies, devDependencies }: Json, ...names: string[]): boolean {
  return names.some((name) => name in { ...dependencies, ...devDependencies });
}

/** The words of each command in the package's scripts that runs `program`, after that name. */
export function argumentsOf({ scripts }: Json, program: string): string[][] {
  return Object.values(scripts ?? {})
    .flatMap((line) => String(line).split(/[&|;]+/))
    .flatMap((command) => {
      // A quoted command, such as one for `concurrently`, is a command of its own.
      const words: string[] = command.match(/"[^"]*"|'[^']*'|[^\s"'=]+/g) ?? [];
      const bare = words.map((word) => word.replace(/^["']|["']$/g, ""));
      if (words.includes(program)) return [bare.slice(words.indexOf(program) + 1)];
      return argumentsOf({ scripts: bare.filter((word, index) => word !== words[index]) }, program);
    });
}

/** Where Reflectory is, or will be. A workspace may keep it above the game's package. */
export function installedFolder(root: string): string {
  return findAbove(root, "node_modules/reflectory") ?? path.join(root, "node_modules/reflectory");
}

/** What runs an installed command, such as `npx`. */
export function runnerOf(root: string, { packageManager }: Json): string {
  const lock = findAbove(root, ...Object.keys(LOCK_FILES));
  const byLock = Object.entries(LOCK_FILES).find(([name]) => lock?.endsWith(name))?.[1];
  return RUNNERS[String(packageManager ?? byLock).split("@")[0]!] ?? "npx";
}

export function isBundled(manifest: Json): boolean {
  const bundlers = ["vite", "esbuild", "rollup", "rolldown", "tsup", "astro", ...OTHER_BUNDLERS];
  return dependsOn(manifest, ...bundlers);
}

export function resolvesLiterally(manifest: Json): boolean {
  return dependsOn(manifest, ...LITERAL_BUNDLERS, "ts-loader", "ts-node", "jest");
}

/** The TypeScript that scripts give to Node itself, which knows no decorators and takes imports as written. */
export function strippedFiles(manifest: Json): string[] {
  const isLoader = (word: string): boolean =>
    /^(?:tsx|ts-node|@swc-node|esbuild-register|jiti)(?:\/|$)/.test(word);
  return argumentsOf(manifest, "node")
    .filter((words) => !words.some(isLoader))
    .flatMap((words) => words.filter((word) => /\.[cm]?ts$/.test(word)));
}

/** Whether Babel or SWC compiles the TypeScript. They take no decorators unless they are told to. */
export function ignoresTsconfig(manifest: Json): boolean {
  const babel = ["@babel/preset-typescript", "@babel/plugin-transform-typescript", "react-scripts"];
  const swc = ["@swc/core", "@swc/cli", "swc-loader", ...RSPACK, "@rsbuild/core"];
  return dependsOn(manifest, ...babel, ...swc) && !dependsOn(manifest, "ts-loader", "vite");
}

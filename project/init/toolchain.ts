// What package.json and the lock files tell of the tools that install, compile and run a project.
import fs from "node:fs";
import path from "node:path";
import { withParents } from "../../generator/internal.js";
import { argumentsOf, dependsOn, type Json } from "./plan.js";

/** Those that do not take `./a.js` for `./a.ts`. */
const LITERAL_BUNDLERS = [
  "webpack",
  "@rspack/core",
  "@rspack/cli",
  "next",
  "react-scripts",
  "@vue/cli-service",
];
export const OTHER_BUNDLERS = [...LITERAL_BUNDLERS, "parcel", "@rsbuild/core"];
const LOCK_FILES = {
  "package-lock.json": "npm",
  "pnpm-lock.yaml": "pnpm",
  "yarn.lock": "yarn",
  "bun.lock": "bun",
};
const RUNNERS: Record<string, string> = { pnpm: "pnpm exec", yarn: "yarn", bun: "bunx" };

/** The nearest file or folder of this name, in `folder` or above it. */
export function findAbove(folder: string, ...names: string[]): string | undefined {
  return withParents(folder)
    .flatMap((each) => names.map((name) => path.join(each, name)))
    .find((file) => fs.existsSync(file));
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
  return dependsOn(
    manifest,
    "vite",
    "esbuild",
    "rollup",
    "rolldown",
    "tsup",
    "astro",
    ...OTHER_BUNDLERS,
  );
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
  const swc = [
    "@swc/core",
    "@swc/cli",
    "swc-loader",
    "@rspack/core",
    "@rspack/cli",
    "@rsbuild/core",
  ];
  return dependsOn(manifest, ...babel, ...swc) && !dependsOn(manifest, "ts-loader", "vite");
}

// Tells a game's own sources from its tools, from what it builds and from libraries that it carries.
import fs from "node:fs";
import path from "node:path";
import { attempt, displayPath } from "../../generator/internal.js";
import { findIgnored } from "./git.js";

const CODE = /\.[cm]?[jt]sx?$/;
const BUILT_OR_VENDORED =
  /^(?:dist|build|out|coverage)$|(?:^|\/)(?:vendors?|third[-_]?party|bower_components|web_modules)$|[.-](?:min|bundle|umd)\.[cm]?js$/;
const TOOLING =
  /\.d\.[cm]?ts$|(?:^|\/)(?:vite|vitest|webpack|rspack|rollup|eslint)\.[^/]+$|^[^/]*\.config\.[^/]+$|^(?:build|esbuild|gulpfile|gruntfile)\.\w+$|^(?:vite|webpack|tools)\//i;
const TESTS_AND_SCRIPTS =
  /^(?:tests?|__tests__|spec|e2e|cypress|scripts|docs|examples?)\/|\.(?:test|spec)\.\w+$/;
/** Nobody writes a source of this many bytes by hand. */
const LIBRARY_SIZE = 300_000;

export interface Sources {
  sources: string[];
  /** Files and folders with code that is not the game's. */
  foreign: string[];
  /** Folders with a package.json of their own. */
  packages: string[];
  tsconfigs: string[];
  pages: string[];
}

export function isTypeScript(file: string): boolean {
  return /\.[cm]?tsx?$/.test(file);
}

export function isGameCode(root: string, file: string): boolean {
  return CODE.test(file) && !TOOLING.test(displayPath(root, file));
}

/** The sources without tests and scripts, unless there are no others. A bundler copies `public` as it is. */
export function mainSources(root: string, sources: string[], isBundled: boolean): string[] {
  const isAside = (name: string): boolean =>
    TESTS_AND_SCRIPTS.test(name) || (isBundled && /^(?:public|static)\//.test(name));
  const core = sources.filter((file) => !isAside(displayPath(root, file)));
  return core.length > 0 ? core : sources;
}

export function listSources(root: string): Sources {
  const found: Sources = { sources: [], foreign: [], packages: [], tsconfigs: [], pages: [] };
  const visit = (folder: string): void => {
    for (const entry of attempt(() => fs.readdirSync(folder, { withFileTypes: true })) ?? []) {
      const file = path.join(folder, entry.name);
      if (entry.name.startsWith(".") || entry.name === "node_modules") continue;
      if (BUILT_OR_VENDORED.test(displayPath(root, file))) found.foreign.push(file);
      else if (entry.isDirectory()) {
        if (fs.existsSync(path.join(file, "package.json"))) found.packages.push(file);
        else visit(file);
      } else if (/^[jt]sconfig\b.*\.json$/.test(entry.name)) found.tsconfigs.push(file);
      else if (entry.name.endsWith(".html")) found.pages.push(file);
      else if (entry.isFile() && CODE.test(file) && !file.endsWith(".d.ts")) {
        const isOwn = isGameCode(root, file) && fs.statSync(file).size < LIBRARY_SIZE;
        (isOwn ? found.sources : found.foreign).push(file);
      }
    }
  };
  visit(root);
  const ignored = findIgnored(root, found.sources);
  const sources = found.sources.filter((file) => !ignored.has(file));
  return { ...found, sources, foreign: [...found.foreign, ...found.packages, ...ignored] };
}

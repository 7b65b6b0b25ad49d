// Chooses the folders of the output and of the content.
import fs from "node:fs";
import path from "node:path";
import { isOurs, isWithin, withParents } from "../../generator/internal.js";
import type { CompilerConfig } from "../../generator/scan/internal.js";
import { readContent } from "../content/files.js";
import { findIgnored } from "./git.js";
import { refusal, type Plan } from "./plan.js";

const OUT_NAMES = ["generated", "bindings", "reflectory-generated"];
const CONTENT_NAMES = ["content", "reflectory-content"];

/** Every name under a folder. A file counts as a folder that holds itself. */
export function namesUnder(folder: string): string[] {
  const stats = fs.statSync(folder, { throwIfNoEntry: false });
  if (!stats?.isDirectory()) return stats ? [path.basename(folder)] : [];
  return fs.readdirSync(folder, { recursive: true, encoding: "utf8" });
}

function holdsOutput(plan: Plan, folder: string): boolean {
  return namesUnder(folder).some(
    (name) => /^index\.[jt]s$/.test(name) && isOurs(name, plan.read(path.join(folder, name))!),
  );
}

/**
 * The folders that the output may go in, the likeliest first. None is above the folder that the
 * sources have in common, since `tsc` lays its own output out from there.
 */
export function placesFor(
  { root, found }: Plan,
  { options, folders }: CompilerConfig,
  sources: string[],
): string[] {
  const rootDir = options.rootDir && path.resolve(options.rootDir);
  const parents = sources.length > 0 ? sources.map((file) => path.dirname(file)) : folders;
  const common = withParents(parents[0] ?? root).find((each) =>
    parents.every((parent) => isWithin(each, parent)),
  )!;
  const top = [rootDir, root].reduce<string>(
    (inner, outer) => (outer && !isWithin(outer, inner) ? outer : inner),
    common,
  );
  const count = (folder: string): number => parents.filter((each) => isWithin(folder, each)).length;
  const below = [...new Set(parents.flatMap(withParents))]
    .filter((each) => each !== top && isWithin(top, each))
    .toSorted((a, b) => count(b) - count(a) || a.length - b.length);
  // A loader is often limited to `src`, and a page's server to the page's folder.
  const usual = [path.join(top, "src"), ...found.pages.map((page) => path.dirname(page))];
  const homes = [...usual.filter((each) => below.includes(each)), top, ...below];
  return homes.flatMap((home) => OUT_NAMES.map((name) => path.join(home, name)));
}

/** Where `generate` has written already, as it can without a configuration. */
export function findOutput(plan: Plan, places: string[]): string | undefined {
  return [path.join(plan.root, "generated"), ...places].find((each) => holdsOutput(plan, each));
}

/** An unused folder for the output that git does not ignore. One that the tsconfig selects is preferred. */
export function chooseOut(
  plan: Plan,
  config: CompilerConfig,
  places: string[],
  index: string,
): string {
  const { root, manifest } = plan;
  const indexes = places.map((each) => path.join(each, index));
  const ignored = findIgnored(root, indexes);
  // A folder that a script names is another tool's to fill or to wipe.
  const words = Object.values(manifest.scripts ?? {})
    .join(" ")
    .split(/[\s"'=]+/);
  const named = new Set(words.map((word) => path.resolve(root, word.replace(/\/\*.*/, ""))));
  const free = places.filter(
    (each) =>
      namesUnder(each).length === 0 && !named.has(each) && !ignored.has(path.join(each, index)),
  );
  const out = free.find((each) => config.selects(path.join(each, "editor", index))) ?? free[0];
  if (out) return out;
  const message = `${plan.nameOf(places[0]!)} and the other places for the output are taken, or git ignores them`;
  throw refusal(message, 'Write reflectory.config.json with an "out" among the sources.');
}

/** `content`, unless that holds texts of the user's that linters and git should go on treating as they do. */
export function chooseContent(root: string): string {
  const isFree = (folder: string): boolean => {
    const texts = /^content$|\.(?:jsonc?|mdx?|ya?ml|[cm]?[jt]sx?)$/;
    if (!namesUnder(folder).some((name) => texts.test(name))) return true;
    // A damaged document is content too, which `check` must not lose sight of.
    const { files, broken } = readContent(folder, []);
    return files.length + broken.length > 0;
  };
  const folders = CONTENT_NAMES.map((name) => path.join(root, name));
  return folders.find(isFree) ?? folders.at(-1)!;
}

import fs from "node:fs";
import path from "node:path";
import { attempt, withParents } from "../../../generator/internal.js";
import { outlineOf, type Outline } from "./outline.js";
import { parseSource } from "./syntax.js";

/** The outlines of modules on disk, each kept for as long as its file stays the same. */
const outlines = new Map<string, { stamp: string; outline: Outline | undefined }>();

/** Returns `undefined` for a file that is not a script, or does not parse. */
export function readOutline(file: string): Outline | undefined {
  const stats = isScript(file) ? fs.statSync(file, { throwIfNoEntry: false }) : undefined;
  if (!stats?.isFile()) return undefined;
  const stamp = `${stats.ctimeMs} ${stats.size}`;
  const known = outlines.get(file);
  if (known?.stamp === stamp) return known.outline;
  const source = parseSource(file, fs.readFileSync(file, "utf8"));
  const outline = source && outlineOf(file, source.program);
  outlines.set(file, { stamp, outline });
  return outline;
}

export function isScript(file: string): boolean {
  return /\.[cm]?[jt]sx?$/.test(file);
}

export function isInstalled(file: string): boolean {
  return file.includes("/node_modules/");
}

/** Whether this is the module that declares the markers, in any copy of Reflectory. */
export function isMarkerModule(file: string): boolean {
  return /\/runtime\/markers\.[jt]s$/.test(file) && manifestOf(file)?.name === "reflectory";
}

/** Whether a file is in an installed package whose package.json does not mention Reflectory. */
export function isUnrelatedPackage(file: string): boolean {
  return isInstalled(file) && !JSON.stringify(manifestOf(file) ?? {}).includes("reflectory");
}

function manifestOf(file: string): { name: string } | undefined {
  for (const folder of withParents(path.dirname(file))) {
    const place = path.join(folder, "package.json");
    const manifest = attempt(() => JSON.parse(fs.readFileSync(place, "utf8")));
    // A package.json without a name only sets the module type of its folder.
    if (typeof manifest?.name === "string") return manifest;
  }
  return undefined;
}

import fs from "node:fs";
import path from "node:path";
import { hash } from "../cache/disk.js";
import type { Diagnostic } from "../diagnostics/diagnostic.js";
import { errorCode } from "../diagnostics/system-error.js";
import { isOutputPath } from "../emit/names.js";
import { displayPath } from "../paths.js";
import { decodeText } from "../text.js";
import { failure, obstacle } from "./failure.js";
import { holdsNothing, isOurs } from "./ownership.js";

export interface Wanted {
  /** Relative to the output folder, with forward slashes. */
  path: string;
  /** Absent if the file on the disk is known to be right. */
  text: string | undefined;
  /** The file on the disk is known to be made from other code, so its syntax is not compared. */
  isOutdated?: boolean;
}

/** A file to create (no `before`), to remove (no `after`) or to replace. */
export interface Change {
  file: string;
  before?: string;
  after?: string;
}

/** How the output folder differs from what it should be. Its paths are absolute. */
export interface Plan {
  folders: string[];
  changes: Change[];
  unchanged: string[];
  /** The hashes of the unchanged files that differ from their text, in their layout alone. */
  equivalents: Map<string, string>;
  /** The names that each folder held. */
  listings: Map<string, string[]>;
  /** A plan with any of these must not be applied. */
  diagnostics: Diagnostic[];
}

interface Place {
  out: string;
  /** What paths in messages are relative to. */
  cwd: string;
}

/** Whether a file that holds `before` may stay as it is, in place of `after`. */
type IsSame = (file: string, before: string, after: string) => boolean;

/** Git on Windows checks files out with CRLF. */
const isSameButForCrlf: IsSame = (_, before, after) => before.replaceAll("\r\n", "\n") === after;

/** Compares the files with the disk, and changes nothing. */
export function planOutput(
  files: readonly Wanted[],
  place: Place,
  isSame = isSameButForCrlf,
): Plan {
  const pathOf = (file: Wanted): string => place.out + path.sep + file.path.replace("/", path.sep);
  const wanted = new Map(files.map((file) => [pathOf(file), file]));
  const folders = [...new Set([...wanted.keys()].map((file) => path.dirname(file)))].toSorted();
  const plan: Plan = {
    folders,
    changes: [],
    unchanged: [],
    equivalents: new Map(),
    listings: new Map(),
    diagnostics: [],
  };
  const attempt = (file: string, step: () => void): void => {
    try {
      step();
    } catch (error) {
      plan.diagnostics.push(failure(`read ${displayPath(place.cwd, file)}`, error));
    }
  };

  const present = new Set<string>();
  for (const folder of folders) {
    attempt(folder, () => listFolder(folder, place, plan).forEach((file) => present.add(file)));
    if (plan.diagnostics.length > 0) return plan;
  }
  for (const file of present) {
    if (!wanted.has(file)) attempt(file, () => planOrphan(file, place, plan));
  }
  for (const [file, { text, isOutdated }] of wanted) {
    const compare = isOutdated ? isSameButForCrlf : isSame;
    if (text === undefined) plan.unchanged.push(file);
    else attempt(file, () => planFile(file, text, present.has(file), place, plan, compare));
  }
  return plan;
}

/** The output folder may be reached through a link, but no link within it is followed. */
function listFolder(folder: string, place: Place, plan: Plan): string[] {
  let nearest = folder;
  while (!entryAt(nearest) && path.dirname(nearest) !== nearest) nearest = path.dirname(nearest);
  const mayLink = nearest.length <= place.out.length && fs.existsSync(nearest);
  const entry = mayLink ? fs.statSync(nearest) : fs.lstatSync(nearest);
  if (!entry.isDirectory()) {
    const found = `${describe(entry)} where a folder must be`;
    plan.diagnostics.push(obstacle(displayPath(place.cwd, nearest), found));
    return [];
  }
  const names = nearest === folder ? fs.readdirSync(folder).toSorted() : [];
  plan.listings.set(folder, names);
  return names.map((name) => folder + path.sep + name);
}

function planOrphan(file: string, place: Place, plan: Plan): void {
  if (!isOutputPath(displayPath(place.out, file)) || !entryAt(file)?.isFile()) return;
  const bytes = fs.readFileSync(file);
  if (isOurs(file, decodeText(bytes))) plan.changes.push({ file, before: bytes.toString() });
}

/** Where file names ignore case, a file that is not `listed` may yet exist, spelled another way. */
function planFile(
  file: string,
  after: string,
  listed: boolean,
  place: Place,
  plan: Plan,
  isSame: IsSame,
): void {
  const refuse = (found: string): void => {
    plan.diagnostics.push(obstacle(displayPath(place.cwd, file), found));
  };
  const entry = entryAt(file);
  if (entry && !entry.isFile()) return refuse(describe(entry));

  const bytes = entry ? fs.readFileSync(file) : Buffer.of();
  const before = bytes.toString();
  const text = decodeText(bytes);
  if (listed && (before === after || isSame(file, before, after))) {
    plan.unchanged.push(file);
    if (before !== after) plan.equivalents.set(file, hash(bytes));
  } else if (holdsNothing(text) || isOurs(file, text)) {
    plan.changes.push(listed ? { file, before, after } : { file, after });
  } else {
    refuse("a file that Reflectory did not write");
  }
}

function entryAt(file: string): fs.Stats | undefined {
  try {
    return fs.lstatSync(file, { throwIfNoEntry: false });
  } catch (error) {
    if (errorCode(error) === "ENOTDIR") return undefined;
    throw error;
  }
}

function describe(entry: fs.Stats): string {
  if (entry.isSymbolicLink()) return "a symbolic link";
  if (entry.isDirectory()) return "a folder";
  return entry.isFile() ? "a file" : "a special file";
}

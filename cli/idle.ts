import { configFileOf, count, readIfUntouched, Store } from "../generator/cache/index.js";

// A bare `generate` with no change loads this module and what it imports, and no more.

export function upToDate(files: number): string {
  return `${count(files, "generated file")} up to date.\n`;
}

/** Prints that the files are up to date, if the cache shows that. False means that `generate` must run. */
export function reportIfIdle(): boolean {
  try {
    const record = readIfUntouched(new Store(configFileOf({}), false));
    if (!record || record.warnings.length > 0) return false;
    // `process.stdout` would load Node's streams. A line this short is written whole or not at all.
    process.getBuiltinModule("node:fs").writeSync(1, upToDate(record.files.length));
    return true;
  } catch {
    // The full command meets the same fault, and explains it.
    return false;
  }
}

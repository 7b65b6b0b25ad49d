import { attempt } from "../cache/disk.js";

// The cache writes through this module, so a run with no change loads it. Importing these instead
// would load streams and promises too, which such a run notices.
const fs = process.getBuiltinModule("node:fs");
const path = process.getBuiltinModule("node:path");

const STAGED_NAME = /^\.reflectory-(\d+)-[0-9a-f]+\.tmp$/;

/** No run keeps a staged file this long, so its process id has passed to another program. */
const ABANDONED_AFTER_MS = 10 * 60 * 1000;

/** What Windows answers while a virus scanner or an indexer has a file open. */
const LOCKED: unknown[] = ["EPERM", "EACCES", "EBUSY"];
/** A real lack of permission gives the same answers, so the wait has a limit. */
const LOCK_WAIT_MS = 3000;

export interface FileChange {
  file: string;
  /** The new content, or a function that writes it to the given path. Absent to remove the file. */
  after?: string | Uint8Array | ((staged: string) => void) | undefined;
  /** If given, the write fails unless the file still has these bytes. */
  before?: Buffer | undefined;
}

export interface WriteOptions {
  /** Folders to create and to clear of killed runs' files, besides those of the changes. */
  folders?: readonly string[];
  /** Flushes each file before it gets its name, so that even a power cut leaves it whole. */
  flush?: boolean;
}

export interface WriteFailure {
  step: "create" | "stage" | "remove" | "replace";
  /** The file that the step failed on, or for `create`, the folder. */
  file: string;
  error: unknown;
  /** How many files had been changed already, and could not be restored. */
  unrestored: number;
}

/**
 * Changes all the files or none. New content is staged in temporary files before the first old file
 * is touched, and then renamed into place, so a killed run leaves each file whole: old or new.
 */
export function writeAtomically(
  changes: readonly FileChange[],
  { folders = [], flush = false }: WriteOptions = {},
): WriteFailure | undefined {
  const staged = new Map<string, string>();
  const created: string[] = [];
  const undo: FileChange[] = [];
  let [step, file]: [WriteFailure["step"], string] = ["create", ""];
  try {
    for (file of new Set([...folders, ...changes.map((change) => path.dirname(change.file))])) {
      if (fs.mkdirSync(file, { recursive: true })) created.push(file);
      else removeLeftovers(file);
    }
    step = "stage";
    const removals: string[] = [];
    for (const { file: target, after } of changes) {
      file = target;
      if (after === undefined) {
        fs.accessSync(path.dirname(file), fs.constants.W_OK);
        removals.push(file);
        continue;
      }
      const temporary = stagedPath(file);
      staged.set(file, temporary);
      if (typeof after === "function") after(temporary);
      else fs.writeFileSync(temporary, after, { flag: "wx", flush });
      // Some disks refuse any `chmod`. On those, all files have one mode.
      const mode = fs.statSync(file, { throwIfNoEntry: false })?.mode;
      if (mode !== undefined && mode !== fs.statSync(temporary).mode) fs.chmodSync(temporary, mode);
    }
    for (const change of changes) {
      if (change.before && !fs.readFileSync((file = change.file)).equals(change.before)) {
        throw new Error("it changed while this ran");
      }
    }
    for (file of inSafeOrder([...staged.keys()], removals)) {
      const temporary = staged.get(file);
      step = temporary ? "replace" : "remove";
      // Nothing can fail after the last change, so its old content is not needed.
      const isLast = undo.length === changes.length - 1;
      const old = !isLast && fs.existsSync(file) ? fs.readFileSync(file) : undefined;
      retryWhileLocked(() =>
        temporary ? fs.renameSync(temporary, file) : fs.rmSync(file, { force: true }),
      );
      undo.push({ file, after: old });
    }
    return undefined;
  } catch (error) {
    for (const temporary of staged.values()) attempt(() => fs.unlinkSync(temporary));
    const unrestored = undo.toReversed().filter((each) => writeAtomically([each], { flush }));
    for (const folder of created.toReversed()) attempt(() => fs.rmdirSync(folder));
    return { step, file, error, unrestored: unrestored.length };
  }
}

/**
 * Removals come last, so that a killed run leaves a renamed file under one of its names. But where
 * names ignore case, `door` and its successor `Door` are one file, so such a removal comes first.
 */
function inSafeOrder(writes: string[], removals: string[]): string[] {
  const fold = (file: string): string => file.normalize().toLowerCase();
  const written = new Set(writes.map(fold));
  const early = removals.filter((file) => written.has(fold(file)));
  return [...new Set([...early, ...writes, ...removals])];
}

export function isStaged(name: string): boolean {
  return STAGED_NAME.test(name);
}

/** A fresh name to write `file` under first. It is in the same folder, so renaming is atomic. */
function stagedPath(file: string): string {
  const random = Math.floor(Math.random() * 2 ** 48).toString(16);
  return path.join(path.dirname(file), `.reflectory-${process.pid}-${random}.tmp`);
}

function retryWhileLocked(operation: () => void): void {
  for (let waited = 0; ;) {
    try {
      return operation();
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      if (!LOCKED.includes(code) || waited >= LOCK_WAIT_MS) throw error;
    }
    const pause = Math.min(waited + 5, 100);
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, pause);
    waited += pause;
  }
}

/** Removes what killed runs staged in a folder, and spares the files of a run still going. */
function removeLeftovers(folder: string): void {
  for (const name of attempt(() => fs.readdirSync(folder)) ?? []) {
    const writer = STAGED_NAME.exec(name)?.[1];
    if (!writer) continue;
    const file = path.join(folder, name);
    attempt(() => isAbandoned(file, Number(writer)) && fs.unlinkSync(file));
  }
}

function isAbandoned(file: string, writer: number): boolean {
  if (Date.now() - fs.lstatSync(file).mtimeMs > ABANDONED_AFTER_MS) return true;
  try {
    // Signal 0 only asks whether the process exists.
    process.kill(writer, 0);
    return writer === process.pid;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code !== "EPERM";
  }
}

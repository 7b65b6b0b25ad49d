import { randomBytes } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { errorCode } from "../diagnostics/system-error.js";

const STAGED_NAME = /^\.reflectory-(\d+)-[0-9a-f]+\.tmp$/;

/** No run keeps a staged file this long, so its process id has passed to another program. */
const ABANDONED_AFTER_MS = 10 * 60 * 1000;

/** A fresh name to write `file` under first. It is in the same folder, so renaming is atomic. */
export function stagedPath(file: string): string {
  const name = `.reflectory-${process.pid}-${randomBytes(6).toString("hex")}.tmp`;
  return path.join(path.dirname(file), name);
}

export function isStaged(name: string): boolean {
  return STAGED_NAME.test(name);
}

/** Removes what killed runs staged in a folder, and spares the files of a run still going. */
export function removeLeftovers(folder: string): void {
  quietly(() => {
    for (const name of fs.readdirSync(folder)) {
      const writer = STAGED_NAME.exec(name)?.[1];
      if (!writer) continue;
      const file = path.join(folder, name);
      quietly(() => isAbandoned(file, Number(writer)) && fs.unlinkSync(file));
    }
  });
}

/** For tidying up, whose failure must not hide the outcome of the work itself. */
export function quietly(step: () => unknown): void {
  try {
    step();
  } catch {
    // What is left does no harm, and the next run tries again.
  }
}

function isAbandoned(file: string, writer: number): boolean {
  if (Date.now() - fs.lstatSync(file).mtimeMs > ABANDONED_AFTER_MS) return true;
  try {
    // Signal 0 only asks whether the process exists.
    process.kill(writer, 0);
    return writer === process.pid;
  } catch (error) {
    return errorCode(error) !== "EPERM";
  }
}

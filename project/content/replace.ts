import fs from "node:fs";
import path from "node:path";
import {
  displayPath,
  errorCause,
  quietly,
  removeLeftovers,
  stagedPath,
  Stop,
  type CommandCode,
} from "../../generator/internal.js";
import { retryWhileLocked } from "../../runtime/internal.js";

export interface Replacement {
  file: string;
  /** What it was read as. Absent for a new file. */
  before: Buffer | undefined;
  after: Uint8Array;
}

/** On disk before it has the name, so that not even a power cut leaves a file half written. */
function stage(file: string, bytes: Uint8Array, staged: string[]): string {
  const name = stagedPath(file);
  staged.push(name);
  fs.writeFileSync(name, bytes, { flush: true });
  if (fs.existsSync(file)) fs.chmodSync(name, fs.statSync(file).mode);
  return name;
}

/**
 * Replaces all the files or none. A killed run leaves each whole, old or new.
 * @throws {Stop}
 */
export function replaceAll(replacements: readonly Replacement[], code: CommandCode): void {
  const staged: string[] = [];
  const done: Replacement[] = [];
  let current = "";
  try {
    for (const folder of new Set(replacements.map(({ file }) => path.dirname(file)))) {
      fs.mkdirSync((current = folder), { recursive: true });
      removeLeftovers(folder);
    }
    const names = replacements.map(({ file, after }) => stage((current = file), after, staged));
    for (const { file, before } of replacements) {
      if (before && !fs.readFileSync((current = file)).equals(before))
        throw new Error("it changed while this ran");
    }
    for (const [index, replacement] of replacements.entries()) {
      current = replacement.file;
      retryWhileLocked(() => fs.renameSync(names[index]!, replacement.file));
      done.push(replacement);
    }
  } catch (error) {
    let stuck = 0;
    for (const { file, before } of done) {
      try {
        const old = before && stage(file, before, staged);
        retryWhileLocked(() => (old ? fs.renameSync(old, file) : fs.rmSync(file)));
      } catch {
        stuck++;
      }
    }
    const outcome =
      stuck > 0
        ? `${stuck} of the files stay rewritten, and each file is whole.`
        : "No file was changed.";
    const message = `\`${displayPath(process.cwd(), current)}\` cannot be written: ${errorCause(error)}`;
    throw new Stop(code, message, `${outcome} Remove the cause and run this again.`);
  } finally {
    for (const name of staged) quietly(() => fs.rmSync(name, { force: true }));
  }
}

import {
  displayPath,
  errorCause,
  Stop,
  writeAtomically,
  type CommandCode,
  type FileChange,
} from "../../generator/internal.js";

/** The message for a system call that failed on a file. */
export function cannotBe(verb: "read" | "written", file: string, error: unknown): string {
  return `\`${displayPath(process.cwd(), file)}\` cannot be ${verb}: ${errorCause(error)}`;
}

/**
 * Replaces all the files or none. A killed run or a power cut leaves each whole, old or new.
 * @throws {Stop}
 */
export function replaceAll(changes: readonly FileChange[], code: CommandCode): void {
  const failed = writeAtomically(changes, { flush: true });
  if (!failed) return;
  const outcome =
    failed.unrestored > 0
      ? `${failed.unrestored} of the files stay rewritten, and each file is whole.`
      : "No file was changed.";
  const message = cannotBe("written", failed.file, failed.error);
  throw new Stop(code, message, `${outcome} Remove the cause and run this again.`);
}

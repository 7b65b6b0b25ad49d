import {
  displayPath,
  errorCause,
  Stop,
  writeAtomically,
  type CommandCode,
  type FileChange,
} from "../../generator/internal.js";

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
  const message = `\`${displayPath(process.cwd(), failed.file)}\` cannot be written: ${errorCause(failed.error)}`;
  throw new Stop(code, message, `${outcome} Remove the cause and run this again.`);
}

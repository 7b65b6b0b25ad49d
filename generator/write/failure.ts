import type { Diagnostic } from "../diagnostics/diagnostic.js";
import { setupError } from "../diagnostics/setup-codes.js";
import { errorCause, errorCode } from "../diagnostics/system-error.js";

const ELSEWHERE = 'set "out" in reflectory.config.json to another folder';
const REMEDIES: Record<string, string> = {
  EACCES: "Give yourself permission to read and write there",
  EPERM: "Give yourself permission to write there and close any program that holds the file",
  EBUSY: "Close the program that holds the file",
  ENOSPC: "Free some space on the disk",
  EDQUOT: "Free some space on the disk",
  EROFS: "Make the disk writable",
  ENAMETOOLONG: "Give the class a shorter id",
};

/** A system call on the output failed. `attempt` completes "Cannot ...". */
export function failure(attempt: string, error: unknown): Diagnostic {
  const remedy = REMEDIES[errorCode(error) ?? ""] ?? "Check the path and the disk";
  const message = `Cannot ${attempt}: ${errorCause(error)}`;
  return setupError("RF903", message, `${remedy}, or ${ELSEWHERE}.`);
}

/** `file` is where output must go, and `found` is what is there instead. */
export function obstacle(file: string, found: string): Diagnostic {
  const message = `Cannot write the output, because ${file} is ${found}`;
  return setupError("RF902", message, `Move or delete it, or ${ELSEWHERE}.`);
}

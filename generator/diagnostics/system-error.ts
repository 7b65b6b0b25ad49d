import { getSystemErrorMap, stripVTControlCharacters } from "node:util";

/** The code of a failed system call, such as `ENOENT`. */
export function errorCode(error: unknown): string | undefined {
  return error instanceof Error ? (error as NodeJS.ErrnoException).code : undefined;
}

/** What went wrong, in words fit for the end of a sentence: `permission denied`, for one. */
export function errorCause(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  const { errno } = error as NodeJS.ErrnoException;
  const described = errno === undefined ? undefined : getSystemErrorMap().get(errno);
  return described?.[1] ?? stripVTControlCharacters(error.message).trim().replace(/\.$/, "");
}

import type { Diagnostic, Site } from "./diagnostic.js";

/** The codes of the commands other than `generate`. */
export const COMMAND_CODES = {
  RF801: "A change would lose saved data, or a migration fails on a sample",
  RF802:
    "A limit, a default or a profile has changed, a break was accepted, or a step was not tried",
  RF803: "The lock cannot be read or written",
  RF804: "The lock cannot be had from git",
  RF805: "There is no lock, or it is behind the source",
  RF806: "A content file is invalid",
  RF807: "A content file loads with a warning",
  RF808: "Game code that is needed cannot be run",
  RF809: "Content cannot be read or written",
  RF810: "Generated files are out of date",
  RF812: "A file of the project cannot be set up",
  RF813: "A list of changes cannot be read, or does not fit the classes",
  RF814: "A change cannot be kept in the source",
  RF815: "A file that a change is for cannot be read or written",
  RF820: "The Python scripts cannot be recorded",
} as const;

export type CommandCode = keyof typeof COMMAND_CODES;

/** Ends a command early with a diagnostic. */
export class Stop extends Error {
  readonly diagnostic: Diagnostic;

  constructor(code: CommandCode, message: string, remedy: string, site?: Site) {
    super(message);
    this.diagnostic = { code, severity: "error", message, remedy, ...(site && { site }) };
  }
}

export function siteOnLine(file: string, line: number, column: number, length: number): Site {
  return { file, line, column, endLine: line, endColumn: column + length };
}

/** The site of `length` characters at `offset` of a file's text, on one line. */
export function siteAt(file: string, text: string, offset: number, length = 1): Site {
  const lines = text.slice(0, offset).split("\n");
  return siteOnLine(file, lines.length, lines.at(-1)!.length + 1, length);
}

/** A whole line of a file's text, without its indentation. */
export function siteOfLine({ file, text }: { file: string; text: string }, line: number): Site {
  const code = text.split(/\r\n?|\n/)[line - 1] ?? "";
  const column = Math.max(0, code.search(/\S/)) + 1;
  return { file, line, column, endLine: line, endColumn: code.trimEnd().length + 1 };
}

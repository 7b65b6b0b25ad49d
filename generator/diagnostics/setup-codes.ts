import type { Diagnostic, Site } from "./diagnostic.js";

/** The codes of faults in the configuration (RF0xx) and in writing the output (RF9xx). */
export const SETUP_CODES = {
  RF001: "The configuration file or the working folder cannot be read",
  RF002: "The configuration is not a JSON object",
  RF003: "The configuration has an unknown key",
  RF004: "The configuration has a key twice",
  RF005: "A configuration value has the wrong type or form",
  RF006: "The output folder would hold the project's own files",
  RF007: "A package's prefix or entry points cannot be worked out",
  RF901: "Prettier cannot run with the project's configuration",
  RF902: "Something that Reflectory did not write stands where it must write",
  RF903: "The output cannot be read or written",
  RF904: "Generated code does not parse, which is a fault in Reflectory",
  RF905: "A template of the project cannot be read or rendered",
} as const;

export type SetupCode = keyof typeof SETUP_CODES;

export function setupError(
  code: SetupCode,
  message: string,
  remedy: string,
  site?: Site,
): Diagnostic {
  return { code, severity: "error", message, remedy, ...(site && { site }) };
}

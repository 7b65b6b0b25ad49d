import { describeValue, quote } from "../data/describe.js";
import { describeProblem, problemAt, reason, type Problem } from "../error.js";
import { defineFaults, type Fault } from "../problems/fault.js";
import type { Where } from "../problems/path.js";

/** The faults of cvars and of their file. */
export const cvarFaults = /* @__PURE__ */ defineFaults({
  reservedCvarName: (name: string) => `${quote(name)} is a command, so it cannot name a cvar`,
  invalidCvarName: (name: string) =>
    `${quote(name)} cannot name a cvar. Start with a letter or "_", and go on with those, digits, "." or "-"`,
  multilineOption: (name: string) =>
    `An option of ${name} has a line break, which a config file cannot hold`,
  invalidDefault: (name: string, cause: string) => `The default is not valid: ${name} ${cause}`,
  invalidCvarType: (name: string, value: unknown) =>
    `${name} must be a string, a number or a boolean, not ${describeValue(value)}`,
  missingStaticField: (key: string) =>
    `Its class has no static field "${key}" yet. Generate again, or call createCvars later`,
  frozenClass: (key: string) => `The class of "${key}" is frozen or sealed`,
  refusedValue: (name: string, cause: string, kept: string) => `${name} ${cause}. It stays ${kept}`,
  replacedValue: (name: string, cause: string, neutral: unknown) =>
    `${name} ${cause}. It is now ${neutral}`,
  listenerThrew: (error: unknown) => `A listener threw: ${reason(error)}`,
  endlessChanges: "Listeners keep changing this cvar, so they were not told of its last change",
  redeclaredCvar: (name: string, known: string, type: string) =>
    `${name} is declared already, with the type ${known}, not ${type}`,
  sameCvarName: (rival: string, name: string, key: string) =>
    `The cvars ${rival} and ${name} both have, or had, the name "${key}"`,
  newerCvarFile: (version: number, known: number) =>
    `The file has version ${version}, and this build reads version ${known}. Nothing was loaded`,
  wouldReplaceNewerFile: (version: number) =>
    `Saving would replace a file of version ${version}, which this build cannot read`,
  readAsWindows1252: "This is not UTF-8, so it was read as Windows-1252",
  unclosedComment: "A /* comment is never closed, so it ends with its line",
  incompleteCommand: (source: string) => `${quote(source)} needs a name and a value`,
  binaryLine:
    "This line has NUL characters. If the file is UTF-16, load its bytes and not its text",
  consoleOnlyCommand: (source: string, command: string) =>
    `${quote(source)} was not run, since ${command} works only in the console`,
  malformedCommand: (source: string, name: string) =>
    `${quote(source)} was not applied. Write ${name}, a space and the value`,
  missingCvarValue: (name: string) => `${name} is given no value`,
  unclosedQuote: (name: string) => `The value of ${name} has no closing quote`,
  cvarsNotSaved: (error: unknown) => `The cvars were not saved: ${reason(error)}`,
  cvarsNotLoaded: (error: unknown) => `The cvars were not loaded: ${reason(error)}`,
});

/** A problem that prints as its place and message. */
export class Warning implements Problem {
  declare readonly path: string;
  declare readonly message: string;

  constructor(where: Where, fault: Fault) {
    Object.defineProperties(this, Object.getOwnPropertyDescriptors(problemAt(where, fault)));
  }

  toString(): string {
    return describeProblem(this);
  }
}

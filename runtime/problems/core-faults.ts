import type { Field, Limits } from "../bindings/field.js";
import { Invalid, isPlain, type Data } from "../data/data.js";
import { describeData, quote } from "../data/describe.js";
import { problemAt, reason, type Problem } from "../error.js";
import { defineFaults, type Fault } from "./fault.js";
import type { Path } from "./path.js";

/** The faults of saving and loading, which every game ships. */
export const coreFaults = /* @__PURE__ */ defineFaults({
  wrongType: (wanted: string, found: string) => `Expected ${wanted}, but found ${found}`,
  tooDeep: (most: number) => `Values are nested more than ${most} deep`,
  tooLarge: "The document is too large: the limit is 512 MB",
  threw: (what: string, error: unknown) => `${what} threw: ${reason(error)}`,
  kept: (cause: Fault, what: string) => `${cause}. ${what} is kept`,
  unknownClass: (id: string) => `The class ${quote(id)} is unknown`,
  abstractClass: (id: string) => `The class ${quote(id)} is abstract`,
  notConstructed: (id: string, remedy: string = `. Load it with "into"`) =>
    `Only the game may build a ${quote(id)}${remedy}`,
  // The fields that it does have are for `withSuggestion`.
  unknownField: (id: string | undefined, name: string, _fields?: readonly Field[]) =>
    `${id === undefined ? "This type" : `The class ${quote(id)}`} has no field ${quote(name)}`,
  twoNames: (used: string) => `This field has another value under ${quote(used)}, which is used`,
  unknownMember: (saved: unknown, wanted: string) => `${JSON.stringify(saved)} is not ${wanted}`,
  danglingReference: (id: unknown, document: unknown) =>
    `The object ${JSON.stringify(id)}${typeof document === "string" ? ` of ${quote(document)}` : ""} was not found`,
  outOfRange: (value: number | bigint, { min, max }: Limits) => {
    if (value < min) return `${value} is below the minimum of ${min}`;
    return value > max ? `${value} is above the maximum of ${max}` : "NaN is within no limits";
  },
  cyclicValue:
    "This value contains itself. A cycle must pass through a reference: give one of its classes a kind, such as @component",
});

export function expected(wanted: string, found: string): Fault {
  return coreFaults.wrongType(wanted, found);
}

export function invalid(fault: Fault): Invalid {
  return Object.assign(new Invalid(String(fault)), { fault });
}

/** Adds a problem for each `Invalid` within `data`. */
export function collectInvalid(data: Data | undefined, path: Path, problems: Problem[]): void {
  if (data instanceof Invalid) problems.push(problemAt(path, data.fault));
  else if (Array.isArray(data)) {
    data.forEach((item, index) => collectInvalid(item, [...path, index], problems));
  } else if (isPlain(data)) {
    for (const name of Object.keys(data)) collectInvalid(data[name], [...path, name], problems);
  }
}

export type Need = (holds: boolean, path: Path, wanted: string, found: Data | undefined) => boolean;

/** For data that no generated code reads: each check that does not hold adds to `problems`. */
export function checker(problems: Problem[]): Need {
  return (holds, path, wanted, found) => {
    if (!holds) problems.push(problemAt(path, expected(wanted, describeData(found))));
    return holds;
  };
}

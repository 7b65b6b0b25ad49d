import type { Field } from "../bindings/field.js";
import { quote } from "../data/describe.js";
import { problemAt, segmentsOf, type Problem } from "../error.js";
import { coreFaults } from "./core-faults.js";
import { defineFaults, type Fault } from "./fault.js";

const faults = /* @__PURE__ */ defineFaults({
  suggested: (cause: Fault, name: string) => `${cause}. Did you mean ${quote(name)}?`,
});

/** How many letters must be added, dropped, changed or swapped to make one word of the other. */
function distance(a: string, b: string): number {
  let [older, last] = [[] as number[], Array.from({ length: b.length + 1 }, (_, j) => j)];
  for (let i = 1; i <= a.length; i++) {
    const row = [i];
    for (let j = 1; j <= b.length; j++) {
      const isSwap = j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1];
      const changed = last[j - 1]! + Number(a[i - 1] !== b[j - 1]);
      row[j] = Math.min(
        last[j]! + 1,
        row[j - 1]! + 1,
        changed,
        isSwap ? older[j - 2]! + 1 : changed,
      );
    }
    [older, last] = [last, row];
  }
  return last[b.length]!;
}

/** `fault` with the nearest of `names`, if a slip of the hand explains what was written. */
export function withNearest(fault: Fault, written: string, names: Iterable<string>): Fault {
  const lower = written.toLowerCase();
  let best: string | undefined;
  let least = Math.max(2, Math.floor(written.length / 3)) + 1;
  for (const name of names) {
    const other = name.toLowerCase();
    const shorter = Math.min(lower.length, other.length);
    const isExtended = shorter >= 3 && (lower.startsWith(other) || other.startsWith(lower));
    const apart = Math.min(distance(lower, other), isExtended ? 2 : Infinity);
    if (apart < least && apart < Math.max(lower.length, other.length))
      [best, least] = [name, apart];
  }
  return best === undefined ? fault : faults.suggested(fault, best);
}

/** `fault` with the name that was likely meant, if it is of an unknown field. */
export function withNearestField(fault: Fault): Fault {
  let first = fault;
  while (first.cause) first = first.cause;
  if (first.code !== coreFaults.unknownField.code) return fault;
  const [, written, fields = []] = first.details as [unknown, string, Field[]?];
  return withNearest(
    fault,
    written,
    fields.map(({ name }) => name),
  );
}

/** A load's warning with the name that was likely meant. Games do without this, and so ship less. */
export function withSuggestion(problem: Problem): Problem {
  const fault = problem.fault && withNearestField(problem.fault);
  return fault && fault !== problem.fault ? problemAt(segmentsOf(problem), fault) : problem;
}

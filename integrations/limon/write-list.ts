import { addTo, faultOf, problemAt, segmentsOf } from "../../runtime/internal.js";
import { ReflectError, type Problem } from "../../runtime/index.js";
import { limonFaults } from "./faults.js";
import { problemOf, type LimonParameter } from "./model.js";
import { place } from "./placing.js";
import type { Entry } from "./read-entry.js";
import type { Located } from "./read-lists.js";
import { SITES } from "./sites.js";
import type { NewElement, Splice, Splicer } from "./splicer.js";
import { draftEntry, editEntry, sameParameter } from "./write-entry.js";

/** Keys for matching old parameters to new ones, from the most reliable to the least. */
const MATCH_KEYS: ((parameter: LimonParameter) => string)[] = [
  ({ description, index, value }) => JSON.stringify([description, String(index), String(value)]),
  ({ description, index }) => JSON.stringify([description, String(index)]),
  ({ description }) => String(description),
  ({ index }) => String(index),
];

/** Finds the old entry of each wanted parameter, so that its XML comments stay with it. */
function pair(entries: readonly Entry[], wanted: readonly LimonParameter[]): (Entry | undefined)[] {
  const pairs = wanted.map((): Entry | undefined => undefined);
  const free = new Set(entries.toReversed());
  for (const keyOf of MATCH_KEYS) {
    const alike = new Map<string, Entry[]>();
    for (const entry of free) addTo(alike, keyOf(entry.parameter), entry);
    wanted.forEach((parameter, at) => {
      const entry = (pairs[at] ??= alike.get(keyOf(parameter))?.pop());
      if (entry) free.delete(entry);
    });
  }
  return pairs;
}

/** The splices that give a list the wanted parameters. What Limon cannot hold goes to `problems`. */
export function editList(
  splicer: Splicer,
  { list, element, nameElement, entries }: Located,
  wanted: LimonParameter[],
  problems: Problem[],
): Splice[] {
  const same = (parameter: LimonParameter, at: number): boolean =>
    sameParameter(entries[at]!.parameter, parameter);
  if (wanted.length === entries.length && wanted.every(same)) return [];
  for (const problem of list.rejected) {
    problems.push(problemAt(segmentsOf(problem), limonFaults.toMendFirst(faultOf(problem))));
  }

  // The elements that stay keep their places, which they fill in the wanted order.
  const pairs = pair(entries, wanted);
  const staying = new Set(pairs);
  const places = entries.filter((entry) => staying.has(entry)).map((entry) => entry.element);
  const gone = entries.filter((entry) => !staying.has(entry));
  const splices = gone.map((entry) => splicer.remove(entry.element));
  const leading: NewElement[] = [];
  let filled = 0;
  const known = problems.length;
  wanted.forEach((parameter, at) => {
    const entry = pairs[at];
    try {
      if (entry) {
        const { start, end } = places[filled++]!;
        const text = splicer.apply(entry.element, editEntry(splicer, entry, parameter));
        splices.push({ start, end, text });
      } else if (filled > 0) {
        splices.push(splicer.after(places[filled - 1]!, [draftEntry(parameter)]));
      } else {
        leading.push(draftEntry(parameter));
      }
    } catch (error) {
      if (!(error instanceof ReflectError)) throw error;
      const where = { description: parameter.description, line: entry?.parameter.line };
      problems.push(problemOf(list, where, faultOf(error.problems[0]!)));
    }
  });
  if (leading.length > 0) {
    const [first] = places;
    if (first) splices.push(splicer.before(first, leading));
    else if (element) splices.push(splicer.prepend(element, leading));
    else splices.push(splicer.after(nameElement!, [[SITES[list.site].list!, leading]]));
  }
  if (problems.length === known) {
    for (const problem of place({ ...list, parameters: wanted }).misplaced) problems.push(problem);
  }
  return splices;
}

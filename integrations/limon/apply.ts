import {
  fromGenericParameters,
  getParameters,
  ReflectError,
  setParameters,
  type ObjectNumbers,
  type Problem,
  type Registry,
} from "../../runtime/index.js";
import {
  faultOf,
  formOf,
  isWithin,
  problemAt,
  segmentsOf,
  type Fault,
  type ParameterEdit,
} from "../../runtime/internal.js";
import { limonFaults } from "./faults.js";
import { matchByIndex, matchByName, toFlat, type Match } from "./matching.js";
import { problemOf, type LimonList, type Warn } from "./model.js";
import { place } from "./placing.js";
import { SITES } from "./sites.js";

/** The options of `applyLimonList`. */
interface ApplyOptions {
  /** Maps the map's ids to objects. Without it, every reference is stale. */
  numbers?: ObjectNumbers | undefined;
  /** Called for each entry that is not applied, and for each that seems meant for another field. */
  onWarning?: Warn | undefined;
}

/** The edit that an entry makes to its field. `stale` means that the entry refers to nothing. */
export function editOf(
  list: LimonList,
  { field, entry }: Match,
  numbers: ObjectNumbers | undefined,
): { edit: ParameterEdit; stale: boolean } {
  const { key, nullable, optional = false } = field;
  // A field that cannot be without a value keeps the one it has.
  const unset = nullable ? { key, value: null } : { key, value: undefined, isSet: optional };
  if (!entry?.isSet) return { edit: unset, stale: false };
  const flat = toFlat(entry);
  // The node graph takes only the value from the file.
  if (list.site === "nodeGraphRenderMethod") flat.requestType = formOf(field, numbers).requestType;
  const edit = fromGenericParameters([flat], [field], numbers)[0]!;
  return edit.stale ? { edit: unset, stale: true } : { edit, stale: false };
}

function editsOf(
  list: LimonList,
  matches: readonly Match[],
  numbers: ObjectNumbers | undefined,
  warn: Warn,
): ParameterEdit[] {
  // In a node graph a gap is a fresh, unset parameter, which is laid over the default like any other.
  const gapsEnd =
    list.site === "nodeGraphRenderMethod"
      ? list.parameters.reduce((most, { index }) => Math.max(most, index), 0)
      : 0;
  const problems: Problem[] = [];
  const edits: ParameterEdit[] = [];
  for (const match of matches) {
    const { field, entry, index } = match;
    if (!entry && SITES[list.site].overDefaults && index >= gapsEnd) continue;
    const note = (fault: Fault): void => warn(problemOf(list, entry ?? field, fault));
    const names = [field.description, field.key].map((name) => name.toLowerCase());
    if (!entry) note(limonFaults.missingEntry);
    else if (!names.includes(entry.description.toLowerCase())) {
      note(limonFaults.mismatchedEntry(field.description));
    }
    try {
      const { edit, stale } = editOf(list, match, numbers);
      if (stale) note(limonFaults.staleEntry(entry!.value));
      edits.push(edit);
    } catch (error) {
      if (!(error instanceof ReflectError)) throw error;
      for (const problem of error.problems) problems.push(locate(list, match, problem));
    }
  }
  if (problems.length > 0) throw new ReflectError(problems);
  return edits;
}

/**
 * Gives an object the values of a list, by the rule that Limon has for the list's site. All are
 * applied, or none. Returns `false`, and changes nothing, where Limon would drop the list.
 * @throws {ReflectError} with the line of each entry that its field cannot take.
 * @example
 * ```ts
 * const [list] = readLimon(fs.readFileSync("World.xml")).lists;
 * applyLimonList(registry, hero, list);
 * hero.hp; // gives 75
 * ```
 */
export function applyLimonList(
  registry: Registry,
  object: object,
  list: LimonList,
  { numbers, onWarning: warn = () => {} }: ApplyOptions = {},
): boolean {
  const fields = getParameters(registry, object);
  const { placing, rejection } = SITES[list.site];
  for (const problem of list.rejected) warn(problemAt(segmentsOf(problem), faultOf(problem)));
  if (list.dropped) {
    warn(problemAt({ line: list.line }, limonFaults.droppedList(list.dropped)));
    return false;
  }
  const { entries, misplaced } = place(list);
  if (misplaced.length > 0 && placing === "insert" && rejection === "list") {
    throw new ReflectError(misplaced);
  }
  const { matches, surplus } = (placing === "key" ? matchByName : matchByIndex)(entries, fields);
  for (const problem of misplaced) warn(problem);
  for (const entry of surplus) warn(problemOf(list, entry, limonFaults.entryWithoutField));

  const edits = editsOf(list, matches, numbers, warn);
  try {
    setParameters(registry, object, edits);
  } catch (error) {
    if (!(error instanceof ReflectError)) throw error;
    const { id } = registry.require(object);
    const located = error.problems.map((problem) => {
      const match = matches.find(({ field }) => isWithin(segmentsOf(problem), [id, field.key]));
      return locate(list, match, problem);
    });
    throw new ReflectError(located, { cause: error });
  }
  return true;
}

/** Moves a field's problem to the line of its entry. */
function locate(list: LimonList, match: Match | undefined, problem: Problem): Problem {
  const fault = limonFaults.ofField(faultOf(problem), problem.path);
  return match?.entry ? problemOf(list, match.entry, fault) : problemAt({ line: list.line }, fault);
}

import {
  getParameters,
  setParameters,
  toGenericParameters,
  type ObjectNumbers,
  type Parameter,
  type Registry,
} from "../../runtime/index.js";
import { attempt, REFERENCES, sortOf } from "../../runtime/internal.js";
import { editOf } from "./apply.js";
import { fromFlat, matchByIndex, matchByName } from "./matching.js";
import { sameValue, type LimonList, type LimonParameter } from "./model.js";
import { place } from "./placing.js";

/** The options of `updateLimonList`. */
interface UpdateOptions {
  /** The ids of the objects that fields refer to. */
  numbers?: ObjectNumbers | undefined;
}

const IDENTITY = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];

/** Whether the saved entry's types can hold the field's values. */
function suits(saved: LimonParameter, own: LimonParameter): boolean {
  const refers = ({ requestType }: LimonParameter): boolean =>
    requestType === "TRIGGER" || REFERENCES.includes(requestType);
  if (sortOf(saved.valueType) !== sortOf(own.valueType)) return false;
  return saved.requestType === own.requestType || !(refers(saved) || refers(own));
}

/** A field's entries: its own, then those of its options. */
function entriesOf(
  list: LimonList,
  field: Parameter,
  index: number,
  numbers: ObjectNumbers | undefined,
): [LimonParameter, ...LimonParameter[]] {
  const [own, ...options] = toGenericParameters([field], numbers).map((flat) =>
    fromFlat(flat, index),
  ) as [LimonParameter, ...LimonParameter[]];
  if (list.site !== "options") return [own, ...options];
  // Of several options with one name the last wins, so a choice is its text alone.
  if (own.requestType === "MULTI_SELECT") own.requestType = "FREE_TEXT";
  return [{ ...own, description: field.key }];
}

/** A saved entry with a field's new value. Parts of it that no one has changed stay as they are. */
function revise(
  saved: LimonParameter,
  own: LimonParameter,
  loaded: LimonParameter | undefined,
): LimonParameter {
  const { requestType, valueType, value, isSet } = own;
  if (!isSet) return { ...saved, isSet };
  if (!suits(saved, own)) return { ...saved, requestType, valueType, value, isSet };
  const [before, then] = [saved.value, saved.isSet ? loaded?.value : undefined];
  if (!Array.isArray(value) || !Array.isArray(before) || !Array.isArray(then)) {
    return { ...saved, value, isSet };
  }
  const parts = value.map((part, at) => (sameValue(part, then[at]) ? (before[at] ?? part) : part));
  return { ...saved, value: parts, isSet };
}

/**
 * Gives a list the values of an object, ready for `writeLimon`. Entries keep their descriptions and
 * types, which Limon's own extensions rely on, and fields that have no entry are added.
 * @throws {ReflectError} naming each field that Limon has no form for. The list is then unchanged.
 * @example
 * ```ts
 * const [list] = readLimon(fs.readFileSync("World.xml")).lists;
 * updateLimonList(registry, hero, list);
 * list.parameters[0].value; // gives 100
 * ```
 */
export function updateLimonList(
  registry: Registry,
  object: object,
  list: LimonList,
  { numbers }: UpdateOptions = {},
): void {
  const fields = getParameters(registry, object);
  // This finds the problems of all fields at once, and those between fields.
  toGenericParameters(fields, numbers);
  const matchAll = list.site === "options" ? matchByName : matchByIndex;
  const { matches } = matchAll(place(list).entries, fields);

  // What each field of a fresh instance holds once it is given its entry. That can differ from the
  // entry without anyone's edit: a `Float32` rounds, a `Vec3` has no w, and a stale id is unset.
  const fresh = registry.require(object).create!();
  const taken = matches.map((match) =>
    attempt(() => {
      setParameters(registry, fresh, [editOf(list, match, numbers).edit]);
      return true;
    }),
  );
  const loaded = getParameters(registry, fresh).map((field, at) =>
    taken[at] ? attempt(() => entriesOf(list, field, 0, numbers)[0]) : undefined,
  );

  const revised = new Map<LimonParameter, LimonParameter>();
  const added: LimonParameter[] = [];
  matches.forEach(({ field, entry, index, options: saved, optionGaps }, at) => {
    const [own, ...options] = entriesOf(list, field, index, numbers);
    const unchanged = own.isSet === loaded[at]?.isSet && sameValue(own.value, loaded[at].value);
    // Limon can store no matrix, but takes an unset one for the identity.
    const isBlank = unchanged && own.valueType === "MAT4" && sameValue(own.value, IDENTITY);
    if (!entry) added.push(isBlank ? { ...own, isSet: false } : own);
    else if (!unchanged) revised.set(entry, revise(entry, own, loaded[at]));

    const { description } = entry ?? own;
    const missing = options.filter(({ value }) => !saved.some((option) => option.value === value));
    optionGaps.forEach((gap, next) => {
      if (missing[next]) added.push({ ...missing[next], description, index: gap });
    });
  });
  list.parameters = list.parameters.map((entry) => revised.get(entry) ?? entry).concat(added);
}

// Finds the member of a union that some saved data is of, to count the values that a change concerns.
import {
  alternativesOf,
  is,
  isMarked,
  isRecord,
  membersOf,
  own,
  present,
  type LockedFields,
  type LockedType,
} from "./lock.js";
import { tagOf } from "./saved-members.js";
import { STORED_FORMS } from "./stored-forms.js";

type Objects = Record<string, LockedFields> | undefined;

/** Whether data is of a type, by its outside and its first item or its keys. `tag` is what may name the type. */
export function looksLike(
  whole: LockedType,
  data: unknown,
  objects: Objects,
  tag?: string,
): boolean {
  const type = present(whole);
  const like = (inner: LockedType, part: unknown): boolean =>
    part === undefined || part === null || looksLike(inner, part, objects);
  if (isRecord(data) && "$as" in data) return data.$as === tag || is(type, "oneOf");
  if (type === "untyped") return true;
  if (type === "bigint") return isMarked(data, "$bigint");
  if (type === "boolean") return typeof data === type;
  if (type === "Date") return typeof data === "string" && /^[+-]?\d{4,6}-\d\d-\d\d/.test(data);
  if (type === "string" || is(type, "asset")) return typeof data === "string";
  if (typeof type === "string") return typeof data === "number" || isMarked(data, "$number");
  if (is(type, "oneOf")) return alternativesOf(type).some((member) => like(member, data));
  if (is(type, "struct")) return isMarked(data, "$type");
  if (is(type, "reference")) return isMarked(data, "$ref");
  if (is(type, "value")) {
    const form = type.stored ? { type: type.stored, objects } : STORED_FORMS.get(type.value);
    return !form || looksLike(form.type, data, form.objects);
  }
  if (Array.isArray(data)) {
    if (is(type, "list") || is(type, "set"))
      return like(is(type, "set") ? type.set : type.list, data[0]);
    if (!is(type, "tuple")) return is(type, "map") || is(type, "typedArray");
    const { tuple, required = tuple.length, rest } = type;
    return data.length >= required && (rest !== undefined || data.length <= tuple.length);
  }
  if (!isRecord(data)) return membersOf(type)?.includes(data as string) ?? false;
  if (Object.keys(data).some((name) => /^\$[^$]/.test(name))) return false;
  if (is(type, "union")) return type.union.some((object) => like({ object }, data));
  if (!is(type, "object")) return is(type, "record") || is(type, "indexed");
  const table = objects![type.object]!;
  return Object.entries(data).every(([name, part]) => {
    const field = own(table, name.replace(/^\$/, ""));
    return field !== undefined && like(field.type, part);
  });
}

/** The member that data is of, and the data without its tag. */
export function memberOf(
  union: LockedType,
  data: unknown,
  objects: Objects,
): [member: LockedType | undefined, data: unknown] {
  const member = alternativesOf(union).find((each, at, all) =>
    looksLike(each, data, objects, tagOf(all, at)),
  );
  return [member, isRecord(data) && "$as" in data ? data.value : data];
}

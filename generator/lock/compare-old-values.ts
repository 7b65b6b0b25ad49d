// A lock that has a constant object's values, and not its names, cannot tell what each value meant.
// Today's names count for them only while nothing shows that the object has been edited since.
import type { Finding } from "./compare-types.js";
import { is, own, present, type LockedField, type LockedFields, type LockedType } from "./lock.js";

const REMEDY =
  "Put the object back as it was, run `reflectory lock`, and then edit it again. Or put `/** @was 0 */` above the member that had the value 0, and so on for each value.";

function doubt(path: string, place: string): Finding {
  const message = `\`${path}\` was saved by value, and its constant object changed before the lock had the names`;
  return { loses: true, kind: "changed", message, remedy: REMEDY, place };
}

/** A new version does not settle such a doubt, since a step that leaves the field alone would hide it. */
export function isDoubt({ remedy }: Finding): boolean {
  return remedy === REMEDY;
}

const isNumber = (value: unknown): boolean => typeof value === "number";

/** Numbers shift when a member is added or moved, so they must be the same ones in the same order. */
export function compareOldValues(
  old: LockedType[],
  today: LockedType[],
  path: string,
  place: string,
): Finding[] {
  const saved = old.flatMap((type) => (is(type, "literals") ? type.literals : [])).filter(isNumber);
  const named = today
    .flatMap((type) => (is(type, "enum") && type.oldValues) || [])
    .filter(isNumber);
  const isAssumed = named.some((value) => saved.includes(value));
  return isAssumed && String(saved) !== String(named) ? [doubt(path, place)] : [];
}

/** The same for the keys of an object type, whose order the lock does not have. */
export function compareOldKeys(
  old: LockedFields,
  today: LockedFields,
  path: string,
  place: string,
): Finding[] {
  const named = Object.values(today)
    .flatMap(({ oldValues = [] }) => oldValues)
    .filter(isNumber);
  const saved = named.filter((key) => own(old, String(key)));
  return saved.length > 0 && saved.length < named.length ? [doubt(path, place)] : [];
}

/** A default such as `Weapon.Bow` tells the name of one value. */
export function compareOldDefault(old: LockedField, today: LockedField, path: string): Finding[] {
  const [type, value] = [present(today.type), old.initial as string | number];
  if (!is(type, "enum") || !is(present(old.type), "literals") || !type.oldValues?.includes(value))
    return [];
  const name = /\.([^.]+)$/.exec(old.default ?? "")?.[1];
  const meant = name !== undefined && (type.enum.includes(name) ? name : own(type.was, name));
  return meant && meant !== type.was![value] ? [doubt(path, "")] : [];
}

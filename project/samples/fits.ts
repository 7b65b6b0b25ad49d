// Tells from the lock alone that migrated data would load, which spares most samples a load.
import {
  is,
  membersOf,
  own,
  type Lock,
  type LockedFields,
  type LockedType,
} from "../../generator/internal.js";
import { isPlain, isUndefined, type Data, type DataObject } from "../../runtime/internal.js";
import { OTHER_OBJECT } from "./data.js";

type Classes = Lock["classes"];

function valueFits(value: Data, type: LockedType, classes: Classes): boolean {
  const fits = (inner: Data, to: LockedType): boolean => valueFits(inner, to, classes);
  if (type === "boolean" || type === "string") return typeof value === type;
  if (type === "number") return Number.isFinite(value);
  if (type === "Int") return Number.isSafeInteger(value);
  if (typeof type === "string") return false;
  if (is(type, "nullable")) return value === null || fits(value, type.nullable);
  if (is(type, "optional")) return isUndefined(value) || fits(value, type.optional);
  if (Array.isArray(value)) {
    if (is(type, "list")) return value.every((item) => fits(item, type.list));
    const isEntry = (pair: Data, parts: LockedType[]): boolean =>
      Array.isArray(pair) && pair.length === 2 && parts.every((part, at) => fits(pair[at]!, part));
    return is(type, "map") && value.length <= 1 && value.every((pair) => isEntry(pair, type.map));
  }
  if (!isPlain(value)) return membersOf(type)?.some((member) => member === value) === true;
  const data = value as DataObject;
  if (is(type, "reference")) return data.$ref === OTHER_OBJECT && Object.keys(data).length === 1;
  const id = data.$type as string;
  const struct = is(type, "struct") && type.struct.includes(id) && own(classes, id);
  return struct && !struct.abstract ? fieldsFit(data, struct.fields, classes, ["$type"]) : false;
}

function fieldsFit(data: DataObject, to: LockedFields, classes: Classes, marks: string[]): boolean {
  return Object.keys(data).every((name) => {
    if (name.startsWith("$")) return marks.includes(name);
    const field = own(to, name);
    return field !== undefined && valueFits(data[name]!, field.type, classes);
  });
}

/** Whether each value is plainly one that today's class takes. `false` only means that a load has to tell. */
export function surelyFits(data: DataObject, classes: Classes): boolean {
  const type = own(classes, data.$type as string);
  return type !== undefined && fieldsFit(data, type.fields, classes, ["$id", "$type"]);
}

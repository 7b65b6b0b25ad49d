// Tells from the lock alone that migrated data would load, which spares most samples a load.
import {
  is,
  membersOf,
  own,
  STORED_FORMS,
  successor,
  type Lock,
  type LockedFields,
  type LockedType,
} from "../../generator/internal.js";
import { isPlain, isUndefined, type Data, type DataObject } from "../../runtime/internal.js";
import { OTHER_OBJECT } from "./data.js";

type Classes = Lock["classes"];

/** What a type's names stand for. */
interface Names {
  classes: Classes;
  objects: Record<string, LockedFields> | undefined;
}

function listFits(items: Data[], type: LockedType, names: Names): boolean {
  const fits = (item: Data, to: LockedType): boolean => valueFits(item, to, names);
  if (is(type, "list")) return items.every((item) => fits(item, type.list));
  if (is(type, "tuple"))
    return items.length === type.tuple.length && type.tuple.every((to, at) => fits(items[at]!, to));
  // Of several items, two might be the same.
  if (items.length > 1) return false;
  if (is(type, "set")) return items.every((item) => fits(item, type.set));
  return is(type, "map") && items.every((pair) => fits(pair, { tuple: type.map }));
}

function objectFits(data: DataObject, type: LockedType, names: Names): boolean {
  const isWhole = (name: string): boolean => {
    const properties = own(names.objects, name)!;
    return (
      fieldsFit(data, properties, names, []) &&
      Object.entries(properties).every(([key, each]) => key in data || is(each.type, "optional"))
    );
  };
  if (is(type, "object")) return isWhole(type.object);
  if (is(type, "union")) return type.union.some(isWhole);
  if (is(type, "reference")) return data.$ref === OTHER_OBJECT && Object.keys(data).length === 1;
  if (is(type, "record")) {
    const [keys, values] = type.record;
    return Object.entries(data).every(
      ([key, value]) =>
        !key.startsWith("$") && valueFits(key, keys, names) && valueFits(value, values, names),
    );
  }
  const { classes } = names;
  const struct = own(classes, data.$type as string);
  if (!is(type, "struct") || !struct || struct.abstract) return false;
  return (
    [data.$type as string, ...(struct.bases ?? [])].some((id) => type.struct.includes(id)) &&
    fieldsFit(data, struct.fields, { classes, objects: struct.objects }, ["$type"])
  );
}

function valueFits(value: Data, type: LockedType, names: Names): boolean {
  if (type === "boolean" || type === "string") return typeof value === type;
  if (type === "number") return Number.isFinite(value);
  if (type === "Float32") return typeof value === "number" && Number.isFinite(Math.fround(value));
  if (type === "Int") return Number.isSafeInteger(value);
  if (typeof type === "string") return false;
  if (is(type, "asset")) return typeof value === "string";
  if (is(type, "nullable")) return value === null || valueFits(value, type.nullable, names);
  if (is(type, "optional")) return isUndefined(value) || valueFits(value, type.optional, names);
  if (is(type, "value")) {
    if (type.stored) return valueFits(value, type.stored, names);
    const form = STORED_FORMS.get(type.value);
    return form !== undefined && valueFits(value, form.type, { ...names, objects: form.objects });
  }
  if (Array.isArray(value)) return listFits(value, type, names);
  if (isPlain(value)) return objectFits(value as DataObject, type, names);
  const isFormer =
    is(type, "enum") && typeof value === "string" && own(type.was, value) !== undefined;
  return isFormer || membersOf(type)?.some((member) => member === value) === true;
}

function fieldsFit(data: DataObject, to: LockedFields, names: Names, marks: string[]): boolean {
  const seen = new Set<string>();
  return Object.keys(data).every((name) => {
    if (name.startsWith("$")) return marks.includes(name);
    const key = own(to, name) ? name : successor(name, to);
    if (key === undefined || seen.has(key)) return false;
    seen.add(key);
    return valueFits(data[name]!, to[key]!.type, names);
  });
}

/** Whether each value is plainly one that today's class takes. `false` only means that a load has to tell. */
export function surelyFits(data: DataObject, classes: Classes): boolean {
  const type = own(classes, data.$type as string);
  if (!type) return false;
  return fieldsFit(data, type.fields, { classes, objects: type.objects }, ["$id", "$type"]);
}

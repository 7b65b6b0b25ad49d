// The outline of a locked type's data, by which the runtime tells a union's members apart on a step's day.
import type { PastShape } from "../../runtime/internal.js";
import { is, itemOf, membersOf, type LockedFields, type LockedType } from "../lock/lock.js";
import { STORED_FORMS } from "../lock/stored-forms.js";

type Objects = Record<string, LockedFields> | undefined;

/** `around` has the types on the path. One that contains itself is any data from there on. */
export function pastShape(type: LockedType, objects: Objects, around: unknown[] = []): PastShape {
  const of = (inner: LockedType): PastShape => pastShape(inner, objects, around);
  const object = (name: string, others?: LockedType): PastShape => {
    const table = objects![name]!;
    if (around.includes(table)) return ["untyped"];
    const properties = Object.entries(table).map(([key, { type: inner, was = [] }]) => [
      key,
      [pastShape(inner, objects, [...around, table]), ...was],
    ]);
    const all = Object.fromEntries(properties) as Record<string, [PastShape, ...string[]]>;
    return others ? ["object", all, of(others)] : ["object", all];
  };
  if (type === "untyped" || is(type, "recursion")) return ["untyped"];
  if (typeof type === "string") return type.toLowerCase() as PastShape;
  if (is(type, "asset")) return "string";
  if (is(type, "optional")) return ["optional", of(type.optional)];
  if (is(type, "nullable")) return ["nullable", of(type.nullable)];
  if (is(type, "list") || is(type, "set")) return ["list", of(itemOf(type))];
  if (is(type, "typedArray"))
    return ["list", type.typedArray.startsWith("Big") ? "bigint" : "number"];
  if (is(type, "map")) return ["list", ["tuple", type.map.map(of)]];
  if (is(type, "tuple")) {
    const { tuple, ...options } = type;
    return type.required === undefined
      ? ["tuple", tuple.map(of)]
      : ["tuple", tuple.map(of), options];
  }
  if (is(type, "record")) return ["record", of(type.record[1])];
  if (is(type, "object")) return object(type.object);
  if (is(type, "indexed")) return object(type.members, type.indexed[1]);
  if (is(type, "union")) return ["oneOf", ...type.union.map((name) => object(name))];
  if (is(type, "oneOf")) {
    return ["oneOf", ...type.oneOf.map(of)];
  }
  if (is(type, "struct")) return ["struct"];
  if (is(type, "reference")) return ["reference"];
  if (is(type, "value")) {
    const form = type.stored ? { type: type.stored, objects } : STORED_FORMS.get(type.value);
    return form ? pastShape(form.type, form.objects, around) : ["untyped"];
  }
  if (is(type, "enum")) {
    return ["choice", ...type.enum, ...Object.keys(type.was ?? {}), ...(type.oldValues ?? [])];
  }
  const saved = membersOf(type);
  return saved ? ["choice", ...saved] : ["untyped"];
}

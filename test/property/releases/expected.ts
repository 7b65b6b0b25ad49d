import { inspect } from "node:util";
import { fieldsOf, Instance, type Member, type Type, type Value } from "./model.js";

/** A value as one release has it: under that release's names, and with its defaults. */
export type Expected = unknown;

/** An object of the class `name`, or a plain one. */
export class Thing {
  constructor(
    readonly name: string,
    readonly fields: object,
  ) {}
}

function expected(value: Value, type: Type): Expected {
  if (type.is === "orNone") return value === null ? type.none : expected(value, type.of);
  if (type.is === "value") return new Thing(type.name, { n: value });
  if (type.is === "list") {
    const items = (value as Value[]).map((item) => expected(item, type.of));
    return type.form === "record" ? new Thing("Object", { ...items }) : items;
  }
  if (type.is === "map") {
    const entries = [...(value as Map<Member, Value>)];
    return new Map(entries.map(([key, each]) => [key.value, expected(each, type.of)]));
  }
  if ("members" in type) return (value as Member)[type.is === "enum" ? "value" : "name"];
  return value instanceof Instance ? thingOf(value) : value;
}

export function thingOf({ holder, values }: Instance): Thing {
  const fields = fieldsOf(holder).map((field) => {
    const value = values.has(field) ? values.get(field)! : field.initial;
    return [field.name, expected(value, field.type)];
  });
  return new Thing(
    holder.kind === "interface" ? "Object" : holder.name,
    Object.fromEntries(fields),
  );
}

/** The live value, of a release's classes. */
export function build(value: Expected, classes: Record<string, new () => object>): unknown {
  if (Array.isArray(value)) return value.map((item) => build(item, classes));
  if (value instanceof Map) return new Map(build([...value], classes) as []);
  if (!(value instanceof Thing)) return value;
  const fields = Object.fromEntries(build(Object.entries(value.fields), classes) as []);
  return Object.assign(new (classes[value.name] ?? Object)(), fields);
}

/** The first place where what loaded is not what was expected. */
export function mismatch(value: Expected, loaded: unknown, path: string): string | undefined {
  const unequal = () => `${path} is ${inspect(loaded)}, and should be ${inspect(value)}`;
  const first = (entries: [string, Expected][], from: object) =>
    entries
      .map(([key, each]) => mismatch(each, Reflect.get(from, key), `${path}.${key}`))
      .find(Boolean);
  if (value instanceof Map)
    return loaded instanceof Map ? mismatch([...value], [...loaded], path) : unequal();
  if (Array.isArray(value)) {
    const fits = Array.isArray(loaded) && loaded.length === value.length;
    return fits ? first(Object.entries(value), loaded) : unequal();
  }
  if (!(value instanceof Thing)) return Object.is(value, loaded) ? undefined : unequal();
  const entries = Object.entries(value.fields);
  const fits =
    loaded?.constructor.name === value.name && Object.keys(loaded).length === entries.length;
  return fits ? first(entries, loaded) : unequal();
}

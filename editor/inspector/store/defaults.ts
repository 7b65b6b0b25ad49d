// The defaults of a class that cannot be built just to look at it.
import type { Registry } from "../../../runtime/index.js";
import {
  Invalid,
  Link,
  mapChildren,
  memo,
  Writer,
  type Class,
  type Data,
  type DataObject,
  type Fields,
  type RowOptions,
} from "../../../runtime/internal.js";
import { liveOf } from "./reading.js";
import type { Schema } from "./schema.js";

/** A default that is a live object of the game's, and so has no default values of its own. */
export class LiveLink extends Link {}

/** By key, new values for the fields whose rows state their initializers. */
export function statedValues(
  registry: Registry,
  rows: { key: string; options: RowOptions<unknown> }[],
): Fields {
  const classOf = (type: string | Class): Class => {
    if (typeof type !== "string") return type;
    const struct = registry.find(type);
    if (struct?.sideEffects) throw new Error(type);
    return struct?.class() ?? registry.value(type).type().class;
  };
  const values: Fields = Object.create(null);
  for (const { key, options } of rows) {
    try {
      if (!options.initial) continue;
      values[key] = options.initial({
        create: (type, ...parts) => Reflect.construct(classOf(type) as never, parts),
        constant: (type, name) => Reflect.get(classOf(type), name),
      });
    } catch {
      // Its value cannot be had without side effects, so it counts as not stated.
    }
  }
  return values;
}

/**
 * The defaults of an object with side effects: what the source states, and for the other fields what
 * they were in the first `data` that was given for it.
 */
export function defaultsOf(schema: Schema, object: object, data: DataObject): DataObject {
  return memo(schema.objectDefaults, object, () => {
    const { registry } = schema;
    const binding = registry.require(object);
    const within = (part: Data): Data => {
      const struct = liveOf(part)!;
      if (registry.of(struct)?.sideEffects) return defaultsOf(schema, struct, part as DataObject);
      return part instanceof Link ? new LiveLink(part.target) : mapChildren(part, within);
    };
    const values = statedValues(registry, schema.rows(binding.id));
    const stated = binding.toData(values, new Writer(registry));
    const defaults = { ...data };
    for (const { key, name } of binding.fields) {
      const isStated = key in values && !(stated[name] instanceof Invalid);
      defaults[name] = isStated ? stated[name]! : within(data[name]!);
      if (defaults[name] instanceof Invalid) delete defaults[name];
    }
    return defaults;
  });
}

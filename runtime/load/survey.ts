// Finds the live objects with identity that `into` leads to.
import { accepts, isStruct, openView, type ClassBinding } from "../bindings/binding.js";
import type { Field } from "../bindings/field.js";
import type { Registry } from "../bindings/registry.js";
import { isPlain, memo, type Fields } from "../data/data.js";
import { hasEmptySlots } from "../data/sparse.js";
import { fillableTypeOf } from "../value-type.js";
import type { LiveGraph } from "./live-graph.js";

const holders = /* @__PURE__ */ new WeakMap<Registry, Map<ClassBinding, readonly Field[]>>();

/** The fields of a class that may lead to an object with identity, other than through a value type without `fill`. */
export function holdersOf(registry: Registry, binding: ClassBinding): readonly Field[] {
  return holders.get(registry)?.get(binding) ?? findHolders(registry, binding);
}

function findHolders(registry: Registry, binding: ClassBinding): readonly Field[] {
  // A function stands for an object type.
  const mayRefer = (part: unknown): boolean => {
    if (!Array.isArray(part))
      return typeof part === "function" || part === "reference" || part === "untyped";
    if (part[0] === "value") return !!registry.value(part[1] as string).type().fill;
    if (part[0] !== "struct") return part.some(mayRefer);
    return [...registry.classes()].some(
      (each) => isStruct(each) && accepts(part.slice(1), each) && holdersOf(registry, each)[0],
    );
  };
  // The first entry serves a struct that holds its own class.
  const table = memo(holders, registry, () => new Map()).set(binding, binding.fields);
  const fields = binding.fields.filter(({ shape }) => mayRefer(shape));
  table.set(binding, fields);
  return fields;
}

/** The items of a list, a set or a value type with `fill`, or the entries of a map. */
export function itemsOf(live: unknown): unknown[] {
  if (Array.isArray(live)) return live;
  // MobX's collections have these tags too.
  const tag = (live as Set<unknown> | undefined)?.[Symbol.toStringTag];
  if (tag === "Set" || tag === "Map") return [...(live as Set<unknown>)];
  try {
    const stored = fillableTypeOf(live)?.toData(live as object);
    return Array.isArray(stored) ? stored : [];
  } catch {
    // As for a destroyed group. Filling it fails too, with its path.
    return [];
  }
}

/** Stands for the field that holds the roots. */
export const ROOT = { key: "root", spec: { inline: true } } as Field;

/** A live object with identity. */
export interface Found {
  self: object;
  binding: ClassBinding;
  /**
   * The field that is likeliest its own place and not just one that points to it: an `inline` field, or
   * else that of its largest collection. Where two fields tie, it has none.
   */
  home: Field | undefined;
  rank: number;
  /** The result of the last survey that met it. */
  metBy: Found[] | undefined;
  /** The last pass of the load that claimed it. */
  pass: number;
}

/**
 * All that the roots of `live` lead to and that a load may fill, in the order that it is met. An object
 * in `former` counts as holding those values.
 */
export function survey(live: LiveGraph, former?: Map<object, Fields>): Found[] {
  const { registry, roots } = live;
  const objects: Found[] = [];
  const entered = new Set<unknown>();

  const meet = (found: Found, home: Field, size: number): void => {
    const rank = home.spec.inline ? 2 ** 29 : size;
    if (found.metBy !== objects) {
      found.metBy = objects;
      objects.push(found);
    }
    if (rank > found.rank) {
      found.home = home;
      found.rank = rank;
    } else if (rank === found.rank && home !== found.home) found.home = undefined;
  };
  const enter = (self: object, binding: ClassBinding): void => {
    for (const field of holdersOf(registry, binding)) {
      walk((former?.get(self) ?? openView(binding, self))[field.key], field, 0);
    }
  };
  const walk = (value: unknown, field: Field, size: number): void => {
    if (typeof value !== "object" || !value) return;
    const binding = registry.of(value);
    if (binding && !isStruct(binding)) {
      if (live.mayFill(value, field, size)) meet(live.entryOf(value, binding), field, size);
    } else if (!entered.has(value)) {
      // Only a list within another container can be within itself.
      if (!Array.isArray(value) || size) entered.add(value);
      if (binding) return enter(value, binding);
      const items = isPlain(value) || hasEmptySlots(value) ? Object.values(value) : itemsOf(value);
      for (const item of items) walk(item, field, Math.max(size, items.length));
    }
  };

  walk(roots, ROOT, 0);
  // The list grows while it is walked, so a chain needs no recursion.
  for (const { self, binding } of objects) enter(self, binding);
  return objects;
}

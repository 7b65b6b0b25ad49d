// Finds the live objects with identity that `into` leads to.
import { accepts, isStruct, openView, type ClassBinding } from "../bindings/binding.js";
import type { Field } from "../bindings/field.js";
import type { Registry } from "../bindings/registry.js";
import type { Fields } from "../data/data.js";
import { contentsOf } from "../data/items.js";
import { ObjectList } from "../data/object-list.js";
import { Origins } from "../data/origin.js";
import type { LiveGraph } from "./live-graph.js";

/** The fields of a class that may lead to an object with identity, other than through a value type without `fill`. */
export function holdersOf(registry: Registry, binding: ClassBinding): readonly Field[] {
  return registry.holders.get(binding) ?? findHolders(registry, binding);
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
  registry.holders.set(binding, binding.fields);
  const fields = binding.fields.filter(({ shape }) => mayRefer(shape));
  registry.holders.set(binding, fields);
  return fields;
}

/** Stands for the field that holds the roots. */
export const ROOT = { key: "root", spec: { inline: true } } as Field;

/** A live object with identity. */
export interface Found {
  self: object;
  binding: ClassBinding;
  /** The id that it has from the document that is being loaded. */
  id: string | undefined;
  /**
   * The field that is likeliest its own place and not just one that points to it: an `inline` field, or
   * else that of its largest collection. Where two fields tie, it has none.
   */
  home: Field | undefined;
  rank: number;
  /** Whether a row has been matched with it since the survey. */
  taken: boolean;
  /** Whether one that was met later has the same id, as when a named document was loaded twice. */
  hasTwin?: true;
}

export interface Survey {
  /** In the order that they were met. */
  objects: Found[];
  find(self: unknown): Found | undefined;
  /** The first with each id, if any has one. Most ids are counted, and engines keep such keys as a list. */
  ids: Record<string, Found> | undefined;
}

/** All that the roots of `live` lead to and that a load may fill. An object in `former` counts as holding those values. */
export function survey(live: LiveGraph, former?: Map<object, Fields>): Survey {
  const { registry } = live;
  const met = new ObjectList();
  const objects: Found[] = [];
  const find = (self: unknown): Found | undefined => {
    const place = met.indexOf(self);
    // Engines look up a negative index as a name, which is slow.
    return place < 0 ? undefined : objects[place];
  };
  let ids: Survey["ids"];
  const entered = new Set<unknown>();

  const meet = (self: object, binding: ClassBinding, home: Field, size: number): void => {
    const origin = Origins.get(self);
    if (!live.mayFill(self, origin, home, size)) return;
    const rank = home.spec.inline ? 2 ** 29 : size;
    let found = find(self);
    if (!found) {
      const id = live.idIn(origin);
      objects[met.push(self)] = found = { self, binding, id, home, rank, taken: false };
      const first = id && ((ids ??= Object.create(null) as Record<string, Found>)[id] ??= found);
      if (first && first !== found) first.hasTwin = true;
    } else if (rank > found.rank) {
      found.home = home;
      found.rank = rank;
    } else if (rank === found.rank && home !== found.home) found.home = undefined;
  };
  const enter = (self: object, binding: ClassBinding): void => {
    for (const field of holdersOf(registry, binding)) {
      try {
        walk((former?.get(self) ?? openView(binding, self))[field.key], field, 0);
      } catch {
        // The getter of a destroyed object may throw. If the load has to fill it, that fails with its path.
      }
    }
  };
  const walk = (value: unknown, field: Field, size: number): void => {
    if (typeof value !== "object" || !value) return;
    const binding = registry.of(value);
    if (binding && !isStruct(binding)) meet(value, binding, field, size);
    else if (!entered.has(value)) {
      // Only a list within another container can be within itself.
      if (!Array.isArray(value) || size) entered.add(value);
      if (binding) return enter(value, binding);
      const items = contentsOf(value);
      for (const item of items) walk(item, field, Math.max(size, items.length));
    }
  };

  walk(live.roots, ROOT, 0);
  // The list grows while it is walked, so a chain needs no recursion.
  for (const { self, binding } of objects) enter(self, binding);
  return { objects, find, ids };
}

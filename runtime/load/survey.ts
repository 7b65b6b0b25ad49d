// Finds the live objects with identity that `into` leads to.
import { accepts, isStruct, openView, type ClassBinding } from "../bindings/binding.js";
import type { Field } from "../bindings/field.js";
import type { Registry } from "../bindings/registry.js";
import { isPlain, memo } from "../data/data.js";
import { ObjectList } from "../data/object-list.js";
import { Origins } from "../data/origin.js";

const holders = /* @__PURE__ */ new WeakMap<Registry, Map<ClassBinding, readonly Field[]>>();

/** The fields of a class that may lead to an object with identity, other than through a value type. */
export function holdersOf(registry: Registry, binding: ClassBinding): readonly Field[] {
  const known = holders.get(registry)?.get(binding);
  if (known) return known;
  // A function stands for an object type.
  const mayRefer = (part: unknown): boolean => {
    if (!Array.isArray(part))
      return typeof part === "function" || part === "reference" || part === "untyped";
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

/** The items of a list or a set, or the entries of a map. */
export function itemsOf(live: unknown): unknown[] {
  return Array.isArray(live) ? live : live instanceof Set || live instanceof Map ? [...live] : [];
}

/** Stands for the field that holds the roots. */
export const ROOT = { key: "root", descriptor: { inline: true } } as Field;

export interface Survey {
  objects: ObjectList;
  bindings: ClassBinding[];
  /**
   * For each object, the field that is likeliest its own place and not just one that points to it: an
   * `inline` field, or else that of its largest collection. Where two fields tie, it has none.
   */
  homes: (Field | undefined)[];
}

/** All that `roots` lead to, apart from constants and the objects of other documents than `name`. */
export function survey(
  registry: Registry,
  roots: unknown,
  name: string | undefined,
  isFrozen: (self: object) => boolean,
): Survey {
  const objects = new ObjectList();
  const bindings: ClassBinding[] = [];
  const homes: (Field | undefined)[] = [];
  const ranks: number[] = [];
  const entered = new Set<unknown>();
  const home = Origins.get(Array.isArray(roots) ? roots[0] : roots)?.source.name;

  const meet = (self: object, binding: ClassBinding, field: Field, size: number): void => {
    const source = Origins.get(self)?.source;
    const isConstant = (!source && field.shared && size === 0) || isFrozen(self);
    const isForeign = source?.name && source.name !== name && source.name !== home;
    if (field !== ROOT && (isConstant || isForeign)) return;
    const rank = field.descriptor.inline ? 2 ** 29 : size;
    let place = objects.indexOf(self);
    if (place < 0) bindings[(place = objects.push(self))] = binding;
    else if (rank <= ranks[place]!) {
      if (rank === ranks[place] && field !== homes[place]) homes[place] = undefined;
      return;
    }
    ranks[place] = rank;
    homes[place] = field;
  };
  const enter = (self: object, binding: ClassBinding): void => {
    for (const field of holdersOf(registry, binding)) {
      walk(openView(binding, self)[field.key], field, 0);
    }
  };
  const walk = (value: unknown, field: Field, size: number): void => {
    if (typeof value !== "object" || !value) return;
    const binding = registry.of(value);
    if (binding && !isStruct(binding)) return meet(value, binding, field, size);
    if (entered.has(value)) return;
    // Only a list within another container can be within itself.
    if (!Array.isArray(value) || size) entered.add(value);
    if (binding) return enter(value, binding);
    const items = isPlain(value) ? Object.values(value) : itemsOf(value);
    for (const item of items) walk(item, field, Math.max(size, items.length));
  };

  walk(roots, ROOT, 0);
  // The list grows while it is walked, so a chain needs no recursion.
  for (let place = 0; place < bindings.length; place++) {
    enter(objects.items[place]!, bindings[place]!);
  }
  return { objects, bindings, homes };
}

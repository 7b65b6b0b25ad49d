import { isStruct, type ClassBinding } from "../bindings/binding.js";
import type { Registry } from "../bindings/registry.js";
import { keptItems } from "../data/kept.js";
import { runAfterLoad } from "../load/load-document.js";
import { Copier } from "./copier.js";
import { explain } from "./explain.js";

/** A copier that also copies owned objects, and leads references among them to their copies. */
class Cloner extends Copier {
  readonly copies = new Map<object, object>();
  /** A reference was copied before its target turned out to be owned. */
  misled = false;
  #outside: Set<unknown> | undefined;

  override reference<Value>(value: Value): Value {
    const copy = this.copies.get(value as object);
    if (!copy) (this.#outside ??= new Set()).add(value);
    return (copy ?? value) as Value;
  }

  override inline<Value>(value: Value): Value {
    let copy = this.copies.get(value as object);
    if (!copy) {
      copy = this.registry.of(value)!.create!();
      this.copies.set(value as object, copy);
      this.misled ||= this.#outside?.has(value) ?? false;
    }
    return copy as Value;
  }

  run<Value>(value: Value, owned: Iterable<unknown>): Value {
    for (const self of owned) if (!isStruct(this.registry.require(self))) this.inline(self);
    const copy = (item: unknown): unknown => this.copies.get(item as object) ?? this.struct(item);
    const result = Array.isArray(value) ? this.list(value, copy) : (copy(value) as Value);
    const objects: [object, ClassBinding][] = [];
    // The map grows while it is walked, so a chain of owners needs no recursion.
    for (const [from, to] of this.copies) {
      const binding = this.registry.of(from)!;
      this.fields(from, to, binding);
      if (binding.afterLoad) objects.push([to, binding]);
    }
    for (const object of objects) this.created.push(object);
    return result;
  }
}

/**
 * Copies an object with all that it owns: its values, its `inline` objects and the data kept for
 * them. A list's members are copied as one set. References within the set lead to the copies, and
 * all others stay shared. `afterLoad` runs on each copy.
 * @throws {ReflectError} if a value cannot be copied whole, such as one of an unmarked subclass.
 */
export function clone<Value extends object>(registry: Registry, value: Value): Value {
  const roots: unknown[] = Array.isArray(value) ? value : [value];
  let cloner = new Cloner(registry);
  let result: Value;
  try {
    result = cloner.run(value, roots);
    if (cloner.misled) {
      const owned = cloner.copies.keys();
      cloner = new Cloner(registry);
      result = cloner.run(value, owned);
    }
  } catch (error) {
    explain(registry, new Set([...roots, ...cloner.copies.keys()]), error);
  }
  for (const { data } of keptItems.get(value)?.items ?? []) cloner.kept.own(data);
  cloner.kept.finish(cloner.copies);
  runAfterLoad(cloner.created);
  return result;
}

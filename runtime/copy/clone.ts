import { isStruct, type ClassBinding } from "../bindings/binding.js";
import type { Registry } from "../bindings/registry.js";
import { keptItems } from "../data/kept.js";
import { runAfterLoad } from "../load/load-document.js";
import { Copier } from "./copier.js";
import { explain } from "./explain.js";

/** A copier that also copies owned objects, and leads references among them to their copies. */
class Cloner extends Copier {
  readonly copies = new Map<object, object>();
  readonly originals: object[] = [];
  readonly #made: object[] = [];
  readonly #bindings: ClassBinding[] = [];
  /** A reference was copied before its target turned out to be owned. */
  misled = false;
  #outside: Set<unknown> | undefined;

  override reference<Value>(value: Value): Value {
    const copy = this.copies.get(value as object);
    if (!copy) (this.#outside ??= new Set()).add(value);
    return (copy ?? value) as Value;
  }

  override inline<Value>(value: Value): Value {
    return this.#own(value as object, this.registry.of(value)!) as Value;
  }

  /** `owned` are objects that are known to be owned, though they may be reached late. */
  run<Value>(value: Value, owned: Iterable<object>): Value {
    for (const self of owned) this.inline(self);
    // A struct among the roots may refer to a later root, so all of those are made first.
    const copies = ((Array.isArray(value) ? value : [value]) as object[]).map((item) => {
      const binding = this.registry.require(item);
      return isStruct(binding) ? undefined : this.#own(item, binding);
    });
    let index = 0;
    const copy = (item: unknown): unknown => copies[index++] ?? this.struct(item);
    const result = Array.isArray(value) ? this.list(value, copy) : (copy(value) as Value);

    // The lists grow while they are walked, so a chain of owners needs no recursion.
    const [from, to, bindings] = [this.originals, this.#made, this.#bindings];
    for (let at = 0; at < from.length; at++) this.fields(from[at]!, to[at]!, bindings[at]!);
    bindings.forEach((binding, at) => binding.afterLoad && this.created.push([to[at]!, binding]));
    return result;
  }

  #own(original: object, binding: ClassBinding): object {
    let copy = this.copies.get(original);
    if (!copy) {
      copy = binding.create!();
      this.copies.set(original, copy);
      this.originals.push(original);
      this.#made.push(copy);
      this.#bindings.push(binding);
      this.misled ||= this.#outside?.has(original) ?? false;
    }
    return copy;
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
    result = cloner.run(value, []);
    if (cloner.misled) {
      const owned = cloner.originals;
      cloner = new Cloner(registry);
      result = cloner.run(value, owned);
    }
  } catch (error) {
    explain(registry, new Set([...roots, ...cloner.originals]), error);
  }
  for (const { data } of keptItems.get(value)?.items ?? []) cloner.kept.own(data);
  cloner.kept.finish(cloner.copies);
  runAfterLoad(cloner.created);
  return result;
}

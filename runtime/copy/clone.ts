import { isStruct, type ClassBinding } from "../bindings/binding.js";
import type { Registry } from "../bindings/registry.js";
import { isList } from "../data/data.js";
import { keptItems } from "../data/kept.js";
import { rawOf } from "../data/raw.js";
import { abortFastPath, ReflectError, refuse } from "../error.js";
import { Builder, type ContextOption } from "../load/builder.js";
import { placeOf, runAfterLoad } from "../load/hooks.js";
import { itemsOf } from "../data/items.js";
import { coreFaults } from "../problems/core-faults.js";
import { isOfValueType } from "../value-type.js";
import { Copier } from "./copier.js";
import { explain } from "./explain.js";

const NEEDS_TRIAL = Symbol();

/** A copier that also copies owned objects, and leads references among them to their copies. */
class Cloner extends Copier {
  readonly copies = new Map<object, object>();
  readonly originals: object[] = [];
  readonly #made: object[] = [];
  readonly #bindings: ClassBinding[] = [];
  /** A reference was copied before its target turned out to be owned. */
  misled = false;
  isTried = false;
  #outside: Set<unknown> | undefined;

  override reference<Value>(value: Value): Value {
    const copy = this.copies.get(value as object) ?? this.copies.get(rawOf(value) as object);
    if (!copy) (this.#outside ??= new Set()).add(rawOf(value));
    return (copy ?? value) as Value;
  }

  override inline<Value>(value: Value): Value {
    return this.#own(value as object, this.registry.of(value)!) as Value;
  }

  /** Before a trial, nothing with side effects is built: the run may yet fail, or have to be repeated. */
  override create(original: object, binding: ClassBinding): object {
    const { builder } = this;
    if (builder.isTrial) {
      const obstacle = builder.obstacleTo?.(binding);
      if (obstacle) refuse(placeOf(original, binding), obstacle);
      // A stand-in has no setters. Only a hand-written type needs its methods, and it has no side effects.
      return binding.view ? binding.create!() : {};
    }
    if (binding.sideEffects && !this.isTried) throw NEEDS_TRIAL;
    return super.create(original, binding);
  }

  override value<Value>(value: Value, id: string): Value {
    if (!this.builder.isTrial) return super.value(value, id);
    const binding = this.registry.value(id);
    const type = binding.type();
    if (type.fill) this.takeContainer(value);
    return (
      isOfValueType(value, type) ? binding.copy(type.toData(value), this) : abortFastPath()
    ) as Value;
  }

  /** An engine's container owns its objects: `fill` would take them from the original. */
  protected override takeContainer(value: unknown): void {
    for (const item of itemsOf(value)) {
      const binding = this.registry.of(item);
      if (binding && !isStruct(binding)) this.#own(item as object, binding);
    }
  }

  /** `owned` are objects that are known to be owned, though they may be reached late. */
  run<Value>(value: Value, owned: Iterable<object>): Value {
    for (const self of owned) this.inline(self);
    // A struct among the roots may refer to a later root, so all of those are made first.
    const copies = ((isList(value) ? value : [value]) as object[]).map((item) => {
      const binding = this.registry.require(item);
      return isStruct(binding) ? undefined : this.#own(item, binding);
    });
    let index = 0;
    const copy = (item: unknown): unknown => copies[index++] ?? this.struct(rawOf(item));
    const result = isList(value) ? this.list(value, copy) : (copy(value) as Value);

    // The lists grow while they are walked, so a chain of owners needs no recursion.
    const [from, to, bindings] = [this.originals, this.#made, this.#bindings];
    for (let at = 0; at < from.length; at++) this.fields(from[at]!, to[at]!, bindings[at]!);
    bindings.forEach((binding, at) => binding.afterLoad && this.created.push([to[at]!, binding]));
    return result;
  }

  #own(owned: object, binding: ClassBinding): object {
    const original = rawOf(owned);
    let copy = this.copies.get(original);
    if (!copy) {
      copy = this.create(original, binding);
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
 * Copies an object, or a list of objects, together with what it owns: its values, its `inline`
 * objects and any unknown data that a load kept. References among the copied objects lead to the
 * copies, and other references are shared with the original. Each copy is built with `context`, and
 * its `afterLoad` runs.
 * @throws {ReflectError} if a value cannot be copied whole, such as one of an unmarked subclass.
 * @example
 * ```ts
 * const twin = clone(registry, turret);
 * twin.range = 20;
 * turret.range; // gives 12
 * ```
 */
export function clone<Value extends object>(
  registry: Registry,
  value: Value,
  options: ContextOption = {},
): Value {
  const builder = new Builder(registry, options.context);
  let cloner = new Cloner(registry, builder);
  const runAgain = (): Value => {
    const { originals } = cloner;
    cloner = new Cloner(registry, builder);
    cloner.isTried = true;
    builder.built = [];
    builder.setters = undefined;
    return cloner.run(value, originals);
  };
  const copy = (): Value => {
    try {
      const result = cloner.run(value, []);
      return cloner.misled ? runAgain() : result;
    } catch (error) {
      if (error !== NEEDS_TRIAL) throw error;
      builder.isTrial = true;
      runAgain();
      builder.isTrial = false;
      return runAgain();
    }
  };
  return builder.guard(() => {
    let result: Value;
    try {
      result = copy();
    } catch (error) {
      // Once there are side effects, the caller needs what was built, which only our error can hand over.
      const isRaw =
        !(error instanceof ReflectError) &&
        builder.built.some((self) => registry.of(self)!.sideEffects);
      if (isRaw) refuse("", coreFaults.threw("A setter", error), error);
      explain(
        registry,
        new Set([...(isList(value) ? value : [value]), ...cloner.originals]),
        error,
      );
    }
    builder.setters?.finish([...cloner.copies.values()]);
    for (const { data } of keptItems.get(value)?.items ?? []) cloner.kept.own(data);
    cloner.kept.finish(cloner.copies);
    runAfterLoad(cloner.created, builder);
    return result;
  });
}

import { openView, type ClassBinding } from "../bindings/binding.js";
import type { Field } from "../bindings/field.js";
import type { Registry } from "../bindings/registry.js";
import { held, sameData, type DataObject, type Fields } from "../data/data.js";
import { rawOf } from "../data/raw.js";
import { fillableTypeOf } from "../value-type.js";
import { createDraft, settersOf } from "./classes.js";
import { assignContainer, isContainer, isObserved } from "./observables.js";
import { differenceOf, shallowData, valueFrom, type Difference } from "./shallow-data.js";

/** The goals that are worked on together. */
export interface Goals {
  registry: Registry;
  /** By the object behind any proxy. */
  byObject: Map<object, Goal>;
  /** How many assignments there have been. */
  clock: number;
}

export function createGoals(registry: Registry): Goals {
  return { registry, byObject: new Map(), clock: 0 };
}

const NONE: ReadonlyMap<Field, Difference> = /* @__PURE__ */ new Map();

/** The values that some fields of one object are to end up with, whatever setters do to them. */
export class Goal {
  /** The fields whose setters have not run yet. */
  waiting: readonly Field[] = [];
  /** Whether its values came from a draft. Other goals only keep what an object has. */
  isStarted = false;
  /** What was thrown, for each field that has never been assigned. */
  errors: Map<Field, unknown> | undefined;
  #wanted: DataObject | undefined;
  #isGuarded = false;
  #last: Field | undefined;
  #lastAt = -1;

  constructor(
    private readonly goals: Goals,
    readonly self: object,
    readonly binding: ClassBinding,
    readonly fields: readonly Field[],
    readonly values: Fields,
  ) {
    goals.byObject.set(rawOf(self), this);
  }

  /** The values as shallow data. */
  get wanted(): DataObject {
    return (this.#wanted ??= shallowData(this.goals.registry, this.binding, this.values));
  }

  /** Notes what is within the values, for a setter may change that too. */
  guard(): this {
    this.#wanted ??= this.wanted;
    this.#isGuarded = true;
    return this;
  }

  /** Assigns the fields that have no setter, and leaves the others waiting. */
  start(): void {
    const { binding, self } = this;
    const setters = settersOf(binding);
    const isWhole = this.fields === binding.fields;
    const isPlain = (field: Field): boolean =>
      !setters.includes(field) && (isWhole || this.fields.includes(field));
    this.isStarted = true;
    this.waiting = isWhole ? setters : setters.filter((field) => this.fields.includes(field));
    if (binding.view || isObserved(binding, self) || !this.#assignTogether(isPlain)) {
      for (const field of binding.fields) if (isPlain(field)) this.assign(field);
    }
  }

  /** Much quicker than `assign` for each. It says whether it has succeeded, as on a frozen object it does not. */
  #assignTogether(isWanted: (field: Field) => boolean): boolean {
    let value: unknown;
    const has = (field: Field): boolean =>
      isWanted(field) && ((value = this.values[field.key]) !== undefined || !this.#isUnset(field));
    try {
      this.binding.setParameters(this.self as Fields, { has, value: () => value as never });
      return true;
    } catch {
      return false;
    }
  }

  #isUnset({ key }: Field): boolean {
    return held(openView(this.binding, this.self)[key]) === undefined;
  }

  /** Gives a field its value for the first time. One that is `undefined` already is not created. */
  assign(field: Field): void {
    try {
      if (this.values[field.key] !== undefined || !this.#isUnset(field)) this.#set(field);
    } catch (error) {
      (this.errors ??= new Map()).set(field, error);
    }
  }

  /** The fields that do not read back as they were given. */
  differences(isExact = false): ReadonlyMap<Field, Difference> {
    const { binding, self, values } = this;
    let differences: Map<Field, Difference> | undefined;
    let now: DataObject | undefined;
    try {
      const view = binding.view?.readBack?.(self) ?? openView(binding, self);
      for (const field of this.fields) {
        const { key, name } = field;
        const value = values[key];
        if (Object.is(value, view[key]) && (!this.#isGuarded || typeof value !== "object"))
          continue;
        const { wanted } = this;
        now ??= shallowData(this.goals.registry, binding, view);
        // A command leaves out a value that only a running game can tell.
        if (wanted[name] === undefined || now[name] === undefined) continue;
        const difference = differenceOf(wanted[name], now[name], {
          allowsRounding: field.accessor && !isExact,
          open: (struct, copy) => this.#open(struct, copy),
        });
        if (difference) (differences ??= new Map()).set(field, difference);
      }
    } catch {
      // A getter that throws, as one may before `afterLoad`, tells nothing.
    }
    return differences ?? NONE;
  }

  /**
   * Assigns again the fields that threw or do not read back, for as long as that changes them.
   * It gives how many are still wrong, and whether any has changed.
   */
  repair(): [wrong: number, hasChanged: boolean] {
    let wrong = this.differences();
    if (this.#count(wrong) === 0) return [0, false];
    let hasChanged = false;
    for (let round = 0; round < this.fields.length && this.#count(wrong) > 0; round++) {
      const [before, count] = [wrong, this.#count(wrong)];
      for (const field of this.fields) {
        // With nothing assigned in between, a setter would only do the same again.
        const isLatest = field === this.#last && this.#lastAt === this.goals.clock;
        if (isLatest || !(wrong.has(field) || this.errors?.has(field))) continue;
        this.#assignAgain(field);
        wrong = this.differences();
      }
      const isSame = ([field, { found }]: [Field, Difference]): boolean =>
        before.has(field) && sameData(before.get(field)!.found, found);
      if (this.#count(wrong) === count && [...wrong].every(isSame)) break;
      hasChanged = true;
    }
    return [this.#count(wrong), hasChanged];
  }

  #count(wrong: ReadonlyMap<Field, Difference>): number {
    return wrong.size + (this.errors?.size ?? 0);
  }

  #set(field: Field): void {
    const { binding, self } = this;
    this.#last = field;
    this.#lastAt = ++this.goals.clock;
    const view = openView(binding, self);
    const value = this.values[field.key];
    // Such a value only holds the data.
    if (field.accessor && fillableTypeOf(value) && !view[field.key]) {
      throw new Error("it has no object to fill. Assign one first");
    }
    const assign = (): void =>
      binding.setParameters(view, { has: (each) => each === field, value: () => value as never });
    if (isContainer(value)) assignContainer(view, field.key, value, assign);
    else assign();
    binding.view?.close(self, view);
  }

  #assignAgain(field: Field): void {
    const { binding, values } = this;
    const { registry } = this.goals;
    const data = this.wanted[field.name]!;
    try {
      // A setter may have changed the very list or vector that was loaded.
      if (!sameData(shallowData(registry, binding, values)[field.name], data)) {
        values[field.key] = valueFrom(registry, binding, field, data);
      }
      this.#set(field);
      this.errors?.delete(field);
    } catch {
      // The first error, or else the difference, is the one to report.
    }
  }

  #open(struct: object, copy: object): [DataObject, DataObject] {
    const { registry, byObject } = this.goals;
    const binding = registry.require(struct);
    const read = (self: object): DataObject =>
      shallowData(registry, binding, openView(binding, self));
    const goal = byObject.get(rawOf(struct));
    const found = read(copy);
    if (!goal) return [read(struct), found];
    const given = goal.fields.map(({ name }) => [name, goal.wanted[name]!]);
    return [{ ...found, ...Object.fromEntries(given) }, found];
  }
}

/** The goal that `fields` keep the values that they have now. */
export function goalOfKeeping(
  goals: Goals,
  self: object,
  binding: ClassBinding,
  fields: readonly Field[],
): Goal | undefined {
  const values = createDraft(binding);
  try {
    const view = openView(binding, self);
    for (const { key } of fields) values[key] = held(view[key]);
  } catch {
    // A getter that throws, as one may before `afterLoad`, tells nothing.
    return undefined;
  }
  return new Goal(goals, self, binding, fields, values);
}

/** Repairs all of `order`, in both directions by turns, since a setter may read its parts or its owner. */
export function repairAll(order: readonly Goal[]): boolean {
  let fewest = Infinity;
  for (let pass = 0, idle = 0; idle < 2; pass++) {
    let [wrong, hasChanged] = [0, false];
    for (const goal of pass % 2 ? order : [...order].reverse()) {
      const [count, changed] = goal.repair();
      wrong += count;
      hasChanged ||= changed;
    }
    if (!hasChanged) return wrong === 0;
    idle = wrong < fewest ? 0 : idle + 1;
    fewest = Math.min(fewest, wrong);
  }
  return false;
}

// Older files hold a constant object's values, and not its names. The lock records what each value meant
// when it first saw the field, and this hands that to the model, whatever the values are today.
import { QueryKind, Disk } from "../cache/disk.js";
import type { Model, ObjectModel } from "../model/model.js";
import { mapShape, type ChoiceShape, type Shape } from "../model/shape.js";
import type { Project } from "../project.js";
import { memo } from "../scan/collections.js";
import { readLock } from "./baseline.js";
import { asClass } from "./compare-cvars.js";
import { TypeComparison, type At } from "./compare-types.js";
import { lockOf, type Sources } from "./from-model.js";
import {
  is,
  isFlags,
  own,
  present,
  type Lock,
  type LockedFields,
  type LockedType,
} from "./lock.js";
import { successor } from "./pairing.js";

/** A choice of a constant object's members, or an object type that has them for keys. */
export type Constants = ChoiceShape | ObjectModel;

type Owner = Model["classes" | "valueTypes"][number] | NonNullable<Model["cvars"]>[number];
type Value = string | number;

/** By old value, today's name of what it meant. */
type Meanings = Map<Value, string>;

/** A member or a property, by its saved name. */
export interface Entry {
  name: string;
  value: unknown;
  /** The former names that the source gives. */
  was: string[];
  oldValues: Value[];
}

export function entriesIn(constants: Constants): Entry[] {
  const all =
    "members" in constants
      ? constants.members
      : constants.properties.map(({ key, savedAs = key, was }) => ({
          name: savedAs,
          value: key,
          was,
        }));
  return all.map(({ name, value, was = [] }) => {
    const oldValues = constants.oldValues!.filter((each) => was.includes(String(each)));
    const stated = was.filter((each) => !oldValues.map(String).includes(each));
    return { name, value, was: stated, oldValues };
  });
}

/** An owner that was not scanned again has the very same model as before. */
const known = new WeakMap<Owner, Constants[]>();

export function constantsIn(owner: Owner): Constants[] {
  return memo(known, owner, () => {
    const objects = "objects" in owner ? Object.values(owner.objects) : [];
    const found: Constants[] = objects.filter(({ oldValues }) => oldValues);
    const visit = (shape: Shape): Shape => {
      if (shape.shape === "choice" && shape.oldValues) found.push(shape);
      return mapShape(shape, visit, (name) => name);
    };
    const fields = "fields" in owner ? owner.fields : "shape" in owner ? [owner] : [];
    for (const { shape } of [...fields, ...objects.flatMap(({ properties }) => properties)])
      visit(shape);
    if ("stored" in owner) visit(owner.stored);
    return found;
  });
}

/** What the values mean to the scanner, which knows only today's. */
function todaysMeanings(constants: Constants): Meanings {
  const entries = entriesIn(constants);
  const nameOf = (value: Value): string =>
    entries.find((each) => each.oldValues.includes(value))!.name;
  return new Map(constants.oldValues!.map((value) => [value, nameOf(value)]));
}

/** Pairs types as `check` does, and notes what the lock says of each constant object that it meets. */
class Pairing extends TypeComparison {
  constructor(
    private readonly sources: Sources,
    private readonly found: Map<Constants, Meanings>,
    ...rest: ConstructorParameters<typeof TypeComparison>
  ) {
    super(...rest);
  }

  override compare(old: LockedType, today: LockedType, at: At): void {
    const [from, to] = [present(old), present(today)];
    const [{ objects: oldTables = {} }, { objects: tables = {} }] = this.classes;
    if (is(from, "enum"))
      this.#note(
        to,
        (from.oldValues ?? []).map((value) => [value, from.was![value]!]),
      );
    else if (isFlags(to) && typeof from === "string") this.#note(to.set);
    else if (is(from, "literals")) this.#note(to);
    else if (is(from, "object") && is(to, "object"))
      this.#noteKeys(oldTables[from.object]!, tables[to.object]!);
    if (is(to, "union") && (is(from, "union") || is(from, "object"))) {
      // A variant that is newer than the names was never saved by its value.
      const [variant] = is(from, "union") ? from.union : [from.object];
      const tag = own(oldTables[variant!], is(from, "union") ? from.tag : to.tag);
      if (tag && is(tag.type, "enum"))
        for (const name of to.union) this.#note(tables[name]![to.tag]!.type, []);
    }
    super.compare(old, today, at);
  }

  #noteKeys(old: LockedFields, today: LockedFields): void {
    const values = Object.values(today).flatMap(({ oldValues = [] }) => oldValues.map(String));
    if (values.some((key) => own(old, key) && !own(today, key))) return this.#note(today);
    const pairs = Object.entries(old).flatMap(([name, { oldValues = [] }]) =>
      oldValues.map((value): [Value, string] => [value, name]),
    );
    this.#note(today, pairs);
  }

  /** Without `recorded`, the lock has the values themselves, and so no names for them yet. */
  #note(today: unknown, recorded?: [value: Value, name: string][]): void {
    const constants = this.sources.get(today);
    if (!constants) return;
    const meanings = memo(this.found, constants, (): Meanings => new Map());
    const entries = Object.fromEntries(entriesIn(constants).map((each) => [each.name, each]));
    for (const [value, name] of recorded ?? todaysMeanings(constants)) {
      const heir = successor(name, entries);
      // A name in the source has the last word. Where that changes a meaning, `check` says so.
      const taker = successor(String(value), entries);
      const isFree =
        taker === undefined ||
        (taker === heir && heir !== value && !entries[heir]!.was.includes(String(value)));
      if (heir !== undefined && isFree && !meanings.has(value)) meanings.set(value, heir);
    }
  }
}

function meaningsIn(model: Model, old: Lock): Map<Constants, Meanings> {
  const sources: Sources = new Map();
  const today = lockOf(model, [], sources);
  const pairs = Object.entries(old.classes).flatMap(([id, before]) => {
    const heir = successor(id, today.classes);
    return heir === undefined ? [] : [[before, today.classes[heir]!] as const];
  });
  const found = new Map<Constants, Meanings>();
  for (const [before, now] of [...pairs, [asClass(old), asClass(today)] as const]) {
    const pairing = new Pairing(sources, found, [old, today], [before, now]);
    for (const [key, { type }] of Object.entries(before.fields)) {
      const heir = successor(key, now.fields);
      if (heir !== undefined)
        pairing.compare(type, now.fields[heir]!.type, { path: key, place: "" });
    }
  }
  return found;
}

function setMeanings(constants: Constants, meanings: Meanings): void {
  const parts = "members" in constants ? constants.members : constants.properties;
  for (const [at, { name, was }] of entriesIn(constants).entries()) {
    const values = [...meanings].flatMap(([value, meant]) => (meant === name ? String(value) : []));
    const part: { was?: string[] } = parts[at]!;
    part.was = [...was, ...values];
    if ("members" in constants && part.was.length === 0) delete part.was;
  }
  constants.oldValues = [...meanings.keys()];
}

/**
 * The model, with the old values that the lock has in place of today's. Without a constant object it
 * leaves the lock unread. `disk` records what the result depends on.
 * @throws {Stop} if the lock is damaged.
 */
export function withOldValues(project: Project, model: Model, disk: Disk = new Disk()): Model {
  const { classes, valueTypes, cvars } = model;
  if ([...classes, ...valueTypes, ...(cvars ?? [])].every((each) => constantsIn(each).length === 0))
    return model;
  // Recorded before the read, so that an edit in between shows as a change.
  disk.answer(QueryKind.content + project.lock);
  const lock = readLock(project);
  if (!lock) return model;

  const found = meaningsIn(model, lock);
  // A new field follows the locked ones of its type, so that they go on sharing a generated file.
  const textOf = (constants: Constants): string =>
    JSON.stringify(entriesIn(constants).map(({ name, value }) => [name, value]));
  const alike = new Map([...found].map(([constants, meanings]) => [textOf(constants), meanings]));

  function update<Each extends Owner>(owner: Each): Each {
    const changed = constantsIn(owner).flatMap((constants) => {
      const meanings = found.get(constants) ?? alike.get(textOf(constants));
      const isSame = !meanings || String([...meanings]) === String([...todaysMeanings(constants)]);
      return isSame ? [] : [[constants, meanings] as const];
    });
    if (changed.length === 0) return owner;
    const copy = structuredClone({ owner, changed });
    for (const [constants, meanings] of new Map(copy.changed)) setMeanings(constants, meanings);
    return copy.owner;
  }
  return {
    ...model,
    classes: classes.map(update),
    valueTypes: valueTypes.map(update),
    ...(cvars && { cvars: cvars.map(update) }),
  };
}

import type { CvarStore } from "../../../runtime/cvars/index.js";
import {
  decodeText,
  isPlain,
  Link,
  mapChildren,
  memo,
  sameData,
  type Data,
  type DataObject,
} from "../../../runtime/internal.js";
import { defaultsOf } from "./defaults.js";
import { entryOf, sourceOf, type Edits, type FieldEdit } from "./edits.js";
import { carryIds } from "./entries.js";
import { rebase, type Rebasing } from "./history.js";
import { fieldNamed, isPlace, Places, type Place } from "./places.js";
import { printLive } from "./reading.js";
import { explain, ROOT } from "./store.js";

/** An item of the stored list. A reference in its values is a `$ref` to a place. */
export interface StoredEdit {
  class: string;
  version: number;
  field: string;
  value: Data;
  former: Data;
  place: Place;
  /** For an object from a data file, what the file said of it. */
  entry?: string;
}

/** Objects that hold edits. A later inspector must not take their values for the source's. */
const tuned = new WeakSet<object>();

/** Keeps the edits in the `persist` store, and applies those that it finds there. */
export class StoredEdits {
  /** The items that are not applied, each with the reason. One without is waiting for its object. */
  readonly unapplied = new Map<StoredEdit, string | undefined>();
  /** What the store threw at its last use. */
  problem: string | undefined;
  /** The edits that cannot be stored, since they involve an object that has no place. */
  unstored: FieldEdit[] = [];
  readonly #places: Places;
  /** Each edit as an item's text. */
  readonly #texts = new WeakMap<FieldEdit, string | undefined>();
  /** The texts of this inspector's items in the store. Other pages may have added theirs. */
  #own: string[] = [];

  constructor(
    private readonly edits: Edits,
    private readonly persist: CvarStore,
  ) {
    this.#places = new Places(edits);
    edits.listener = () => this.save();
    this.#use((items) => {
      for (const item of items) this.unapplied.set(item, undefined);
      this.#own = items.map((item) => JSON.stringify(item));
    });
  }

  /** Applies the items whose objects are among `objects`, or can be reached from them. */
  restore(objects: object[]): FieldEdit[] {
    const { edits, unapplied } = this;
    const { size } = unapplied;
    const applied: FieldEdit[] = [];
    this.#places.see(objects);
    for (const [item, refusal] of unapplied) {
      try {
        if (!refusal && this.#apply(item, applied)) unapplied.delete(item);
      } catch (error) {
        unapplied.set(item, explain(error));
      }
    }
    if (unapplied.size === size) return applied;
    this.save();
    for (const { notify } of applied) notify();
    edits.store.invalidate();
    // As in an undo, `onChange` sees the values and may not alter them.
    for (const { object, field, value } of applied)
      edits.store.write(object, { [field.name]: value });
    edits.store.invalidate();
    return applied;
  }

  save(): void {
    const all = this.edits.all();
    const texts = all.map((edit) => memo(this.#texts, edit, () => this.#print(edit)));
    this.unstored = all.filter((_, index) => !texts[index]);
    this.#use((items) => {
      const print = (item: StoredEdit): string => JSON.stringify(item);
      const own = [...this.unapplied.keys()].map(print).concat(texts.filter(Boolean) as string[]);
      const others = items.map(print).filter((text) => !this.#own.includes(text));
      this.persist.write(`[${[...new Set([...others, ...own])]}]`);
      this.#own = own;
    });
  }

  /** Text that is not a list counts as one item, so that it is reported and not overwritten. */
  #use(action: (items: StoredEdit[]) => void): void {
    try {
      const read = this.persist.read() || "[]";
      const text = typeof read === "string" ? read : decodeText(read);
      let items: unknown = text;
      try {
        items = JSON.parse(text);
      } catch {}
      action([items].flat() as StoredEdit[]);
      this.problem = undefined;
    } catch (error) {
      this.problem = `Edits are not being stored: ${explain(error)}`;
    }
  }

  #print({ object, field, value, former, entry }: FieldEdit): string | undefined {
    const { id, version } = this.edits.store.schema.registry.require(object);
    let isPlaced = true;
    const placeOf = (target: object): unknown => this.#places.of(target) ?? (isPlaced = false);
    const item = { class: id, version, field: field.key, value, former, place: placeOf(object) };
    const text = printLive({ ...item, entry }, placeOf);
    tuned.add(object);
    return isPlaced ? text : undefined;
  }

  /** Returns whether the item is done with, and throws the reason if it does not fit. */
  #apply(item: StoredEdit, applied: FieldEdit[]): boolean {
    const { edits } = this;
    const { store } = edits;
    const { schema } = store;
    if (!isPlace(item?.place) || item.value === undefined) throw new Error("It is damaged");
    const binding = schema.registry.find(item.class);
    const field = binding && fieldNamed(binding.fields, item.field);
    if (!field) throw new Error(`Its ${binding ? "field" : "class"} is gone`);
    const { name } = field;

    const owners: [object, string][] = [];
    const object = this.#places.find(item.place, (owner, step) => {
      if (step.descriptor.inline) owners.unshift([owner, step.name]);
    })!;
    let isFound = schema.registry.of(object) === binding;
    const link = (data: Data): Data => {
      if (!isPlain(data) || !isPlace(data.$ref)) return mapChildren(data, link);
      const target = this.#places.find(data.$ref);
      isFound &&= Boolean(target);
      return new Link(target!);
    };
    const [old, wanted] = [link(item.former), link(item.value)];
    if (!isFound) return false;

    const fields = store.read(object);
    let former: Data = fields[name]!;
    if (item.version !== binding.version && !sameData(former, old) && !sameData(former, wanted))
      throw new Error("Its class has another version");
    const isMoved = item.entry !== undefined && item.entry !== entryOf(object);
    if (isMoved && !sameData(former, wanted))
      throw new Error("Its entry in the data file has changed");
    // Stored data has no ids, so its entries are paired with today's by their keys and contents.
    carryIds(former, old, -1);
    carryIds(old, wanted, -2, true);
    const how: Rebasing = { isStored: true };
    const edited = { [name]: sameData(former, wanted) ? former : rebase(former, old, wanted, how) };
    if (how.hasMissed) return false;
    store.write(object, edited, { dryRun: true });
    store.write(object, edited);
    store.invalidate();
    const value = store.read(object)[name]!;
    if (sameData(former, value)) {
      // The value may have come from a save game or an earlier inspector, and not from the source.
      const defaults = binding.sideEffects
        ? defaultsOf(schema, object, fields)
        : schema.defaults(binding.id);
      const stated = sourceOf(object) ? undefined : defaults?.[name];
      if (!sameData(stated, old) && (!tuned.has(object) || sameData(stated, value))) return true;
      former = old;
    }
    const notify = (): void => {
      store.invalidate();
      this.#notifyWithin(store.read(object)[name], former, value);
      for (const [self, key] of [[object, name] as const, ...owners]) this.#notify(self, key);
    };
    const edit = { object, field, former, ...edits.get(object, name), value, notify };
    edits.set(edit);
    applied.push(edit);
    return true;
  }

  /** Calls the `onChange` of each struct's field in `now` that differs between `a` and `b`. */
  #notifyWithin(now: Data | undefined, a: Data | undefined, b: Data | undefined): void {
    const self = this.edits.store.instanceOf(now);
    mapChildren(now, (part, key) => {
      const [from, to] = [(a as DataObject)?.[key], (b as DataObject)?.[key]];
      if (sameData(from, to)) return;
      this.#notifyWithin(part, from, to);
      this.#notify(self, key);
    });
  }

  #notify(self: object | undefined, name: string): void {
    const { store } = this.edits;
    const binding = store.schema.registry.of(self);
    const row = binding && store.schema.rows(binding.id).find((each) => each.name === name);
    store.guard(ROOT, () => row?.options.onChange?.(self), "onChange");
  }
}

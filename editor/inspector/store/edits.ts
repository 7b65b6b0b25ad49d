import {
  isStruct,
  memo,
  sameData,
  type Data,
  type DataObject,
  type Field,
} from "../../../runtime/internal.js";
import { rebase, type Rebasing, type Step } from "./history.js";
import { plainFields } from "./plain-values.js";
import { printLive } from "./reading.js";
import type { Store } from "./store.js";

/** An edited field or cvar, in the form that `reflectory keep` reads. `value` is saved data. */
export type Change =
  | { class: string; field: string; value: unknown; file?: string; at?: (string | number)[] }
  | { cvar: string; value: unknown };

/** A field that the user has left with another value than it had. Both values are live data. */
export interface FieldEdit {
  object: object;
  field: Field;
  former: Data;
  value: Data;
  /** Calls the `onChange` callbacks that the edit called. */
  notify: () => void;
  /** `entryOf` the object when it was edited. */
  entry?: string | undefined;
}

/** `data` is what the file has there, or `null` if it has dropped the object. */
type Source = { file: string; at: (string | number)[]; data: unknown };

/** A function that the Vite plugin gives a page in development. */
export function devHook<Hook>(name: "keep" | "sourceOf"): Hook | undefined {
  return (globalThis as Record<symbol, Hook>)[Symbol.for(`reflectory.${name}`)];
}

/** The data file that an object came from, and its place there. */
export function sourceOf(object: object): Source | undefined {
  return devHook<(object: object) => Source | undefined>("sourceOf")?.(object);
}

/** The text of what an object's data file says of it. */
export function entryOf(object: object): string | undefined {
  return JSON.stringify(sourceOf(object)?.data);
}

/** Whether the object's entry in its data file has changed since the edit, and so may be another thing's. */
export function isOutdated({ object, entry }: FieldEdit): boolean {
  return entry === "null" || entry !== entryOf(object);
}

/** What the user has edited. It follows the steps of the history, and so not the running game. */
export class Edits {
  readonly #byObject = new Map<object, Map<string, FieldEdit>>();
  /** By one object's part of a step, the edited values from before and after that step. */
  readonly #values = new WeakMap<object, Record<string, [Data, Data]>>();
  /** Called after edits have been added, changed or ended. */
  listener?: () => void;

  constructor(readonly store: Store) {}

  all(): FieldEdit[] {
    return [...this.#byObject.values()].flatMap((edits) => [...edits.values()]);
  }

  /** Whether players see the panel too, so that it has no list unless that can be kept. */
  declare readonly isForPlayers?: boolean;

  /** Those that the user sees. */
  listed(): FieldEdit[] {
    return this.all();
  }

  get(object: object, name: string): FieldEdit | undefined {
    const edit = this.#byObject.get(object)?.get(name);
    return edit && !isOutdated(edit) ? edit : undefined;
  }

  /** Gives a field's edit its value, which ends the edit if that is the former one. */
  set(edit: FieldEdit): void {
    const { object, field, former, value } = edit;
    const edits = memo(this.#byObject, object, () => new Map());
    if (sameData(former, value)) edits.delete(field.name);
    else edits.set(field.name, { ...edit, entry: entryOf(object) });
  }

  /** Notes a step that was taken, or undone. Returns the keys of its fields. */
  follow({ changes, notify, targets }: Step, isUndone?: boolean): string[] {
    const keys: string[] = [];
    for (const [object, change] of changes) {
      const binding = this.store.schema.registry.require(object);
      const values = memo(this.#values, change, () => ({}));
      for (const field of binding.fields) {
        const { name } = field;
        if (!Object.hasOwn(change.after, name)) continue;
        keys.push(field.key);
        // A struct's change is in its owner's field too.
        if (isStruct(binding) && !targets.includes(object)) continue;
        const [before, after] = [change.before[name]!, change.after[name]!];
        const start = isUndone ? after : before;
        let { former, value } = this.get(object, name) ?? { former: start, value: start };
        if (isUndone) value = rebase(value, values[name]![1], values[name]![0]);
        else {
          const how: Rebasing = {};
          let edited = rebase(value, before, after, how);
          // The step is of an entry that the game has added, so the edit starts afresh from what is there.
          if (how.hasMissed || how.isSpent)
            [former, value, edited] = [rebase(before, value, former), before, after];
          values[name] = [value, (value = edited)];
        }
        this.set({ object, field, former, value, notify });
      }
    }
    this.listener?.();
    return keys;
  }

  /** Takes edits off the list, and leaves their fields as they are. */
  end(edits: FieldEdit[]): void {
    for (const { object, field } of edits) this.#byObject.get(object)!.delete(field.name);
    this.listener?.();
  }

  /** Puts back the former values of one object's edits, as one step of the history. */
  revert(...edits: [FieldEdit, ...FieldEdit[]]): void {
    const [{ object, notify }] = edits;
    this.store.invalidate();
    const now = this.store.read(object);
    const fields: DataObject = {};
    for (const edit of edits) {
      const { field, value, former } = edit;
      // What the file has since given the field stays.
      if (isOutdated(edit) && !sameData(now[field.name], value)) continue;
      fields[field.name] = rebase(now[field.name], value, former, { isCautious: true });
    }
    const isSettled = Object.keys(fields).length === 0;
    if (isSettled || this.store.putBack(object, fields, notify)) this.end(edits);
  }

  /** Live data as JSON, in which an object that it refers to has its name. */
  print(data: unknown): string {
    const { schema, catalog } = this.store;
    return printLive(data, (object) => schema.registry.of(object) && catalog.nameOf(object));
  }

  changeOf({ object, field, value }: FieldEdit): Change {
    const { id } = this.store.schema.registry.require(object);
    const { [field.name]: plain } = plainFields(this.store, id, { [field.name]: value }, [object]);
    const { file, at } = sourceOf(object) ?? {};
    const change = { class: id, field: field.key, value: plain, file, at };
    return JSON.parse(this.print(change));
  }

  /** Objects of one class that agree give one change. */
  changes(edits = this.listed().filter((edit) => !isOutdated(edit))): Change[] {
    const all = edits.map((edit) => this.changeOf(edit));
    return [...new Map(all.map((change) => [JSON.stringify(change), change])).values()];
  }
}

import {
  Link,
  mapChildren,
  reason,
  type Data,
  type DataObject,
} from "../../../runtime/internal.js";
import { ReflectError } from "../../../runtime/index.js";
import { assignFields, type AssignOptions } from "./assign.js";
import { Catalog, type CatalogOptions } from "./catalog.js";
import { Constants } from "./constants.js";
import { defaultsOf } from "./defaults.js";
import { carryIds } from "./entries.js";
import { Handle, type Override } from "./handle.js";
import { identical, rebase, type Changes, type Step } from "./history.js";
import { liveOf, readFields } from "./reading.js";
import type { Schema } from "./schema.js";

interface Gesture extends Step {
  handle: Handle;
  /** Each target's value when the gesture began. */
  starts: (Data | undefined)[];
  /** Each target's value after the gesture's last move. */
  ends?: (Data | undefined)[];
}

/** The id under which problems of the whole panel are listed. */
export const ROOT = "";
const MAX_UNDO_STEPS = 500;

export function explain(error: unknown): string {
  if (!(error instanceof ReflectError)) return reason(error);
  return [...new Set(error.problems.map(({ message }) => message))].join(". ");
}

/**
 * The inspector's state: the selection as live data, the open gesture and the history. All edits
 * go through plain data, so the runtime checks them as it checks any other.
 */
export class Store {
  readonly catalog: Catalog;
  readonly constants: Constants = new Constants(this);
  /** By row id, why the last edit was refused or what a callback threw. */
  readonly errors = new Map<string, string>();
  /** Increases whenever cached values may be out of date. */
  version = 0;
  targets: readonly object[] = [];
  root: Handle = Handle.root(this);
  /** Called when the panel needs rendering. It gets each step that was finished, redone or undone. */
  listener: (step?: Step, isUndone?: boolean) => void = () => {};
  readonly #done: Step[] = [];
  readonly #undone: Step[] = [];
  #gesture: Gesture | undefined;
  readonly #data = new Map<object, DataObject>();
  /** By object, what was last read or written, and whether it was written. Entries get their ids from it. */
  readonly #last = new WeakMap<object, [data: DataObject, isEdit?: boolean]>();

  constructor(
    readonly schema: Schema,
    options: CatalogOptions,
  ) {
    this.catalog = new Catalog(schema, options);
  }

  /** In the level editor: the override of a value within a prefab instance. */
  overrideOf?(handle: Handle): Override | undefined;
  /** In the level editor: why a field shows its default and not its saved value, if it does. */
  unreadReasonOf?(handle: Handle): string | undefined;
  /** In the level editor: the name of a reference's target, if that is gone. */
  nameOfLost?(data: Data): string | undefined;
  /** In the level editor: asks for the class of a new `inline` item. `add` calls `make` for each target. */
  askForClass?(types: string[], add: (make: () => object) => void): void;

  /** Called in each refresh, before the panel is rendered. */
  onRefresh?(): void;

  select(targets: readonly object[]): void {
    for (const target of targets) this.schema.registry.require(target);
    this.finish();
    this.targets = [...new Set(targets)];
    this.root = Handle.root(this);
    this.errors.clear();
    this.catalog.reset(this.targets);
    this.refresh();
  }

  /** Drops the cached values, so that changes made by the game show. */
  refresh(): void {
    this.invalidate();
    this.catalog.refresh();
    this.onRefresh?.();
    this.listener();
  }

  read(object: object): DataObject {
    let data = this.#data.get(object);
    if (!data) {
      const { schema } = this;
      this.#data.set(object, (data = readFields(schema.registry, object)));
      const [last, isEdit] = this.#last.get(object) ?? [];
      carryIds(last, data, this.version, isEdit);
      this.#last.set(object, [data]);
      if (schema.registry.of(object)!.sideEffects) defaultsOf(schema, object, data);
    }
    return data;
  }

  /** The objects among which a struct that is held twice counts as a constant. */
  known(others = this.catalog.objects([])): readonly object[] {
    return [...this.#data.keys(), ...others];
  }

  /** Assigns fields outside of any gesture, and returns whether that changed something. */
  write(object: object, fields: DataObject, options?: AssignOptions): boolean {
    const now = this.read(object);
    carryIds(now, fields, this.version, true);
    const isChanged = assignFields(this, object, fields, options);
    if (!options?.dryRun) this.#last.set(object, [{ ...now, ...fields }, true]);
    return isChanged;
  }

  /** The live object behind a link or behind a struct's data. */
  instanceOf(data: Data | undefined): object | undefined {
    return data instanceof Link ? data.target : liveOf(data);
  }

  /**
   * Sets each target to `update` of its value at the start of the gesture, which stays open.
   * If any target refuses the value, none is changed.
   */
  preview(handle: Handle, update: (start: Data | undefined, index: number) => Data): boolean {
    const gesture = this.#openGesture(handle);
    const accepted = this.#run(gesture, () => {
      const { starts, ends = starts } = gesture;
      const writes = handle.values.flatMap((now, index) => {
        // What the game has removed cannot be edited, and what it has changed since the last move stays.
        if (now === undefined) return [];
        const [start, end] = [starts[index], ends[index]];
        starts[index] = typeof now === "object" ? rebase(now, end, start!) : start;
        return [handle.assignment(index, update(starts[index], index))];
      });
      return writes.filter((write) => this.write(...write)).length > 0;
    });
    gesture.ends = handle.values;
    return accepted;
  }

  /** Runs a button's action as one step. Changes made before it threw stay, and can be undone. */
  press(handle: Handle, action: () => void): void {
    this.#run(this.#openGesture(handle), () => {
      action();
      return false;
    });
    this.finish();
  }

  /** Gives an object, selected or not, values that it has had, as one step. Returns whether it took them. */
  putBack(object: object, fields: DataObject, notify: () => void): boolean {
    this.finish();
    this.read(object);
    const gesture = Object.assign(this.#openGesture(Handle.root(this, [object])), { notify });
    const accepted = this.#run(gesture, () => this.write(object, fields, { restore: true }));
    this.finish();
    return accepted;
  }

  /** Tries an edit without applying it, and returns the error message if a target refuses. */
  validateEdit(
    handle: Handle,
    update: (now: Data | undefined, index: number) => Data,
  ): string | undefined {
    try {
      handle.values.forEach((now, index) => {
        this.write(...handle.assignment(index, update(now, index)), {
          dryRun: true,
        });
      });
      return undefined;
    } catch (error) {
      return explain(error);
    }
  }

  /** Ends the open gesture as one step of the history. */
  finish(): void {
    const gesture = this.#gesture;
    this.#gesture = undefined;
    this.constants.met.clear();
    if (!gesture) return;
    const { changes, notify, targets } = gesture;
    for (const [object, { before, after }] of changes)
      if (identical(before, after)) changes.delete(object);
    const step = changes.size > 0 ? { changes, notify, targets } : undefined;
    if (step) this.recordStep(step);
    this.listener(step);
  }

  /** Receives each finished step. The level editor writes it to its documents instead. */
  protected recordStep(step: Step): void {
    if (this.#done.push(step) > MAX_UNDO_STEPS) this.#done.shift();
    this.#undone.length = 0;
  }

  /** Reverts the open gesture. Returns whether there was one. */
  cancel(): boolean {
    const gesture = this.#gesture;
    this.#gesture = undefined;
    if (!gesture) return false;
    if (gesture.changes.size > 0) this.#replay(gesture, "before");
    this.errors.delete(gesture.handle.rowId);
    this.listener();
    return true;
  }

  get canUndo(): boolean {
    return this.#done.length > 0 || Boolean(this.#gesture?.changes.size);
  }

  get canRedo(): boolean {
    return this.#undone.length > 0;
  }

  undo(): boolean {
    return this.#undoOrRedo(this.#done, this.#undone, "before");
  }

  redo(): boolean {
    return this.#undoOrRedo(this.#undone, this.#done, "after");
  }

  /** Runs a user's callback, and shows its exception or rejection under the row `id`. */
  guard(id: string, callback: () => unknown, name?: string): void {
    const report = (error: unknown): void => {
      this.errors.set(id, name ? `${name} threw: ${explain(error)}` : explain(error));
      this.listener();
    };
    try {
      const result = callback();
      if (result instanceof Promise) result.catch(report);
    } catch (error) {
      report(error);
    }
  }

  /** Drops the cached values. */
  invalidate(): void {
    this.version++;
    this.#data.clear();
  }

  #openGesture(handle: Handle): Gesture {
    if (this.#gesture?.handle.id !== handle.id) this.finish();
    // The game may have changed the objects since they were shown, and that must not be undone.
    const shown = [...this.#data.keys()];
    this.invalidate();
    for (const object of shown) this.read(object);
    const notify = (): void => handle.notify();
    const { targets } = handle;
    const starts = [...handle.values];
    return (this.#gesture ??= { handle, targets, starts, changes: new Map(), notify });
  }

  /** Runs `action`, then `onChange` if it returns true, and records what both changed. */
  #run(gesture: Gesture, action: () => boolean): boolean {
    const before = new Map(this.#data);
    let accepted = true;
    this.#forgetErrors(gesture.handle);
    try {
      const changed = action();
      this.invalidate();
      if (changed) gesture.notify();
      this.#record(before, gesture.changes);
    } catch (error) {
      const partial: Changes = new Map();
      this.#record(before, partial);
      this.#restore(partial, "before");
      this.errors.set(gesture.handle.rowId, explain(error));
      accepted = false;
    }
    this.listener();
    return accepted;
  }

  /** Clears the errors of an edited value's ancestors, and of its parts, which may have moved. */
  #forgetErrors(handle: Handle): void {
    for (let at: Handle | undefined = handle; at; at = at.parent) this.errors.delete(at.rowId);
    for (const id of this.errors.keys()) {
      if (id.startsWith(`${handle.id}.`) || id.startsWith(`${handle.id}[`)) this.errors.delete(id);
    }
  }

  #record(earlier: Map<object, DataObject>, changes: Changes): void {
    this.invalidate();
    for (const [object, before] of earlier) {
      for (const [name, after] of Object.entries(this.read(object))) {
        if (identical(before[name], after)) continue;
        const change = changes.get(object) ?? { before: {}, after: {} };
        // Changes that the game made between two moves of a gesture are not part of the gesture.
        change.before[name] = Object.hasOwn(change.before, name)
          ? rebase(before[name], change.after[name]!, change.before[name]!)
          : before[name]!;
        change.after[name] = after;
        changes.set(object, change);
      }
    }
  }

  #restore(changes: Changes, side: "before" | "after", isCautious = false): void {
    for (const [object, change] of changes) {
      try {
        const now = this.read(object);
        const from = change[side === "before" ? "after" : "before"];
        const fields = mapChildren<Data, Data>(change[side], (to, name) =>
          rebase(now[name], from[name]!, to, { isCautious }),
        );
        this.write(object, fields as DataObject, { restore: true });
      } catch (error) {
        this.errors.set(ROOT, `A value could not be put back: ${explain(error)}`);
      }
    }
    this.invalidate();
  }

  /** `onChange` must see the restored values but may not alter them, so what it does to them is taken back. */
  #replay({ changes, notify }: Step, side: "before" | "after", isCautious?: boolean): void {
    this.invalidate();
    this.#restore(changes, side, isCautious);
    const restored = [...changes].map(([object, change]): [object, DataObject] => {
      const now = this.read(object);
      return [
        object,
        mapChildren<Data, DataObject>(change[side], (_, name) => now[name] as DataObject),
      ];
    });
    notify();
    this.invalidate();
    for (const write of restored) this.guard(ROOT, () => this.write(...write, { restore: true }));
    this.invalidate();
  }

  #undoOrRedo(from: Step[], to: Step[], side: "before" | "after"): boolean {
    this.finish();
    const step = from.pop();
    if (!step) return false;
    to.push(step);
    this.errors.clear();
    this.#replay(step, side, true);
    this.listener(step, side === "before");
    return true;
  }
}

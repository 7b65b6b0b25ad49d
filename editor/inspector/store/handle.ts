import {
  Invalid,
  Link,
  reason,
  sameData,
  type Data,
  type DataObject,
  type FieldHints,
  type RowOptions,
} from "../../../runtime/internal.js";
import { defaultsOf, LiveLink } from "./defaults.js";
import { IDENTITY, type Lens } from "./lenses.js";
import type { Node, Row } from "./nodes.js";
import { detached } from "./reading.js";
import type { Store } from "./store.js";

/** A new value, or a function from each target's old value to its new one. */
export type Edit<Value> = Value | ((old: Value) => Value);

/**
 * The value that a widget edits, at the same path in every selected object. Values are plain data
 * in their saved form, so a `Vec3` is `[x, y, z]`.
 */
export interface WidgetHandle<Value = unknown> {
  readonly label: string;
  readonly hints: FieldHints;
  /** `undefined` while the targets' values differ. */
  readonly value: Value | undefined;
  readonly mixed: boolean;
  /** Whether the value differs from its default. */
  readonly overridden: boolean;
  readonly disabled: boolean;
  /** The value's error messages, which the inspector shows under the widget. */
  readonly problems: string[];
  /** Applies a value during a gesture. A function is given the value from before the gesture. */
  preview(edit: Edit<Value>): boolean;
  /** Ends the gesture as one undo step, after applying `edit` if it is given. */
  commit(edit?: Edit<Value>): boolean;
  /** Ends the gesture and restores the values from before it. */
  cancel(): void;
}

/** For a value that records whether it was set, which a comparison with its default cannot tell. */
export interface Override {
  isSet(): boolean;
  revert(): void;
  /** Writes the value to the prefab, where there is one. */
  apply?(): void;
}

export interface Hints extends RowOptions<unknown> {
  override?: Override;
  /** In the level editor: only the game knows the field's default, so it may have no value. */
  unstated?: true;
}

export interface Part {
  label?: string;
  lens?: Lens;
  /** For a field or a property: each target's row, since their classes may differ. */
  rows?: Row[];
  /** True for an item that has a row of its own, as fields and properties do. */
  item?: boolean;
  /** Defaults to the parent's hints: its limits, steps and unit. */
  hints?: Hints;
}

type Callback = "showIf" | "enableIf" | "validate";

/** One path into every target. A handle is cheap, and caches values only for one store version. */
export class Handle implements WidgetHandle<Data> {
  readonly id: string;
  /** The id of the handle whose row shows this handle and its problems. */
  readonly rowId: string;
  readonly label: string;
  readonly hints: Hints;
  readonly #lens: Lens;
  readonly #rows: Row[] | undefined;
  #values: (Data | undefined)[] = [];
  #version = -1;

  static root(store: Store, targets = store.targets): Handle {
    return new Handle(store, targets, undefined, { shape: "inline", types: [] }, {});
  }

  private constructor(
    readonly store: Store,
    /** Kept apart from the store's, so that undo finds them after the selection has changed. */
    readonly targets: readonly object[],
    readonly parent: Handle | undefined,
    readonly node: Node,
    { label, lens = IDENTITY, rows, item, hints }: Part,
  ) {
    this.id = (parent?.id ?? "") + lens.id;
    this.rowId = rows || item || !parent ? this.id : parent.rowId;
    this.label = label ?? parent?.label ?? "";
    this.hints = hints ?? parent?.hints ?? {};
    this.#lens = lens;
    this.#rows = rows;
  }

  /** A part of this value or, without a lens, the same value seen as another node. */
  part(node: Node, part: Part = {}): Handle {
    return new Handle(this.store, this.targets, this, node, part);
  }

  /** The value in each target. */
  get values(): (Data | undefined)[] {
    if (this.#version !== this.store.version) {
      this.#values = this.parent
        ? this.parent.values.map((whole, index) => this.#lens.get(this.#dereference(whole), index))
        : this.targets.map((target) => new Link(target));
      this.#version = this.store.version;
    }
    return this.#values;
  }

  get mixed(): boolean {
    const { values } = this;
    return values.some((value, index) => index > 0 && !sameData(value, values[0]));
  }

  get value(): Data | undefined {
    return this.mixed ? undefined : this.values[0];
  }

  /** The default for target `index`. Pass `fresh` to store it: the cached one is for comparing. */
  defaultAt(index: number, fresh = false): Data | undefined {
    const { parent, store } = this;
    if (!parent) return undefined;
    const { schema } = store;
    let whole = parent.defaultAt(index, fresh);
    const type = this.#rows && schema.typeOf(parent.values[index]);
    if (type && schema.registry.find(type)!.sideEffects) {
      const self = store.instanceOf(parent.values[index]);
      whole = self && defaultsOf(schema, self, store.read(self));
    } else if (type && (schema.typeOf(whole) !== type || whole instanceof LiveLink)) {
      whole = fresh ? schema.fresh(type) : schema.defaults(type);
    }
    const lens = this.#lens;
    return (lens.getDefault ?? lens.get)(this.#dereference(whole), index);
  }

  /** The value's override of its prefab, if it is part of an instance in the level editor. */
  get prefabOverride(): Override | undefined {
    return this.store.overrideOf?.(this);
  }

  get overridden(): boolean {
    const override = this.hints.override ?? this.prefabOverride;
    if (override) return override.isSet();
    return this.values.some((value, index) => {
      const base = this.defaultAt(index);
      return base !== undefined && !this.#equivalent(value, base, 0);
    });
  }

  reset(): boolean {
    const { override } = this.hints;
    const { prefabOverride } = this;
    if (prefabOverride) {
      this.store.finish();
      prefabOverride.revert();
      return true;
    }
    if (override && !this.disabled) {
      this.store.finish();
      this.store.press(this, override.revert);
      return true;
    }
    return this.edit((old, index) => {
      const base = this.defaultAt(index, true);
      return base === undefined ? old : base;
    });
  }

  get visible(): boolean {
    return !this.hints.hidden && this.#evaluate("showIf").every((shown) => shown);
  }

  get disabled(): boolean {
    if (this.parent?.disabled) return true;
    if (this.#rows?.some(({ options }) => options.readOnly)) return true;
    return !this.#evaluate("enableIf").every(Boolean);
  }

  get problems(): string[] {
    const invalid = this.values.map((value) => value instanceof Invalid && value.message);
    const thrown = (["showIf", "enableIf"] as const).flatMap((name) =>
      this.#evaluate(name).filter((answer) => answer instanceof Error),
    );
    const messages = [this.store.errors.get(this.rowId), ...invalid, ...thrown.map(reason)];
    for (const verdict of this.#evaluate("validate")) {
      if (verdict === false) messages.push("This value is not valid");
      else if (typeof verdict === "string" || verdict instanceof Error)
        messages.push(reason(verdict));
    }
    return [...new Set(messages.filter((message): message is string => Boolean(message)))];
  }

  preview(edit: Edit<Data>): boolean {
    if (this.disabled) return false;
    return this.store.preview(this, (start) =>
      typeof edit === "function" ? edit(start!) : detached(edit),
    );
  }

  commit(edit?: Edit<Data>): boolean {
    const accepted = edit === undefined || this.preview(edit);
    this.store.finish();
    return accepted;
  }

  cancel(): void {
    this.store.cancel();
  }

  /** Applies `update` as an undo step of its own, after finishing any open gesture. */
  edit(update: (old: Data, index: number) => Data): boolean {
    this.store.finish();
    const accepted = !this.disabled && this.store.preview(this, (old, i) => update(old!, i));
    this.store.finish();
    return accepted;
  }

  /** Shows an error under the row, such as for text that does not parse. `undefined` clears it. */
  setError(message: string | undefined): void {
    if (message === undefined) this.store.errors.delete(this.rowId);
    else this.store.errors.set(this.rowId, message);
    this.store.listener();
  }

  /** Calls a button's method. */
  press(): void {
    this.store.press(this, () => this.#callOnce("press", (row) => row.press));
  }

  /** The field assignment that puts `data` at this handle's path in target `index`. */
  assignment(index: number, data: Data): [object: object, fields: DataObject] {
    const whole = this.parent!.values[index];
    if (whole instanceof Link && this.#rows)
      return [whole.target, { [this.#rows[index]!.name]: data }];
    return this.parent!.assignment(index, this.#lens.set(whole, data, index));
  }

  /** Calls each `onChange` from here up to the target. */
  notify(): void {
    this.#callOnce("onChange", (row) => row.options.onChange);
    this.parent?.notify();
  }

  #dereference(whole: Data | undefined): Data | undefined {
    const opens = whole instanceof Link && this.#rows && this.store.schema.typeOf(whole);
    return opens ? this.store.read((whole as Link).target) : whole;
  }

  /** Compares linked objects by content, since a default has inline objects of its own. */
  #equivalent(a: Data | undefined, b: Data | undefined, depth: number): boolean {
    if (sameData(a, b)) return true;
    const { store } = this;
    if (depth > 8 || typeof a !== "object" || typeof b !== "object" || !a || !b) return false;
    if (a instanceof Link || b instanceof Link) {
      if (b instanceof LiveLink) return false;
      if (!(a instanceof Link && b instanceof Link) || !store.schema.typeOf(a)) return false;
      return this.#equivalent(store.read(a.target), store.read(b.target), depth + 1);
    }
    const [left, right] = [a, b] as [Record<string, Data>, Record<string, Data>];
    if (left.length !== right.length) return false;
    const names = Object.keys(left);
    if (names.length !== Object.keys(right).length) return false;
    return names.every((name) => this.#equivalent(left[name], right[name], depth + 1));
  }

  /** Calls the callback for each target whose row has it. A call that throws yields an `Error`. */
  #evaluate(name: Callback): unknown[] {
    return (this.#rows ?? []).flatMap(({ options }, index) => {
      const callback = options[name];
      const self = callback && this.store.instanceOf(this.parent!.values[index]);
      try {
        return self ? [callback(self)] : [];
      } catch (error) {
        return [new Error(`${name} threw: ${reason(error)}`)];
      }
    });
  }

  /** Calls a callback once on each object, though several targets may share it. */
  #callOnce(name: string, pick: (row: Row) => ((self: unknown) => unknown) | undefined): void {
    const called = new Set<object>();
    this.#rows?.forEach((row, index) => {
      const callback = pick(row);
      const self = callback && this.store.instanceOf(this.parent!.values[index]);
      if (!self || called.has(self)) return;
      called.add(self);
      this.store.guard(this.rowId, () => callback(self), name === "press" ? row.key : name);
    });
  }
}

import {
  accepts,
  Builder,
  defineFaults,
  Fault,
  fullFields,
  fullStoredShape,
  inWords,
  isPlain,
  isStruct,
  Link,
  refuse,
  runAfterLoad,
  type ClassWidgets,
  type Data,
  type DataObject,
  type Rows,
  type ValueWidgets,
  type Widgets,
} from "../../../runtime/internal.js";
import type { Registry } from "../../../runtime/index.js";
import { classRows, nodeOf, TRIGGER_REF, type Node, type Row } from "./nodes.js";
import { detached, readFields } from "./reading.js";

/** The faults of widgets that are out of date. */
const faults = /* @__PURE__ */ defineFaults({
  classWithoutWidgets: "The widgets lack this class. Generate them again",
  valueTypeWithoutWidgets: "The widgets lack this value type. Generate them again",
});

/** What the registry and the generated widgets say about types. */
export class Schema {
  /** See `defaultsOf`. */
  readonly objectDefaults = new WeakMap<object, DataObject>();
  readonly #defaults = new Map<string, DataObject | undefined>();
  readonly #rows = new WeakMap<Rows, Row[]>();
  readonly #stored = new Map<string, Node>();

  constructor(
    readonly registry: Registry,
    private readonly widgets: Widgets,
    readonly context?: unknown,
  ) {}

  /** The class of a struct's data or of a link's target, if this build has it. */
  typeOf(data: Data | undefined): string | undefined {
    if (data instanceof Link) return this.registry.of(data.target)?.id;
    const binding = isPlain(data) ? this.registry.find(data.$type as string) : undefined;
    return binding?.create && binding.id;
  }

  rows(type: string): Row[] {
    const binding = this.registry.find(type);
    const rows = this.#class(type)?.rows ?? binding?.rows;
    if (!rows) refuse(type, faults.classWithoutWidgets);
    if (!this.#rows.has(rows)) {
      const fields = binding ? fullFields(binding, this.widgets) : [];
      this.#rows.set(rows, classRows(rows, fields, rows === binding?.rows));
    }
    return this.#rows.get(rows)!;
  }

  label(type: string): string {
    const widgets = this.#class(type);
    return widgets?.label ?? this.registry.find(type)?.label ?? inWords(widgets?.name ?? type);
  }

  tooltip(type: string): string | undefined {
    return this.#class(type)?.tooltip;
  }

  /** The classes that can be made for a field, those that it names first. */
  concrete(types: string[], struct: boolean): string[] {
    const fitting = [...this.registry.classes()]
      .filter(
        (binding) =>
          binding.create &&
          binding.construct &&
          isStruct(binding) === struct &&
          accepts(types, binding),
      )
      .map(({ id }) => id);
    return [...new Set([...types.filter((id) => fitting.includes(id)), ...fitting])];
  }

  /** A new object to add to a field. */
  create(type: string): object {
    const [binding, object] = [this.registry.find(type)!, this.build(type)];
    if (binding.afterLoad)
      runAfterLoad([[object, binding]], new Builder(this.registry, this.context));
    return object;
  }

  /**
   * A fresh instance as data. Its inline objects are new each time. With side effects it has no
   * fields, and is built only when it is assigned.
   */
  fresh(type: string): DataObject {
    return detached(this.#read(type)) as DataObject;
  }

  /** A trigger on another volume, with the event that `old` has, if it is a trigger. */
  trigger(old: Data, volume: Data): Data {
    return { ...(this.typeOf(old) ? (old as DataObject) : this.fresh(TRIGGER_REF)), volume };
  }

  /** Like `fresh`, but cached. Use the result only for comparing. */
  defaults(type: string): DataObject | undefined {
    if (!this.#defaults.has(type)) {
      // A class that cannot be made has no defaults, and can be edited all the same.
      this.#defaults.set(type, undefined);
      try {
        this.#defaults.set(type, this.#read(type));
      } catch {}
    }
    return this.#defaults.get(type);
  }

  stored(valueType: string): Node {
    if (!this.#stored.has(valueType)) {
      const shape = fullStoredShape(this.registry.value(valueType), this.widgets);
      this.#stored.set(valueType, nodeOf(shape, false));
    }
    return this.#stored.get(valueType)!;
  }

  /** The widget that a value type asks for. */
  hint(valueType: string): string | undefined {
    const widgets = this.widgets.get(valueType) as ValueWidgets | undefined;
    if (!widgets) refuse(valueType, faults.valueTypeWithoutWidgets);
    return widgets.widget;
  }

  /** A new object, before its `afterLoad`. `saved` is for its `create`. */
  build(type: string, saved?: DataObject): object {
    const made = new Builder(this.registry, this.context).make(this.registry.find(type)!, saved);
    return made instanceof Fault ? refuse(type, made) : made;
  }

  #read(type: string): DataObject {
    if (this.registry.find(type)!.sideEffects) return { $type: type };
    return readFields(this.registry, this.build(type));
  }

  #class(type: string): ClassWidgets | undefined {
    return this.widgets.get(type) as ClassWidgets | undefined;
  }
}

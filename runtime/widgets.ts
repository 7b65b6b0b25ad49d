import type { Literal } from "./bindings/choice.js";
import type { FieldHints } from "./options.js";
import type { Class } from "./value-type.js";

/** What a row's `initial` uses in place of imports. A text names a value type or a struct by its id. */
interface InitialValues {
  /** `new Type(...parts)`. */
  create(type: string | Class, ...parts: unknown[]): unknown;
  /** A static property of a value type's class, such as `Vec3.ZERO`. */
  constant(type: string, name: string): unknown;
}

/** What generated widget code says about a row, besides its widget. */
export interface RowOptions<Self> extends FieldHints {
  tooltip?: string;
  /** The name in data, where that is not the key. */
  savedAs?: string;
  /** A field marked with `!`, which has to be given a value. */
  required?: boolean;
  /** A property marked with `?`, which may be absent. */
  absent?: boolean;
  editorOnly?: boolean;
  constant?: boolean;
  /** In a class that cannot be built to see its defaults: what the field's initializer gives. */
  initial?: (v: InitialValues) => unknown;
  showIf?: (self: Self) => unknown;
  enableIf?: (self: Self) => unknown;
  /** Gives a message, or `false`, while the value is wrong. */
  validate?: (self: Self) => unknown;
  onChange?: (self: Self) => unknown;
}

/**
 * What generated widget code calls to describe a type. An interface library implements it, with
 * whatever it likes as `Widget` and `Row`; the generated code only hands them back.
 */
export interface WidgetBuilder<Self = unknown, Widget = unknown, Row = unknown> {
  field(key: string, widget: Widget, options?: RowOptions<Self>): Row;
  button(key: string, press: (self: Self) => unknown, options?: RowOptions<Self>): Row;

  boolean(): Widget;
  string(): Widget;
  number(): Widget;
  int(): Widget;
  float32(): Widget;
  bigint(): Widget;
  date(): Widget;
  asset(assetType: string): Widget;
  /** The options as they are saved, in source order. */
  choice(...options: Literal[]): Widget;
  /** A number that combines these members' bits. A builder that lacks this is asked for an `int`. */
  flags?(...members: [name: string, value: Literal][]): Widget;
  optional(of: Widget): Widget;
  nullable(of: Widget): Widget;
  list(of: Widget): Widget;
  set(of: Widget): Widget;
  /** `type` is the name of its class, such as `"Uint8Array"`. */
  typedArray(type: string, of: Widget): Widget;
  /** `required` is its least length. The item at `rest` stands for any number of them. */
  tuple(items: Widget[], options?: { labels?: string[]; required?: number; rest?: number }): Widget;
  map(key: Widget, of: Widget): Widget;
  record(key: Widget, of: Widget): Widget;
  /** `rows` is a function, since an object type may contain itself. */
  object(rows: Rows): Widget;
  /** Each variant has a row whose key is `tag`, with the choice that selects it. */
  union(tag: string, ...variants: Rows[]): Widget;
  struct(...types: string[]): Widget;
  reference(...types: string[]): Widget;
  inline(...types: string[]): Widget;
  value(type: string): Widget;

  // For a builder that lacks one of the following, that widget is `undefined`.
  /** Data without a schema. */
  untyped?(): Widget;
  /** Any other union. `members` gives a widget for each, and is a function since one may contain the union. */
  oneOf?(members: Rows): Widget;
  /** An object type with an index signature. */
  indexed?(rows: Rows, key: Widget, of: Widget): Widget;
}

export type Rows<Self = unknown> = (ui: WidgetBuilder<Self>) => unknown[];

export interface ClassWidgets {
  id: string;
  /** The class's name in source. */
  name: string;
  label?: string;
  tooltip?: string;
  rows: Rows;
}

export interface ValueWidgets {
  id: string;
  /** The widget that the value type asks for. */
  widget?: string;
  /** The widget of its stored shape. */
  stored: (ui: WidgetBuilder) => unknown;
}

/** What one generated editor file describes. */
export type TypeWidgets = ClassWidgets | ValueWidgets;

/** The widgets of a project and of the packages it uses, by type id. */
export type Widgets = ReadonlyMap<string, TypeWidgets>;

/** `class` only gives the callbacks their type. */
export function defineWidgets<Self = unknown>(
  spec: Omit<ClassWidgets, "rows"> & {
    class?: () => { prototype: Self };
    rows: Rows<NoInfer<Self>>;
  },
): TypeWidgets {
  return spec as ClassWidgets;
}

export function collectWidgets(spec: { uses?: Widgets[]; types: TypeWidgets[] }): Widgets {
  const all = [...(spec.uses ?? []).flatMap((used) => [...used.values()]), ...spec.types];
  return new Map(all.map((type) => [type.id, type]));
}

import type { Layout } from "../binary/layout.js";
import type { Copier } from "../copy/copier.js";
import { escapeKey, type Data, type DataObject, type Fields } from "../data/data.js";
import { refuse } from "../error.js";
import type { Cursor } from "../load/cursor.js";
import type { Reader } from "../load/reader.js";
import type { Recorder } from "../load/undo-log.js";
import type { Assigner } from "../parameters/assign.js";
import type { Parameter } from "../parameters/parameter.js";
import { coreFaults } from "../problems/core-faults.js";
import type { Writer } from "../save/writer.js";
import type { Class, ValueType } from "../value-type.js";
import type { Rows, WidgetBuilder } from "../widgets.js";
import type { ValueReader, ValueWriter } from "./calls.js";
import type { Choice } from "./choice.js";
import type { Field } from "./field.js";
import type { FieldShape } from "./shape.js";

/** The generated functions of a class or an object type. Each has one line a field. */
export interface FieldFunctions<Self> {
  toData(self: Self, w: Writer): DataObject;
  fromData(self: Self, r: Reader): void;
  copy(from: Self, to: Self, c: Copier): void;
}

interface ParameterFunctions<Self> {
  getParameters(self: Self, c: Copier): Parameter[];
  setParameters(self: Self, p: Assigner): void;
}

export interface ClassSpec<Self> extends Partial<
  FieldFunctions<NoInfer<Self>> & ParameterFunctions<NoInfer<Self>>
> {
  id: string;
  kind: string;
  /** A function, so that a class's own module may import the registry. */
  class: () => Class<Self>;
  /** Absent from an abstract class, as are the other functions. */
  create?: (context: never, saved: never) => NoInfer<Self>;
  /** Stands in place of `create`, for a class that only the game may build. */
  construct?: false;
  /** The method that cannot do without a context. If both cannot, it is `afterLoad`. */
  needsContext?: "create" | "afterLoad";
  /** Whether building one, or one of its fields' setters, could reach outside the object. */
  sideEffects?: boolean;
  /** The keys of its accessors in the order that they are assigned, where that is not the order of `fields`. */
  setterOrder?: string[];
  label?: string;
  requestType?: string;
  was?: string[];
  version?: number;
  retired?: string[];
  /** The ids of its marked bases, the most basic first. */
  bases?: string[];
  afterLoad?: boolean;
  fields?: Record<string, Field>;
}

/** How the fields of a class, or the properties of an object type, are saved, loaded and copied. */
export interface Codec extends FieldFunctions<Fields> {
  /** The class's id. An object type has none. */
  id: string | undefined;
  fields: readonly Field[];
  retired: readonly string[];
  /** For a class whose values are not its own properties: the functions above work on this view. */
  view?:
    | {
        open(self: object): Fields;
        close(self: object, view: Fields): void;
        /** @internal What the object itself holds, where the view only repeats what it was given. */
        readBack?(self: object): Fields;
      }
    | undefined;
  /** @internal For an object type, a copy of the default of one of its properties. */
  copyDefault?(reader: Cursor, defaults: Fields, field: Field): unknown;
  /** @internal */
  toData(self: Fields, w: ValueWriter): DataObject;
  /** @internal */
  fromData(self: Fields, r: ValueReader): void;
}

export interface ClassBinding extends Codec, ParameterFunctions<Fields> {
  binds: "class";
  id: string;
  kind: string;
  class: () => Class;
  create: ((context?: unknown, saved?: DataObject) => object) | undefined;
  /** @internal `false` if only the game may build one. `create` then refuses. */
  construct: boolean;
  /** @internal */
  needsContext: "create" | "afterLoad" | undefined;
  /** @internal Whether one may be built only when it is sure to be wanted. */
  sideEffects: boolean;
  /** @internal Whether `create` reads the object's saved fields. */
  takesSaved: boolean;
  /** @internal What `class` gives, once a registry has asked. */
  type: Class | undefined;
  /** @internal See `UndoLog`. */
  recorder: Recorder | undefined;
  /** @internal See `layoutOf`. */
  layouts: Layout[] | undefined;
  /** @internal See `settersOf`. */
  setters: readonly Field[] | undefined;
  /** @internal See `ObjectTable.use`. */
  place: number;
  /** @internal */
  setParameters(self: Fields, p: Pick<Assigner, "has" | "value">): void;
  label: string | undefined;
  requestType: string | undefined;
  was: readonly string[];
  version: number;
  bases: readonly string[];
  afterLoad: boolean;
  /** The id of the abstract class that stands for every class of its kind. */
  family: string;
  /** A hand-written type has no generated widgets, and brings its own. */
  rows?: Rows;
}

export interface ValueSpec<Value, Stored> {
  id: string;
  type: () => ValueType<Value, Stored>;
  toData(stored: NoInfer<Stored>, w: Writer): Data;
  fromData(r: Reader): NoInfer<Stored>;
  copy(stored: NoInfer<Stored>, c: Copier): NoInfer<Stored>;
}

/** Every `ValueType` is assignable to this, since its two functions are methods here. */
interface SomeValueType extends ValueType<object, unknown> {
  toData(value: object): unknown;
  fromData(stored: unknown): object;
}

export interface ValueBinding extends ValueSpec<object, unknown> {
  binds: "value";
  type: () => SomeValueType;
  /** The shape of its stored form. */
  shape: FieldShape;
  /** @internal One of contract 1 brings the builder that reads its whole shape from its widgets. */
  shapeBuilder?: WidgetBuilder;
  /** @internal */
  toData<Result>(stored: unknown, w: ValueWriter<Result>): Result;
  /** @internal */
  fromData(r: ValueReader): unknown;
}

/** What one generated file gives to the registry. */
export type Binding = ClassBinding | ValueBinding;

/** A discriminated union of object types. */
export interface Union {
  tag: Field;
  choice: Choice;
  /** The variant for each member of the choice, in its order. */
  codecs: readonly Codec[];
}

/** The id of the abstract class that stands for every class. `world/classes/any.ts` declares it. */
const ANY = "reflectory:any";

function nothing(): void {}

export function defineClass<Self extends object>(typed: ClassSpec<Self>): ClassBinding {
  const spec = typed as unknown as ClassSpec<Fields>;
  const { construct = true, needsContext } = spec;
  const takesSaved = spec.create?.length === 2;
  // One literal with every key gives all bindings one hidden class.
  const binding: ClassBinding = {
    binds: "class",
    id: spec.id,
    kind: spec.kind,
    class: spec.class,
    create: construct
      ? (spec.create as ClassBinding["create"])
      : () => refuse(spec.id, coreFaults.notConstructed(spec.id)),
    construct,
    needsContext,
    sideEffects: spec.sideEffects ?? (!construct || !!needsContext || takesSaved),
    takesSaved,
    type: undefined,
    recorder: undefined,
    layouts: undefined,
    setters: spec.setterOrder?.map((key) => spec.fields![key]!),
    place: 0,
    label: spec.label,
    requestType: spec.requestType,
    was: spec.was ?? [],
    version: spec.version ?? 1,
    retired: spec.retired?.map(escapeKey) ?? [],
    bases: spec.bases ?? [],
    afterLoad: spec.afterLoad ?? false,
    family: `${ANY}.${spec.kind}`,
    fields: Object.values(spec.fields ?? {}),
    view: undefined,
    getParameters: spec.getParameters ?? (() => []),
    setParameters: spec.setParameters ?? nothing,
    toData: spec.toData ?? (() => ({})),
    fromData: spec.fromData ?? nothing,
    copy: spec.copy ?? nothing,
  };
  binding.fields[0]?.spec.deriveShapes?.(binding);
  return binding;
}

export function defineObject<Key extends string | number>(
  fields: Record<Key, Field>,
  functions: Partial<FieldFunctions<Record<NoInfer<Key>, unknown>>>,
): Codec {
  const { toData = () => ({}), fromData = nothing, copy = nothing } = functions as Partial<Codec>;
  return { id: undefined, fields: Object.values(fields), retired: [], toData, fromData, copy };
}

/** `variants` has an entry for each option of `choice`, by its text. */
export function defineUnion(tag: string, choice: Choice, variants: Record<string, Codec>): Union {
  const codecs = [...choice.options.keys()].map((text) => variants[text]!);
  const tags = codecs.map((codec) => codec.fields.find((field) => field.key === tag)!);
  return {
    tag: { ...tags[0]!, was: tags.flatMap((field) => field.was) },
    choice,
    codecs,
  };
}

/** Each variant once. `codecs` repeats a variant whose tag has several values. */
export function variantsOf({ codecs }: Union): Codec[] {
  return [...new Set(codecs)];
}

export function variantOf({ choice, codecs }: Union, tag: unknown): Codec | undefined {
  return codecs[choice.places.get(tag)!];
}

/** Whether a field that takes these classes takes this one. An empty list takes any. */
export function accepts(types: readonly string[], binding: ClassBinding): boolean {
  if (types[0] === binding.id) return true;
  for (const id of types) {
    if (id === binding.id || id === binding.family || id === ANY) return true;
    if (binding.bases.includes(id)) return true;
  }
  return types.length === 0;
}

export function isStruct(binding: ClassBinding): boolean {
  return binding.kind === "struct";
}

/** The object that a codec's functions read. */
export function openView(codec: Codec, self: object): Fields {
  return codec.view ? codec.view.open(self) : (self as Fields);
}

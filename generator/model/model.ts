import type { FieldOptions } from "../../runtime/index.js";
import type { Declared, Shape } from "./shape.js";

export const MODEL_FORMAT = 1;

/**
 * All that the scanner learned about a project, as plain JSON. It is what `reflectory model` prints
 * and what a package ships. It holds no positions and no absolute paths, and its lists of types are
 * sorted by id. Each type's entry is whole: it repeats the object types and the fields that it shares.
 */
export interface Model {
  reflectoryModel: typeof MODEL_FORMAT;
  /** Present if the project is a package that ships this model. Its ids then carry the prefix. */
  package?: PackageModel;
  /** The packages whose registries this project's registry composes, sorted by `bindings`. */
  uses: PackageModel[];
  /** Present if a source of a project that is no package has the word. The registry then has that class. */
  namesTriggerRef?: true;
  classes: ClassModel[];
  valueTypes: ValueTypeModel[];
  /** The exports of the configuration's `handWritten` module that register a type. */
  handWritten: HandWrittenModel[];
  /** Ids of removed classes, whose saved objects are dropped on load. */
  retired: string[];
  /** In a package: the exports without a marker that pass fields on to the classes of its users. */
  unmarkedBases?: UnmarkedBaseModel[];
  /** In the order of their files and then of the source, which is that of the settings panel. */
  cvars?: CvarModel[];
  /** Names of removed cvars, which stay reserved. */
  retiredCvars?: string[];
}

export interface PackageModel {
  /** A type `Light` of this package has the id `<prefix>:Light`. */
  prefix: string;
  /** The module specifier of the package's generated `index`. */
  bindings: string;
  /** The module specifier of the package's generated `editor/index`. */
  widgets: string;
}

/** Where generated code imports something from. */
export interface ExportModel {
  /** The source file, relative to the project's root, with forward slashes. */
  file: string;
  /** The exported name, or `default`. */
  name: string;
}

/** A class with a kind or `@struct`. */
export interface ClassModel {
  id: string;
  /** The class's name in source. */
  name: string;
  /** `struct`, or the id of a kind. */
  kind: string;
  export: ExportModel;
  /** How an instance is made: `new C()`, `C.create()`, or not at all. */
  construct: "new" | "create" | "abstract";
  /** Present under `construct: false`, its own or inherited. It is then not made at all. */
  builtByGame?: true;
  /** How many of `context` and `saved` its `create` takes. Beside `new`, it serves loads with a context. */
  createArguments?: 1 | 2;
  /** The method that cannot do without a context. If both cannot, it is `afterLoad`. */
  needsContext?: "create" | "afterLoad";
  label?: string;
  doc?: string;
  /** Its own, or the nearest base's. */
  requestType?: string;
  /** Present if it is a render stage that states ports, or inherits them. */
  ports?: PortsModel;
  was: string[];
  version: number;
  /** Whether the class has its own `static migrations`. */
  migrations: boolean;
  /** Present if it may use `defineMigrations`, so that the types of its steps are generated. */
  typedSteps?: true;
  /** The members of constant objects that its migrations name, if any. */
  stepConstants?: StepConstant[];
  /** Removed fields, with those of its bases. */
  retired: string[];
  /** The ids of its marked bases, the most basic first. */
  bases: string[];
  /** Whether it has, or inherits, an `afterLoad` method. */
  afterLoad: boolean;
  /**
   * With inherited ones first. An overriding field keeps its base's place. In an abstract class, a
   * field whose type depends on a type parameter is left out.
   */
  fields: FieldModel[];
  /** In a package: the fields that `fields` leaves out, for subclasses in other projects. */
  openFields?: OpenFieldModel[];
  /** Present if it inherits fields: who states their hints, from its most basic base to itself. */
  layers?: LayerModel[];
  buttons: ButtonModel[];
  /** The object types that its fields use, by a name that is a valid identifier. */
  objects: Record<string, ObjectModel>;
  /** Whether building one, or setting a saved field, could change anything but the new object. */
  sideEffects?: true;
  /** The keys of its accessors in the order that a load assigns them, where that is not the order of `fields`. */
  setterOrder?: string[];
  /** Present if it extends `Map`, `Set` or `Array`, and the field `ITEMS_KEY` stands for its items. */
  hasItems?: true;
  /** Present if building one may freeze it, so that no load could assign its fields. */
  mayFreeze?: true;
}

export function isStageKind(kind: string | undefined): boolean {
  return kind === "renderMethod" || kind === "postProcess";
}

/** A side that is absent has `frame` alone. */
export interface PortsModel {
  inputs?: PortModel[];
  outputs?: PortModel[];
}

/** An input or output of a render stage, with the options that it states. */
export interface PortModel {
  name: string;
  kind?: "color" | "depth";
  format?: string;
  scale?: number;
  was?: string[];
}

/** The key of the field that stands for the items of a collection's subclass. No identifier can clash with it. */
export const ITEMS_KEY = "[items]";

/** A marked base that is not abstract, which stands for its own bases too, or what one class states. */
export type LayerModel = { id: string } | HintsModel;

/** What one class or mixin says of fields, by their keys. */
export interface HintsModel {
  declared: Declared;
  fields: [key: string, hints: StatedHints][];
}

/** The options and doc comment of one declaration of a field. `false` takes back what a base states. */
export type StatedHints = {
  [Name in Exclude<keyof FieldOptions, "flags">]?: FieldOptions[Name] | false;
} & {
  tooltip?: string;
};

/** A field whose type depends on a type parameter. */
export interface OpenFieldModel extends Omit<FieldModel, "shape"> {
  /** Its place among all the fields of its class. */
  index: number;
}

/** What a subclass takes from its base. */
export type InheritedModel = Pick<
  ClassModel,
  | "name"
  | "export"
  | "requestType"
  | "ports"
  | "retired"
  | "bases"
  | "fields"
  | "openFields"
  | "buttons"
  | "objects"
  | "sideEffects"
>;

/** A class without a marker, a constant that holds a class, or a mixin function. */
export interface UnmarkedBaseModel extends InheritedModel {
  /** Present if a marked base passes on `construct: false`. */
  builtByGame?: true;
  /** Whether it is a function, whose fields come on top of those of its argument. */
  mixin: boolean;
}

/** Where a class is declared, so that another project can tell it from others of its name. */
export interface OriginModel {
  /** The package that declares it, without `@types/`. Absent for the model's own package. */
  package?: string;
  /** With forward slashes, relative to that package's folder or else to the project's root. */
  file: string;
}

/** A member of a class, and how generated code must reach it. */
export interface MemberModel {
  key: string;
  /** Whether it is `private` or `protected`. */
  hidden: boolean;
}

/** The member that `showIf`, `enableIf`, `validate` or `onChange` names. */
export interface CallbackModel extends MemberModel {
  /** A field or getter is read; a method is called, with the field's value if it takes one. */
  use: "read" | "call" | "callWithValue";
}

export type CallbackName = "showIf" | "enableIf" | "validate" | "onChange";

/** In the order that generated code lists them. */
export const CALLBACK_NAMES = Object.keys({
  showIf: 0,
  enableIf: 0,
  validate: 0,
  onChange: 0,
} satisfies Record<CallbackName, 0>) as CallbackName[];

export interface FieldModel extends MemberModel {
  /** The name of the class that first declared it. */
  declaredBy: string;
  /** The declared type: `!` adds nothing to it. */
  shape: Shape;
  /** Marked with `!`: it is `undefined`, and its parameter unset, until it is given. */
  required: boolean;
  readonly: boolean;
  /** A getter and setter pair, an `accessor` field, or a property that may be one at run time. */
  accessor: boolean;
  /** Present if it has a value type, and loading may have to fill the object that it holds. */
  inPlace?: true;
  /** The initializer's text with its white space folded. It is compared, never evaluated. */
  initializer?: string;
  /** In a class with side effects: the code of a function that gives the initializer's value. */
  initial?: string;
  doc?: string;
  was: string[];
  /** A subclass's options are laid over its base's. */
  options: Omit<FieldOptions, CallbackName | "was" | "flags">;
  callbacks: Partial<Record<CallbackName, CallbackModel>>;
  /** The default as saved data, if it is made of constants. */
  initialData?: unknown;
  /** Whether it may start with a struct or an object that others hold too. */
  shared?: true;
}

/** A static field with `@cvar`. Its callbacks are static members of the same class. */
export interface CvarModel extends Pick<
  FieldModel,
  "key" | "hidden" | "shape" | "doc" | "was" | "options" | "callbacks"
> {
  /** As written: players type it, so it never gains a package's prefix. */
  name: string;
  /** The name of its class in source. */
  owner: string;
  /** Of its class. */
  export: ExportModel;
}

export interface ButtonModel extends MemberModel {
  label?: string;
  group?: string;
  doc?: string;
}

export interface ObjectModel {
  /** In source order. */
  properties: PropertyModel[];
  declared?: Declared;
  /** Present if a constant object gives keys: those that older files hold. Each is in its property's `was`, as text. */
  oldValues?: (string | number)[];
}

/** `Weapon.Bow` in a migration. */
export interface StepConstant {
  code: string;
  name: string;
  value: string | number;
}

export interface PropertyModel {
  key: string;
  /** The member's name where the key is an enum's value, as in `Record<Team, number>`. */
  savedAs?: string;
  /** For a property marked `?`, an optional shape. */
  shape: Shape;
  /** Marked with `?`, so that it may be absent. */
  optional: boolean;
  doc?: string;
  /** Where `doc` is written, if that is another type: a base, a generic type or what `Partial` was given. */
  documentedIn?: Declared;
  was: string[];
}

/** An exported `defineValueType` constant. */
export interface ValueTypeModel {
  id: string;
  /** The name of the class that it adapts. */
  name: string;
  /** Present in a package. */
  origin?: OriginModel;
  export: ExportModel;
  widget?: string;
  requestType?: string;
  valueType?: string;
  /** Present if it also takes the subclasses of its class. */
  subclasses?: true;
  /** Present if it has `fill`. */
  fills?: true;
  /** The return type of `toData`. */
  stored: Shape;
  objects: Record<string, ObjectModel>;
}

/** An exported `defineHandWrittenType` constant. Its fields are known only at run time. */
export interface HandWrittenModel {
  /** As written: such an id never gains a prefix. */
  id: string;
  /** The name of the class that it registers. */
  name: string;
  /** Present in a package. */
  origin?: OriginModel;
  export: ExportModel;
  /** As declared. With `struct`, fields hold it as a value, and otherwise as a reference. */
  kind?: string;
  requestType?: string;
}

/** Whether a class's widgets call its members, and so import it. */
export function hasCallbacks({ construct, fields, buttons }: ClassModel): boolean {
  if (construct === "abstract") return false;
  return buttons.length > 0 || fields.some(({ callbacks }) => Object.keys(callbacks).length > 0);
}

/** What all the declarations of a field state together. */
export function allHints({ options, callbacks, doc, was }: Omit<FieldModel, "shape">): StatedHints {
  const names = Object.entries(callbacks).map(([option, { key }]) => [option, key]);
  const rest = { ...(doc !== undefined && { tooltip: doc }), ...(was.length > 0 && { was }) };
  return { ...options, ...Object.fromEntries(names), ...rest };
}

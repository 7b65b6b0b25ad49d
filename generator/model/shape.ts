/**
 * The closed set of shapes that a field can have. Every consumer keeps one `ShapeTable`, so a new
 * shape does not compile until each of them handles it.
 */
export type Shape =
  | ScalarShape
  | AssetShape
  | ChoiceShape
  | FlagsShape
  | OptionalShape
  | ListShape
  | TupleShape
  | MapShape
  | ObjectShape
  | UnionShape
  | OneOfShape
  | RecursionShape
  | IndexedShape
  | StructShape
  | ReferenceShape
  | UntypedShape
  | ValueShape;

/**
 * The declaration that a type is, or is a part of. It names the type's generated file and constant,
 * and is never saved. A package's model may lack it.
 */
export interface Declared {
  /** Of an enum, an alias, an interface or a class, behind those of the declarations around it. */
  name: string;
  /** Relative to the project's root, with forward slashes. A declaration has this or `package`. */
  file?: string;
  package?: string;
  /** Tells apart the types of one declaration: `Say` for a variant, or `OfVec3` for type arguments. */
  part?: string;
}

export interface ScalarShape {
  shape: "scalar";
  type: "boolean" | "string" | "number" | "int" | "float32" | "bigint" | "date";
}

/** `Asset<"texture">`: the id of an asset. */
export interface AssetShape {
  shape: "asset";
  assetType: string;
}

/** An enum, a constant object, or a union of literals. Members are in source order. */
export interface ChoiceShape {
  shape: "choice";
  /** The enum's or the alias's name. It names things in generated code and is never saved. */
  name?: string;
  /** `"name"` as soon as one member is an enum's; literals alone are saved as they are. */
  savedBy: "name" | "value";
  members: ChoiceMember[];
  /** Present for a constant object and for flags: the values that older files hold. Each is in its member's `was`, as text. */
  oldValues?: (string | number)[];
  /** Absent from literals that are written in place. */
  declared?: Declared;
}

export interface ChoiceMember {
  /** The option's text: an enum member's name, or a literal as `String` prints it. */
  name: string;
  value: string | number | boolean;
  was?: string[];
}

/** A number that combines the bits of an enum's members. It is saved as a list of their names. */
export interface FlagsShape {
  shape: "flags";
  of: ChoiceShape;
}

/** `?`, `| undefined` and `| null`. `of` is never optional itself. */
export interface OptionalShape {
  shape: "optional";
  null: boolean;
  undefined: boolean;
  of: Shape;
}

export const TYPED_ARRAYS = {
  Int8Array: "int",
  Uint8Array: "int",
  Uint8ClampedArray: "int",
  Int16Array: "int",
  Uint16Array: "int",
  Int32Array: "int",
  Uint32Array: "int",
  Float32Array: "float32",
  Float64Array: "number",
  BigInt64Array: "bigint",
  BigUint64Array: "bigint",
} as const;

/** For a typed array, `of` is the scalar that `TYPED_ARRAYS` gives. */
export interface ListShape {
  shape: "list";
  container: "array" | "set" | keyof typeof TYPED_ARRAYS;
  of: Shape;
}

export interface TupleShape {
  shape: "tuple";
  items: Shape[];
  /** Its least length. An item that is marked `?` has an optional shape. */
  required: number;
  /** The place of the item that stands for any number of them, as `...number[]` does. */
  rest?: number;
  /** Present if the tuple labels its items. */
  labels?: string[];
}

/** A `Map` with any key, or a `Record` with an open `string` or `number` key. */
export interface MapShape {
  shape: "map";
  container: "map" | "record";
  key: Shape;
  of: Shape;
}

/** An interface or object type. It is named, not nested, because it may contain itself. */
export interface ObjectShape {
  shape: "object";
  /** A key of the enclosing type's `objects`. */
  name: string;
}

/** A discriminated union of object types. */
export interface UnionShape {
  shape: "union";
  /** The alias's name, if any. It is never saved. */
  name?: string;
  /** The key of the property that tells the variants apart. In each of them it is a choice. */
  tag: string;
  /** Keys of the enclosing type's `objects`, in source order. */
  variants: string[];
  declared?: Declared;
}

/**
 * Any other union, or a type that contains itself with no object type in between. No member is optional,
 * a `oneOf` or a `recursion`. With no members it is `never`, which is what `null` alone is made of.
 */
export interface OneOfShape {
  shape: "oneOf";
  /** In source order. */
  members: Shape[];
  /** Present if a `recursion` within it stands for it. */
  name?: string;
  declared: Declared;
}

/** Stands for the nearest `oneOf` around it that has this name. */
export interface RecursionShape {
  shape: "recursion";
  name: string;
}

/** An object type with an index signature. Its other keys are those of a record. */
export interface IndexedShape {
  shape: "indexed";
  /** A key of the enclosing type's `objects`. */
  name: string;
  key: Shape;
  of: Shape;
}

/** An owned instance of one of these `@struct` classes, or of a subclass. */
export interface StructShape {
  shape: "struct";
  types: string[];
  /** Present if all the types declare or inherit the same one. */
  requestType?: string;
}

/** An object with identity, of one of these classes or of a subclass. */
export interface ReferenceShape {
  shape: "reference";
  types: string[];
  /** Present if all the types declare or inherit the same one. */
  requestType?: string;
}

/** An instance of a class given to `defineValueType`, with the parameter types declared there. */
export interface ValueShape {
  shape: "value";
  type: string;
  requestType?: string;
  valueType?: string;
}

/**
 * `any` or `unknown` under the option `untyped`: data without a schema, `null` and `undefined` among it.
 * That of a field or a property is within an optional shape, since its owner may lack it.
 */
export interface UntypedShape {
  shape: "untyped";
}

export type ShapeTable<Result, Rest extends unknown[] = []> = {
  [Name in Shape["shape"]]: (shape: Extract<Shape, { shape: Name }>, ...rest: Rest) => Result;
};

/** Calls the entry of `table` that handles `shape`. */
export function byShape<Result, Rest extends unknown[]>(
  table: ShapeTable<Result, Rest>,
  shape: Shape,
  ...rest: Rest
): Result {
  return (table[shape.shape] as (shape: Shape, ...rest: Rest) => Result)(shape, ...rest);
}

type Mappers = [part: (shape: Shape) => Shape, name: (name: string) => string];

const same = (shape: Shape): Shape => shape;

const MAPPED: ShapeTable<Shape, Mappers> = {
  optional: (shape, part) => ({ ...shape, of: part(shape.of) }),
  flags: (shape, part) => ({ ...shape, of: part(shape.of) as ChoiceShape }),
  list: (shape, part) => ({ ...shape, of: part(shape.of) }),
  tuple: (shape, part) => ({ ...shape, items: shape.items.map(part) }),
  map: (shape, part) => ({ ...shape, key: part(shape.key), of: part(shape.of) }),
  object: (shape, _, name) => ({ ...shape, name: name(shape.name) }),
  union: (shape, _, name) => ({ ...shape, variants: shape.variants.map(name) }),
  oneOf: (shape, part) => ({ ...shape, members: shape.members.map((each) => part(each)) }),
  indexed: (shape, part, name) => ({
    ...shape,
    name: name(shape.name),
    key: part(shape.key),
    of: part(shape.of),
  }),
  recursion: same,
  scalar: same,
  asset: same,
  choice: same,
  struct: same,
  reference: same,
  value: same,
  untyped: same,
};

/** A copy of a shape, with the shapes directly inside it and the names of its object types replaced. */
export function mapShape(shape: Shape, ...mappers: Mappers): Shape {
  return byShape(MAPPED, shape, ...mappers);
}

/** A union's members, with the union itself in place of each `recursion` to it. */
export function membersOfShape(whole: OneOfShape): Shape[] {
  const unfold = (shape: Shape): Shape => {
    if (shape.shape === "recursion") return shape.name === whole.name ? whole : shape;
    if (shape.shape === "oneOf" && shape.name === whole.name) return shape;
    return mapShape(shape, unfold, (name) => name);
  };
  return whole.name === undefined ? whole.members : whole.members.map(unfold);
}

/** Of a tuple's items, the one for `index` in a value that has this length. */
export function tupleItem<Item>(
  items: readonly Item[],
  rest: number | undefined,
  index: number,
  length: number,
): Item | undefined {
  if (rest === undefined || index < rest) return items[index];
  return items[Math.max(rest, index + items.length - length)];
}

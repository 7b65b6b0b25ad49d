import {
  dispatch,
  escapeKey,
  inSourceOrder,
  inWords,
  UNDEFINED,
  unescapeKey,
  variantsOf,
  type Choice,
  type Codec,
  type Data,
  type DataObject,
  type Field,
  type FieldShape,
  type Literal,
  type OneOf,
  type RowOptions,
  type Rows,
  type UntypedKind,
  type WidgetBuilder,
} from "../../../runtime/internal.js";

/** A `FieldShape` as the inspector shows it: shapes that share a widget share a node. */
export type Node =
  | { shape: "boolean" }
  | { shape: "string" }
  | { shape: "number"; type: NumberType }
  | { shape: "date" }
  | { shape: "asset"; assetType: string }
  | { shape: "choice"; options: Literal[] }
  | { shape: "flags"; choice: Choice }
  | { shape: "optional"; empties: Data[]; of: Node }
  | { shape: "list"; container: string; of: Node }
  | {
      shape: "tuple";
      items: Node[];
      required: number;
      labels?: string[] | undefined;
      rest?: number | undefined;
    }
  | { shape: "map"; container: "map" | "record"; key: Node; of: Node }
  | { shape: "object"; codec: Codec }
  | { shape: "union"; tag: string; variants: Codec[] }
  | { shape: "oneOf"; oneOf: OneOf; inline: boolean }
  | { shape: "indexed"; codec: Codec; key: Node; of: Node }
  | { shape: "struct"; types: string[] }
  | { shape: "reference"; types: string[] }
  | { shape: "inline"; types: string[] }
  | { shape: "untyped"; inline: boolean }
  | { shape: "value"; type: string };

export type NumberType = "number" | "int" | "float32" | "bigint";

export type NodeOf<Shape extends Node["shape"]> = Extract<Node, { shape: Shape }>;

export type NodeTable<Result, Rest extends unknown[]> = {
  [Shape in Node["shape"]]: (node: NodeOf<Shape>, ...rest: Rest) => Result;
};

export function byNode<Result, Rest extends unknown[]>(
  table: NodeTable<Result, Rest>,
  node: Node,
  ...rest: Rest
): Result {
  return (table[node.shape] as (node: Node, ...rest: Rest) => Result)(node, ...rest);
}

/** A field, a property or, with `press` and no node, a button. */
export interface Row {
  key: string;
  /** In data. */
  name: string;
  label: string;
  node?: Node;
  press?: (self: unknown) => unknown;
  options: RowOptions<unknown>;
}

export const TRIGGER_REF = "reflectory:TriggerRef";

export const NUMBER: Node = { shape: "number", type: "number" };

export function optional(of: Node, empty: Data = UNDEFINED): Node {
  if (of.shape === "untyped") return of;
  if (of.shape !== "optional") return { shape: "optional", empties: [empty], of };
  return of.empties.includes(empty) ? of : { ...of, empties: [...of.empties, empty] };
}

export function withoutOptional(node: Node): Node {
  return node.shape === "optional" ? node.of : node;
}

export function isTrigger(node: Node): boolean {
  return node.shape === "struct" && node.types.join() === TRIGGER_REF;
}

function row(key: string, options: RowOptions<unknown>): Row {
  const saved = options.savedAs ?? key;
  return { key, name: escapeKey(saved), label: options.label ?? inWords(saved), options };
}

/** `inline` says that the field owns the objects that it refers to. */
export const nodeOf: (shape: FieldShape, inline: boolean) => Node = dispatch<
  FieldShape,
  Node,
  [inline: boolean]
>({
  boolean: () => ({ shape: "boolean" }),
  string: () => ({ shape: "string" }),
  number: () => NUMBER,
  int: () => ({ shape: "number", type: "int" }),
  float32: () => ({ shape: "number", type: "float32" }),
  bigint: () => ({ shape: "number", type: "bigint" }),
  date: () => ({ shape: "date" }),
  asset: ([assetType]) => ({ shape: "asset", assetType }),
  choice: ([{ saved }]) => ({ shape: "choice", options: [...new Set(saved)] }),
  flags: ([choice]) => ({ shape: "flags", choice }),
  optional: ([of], inline) => optional(nodeOf(of, inline)),
  nullable: ([of], inline) => optional(nodeOf(of, inline), null),
  list: ([of], inline) => ({ shape: "list", container: "array", of: nodeOf(of, inline) }),
  set: ([of], inline) => ({ shape: "list", container: "set", of: nodeOf(of, inline) }),
  typedArray: ([container, of]) => ({ shape: "list", container, of: nodeOf(of, false) }),
  tuple: ([items, { labels, required = items.length, rest } = {}], inline) => ({
    shape: "tuple",
    items: items.map((item) => nodeOf(item, inline)),
    required,
    labels,
    rest,
  }),
  map: (parts, inline) => mapNode("map", parts, inline),
  record: (parts, inline) => mapNode("record", parts, inline),
  object: ([codec]) => ({ shape: "object", codec: codec() }),
  union: ([union]) => ({ shape: "union", tag: union().tag.key, variants: variantsOf(union()) }),
  oneOf: ([oneOf], inline) => ({ shape: "oneOf", oneOf: oneOf(), inline }),
  indexed: ([codec, key, of], inline) => ({
    shape: "indexed",
    codec: codec(),
    key: nodeOf(key, inline),
    of: nodeOf(of, inline),
  }),
  struct: (types) => ({ shape: "struct", types }),
  reference: (types, inline) => ({ shape: inline ? "inline" : "reference", types }),
  value: ([type]) => ({ shape: "value", type }),
  untyped: (_, inline) => ({ shape: "untyped", inline }),
});

/** The node that shows one kind of data without a schema. For a class, it shows the id. */
export function nodeOfKind(kind: UntypedKind, { inline }: NodeOf<"untyped">): Node {
  const shapes: Record<UntypedKind, FieldShape> = {
    flag: "boolean",
    number: "number",
    string: "string",
    bigint: "bigint",
    list: ["list", ["untyped"]],
    sparse: ["list", ["untyped"]],
    class: "string",
    record: ["record", "string", ["untyped"]],
    struct: ["struct"],
    reference: ["reference"],
  };
  return nodeOf(shapes[kind], inline);
}

function mapNode(
  container: "map" | "record",
  [key, of]: [FieldShape, FieldShape],
  inline: boolean,
): Node {
  return { shape: "map", container, key: nodeOf(key, inline), of: nodeOf(of, inline) };
}

/** A class's rows. Its widgets give their options, callbacks and buttons, and its fields their shapes. */
export function classRows(rows: Rows, fields: Field[], isHandWritten: boolean): Row[] {
  const builder: Partial<WidgetBuilder> = {
    button: (key, press, options = {}) => ({ ...row(key, options), press }),
    field(key, _, options = {}) {
      const field = fields.find((each) => each.key === key);
      // Widgets that are older or newer than the bindings may have a row for no field.
      if (!field) return undefined;
      // A hand-written type shares the objects that it refers to, whatever its hints say.
      const node = nodeOf(field.shape, !isHandWritten && (field.descriptor.inline ?? false));
      const mayLack = options.required || "unstated" in options;
      return { ...row(key, options), node: mayLack ? optional(node) : node };
    },
  };
  // The methods that make widgets have nothing to add.
  const whole = new Proxy(builder as WidgetBuilder, {
    get: (own, name: "field") => own[name] ?? Object,
  });
  return rows(whole).filter(Boolean) as Row[];
}

function propertyRow({ key, name, shape, absent, descriptor: { tooltip } }: Field): Row {
  const savedAs = unescapeKey(name);
  const options = {
    ...(savedAs !== key && { savedAs }),
    ...(absent && { absent }),
    ...(tooltip && { tooltip }),
  };
  return { ...row(key, options), node: nodeOf(shape, false) };
}

const built = new WeakMap<Codec, Row[]>();

/** The rows of an object type. */
export function rowsOf(codec: Codec): Row[] {
  if (!built.has(codec)) built.set(codec, inSourceOrder(codec.fields).map(propertyRow));
  return built.get(codec)!;
}

/** The row of a union's variant that holds its tag, and the tag's values that select it. */
export function tagOf(tag: string, variant: Codec): [Row, Literal[]] {
  const held = rowsOf(variant).find(({ key }) => key === tag)!;
  return [held, (held.node as NodeOf<"choice">).options];
}

/** The rows of an object type, or those of a union's variant apart from its tag. */
export function rowsWithin(node: NodeOf<"object" | "union" | "indexed">, value: DataObject): Row[] {
  if (node.shape !== "union") return rowsOf(node.codec);
  const variant = node.variants.find((codec) => {
    const [{ name }, options] = tagOf(node.tag, codec);
    return options.includes(value[name] as string);
  });
  return variant ? rowsOf(variant).filter(({ key }) => key !== node.tag) : [];
}

/** Equal for nodes whose values can be edited as one. Object types count by their keys. */
export function signature(node: Node | undefined): string {
  return JSON.stringify(node ?? null, (key, value: (Codec & OneOf) | undefined) => {
    if (key === "oneOf") return value!.describe();
    return value?.fields ? rowsOf(value).map(({ name }) => name) : value;
  });
}

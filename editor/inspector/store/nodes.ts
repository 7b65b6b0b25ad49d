import {
  escapeKey,
  inWords,
  UNDEFINED,
  type Data,
  type DataObject,
  type Literal,
  type RowOptions,
  type Rows,
  type WidgetBuilder,
} from "../../../runtime/internal.js";

/** What generated widget code describes: the shape of one value, as the inspector needs it. */
export type Node =
  | { shape: "boolean" }
  | { shape: "string" }
  | { shape: "number"; type: NumberType }
  | { shape: "date" }
  | { shape: "asset"; assetType: string }
  | { shape: "choice"; options: Literal[] }
  | { shape: "optional"; empties: Data[]; of: Node }
  | { shape: "list"; container: string; of: Node }
  | { shape: "tuple"; items: Node[]; required: number; labels: string[] | undefined }
  | { shape: "map"; container: "map" | "record"; key: Node; of: Node }
  | { shape: "object"; rows: Rows }
  | { shape: "union"; tag: string; variants: Rows[] }
  | { shape: "struct"; types: string[] }
  | { shape: "reference"; types: string[] }
  | { shape: "inline"; types: string[] }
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
  if (of.shape !== "optional") return { shape: "optional", empties: [empty], of };
  return of.empties.includes(empty) ? of : { ...of, empties: [...of.empties, empty] };
}

export function withoutOptional(node: Node): Node {
  return node.shape === "optional" ? node.of : node;
}

export function isTrigger(node: Node): boolean {
  return node.shape === "struct" && node.types.join() === TRIGGER_REF;
}

function row(key: string, options: RowOptions<unknown> = {}): Row {
  const saved = options.savedAs ?? key;
  return { key, name: escapeKey(saved), label: options.label ?? inWords(saved), options };
}

/** The inspector's side of the builder interface. */
export const BUILDER: WidgetBuilder<unknown, Node, Row> = {
  field: (key, node, options) => ({
    ...row(key, options),
    node: options?.required ? optional(node) : node,
  }),
  button: (key, press, options) => ({ ...row(key, options), press }),
  boolean: () => ({ shape: "boolean" }),
  string: () => ({ shape: "string" }),
  number: () => NUMBER,
  int: () => ({ shape: "number", type: "int" }),
  float32: () => ({ shape: "number", type: "float32" }),
  bigint: () => ({ shape: "number", type: "bigint" }),
  date: () => ({ shape: "date" }),
  asset: (assetType) => ({ shape: "asset", assetType }),
  choice: (...options) => ({ shape: "choice", options }),
  optional: (of) => optional(of),
  nullable: (of) => optional(of, null),
  list: (of) => ({ shape: "list", container: "array", of }),
  set: (of) => ({ shape: "list", container: "set", of }),
  typedArray: (container, of) => ({ shape: "list", container, of }),
  tuple: (items, { labels, required = items.length } = {}) => ({
    shape: "tuple",
    items,
    required,
    labels,
  }),
  map: (key, of) => ({ shape: "map", container: "map", key, of }),
  record: (key, of) => ({ shape: "map", container: "record", key, of }),
  object: (rows) => ({ shape: "object", rows }),
  union: (tag, ...variants) => ({ shape: "union", tag, variants }),
  struct: (...types) => ({ shape: "struct", types }),
  reference: (...types) => ({ shape: "reference", types }),
  inline: (...types) => ({ shape: "inline", types }),
  value: (type) => ({ shape: "value", type }),
};

const built = new WeakMap<Rows, Row[]>();

export function rowsOf(rows: Rows): Row[] {
  if (!built.has(rows)) built.set(rows, rows(BUILDER) as Row[]);
  return built.get(rows)!;
}

/** The row of a union's variant that holds its tag, and the tag's values that select it. */
export function tagOf(tag: string, variant: Rows): [Row, Literal[]] {
  const held = rowsOf(variant).find(({ key }) => key === tag)!;
  return [held, (held.node as NodeOf<"choice">).options];
}

/** The rows of an object type, or those of a union's variant apart from its tag. */
export function rowsWithin(node: NodeOf<"object" | "union">, value: DataObject): Row[] {
  if (node.shape === "object") return rowsOf(node.rows);
  const variant = node.variants.find((rows) => {
    const [{ name }, options] = tagOf(node.tag, rows);
    return options.includes(value[name] as string);
  });
  return variant ? rowsOf(variant).filter(({ key }) => key !== node.tag) : [];
}

/** Equal for nodes whose values can be edited as one. Object types count by their keys. */
export function signature(node: Node | undefined): string {
  return JSON.stringify(node ?? null, (_, value: unknown) =>
    typeof value === "function" ? rowsOf(value as Rows).map(({ name }) => name) : value,
  );
}

import {
  Link,
  sameData,
  untagged,
  Writer,
  type Codec,
  type Data,
  type DataObject,
  type FieldHints,
  type OneOf,
} from "../../../runtime/internal.js";
import {
  byNode,
  nodeOf,
  rowsOf,
  withoutOptional,
  type Node,
  type NodeOf,
  type NodeTable,
} from "./nodes.js";
import { clamp, numberData } from "./numbers.js";
import type { Store } from "./store.js";

function throwMissing(what: string): never {
  throw new Error(`There is no ${what} to use`);
}

export function initialObject(codec: Codec, store: Store): DataObject {
  const needed = rowsOf(codec).filter(({ options }) => !options.absent);
  return Object.fromEntries(needed.map(({ name, node }) => [name, initialValue(node!, store, {})]));
}

/** The unions whose first value is being made. One may need itself in one member, and not in the next. */
const started = new Set<OneOf>();

/** What `make` gives for the first of a union's members for which it gives anything. */
function ofFirstMember(
  { oneOf, inline }: NodeOf<"oneOf">,
  { schema }: Store,
  make: (member: Node) => Data,
): Data {
  let failure: unknown = new Error("There is no value to use");
  for (const member of started.has(oneOf) ? [] : oneOf.members) {
    started.add(oneOf);
    try {
      return oneOf.tagIfNeeded(schema.registry, member, make(nodeOf(member.shape, inline)));
    } catch (error) {
      failure = error;
    } finally {
      started.delete(oneOf);
    }
  }
  throw failure;
}

const INITIAL_VALUES: NodeTable<Data, [store: Store, hints: FieldHints]> = {
  boolean: () => false,
  untyped: () => null,
  string: () => "",
  number: ({ type }, _, hints) => numberData(clamp(0, hints, type), type),
  date: () => new Date(Math.floor(Date.now() / 60_000) * 60_000).toISOString(),
  asset: () => "",
  choice: ({ options }) => options[0]!,
  flags: () => [],
  optional: ({ empties }) => empties[0]!,
  list: () => [],
  tuple: ({ items, required, rest }, ...others) =>
    items
      .filter((_, index) => index !== rest)
      .slice(0, required)
      .map((item) => initialValue(item, ...others)),
  oneOf: (node, store, hints) =>
    ofFirstMember(node, store, (member) => initialValue(member, store, hints)),
  indexed: ({ codec }, store) => initialObject(codec, store),
  map: ({ container }) => (container === "map" ? [] : {}),
  object: ({ codec }, store) => initialObject(codec, store),
  union: ({ variants }, store) => initialObject(variants[0]!, store),
  struct: ({ types }, { schema }) =>
    schema.fresh(schema.concrete(types, true)[0] ?? throwMissing("class that fits")),
  reference: ({ types }, { catalog }) =>
    new Link(catalog.objects(types)[0] ?? throwMissing("object that fits")),
  inline: ({ types }, { schema }) =>
    new Link(schema.create(schema.concrete(types, false)[0] ?? throwMissing("class that fits"))),
  value({ type }, store, hints) {
    // The constructor's default beats the stored shape's zeros: a new quaternion is (0, 0, 0, 1).
    const { registry } = store.schema;
    const Class = registry.value(type).type().class as unknown as new () => object;
    const writer = new Writer(registry);
    if (hints.min === undefined && hints.max === undefined) {
      try {
        const data = writer.value(new Class(), type);
        if (!writer.failed) return data;
      } catch {
        // The constructor needs arguments.
      }
    }
    return initialValue(store.schema.stored(type), store, hints);
  },
};

/** The value that a new item, or an optional field that is switched on, starts with. */
export function initialValue(node: Node, store: Store, hints: FieldHints): Data {
  return byNode(INITIAL_VALUES, node, store, hints);
}

function* candidates(node: Node, store: Store, hints: FieldHints, count: number): Iterable<Data> {
  const inner = withoutOptional(node);
  if (inner.shape === "choice") yield* inner.options;
  else if (inner.shape === "boolean") yield* [false, true];
  else if (inner.shape === "reference") {
    for (const object of store.catalog.objects(inner.types)) yield new Link(object);
  } else {
    for (let index = 0; index <= count; index++) {
      if (inner.shape === "number") {
        const { min = 0, max = Infinity } = hints;
        const next = clamp(Math.min(min, max - count) + index, hints, inner.type);
        yield numberData(next, inner.type);
      } else if (["string", "asset", "untyped"].includes(inner.shape)) {
        yield index > 0 ? `new ${index + 1}` : "new";
      }
    }
  }
}

/** A value that is not in `taken`: a new member for a set, or a new key for a map. */
export function unusedValue(node: Node, taken: Data[], store: Store, hints: FieldHints): Data {
  const inner = withoutOptional(node);
  if (inner.shape === "oneOf") {
    const bare = taken.map(untagged);
    return ofFirstMember(inner, store, (member) => unusedValue(member, bare, store, hints));
  }
  const byValue = ["choice", "boolean", "reference", "number", "string", "asset", "untyped"];
  // Any other value is a new object, so it differs from all existing members.
  if (!byValue.includes(inner.shape)) return initialValue(node, store, hints);
  const plain = new Set(taken);
  for (const data of candidates(node, store, hints, taken.length)) {
    const used = typeof data === "object" ? taken.some((t) => sameData(t, data)) : plain.has(data);
    if (!used) return data;
  }
  throw new Error("Every possible value is in use");
}

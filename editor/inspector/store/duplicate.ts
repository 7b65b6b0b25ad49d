import { ReflectError } from "../../../runtime/index.js";
import {
  assignData,
  Builder,
  isPlain,
  Link,
  LIVE_SUPPLY,
  mapChildren,
  Reader,
  refuse,
  runAfterLoad,
  tupleItem,
  UnknownObject,
  untagged,
  untypedKindOf,
  type ClassBinding,
  type Data,
  type DataObject,
} from "../../../runtime/internal.js";
import { nodeOf, nodeOfKind, rowsWithin, withoutOptional, type Node } from "./nodes.js";
import { readFields } from "./reading.js";
import type { Schema } from "./schema.js";
import type { TypedValue } from "./transfer.js";

/** A union's value as one of its member's type. There is none for any other value. */
export function asMember({ node, data }: TypedValue, { registry }: Schema): TypedValue[] {
  const inner = withoutOptional(node);
  const member = inner.shape === "oneOf" && inner.oneOf.memberOfData(registry, data);
  return member ? [{ node: nodeOf(member.shape, inner.inline), data: untagged(data) }] : [];
}

/** Adds the objects that `data` would own at `node`, and those that they own, each with its fields. */
function findOwned(
  node: Node,
  data: Data | undefined,
  schema: Schema,
  owned: Map<object, DataObject>,
): void {
  const inner =
    node.shape === "untyped" ? nodeOfKind(untypedKindOf(data), node) : withoutOptional(node);
  if (inner.shape === "oneOf") {
    const [member] = data === undefined ? [] : asMember({ node, data }, schema);
    return member && findOwned(member.node, member.data, schema, owned);
  }
  const visit = (part: Node | undefined, child: Data | undefined): void =>
    part && findOwned(part, child, schema, owned);
  const type = schema.typeOf(data);
  if (inner.shape === "inline" && data instanceof Link) {
    const { target } = data;
    if (owned.has(target) || !(type || target instanceof UnknownObject)) return;
    owned.set(target, type ? readFields(schema.registry, target) : (target as UnknownObject).data);
    findOwned({ shape: "struct", types: [] }, owned.get(target), schema, owned);
  } else if (inner.shape === "struct" && type && isPlain(data)) {
    for (const row of schema.rows(type)) visit(row.node, data[row.name]);
  } else if (("codec" in inner || inner.shape === "union") && isPlain(data)) {
    const rows = rowsWithin(inner, data);
    const others = inner.shape === "indexed" ? inner.of : undefined;
    for (const [name, child] of Object.entries(data)) {
      visit(rows.find((row) => row.name === name)?.node ?? others, child);
    }
  } else if (typeof data === "object" && data !== null && !(data instanceof Link)) {
    const children = Object.values(data) as Data[];
    for (const [index, child] of children.entries()) {
      if (inner.shape === "list") visit(inner.of, child);
      else if (inner.shape === "tuple")
        visit(tupleItem(inner.items, inner.rest, index, children.length), child);
      else if (inner.shape === "map") {
        const [key, item] = inner.container === "map" ? (child as Data[]) : [undefined, child];
        visit(inner.key, key);
        visit(inner.of, item);
      }
    }
  }
}

/**
 * Copies `data`, with copies of the inline objects that it owns at `node`. A trial has blanks for those.
 * They are loaded from live data, since `clone` would bring a second way of copying into the panel's bundle.
 */
export function duplicate(node: Node, data: Data, schema: Schema, isTrial = false): Data {
  const { registry, context } = schema;
  const owned = new Map<object, DataObject>();
  findOwned(node, data, schema, owned);
  const builder = new Builder(registry, context);
  // Nothing is built until all of it is known to fit.
  for (const [object, fields] of isTrial ? [] : owned) {
    const binding = registry.of(object);
    const obstacle = binding?.sideEffects && builder.obstacleTo?.(binding);
    if (obstacle) refuse(binding.id, obstacle);
    if (binding) assignData(registry, object, fields, { restore: true, dryRun: true, context });
  }
  const copies = new Map<object, object>();
  for (const [object, fields] of owned) {
    const isBlank = isTrial || object instanceof UnknownObject;
    copies.set(
      object,
      isBlank
        ? Object.create(Object.getPrototypeOf(object))
        : schema.build(fields.$type as string, fields),
    );
  }
  const relink = (part: Data): Data =>
    part instanceof Link
      ? new Link(copies.get(part.target) ?? part.target)
      : mapChildren(part, relink);
  const reader = new Reader(registry, LIVE_SUPPLY, builder);
  const due: [object, ClassBinding][] = [];
  for (const [object, copy] of isTrial ? [] : copies) {
    const [binding, fields] = [registry.of(object), relink(owned.get(object)!) as DataObject];
    if (binding) {
      reader.start(binding.id);
      reader.fillInstance(copy, binding, fields);
      if (binding.afterLoad) due.push([copy, binding]);
    } else Object.assign(copy, object, { data: fields });
  }
  if (reader.problems.length > 0) throw new ReflectError(reader.problems);
  builder.setters?.finish([...copies.values()]);
  reader.watchAccessors?.();
  runAfterLoad([...reader.structs, ...due], builder);
  return relink(data);
}

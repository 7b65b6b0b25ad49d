import { clone } from "../../../runtime/index.js";
import { isPlain, isUndefined, Link, mapChildren, type Data } from "../../../runtime/internal.js";
import { fitsAsset, type AssetEntry } from "./catalog.js";
import type { Handle } from "./handle.js";
import { isTrigger, rowsWithin, signature, withoutOptional, type Node } from "./nodes.js";
import { isWhole, numberData, numberOf } from "./numbers.js";
import type { Schema } from "./schema.js";

/** A value on its way from one place to another, by drag or by the clipboard. */
export interface Parcel {
  node: Node;
  data: Data;
  /** What to deliver instead where it does not fit, such as an entity's components. */
  others?: Parcel[];
}

export function objectParcel(object: object): Parcel {
  return { node: { shape: "reference", types: [] }, data: new Link(object) };
}

export function assetParcel({ id, type }: AssetEntry): Parcel {
  return { node: { shape: "asset", assetType: type }, data: id };
}

/** Whether values of one node mean anything at the other. The runtime then checks the value. */
function related(source: Node, target: Node): boolean {
  const [from, to] = [withoutOptional(source), withoutOptional(target)];
  if ("types" in from && "types" in to)
    return (from.shape === "struct") === (to.shape === "struct");
  if (from.shape === "asset" && to.shape === "asset")
    return fitsAsset(to.assetType, from.assetType);
  if (from.shape === "list" && to.shape === "list") return related(from.of, to.of);
  if (from.shape === "number" || from.shape === "choice") return from.shape === to.shape;
  return signature(from) === signature(to);
}

/** Adds the objects that `data` would own at `node`. */
function findOwned(node: Node, data: Data | undefined, schema: Schema, owned: Set<object>): void {
  const inner = withoutOptional(node);
  const visit = (part: Node | undefined, child: Data | undefined): void =>
    part && findOwned(part, child, schema, owned);
  const type = schema.typeOf(data);
  if (inner.shape === "inline" && type) owned.add((data as Link).target);
  else if (inner.shape === "struct" && type && isPlain(data)) {
    for (const row of schema.rows(type)) visit(row.node, data[row.name]);
  } else if ((inner.shape === "object" || inner.shape === "union") && isPlain(data)) {
    for (const row of rowsWithin(inner, data)) visit(row.node, data[row.name]);
  } else if (typeof data === "object" && data !== null && !(data instanceof Link)) {
    for (const [index, child] of (Object.values(data) as Data[]).entries()) {
      if (inner.shape === "list") visit(inner.of, child);
      else if (inner.shape === "tuple") visit(inner.items[index], child);
      else if (inner.shape === "map") {
        const [key, item] = inner.container === "map" ? (child as Data[]) : [undefined, child];
        visit(inner.key, key);
        visit(inner.of, item);
      }
    }
  }
}

/** `data` for a place of its own: the objects that it would own there are copies. */
export function duplicate(node: Node, data: Data, schema: Schema): Data {
  const owned = new Set<object>();
  findOwned(node, data, schema, owned);
  if (owned.size === 0) return data;
  const copies = clone(schema.registry, [...owned]);
  const byOriginal = new Map([...owned].map((object, index) => [object, copies[index]!]));
  const relink = (part: Data): Data =>
    part instanceof Link
      ? new Link(byOriginal.get(part.target) ?? part.target)
      : mapChildren(part, relink);
  return relink(data);
}

function convert(data: Data, target: Node, schema: Schema): Data {
  const to = withoutOptional(target);
  if (target.shape === "optional" && (data === null || isUndefined(data)))
    return target.empties[0]!;
  const number = to.shape === "number" ? numberOf(data) : undefined;
  if (number === undefined || to.shape !== "number") return duplicate(target, data, schema);
  return isWhole(to.type) && !Number.isInteger(Number(number)) ? data : numberData(number, to.type);
}

/** The edit that delivers a parcel to a place, or the reason why it does not fit there. */
export function delivery(parcel: Parcel, handle: Handle): ((old: Data) => Data) | string {
  const all = [parcel, ...(parcel.others ?? [])].map((each) => deliveryOf(each, handle));
  return all.find((update) => typeof update !== "string") ?? all[0]!;
}

function deliveryOf(parcel: Parcel, handle: Handle): ReturnType<typeof delivery> {
  const { node, store } = handle;
  const inner = withoutOptional(node);
  let update: (old: Data) => Data;
  if (handle.disabled) return "This field cannot be edited";
  if (related(parcel.node, node)) update = () => convert(parcel.data, node, store.schema);
  else if (isTrigger(inner) && parcel.data instanceof Link) {
    update = (old) => store.schema.trigger(old, parcel.data);
  } else if (inner.shape === "list" && related(parcel.node, inner.of)) {
    update = (old) => [
      ...(Array.isArray(old) ? old : []),
      convert(parcel.data, inner.of, store.schema),
    ];
  } else return "That value has another type";
  return store.refusal(handle, (old) => update(old!)) ?? update;
}

/** Delivers a parcel as one step, or shows on the field why not. */
export function deliver(parcel: Parcel, handle: Handle): boolean {
  const update = delivery(parcel, handle);
  if (typeof update !== "string") return handle.edit(update);
  handle.refuse(update);
  return false;
}

import { isSparse, isUndefined, Link, type Data } from "../../../runtime/internal.js";
import { fitsAsset, type AssetEntry } from "./catalog.js";
import { asMember, duplicate } from "./duplicate.js";
import type { Handle } from "./handle.js";
import { isTrigger, nodeOf, signature, withoutOptional, type Node } from "./nodes.js";
import { isWhole, numberData, numberOf } from "./numbers.js";
import type { Schema } from "./schema.js";

/** A value that is dragged or on the clipboard, with its type. */
export interface TypedValue {
  node: Node;
  data: Data;
  /** Alternatives for a field that the value does not fit, such as an entity's components. */
  others?: TypedValue[];
}

export function objectValue(object: object): TypedValue {
  return { node: { shape: "reference", types: [] }, data: new Link(object) };
}

export function assetValue({ id, type }: AssetEntry): TypedValue {
  return { node: { shape: "asset", assetType: type }, data: id };
}

const OTHER_TYPE = "That value has another type";

/** The shapes whose data means the same without a schema. */
const SAME_UNTYPED = ["untyped", "boolean", "string", "number", "struct", "reference", "inline"];

/** Whether the source's type suits the target's. The runtime then checks the value itself. */
function compatible(source: Node, target: Node): boolean {
  const [from, to] = [withoutOptional(source), withoutOptional(target)];
  if (to.shape === "untyped") return SAME_UNTYPED.includes(from.shape);
  if ("types" in from && "types" in to)
    return (from.shape === "struct") === (to.shape === "struct");
  if (from.shape === "asset" && to.shape === "asset")
    return fitsAsset(to.assetType, from.assetType);
  if (from.shape === "list" && to.shape === "list") return compatible(from.of, to.of);
  if (from.shape === "number" || from.shape === "choice") return from.shape === to.shape;
  return signature(from) === signature(to);
}

function convert(data: Data, target: Node, schema: Schema, isTrial: boolean): Data {
  const to = withoutOptional(target);
  if (target.shape === "optional" && (data === null || isUndefined(data)))
    return target.empties[0]!;
  const number = to.shape === "number" ? numberOf(data) : undefined;
  if (number === undefined || to.shape !== "number")
    return duplicate(target, data, schema, isTrial);
  return isWhole(to.type) && !Number.isInteger(Number(number)) ? data : numberData(number, to.type);
}

/** The edit that pastes a value into a field, or a message that says why it does not fit. */
export function pasteEdit(value: TypedValue, handle: Handle): ((old: Data) => Data) | string {
  const values = [value, ...asMember(value, handle.store.schema), ...(value.others ?? [])];
  const all = values.map((each) => pasteEditOf(each, handle));
  return all.find((update) => typeof update !== "string") ?? all[0]!;
}

function pasteEditOf(value: TypedValue, handle: Handle): ReturnType<typeof pasteEdit> {
  const { node, store } = handle;
  const inner = withoutOptional(node);
  let update: (old: Data, isTrial: boolean) => Data;
  if (handle.disabled) return "This field cannot be edited";
  if (compatible(value.node, node))
    update = (_, isTrial) => convert(value.data, node, store.schema, isTrial);
  else if (inner.shape === "oneOf") {
    const { oneOf, inline } = inner;
    const member = oneOf.members.find(({ shape }) => compatible(value.node, nodeOf(shape, inline)));
    if (!member) return OTHER_TYPE;
    update = (_, isTrial) => {
      const data = convert(value.data, nodeOf(member.shape, inline), store.schema, isTrial);
      return oneOf.tagIfNeeded(store.schema.registry, member, data);
    };
  } else if (isTrigger(inner) && value.data instanceof Link) {
    update = (old) => store.schema.trigger(old, value.data);
  } else if (inner.shape === "list" && compatible(value.node, inner.of)) {
    if (handle.values.some(isSparse)) return "A list with empty slots takes an item at an index";
    update = (old, isTrial) => [
      ...(Array.isArray(old) ? old : []),
      convert(value.data, inner.of, store.schema, isTrial),
    ];
  } else return OTHER_TYPE;
  return store.validateEdit(handle, (old) => update(old!, true)) ?? ((old) => update(old, false));
}

/** Pastes a value as one undo step, or shows under the field why it does not fit. */
export function pasteInto(value: TypedValue, handle: Handle): boolean {
  const update = pasteEdit(value, handle);
  if (typeof update !== "string") return handle.edit(update);
  handle.setError(update);
  return false;
}

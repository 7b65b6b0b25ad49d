import { html, nothing, type TemplateResult } from "lit/html.js";
import {
  Invalid,
  inWords,
  isPlain,
  isUndefined,
  Link,
  LostTarget,
  UnknownObject,
  type Data,
  type DataObject,
} from "../../../runtime/internal.js";
import type { Handle } from "../store/handle.js";
import { members } from "../store/members.js";
import { initialObject } from "../store/initial-values.js";
import { rowsOf, signature, tagOf, type NodeOf, type Row } from "../store/nodes.js";
import { fields } from "../view/fields.js";
import { iconButton } from "../view/icons.js";
import { domId, type Parts, type View } from "../view/view.js";
import { emptiesOf, select } from "./select.js";
import { stringWidget } from "./simple.js";

function isEmpty(data: Data | undefined): boolean {
  return data === null || isUndefined(data);
}

/** A label for a value that this build cannot use. */
function describeStale(data: Data): string {
  const target = data instanceof Link ? data.target : undefined;
  if (target instanceof LostTarget) return `Object ${String(target.reference.$ref)}`;
  if (target instanceof UnknownObject) return target.type;
  if (data instanceof Invalid) return "Invalid";
  return String(isPlain(data) ? (data.$type ?? "Invalid") : data);
}

/** Returns `mark` if any target's value fails `known`. */
function markUnless(
  handle: Handle,
  mark: string,
  known: (data: Data) => boolean,
): string | undefined {
  const stale = (data: Data | undefined): boolean =>
    data !== undefined && !isEmpty(data) && !(data instanceof Invalid) && !known(data);
  return handle.values.some(stale) ? mark : undefined;
}

export function choiceWidget(
  keys: Data[],
  view: View,
  handle: Handle,
  label: (option: Data) => string = String,
): Parts {
  const picker = { keys, label, keyOf: (data: Data) => data, pick: (key: Data) => key };
  return {
    control: select(view, handle, { ...picker, describe: describeStale, isReversible: true }),
    mark: markUnless(handle, "Unknown", (data) => keys.includes(data)),
  };
}

/** `extra` is a control that goes between the picker and the button that follows the reference. */
export function referenceWidget(
  { types }: NodeOf<"reference">,
  view: View,
  handle: Handle,
  extra: unknown = nothing,
): Parts {
  const { catalog, schema } = view.store;
  const objects = handle.values.flatMap((data) =>
    data instanceof Link && schema.typeOf(data) ? [data.target] : [],
  );
  for (const object of objects) catalog.see(object);
  const id = domId(handle, "follow");
  const go = (): void => view.follow(objects, id);
  const follow = objects[0]
    ? iconButton("follow", `Go to ${handle.label}`, go, false, id)
    : nothing;
  const picker = select<object>(view, handle, {
    keys: catalog.objects(types),
    label: (object) => catalog.nameOf(object),
    keyOf: (data) => (data instanceof Link ? data.target : undefined),
    describe: (data) =>
      schema.typeOf(data)
        ? catalog.nameOf((data as Link).target)
        : (view.store.nameOfLost?.(data) ?? describeStale(data)),
    pick: (object) => new Link(object),
    isReversible: true,
  });
  const present = (data: Data): boolean => data instanceof Link && catalog.has(data.target);
  return { control: pair(picker, [extra, follow]), mark: markUnless(handle, "Missing", present) };
}

export function assetWidget({ assetType }: NodeOf<"asset">, view: View, handle: Handle): Parts {
  const assets = view.store.catalog.assets(assetType);
  const needed = handle.hints.required && handle.values.includes("") ? "Required" : undefined;
  if (!assets) return { ...stringWidget(view, handle), mark: needed };
  const names = new Map<Data, string>(
    emptiesOf(handle).length > 0 && handle.value !== "" ? [] : [["", "None"]],
  );
  for (const { id, name = id } of assets) names.set(id, name);
  // A field may hold an asset's name, as `Content.asset` takes either.
  const keyOf = (data: Data): Data | undefined =>
    names.has(data) ? data : assets.findLast(({ name }) => name === data)?.id;
  const control = select<Data>(view, handle, {
    keys: [...names.keys()],
    label: (id) => names.get(id)!,
    keyOf,
    describe: describeStale,
    pick: (id) => id,
    isReversible: true,
  });
  return {
    control,
    mark: needed ?? markUnless(handle, "Missing", (id) => id === "" || keyOf(id) !== undefined),
  };
}

/** `fresh` with the fields that `old` has too, so that changing a type loses no more than it must. */
function carryOver(old: Data, from: Row[], fresh: DataObject, to: Row[]): DataObject {
  for (const { name, node, options } of to) {
    const other = from.find((row) => row.name === name);
    if (!node || !other || signature(other.node) !== signature(node)) continue;
    const held = (old as DataObject)[name];
    const sameLimits = other.options.min === options.min && other.options.max === options.max;
    if (sameLimits && held !== undefined) fresh[name] = held;
  }
  return fresh;
}

/** A struct or an inline object: its class, where there is a choice, and its fields. */
export function instanceWidget(
  { shape, types }: NodeOf<"struct" | "inline">,
  view: View,
  handle: Handle,
): Parts {
  const { schema } = view.store;
  const keys = schema.concrete(types, shape === "struct");
  const known = handle.values.every((data) => schema.typeOf(data));
  const keyOf = (data: Data | undefined): string | undefined => schema.typeOf(data);
  const [only, other] = new Set([...keys, ...handle.values.map(keyOf)]);
  const picks = other !== undefined || !known || emptiesOf(handle).length > 0;
  const pick = (type: string, old: Data): Data => {
    if (shape === "inline") return new Link(schema.create(type));
    const from = keyOf(old);
    return carryOver(old, from ? schema.rows(from) : [], schema.fresh(type), schema.rows(type));
  };
  const label = (type: string): string => schema.label(type);
  // A class that only the game may build is shown, and not offered.
  const describe = (data: Data): string =>
    keyOf(data) ? label(keyOf(data)!) : describeStale(data);
  const control = picks
    ? select(view, handle, { keys, label, keyOf, describe, pick })
    : html`<span class="summary">${label(only!)}</span>`;
  return {
    control,
    body: known && members(handle).length > 0 ? () => fields(view, handle) : undefined,
    mark: markUnless(handle, "Unknown", (data) => Boolean(schema.typeOf(data))),
  };
}

export function unionWidget({ tag, variants }: NodeOf<"union">, view: View, handle: Handle): Parts {
  const { name } = tagOf(tag, variants[0]!)[0];
  const byTag = new Map(
    variants.flatMap((codec) => tagOf(tag, codec)[1].map((key) => [key as Data, codec] as const)),
  );
  const keyOf = (data: Data): Data | undefined => (isPlain(data) ? data[name] : undefined);
  const control = select<Data>(view, handle, {
    keys: [...byTag.keys()],
    label: String,
    keyOf,
    describe: (data) => describeStale(keyOf(data) ?? data),
    pick(key, old) {
      const [after, before] = [byTag.get(key)!, byTag.get(keyOf(old)!)];
      const fresh = initialObject(after, view.store);
      return { ...carryOver(old, before ? rowsOf(before) : [], fresh, rowsOf(after)), [name]: key };
    },
  });
  return {
    control,
    body: members(handle).length > 0 ? () => fields(view, handle) : undefined,
    mark: markUnless(handle, "Unknown", (data) => byTag.has(keyOf(data)!)),
  };
}

/** One template whether or not there is a second control, so that the first keeps the focus. */
function pair(first: unknown, second: unknown = nothing): TemplateResult {
  return html`${first}${second}`;
}

/** A trigger's volume and event, side by side. Picking a volume creates the trigger. */
export function triggerWidget(view: View, handle: Handle): Parts {
  const { schema, catalog } = view.store;
  const [volume, event] = members(handle).map(([, member]) => member);
  if (!volume || !event) {
    const control = select<object>(view, handle, {
      keys: catalog.objects(["reflectory:Volume"]),
      label: (object) => catalog.nameOf(object),
      keyOf: (data) =>
        isPlain(data) && data.volume instanceof Link ? data.volume.target : undefined,
      describe: describeStale,
      pick: (object, old) => schema.trigger(old, new Link(object)),
      isReversible: true,
    });
    return { control: pair(control) };
  }
  const reference = (volume.node as NodeOf<"optional">).of as NodeOf<"reference">;
  const where = volume.part(reference, { label: `${handle.label} volume` });
  const when = event.part(event.node, { label: `${handle.label} event` });
  const { options } = event.node as NodeOf<"choice">;
  const events = choiceWidget(options, view, when, (option) => inWords(String(option)));
  const picked = referenceWidget(reference, view, where, events.control);
  const unset = volume.values.includes(null) && handle.hints.required ? "Required" : undefined;
  return { ...picked, mark: picked.mark ?? unset };
}

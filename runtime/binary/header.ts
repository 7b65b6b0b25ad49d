// A binary file's header. It depends only on the classes used, so each is built, or checked, once.
import type { ClassBinding } from "../bindings/binding.js";
import type { Registry } from "../bindings/registry.js";
import { memo, sameData, type DataObject } from "../data/data.js";
import { DOCUMENT_FORMAT, isName } from "../data/document.js";
import { abortFastPath } from "../error.js";
import { ObjectTable } from "../save/object-table.js";
import type { Input } from "./bytes.js";
import { startOfFile } from "./envelope.js";
import { layoutOf } from "./layout.js";
import type { SavedClass } from "./to-plain.js";

/** A document's own header, with what its body needs. Without `classes`, it is the whole document. */
export type Header = DataObject & { classes?: SavedClass[]; ids?: string[] };

/** A header that today's classes would write. */
export interface CurrentHeader {
  /** The start of the file, up to the body. */
  bytes: Uint8Array;
  classes: ClassBinding[];
  name: string | undefined;
  highestId: unknown;
  ids: string[] | undefined;
}

/** By registry, the latest headers without ids: a save's by its first class, and a load's by its length. */
const known = /* @__PURE__ */ new WeakMap<Registry, Map<unknown, CurrentHeader>>();

function knownTo(registry: Registry): Map<unknown, CurrentHeader> {
  return memo(known, registry, () => new Map());
}

function describeClasses(table: ObjectTable): Header {
  const classes = table.used.map((each): SavedClass => [each.id, layoutOf(table.registry, each)]);
  return { types: table.types(), classes };
}

/** The start of the file that holds this table's objects. */
export function writeHeader(table: ObjectTable, ids: string[] | undefined): Uint8Array {
  const { registry, name, highestId, used: classes } = table;
  const last = ids ? undefined : knownTo(registry).get(classes[0]);
  const isSame =
    last?.classes.length === classes.length && last.name === name && last.highestId === highestId;
  if (isSame && classes.every((each, place) => each === last.classes[place])) return last.bytes;
  const header = { reflectory: DOCUMENT_FORMAT, document: name, profile: "authoring", highestId };
  const bytes = startOfFile(JSON.stringify({ ...header, ...describeClasses(table), ids }));
  if (!ids) knownTo(registry).set(classes[0], { bytes, classes, name, highestId, ids });
  return bytes;
}

/** Moves past the header, or aborts the fast path if today's classes would not have written it. */
export function readCurrentHeader(registry: Registry, input: Input): CurrentHeader {
  const { at: start, bytes } = input;
  const head = input.count();
  const end = input.at + (head >> 1) * ((head & 1) + 1);
  const last = knownTo(registry).get(end);
  let at = start;
  if (last) while (at < end && bytes[at] === last.bytes[at]) at++;
  input.at = at === end ? end : start;
  if (at === end) return last!;

  const {
    reflectory,
    document,
    highestId,
    types,
    classes: saved,
    ids,
  } = JSON.parse(input.text()) as Header;
  const today = new ObjectTable(registry, [], {});
  const classes = saved!.map(([id]) => registry.find(id) ?? abortFastPath());
  for (const each of classes) today.use(each);
  const isCurrent =
    reflectory === DOCUMENT_FORMAT &&
    sameData({ types: types!, classes: saved! }, describeClasses(today)) &&
    (document === undefined || isName(document)) &&
    (ids === undefined || (ids.every(isName) && new Set(ids).size === ids.length));
  if (!isCurrent) abortFastPath();
  const header = { bytes: bytes.slice(0, end), classes, name: document as string, highestId, ids };
  if (!ids) knownTo(registry).set(end, header);
  return header;
}

// Edits to whole documents. Each returns new documents and does not change those it was given.
import {
  attempt,
  documentFaults,
  liveData,
  refuse,
  sameData,
  versionsOf,
  type Data,
  type DocumentData,
  type Fault,
  type Row,
} from "../../runtime/internal.js";
import { Entity } from "../classes/entity.js";
import { Expander } from "../content/expand.js";
import { ENTITY, isInstance, PREFAB, ROOT_KEY } from "../content/instance.js";
import { Library, rootOf, rowsOf } from "../content/library.js";
import { localId, mapReferences } from "../content/references.js";
import { editFaults } from "./faults.js";

export type Documents = ReadonlyMap<string, DocumentData>;

/**
 * Migrates all documents at once, since an override migrates best beside its unmigrated prefab. One
 * that fails to migrate is kept as it is. `overdue` names the documents whose overrides changed,
 * which have to be saved with the next edit.
 */
export function migrateAll(library: Library): { documents: Documents; overdue: Set<string> } {
  const documents = new Map(library.documents);
  const overdue = new Set<string>();
  for (const [name, before] of library.documents) {
    const document = attempt(() => library.writable(name).document) ?? before;
    if (document === before) continue;
    documents.set(name, document);
    const [old, now] = [before, document].map(({ objects }) => objects.filter(isInstance));
    if (!sameData(old, now)) overdue.add(name);
  }
  return { documents, overdue };
}

function redirected(document: DocumentData, from: string, to: string): DocumentData {
  return mapReferences(document as unknown as Data, (reference) =>
    reference.$document === from ? { ...reference, $document: to } : reference,
  ) as unknown as DocumentData;
}

/** Why a document cannot have this name. Names become file names, so case is ignored. */
export function nameFault(documents: Documents, name: string): Fault | undefined {
  if (name === "") return documentFaults.emptyDocumentName;
  if (/(^|\/)(\.|\/|$|node_modules\/)|\\/.test(name)) {
    return editFaults.invalidDocumentName;
  }
  const isTaken = [...documents.keys()].some((other) => other.toLowerCase() === name.toLowerCase());
  return isTaken ? editFaults.documentNameTaken : undefined;
}

export function checkName(documents: Documents, name: string): void {
  const fault = nameFault(documents, name);
  if (fault) refuse(name || "document", fault);
}

function copied(documents: Documents, from: string, to: string): DocumentData {
  const original = documents.get(from) ?? refuse(from, editFaults.noSuchDocument);
  return { ...redirected(original, from, to), document: to };
}

/** A variant's base, that one's base and so on, as far as they exist. Another document has none. */
export function basesOf(name: string, documents: Documents): string[] {
  const line = new Set([name]);
  for (const each of line) {
    const document = documents.get(each)!;
    const root = rootOf(document);
    const top = root?.$type === PREFAB ? rowsOf(document).get(localId(root.root) ?? "") : root;
    const base = isInstance(top) ? top.of?.$document : undefined;
    if (base !== undefined && documents.has(base)) line.add(base);
  }
  return [...line].slice(1);
}

/** Adds a copy under another name. Nothing refers to the copy. */
export function copyDocument(documents: Documents, from: string, to: string): Documents {
  checkName(documents, to);
  return new Map(documents).set(to, copied(documents, from, to));
}

/** Deletes a document. References to it become stale. */
export function deleteDocument(documents: Documents, name: string): Documents {
  return new Map([...documents].filter(([other]) => other !== name));
}

/**
 * Deletes a document, after writing into each instance that needs it what that had from its base: the
 * class of its root, and an entity's name and transform. `brokenRow` shows those.
 */
export function deleteKeepingRoots(expander: Expander, name: string): Documents {
  const { registry, documents } = expander.library;
  const rest = deleteDocument(documents, name);
  const after = new Expander(new Library(registry, rest));
  const blank = liveData(registry, new Entity());
  const keepRoot = (home: string, row: Row): Row => {
    if (!isInstance(row) || attempt(() => after.copy(home, row))) return row;
    const root = attempt(() => expander.copy(home, row))?.rows.get(row.$id);
    const binding = root && registry.find(root.$type);
    if (!root || !binding) return row;
    const old = row.overrides?.[ROOT_KEY] ?? { type: binding.id, ...versionsOf(registry, binding) };
    const kept = (binding.id === ENTITY ? ["name", "position", "rotation", "scale"] : [])
      .filter((field) => field in root && !sameData(root[field], blank[field]))
      .map((field) => [field, root[field]]);
    const own = { ...old, fields: { ...Object.fromEntries(kept), ...old.fields } };
    return sameData(own, old) ? row : { ...row, overrides: { ...row.overrides, [ROOT_KEY]: own } };
  };
  const entries = [...rest].map(([home, document]) => {
    const objects = document.objects.map((row) => keepRoot(home, row));
    const isSame = objects.every((row, at) => row === document.objects[at]);
    return [home, isSame ? document : { ...document, objects }] as const;
  });
  return new Map(entries);
}

/** Renames a document and updates references to it. Documents without any keep their identity. */
export function renameDocument(documents: Documents, from: string, to: string): Documents {
  const rest = deleteDocument(documents, from);
  checkName(rest, to);
  const others = [...rest].map(([name, each]) => [name, redirected(each, from, to)] as const);
  return new Map(others).set(to, copied(documents, from, to));
}

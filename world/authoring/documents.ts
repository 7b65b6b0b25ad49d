// Edits to whole documents. Each returns new documents and does not change those it was given.
import {
  attempt,
  documentFaults,
  refuse,
  sameData,
  type Data,
  type DocumentData,
  type Fault,
} from "../../runtime/internal.js";
import { isInstance } from "../content/instance.js";
import type { Library } from "../content/library.js";
import { mapReferences } from "../content/references.js";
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

/** Adds a copy under another name. Nothing refers to the copy. */
export function copyDocument(documents: Documents, from: string, to: string): Documents {
  checkName(documents, to);
  return new Map(documents).set(to, copied(documents, from, to));
}

/** Deletes a document. References to it become stale. */
export function deleteDocument(documents: Documents, name: string): Documents {
  return new Map([...documents].filter(([other]) => other !== name));
}

/** Renames a document and updates references to it. Documents without any keep their identity. */
export function renameDocument(documents: Documents, from: string, to: string): Documents {
  const rest = deleteDocument(documents, from);
  checkName(rest, to);
  const others = [...rest].map(([name, each]) => [name, redirected(each, from, to)] as const);
  return new Map(others).set(to, copied(documents, from, to));
}

// Writes edits of live objects to their documents, and finds an object's owner.
import {
  Link,
  liveData,
  refuse,
  type Data,
  type DataObject,
  type Key,
} from "../../../runtime/internal.js";
import { Pipeline } from "../../../world/index.js";
import { localId, ownedIn, storeLive } from "../../../world/internal.js";
import { changeStages } from "../../../world/pipeline/internal.js";
import type { Editor } from "./editor.js";
import { editorFaults } from "./faults.js";
import { documentOf, idOfObject } from "./live-objects.js";

/** Whether live data leads to `wanted` through objects that are in no document. */
function leadsTo(editor: Editor, data: Data, wanted: object, seen = new Set<object>()): boolean {
  if (typeof data !== "object" || data === null) return false;
  if (!(data instanceof Link)) {
    return (Object.values(data) as Data[]).some((part) => leadsTo(editor, part, wanted, seen));
  }
  const { target } = data;
  if (target === wanted) return true;
  const { registry } = editor.code;
  if (documentOf(target) !== undefined || seen.has(target) || !registry.of(target)) return false;
  return leadsTo(editor, liveData(registry, target), wanted, seen.add(target));
}

/** The owner's field to store for a default `inline` object, which has no row until then. */
function owningField(editor: Editor, object: object): [object, DataObject] {
  const { registry } = editor.code;
  for (const owner of editor.liveObjects.documents.get(editor.focus.document ?? "")?.all() ?? []) {
    const fields = registry.of(owner) ? liveData(registry, owner) : {};
    for (const [name, data] of Object.entries(fields)) {
      if (leadsTo(editor, data, object)) return [owner, { [name]: data }];
    }
  }
  return refuse("", editorFaults.objectInNoDocument);
}

/** Writes values that the live objects already have to the documents, as one undo step. */
export function storeFields(
  editor: Editor,
  label: string,
  changes: readonly (readonly [object, DataObject])[],
): void {
  editor.change(label, (drafts) =>
    drafts.edit((edit) => {
      for (const change of changes) {
        const [object, fields] =
          documentOf(change[0]) === undefined ? owningField(editor, change[0]) : change;
        const [document, made] = [documentOf(object)!, new Map<object, string>()];
        for (const [field, value] of Object.entries(fields)) {
          const store = (): void =>
            storeLive(edit, document, idOfObject(object), field, value, made);
          if (object instanceof Pipeline) changeStages(edit, document, idOfObject(object), store);
          else store();
        }
        for (const [each, id] of made) editor.liveObjects.documents.get(document)!.adopt(id, each);
      }
    }),
  );
}

function keysTo(data: Data, id: string): Key[] | undefined {
  if (localId(data) === id) return [];
  if (typeof data !== "object" || data === null) return undefined;
  for (const [key, part] of Object.entries(data) as [string, Data][]) {
    const rest = keysTo(part, id);
    if (rest) return [Array.isArray(data) ? Number(key) : key, ...rest];
  }
  return undefined;
}

/** The id of an object's owner in a loaded document, and the keys from the owner to the object. */
export function ownerOf(editor: Editor, name: string, id: string): [string, Key[]] | undefined {
  for (const row of editor.liveObjects.documents.get(name)?.rows.values() ?? []) {
    for (const [field, value] of Object.entries(row)) {
      const keys = keysTo(value, id);
      const owned = keys && ownedIn(editor.code.registry, { $type: row.$type, [field]: value });
      if (keys && owned?.includes(id)) return [row.$id, [field, ...keys]];
    }
  }
  return undefined;
}

// Storing what was done to live objects, and finding who owns whom.
import { Link, liveData, refuse, type Data, type DataObject } from "../../../runtime/internal.js";
import { localId, ownedIn, storeLive } from "../../../world/internal.js";
import type { Editor } from "./editor.js";
import { homeOf, idOfObject } from "./mirror.js";
import type { Key } from "./paths.js";

/** Whether live data leads to `wanted` through objects that are in no document. */
function leadsTo(editor: Editor, data: Data, wanted: object, seen = new Set<object>()): boolean {
  if (typeof data !== "object" || data === null) return false;
  if (!(data instanceof Link)) {
    return (Object.values(data) as Data[]).some((part) => leadsTo(editor, part, wanted, seen));
  }
  const { target } = data;
  if (target === wanted) return true;
  const { registry } = editor.code;
  if (homeOf(target) !== undefined || seen.has(target) || !registry.of(target)) return false;
  return leadsTo(editor, liveData(registry, target), wanted, seen.add(target));
}

/** An `inline` object that a class's default made has no row. Storing its owner's field gives it one. */
function holderOf(editor: Editor, object: object): [object, DataObject] {
  const { registry } = editor.code;
  for (const owner of editor.mirror.documents.get(editor.focus.document ?? "")?.all() ?? []) {
    for (const [name, data] of Object.entries(
      registry.of(owner) ? liveData(registry, owner) : {},
    )) {
      if (leadsTo(editor, data, object)) return [owner, { [name]: data }];
    }
  }
  return refuse("", "This object is in no document");
}

/** Makes new values, which the live objects have already, one step of undo. */
export function storeFields(
  editor: Editor,
  label: string,
  changes: readonly (readonly [object, DataObject])[],
): void {
  editor.change(label, (drafts) =>
    drafts.edit((edit) => {
      for (const change of changes) {
        const [object, fields] =
          homeOf(change[0]) === undefined ? holderOf(editor, change[0]) : change;
        const [home, made] = [homeOf(object)!, new Map<object, string>()];
        for (const [field, value] of Object.entries(fields)) {
          storeLive(edit, home, idOfObject(object), field, value, made);
        }
        for (const [each, id] of made) editor.mirror.documents.get(home)!.adopt(id, each);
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

/** The object that owns another of a loaded document, and the keys that lead from the one to the other. */
export function ownerOf(editor: Editor, name: string, id: string): [string, Key[]] | undefined {
  for (const row of editor.mirror.documents.get(name)?.rows.values() ?? []) {
    for (const [field, value] of Object.entries(row)) {
      const keys = keysTo(value, id);
      if (
        keys &&
        ownedIn(editor.code.registry, { $type: row.$type, [field]: value }).includes(id)
      ) {
        return [row.$id, [field, ...keys]];
      }
    }
  }
  return undefined;
}

// Operations on whole documents. Each is one undo step.
import { put, type Data, type DataObject, type Row } from "../../../runtime/internal.js";
import type { AssetManifest } from "../../../world/index.js";
import {
  copyDocument,
  createInspection,
  deleteKeepingRoots,
  INSTANCE,
  isInstance,
  localIdsIn,
  nameFault,
  PREFAB,
  referencesIn,
  renameDocument,
  review,
  rowsOf,
  SCENE,
  type Documents,
} from "../../../world/internal.js";
import type { Editor } from "./editor.js";
import { changedNames, type Focus } from "./history.js";

/** Each category has its own panel. The manifest's is the Resources panel. */
export type Category = "scene" | "prefab" | "material" | "pipeline" | "manifest" | "definition";

const CATEGORIES = new Map<string | undefined, Category>([
  [SCENE, "scene"],
  [PREFAB, "prefab"],
  ["reflectory:Pipeline", "pipeline"],
  ["reflectory:AssetManifest", "manifest"],
]);

/** The class of a document's root, or of the first item of a list. A variant has its base's. */
export function typeOf(editor: Editor, name: string): string | undefined {
  const document = editor.documents.get(name);
  const [id = ""] = localIdsIn(document?.root ?? null);
  const type = document && rowsOf(document).get(id)?.$type;
  return type === INSTANCE ? editor.liveObjects.documents.get(name)?.rows.get(id)?.$type : type;
}

export function categoryOf(editor: Editor, name: string): Category {
  const type = typeOf(editor, name);
  const isMaterial = editor.code.registry.find(type ?? "")?.kind === "material";
  return CATEGORIES.get(type) ?? (isMaterial ? "material" : "definition");
}

export function namesOf(editor: Editor, category: Category): string[] {
  const names = [...editor.documents.keys()].filter((n) => categoryOf(editor, n) === category);
  return names.sort((a, b) => a.localeCompare(b, undefined, { numeric: true }));
}

/** `wanted`, or a name like it that is valid and not in use. */
export function freeName({ documents }: Editor, wanted: string): string {
  const stem = nameFault(new Map(), wanted) ? "untitled" : wanted;
  let name = stem;
  for (let count = 2; nameFault(documents, name); count++) name = `${stem} ${count}`;
  return name;
}

function focusOn(editor: Editor, name: string): Partial<Focus> {
  const isStage = ["scene", "prefab"].includes(categoryOf(editor, name));
  return { document: name, ids: [], ...(isStage && { stage: name }) };
}

export function openDocument(editor: Editor, name: string): void {
  editor.show(focusOn(editor, name));
}

/** Runs `create`, which adds the document `name` to the drafts, and shows that document. */
export function createDocument(editor: Editor, name: string, create: () => unknown): void {
  editor.change(`Create ${name}`, () => {
    create();
    return focusOn(editor, name);
  });
}

export function duplicate(editor: Editor, from: string, to: string): void {
  editor.change(`Duplicate ${from}`, () => {
    editor.setDocuments(copyDocument(editor.documents, from, to));
    return focusOn(editor, to);
  });
}

export function remove(editor: Editor, name: string): void {
  editor.change(`Delete ${name}`, () =>
    editor.setDocuments(deleteKeepingRoots(editor.drafts.expander, name)),
  );
  editor.notify(`Deleted ${name}. Its file goes when you save.`);
}

/** Reverts the documents to their saved state. */
export function discard(editor: Editor, names: readonly string[]): void {
  editor.change("Discard changes", () => editor.setDocuments(withSaved(editor, names)));
}

function withSaved({ documents, disk }: Editor, names: readonly string[]): Documents {
  const kept = [...documents].filter(([name]) => !names.includes(name));
  return new Map([...kept, ...[...disk.saved].filter(([name]) => names.includes(name))]);
}

/** The unsaved changes go to the copy, and the original is left as its file has it. */
export function saveAsCopy(editor: Editor, from: string, to: string): boolean {
  return editor.change(`Save as ${to}`, () => {
    editor.setDocuments(copyDocument(editor.documents, from, to));
    // Other documents may refer to a prefab that was never saved.
    const stays = !editor.disk.files.has(from) && !editor.library.isScene(from);
    if (!stays) editor.setDocuments(withSaved(editor, [from]));
    return { stage: to, document: to };
  });
}

/** A copy of `data` with another value at these keys. */
function withValue(data: Data, [key, ...rest]: (string | number)[], value: Data): Data {
  if (key === undefined) return value;
  const copy = (Array.isArray(data) ? [...data] : { ...(data as DataObject) }) as DataObject;
  put(copy, String(key), withValue(copy[key]!, rest, value));
  return copy;
}

/** Replaces a value in the `Asset` fields that hold it: those of a category, or else those of resources. */
export function renameInFields(
  editor: Editor,
  category: Category | undefined,
  from: string,
  to: string,
): Documents {
  const fits = (type: string): boolean =>
    (type === "scene" || type === "prefab" ? type : undefined) === category;
  const inspect = createInspection(editor.code.registry, editor.code.widgets);
  const renamed = (row: Row): Row => {
    let result: Data = row;
    const visit = (data: Data, prefix: string[]): void =>
      inspect(data, [""], {
        unset() {},
        stale() {},
        asset([, ...keys], id, wanted) {
          if (id !== from || !fits(wanted)) return;
          result = withValue(result, [...prefix, ...keys], to);
        },
      });
    visit(row, []);
    for (const [key, override] of Object.entries((isInstance(row) && row.overrides) || {})) {
      visit({ ...override.fields, $type: override.type }, ["overrides", key, "fields"]);
    }
    return result as Row;
  };
  const entries = [...editor.documents].map(([name, document]) => {
    const objects = document.objects.map(renamed);
    const same = objects.every((row, index) => row === document.objects[index]);
    return [name, same ? document : { ...document, objects }] as const;
  });
  return new Map(entries);
}

/** The documents that have a resource's id or its name in a field, if only as the field's default. */
export function usersOfResource(editor: Editor, id: string): string[] {
  const reviews = review(editor.drafts.expander, editor.code.widgets, () => undefined);
  const loaded = [...reviews].filter(([, { resources }]) => resources.has(id));
  // The review passes over `editorOnly` fields, and over documents that do not load.
  const written = [id, nameInFields(editor, id) ?? id].flatMap((value) =>
    changedNames(editor.documents, renameInFields(editor, undefined, value, "")),
  );
  return [...new Set([...loaded.map(([name]) => name), ...written])].sort();
}

/** A resource's name, unless a field that holds it would mean another resource. */
export function nameInFields(editor: Editor, id: string): string | undefined {
  const [manifest] = editor.rootsOf(namesOf(editor, "manifest")[0]) as AssetManifest[];
  const { assets = {} } = manifest ?? {};
  const name = assets[id]?.name;
  const last = Object.keys(assets).findLast((each) => assets[each]!.name === name);
  return name && last === id && !Object.hasOwn(assets, name) ? name : undefined;
}

/** The other documents that refer to a document, or have its name in a field. */
export function usersOf(editor: Editor, name: string): string[] {
  const renamed = renameInFields(editor, categoryOf(editor, name), name, "");
  const uses = (other: string): boolean =>
    renamed.get(other) !== editor.documents.get(other) ||
    referencesIn(renamed.get(other)!.objects).some(({ $document }) => $document === name);
  return [...renamed.keys()].filter((other) => other !== name && uses(other));
}

export function rename(editor: Editor, from: string, to: string): void {
  const { stage, document } = editor.focus;
  editor.change(`Rename ${from}`, () => {
    const documents = renameInFields(editor, categoryOf(editor, from), from, to);
    editor.setDocuments(renameDocument(documents, from, to));
    return { stage: stage === from ? to : stage, document: document === from ? to : document };
  });
}

// Copying entities, within a document or from one to another.
import type { Row } from "../../../runtime/internal.js";
import type { Entity } from "../../../world/index.js";
import {
  asStored,
  attach,
  copyOf,
  Edit,
  ENTITY,
  Expander,
  headOf,
  idOf,
  Library,
  mapReferences,
  redirect,
  referenceTo,
  type Documents,
} from "../../../world/internal.js";
import type { Editor } from "./editor.js";
import { parentAt, posesOf, restorePoses, stageOf, type Pose } from "./entities.js";
import { idOfObject } from "./live-objects.js";

/** Documents are immutable, so copying records them and the selected ids, and copies no row. */
export interface Copied {
  documents: Documents;
  name: string;
  ids: string[];
  poses: Pose[];
}

export function copySelection(editor: Editor): Copied {
  const entities = editor.tree.outermost(editor.selection);
  const [ids, poses] = [entities.map(idOfObject), posesOf(entities)];
  return { documents: editor.documents, name: stageOf(editor), ids, poses };
}

/**
 * Pastes beside the selection in the hierarchy, and where the copied entities stood in the world.
 * In another document, references out of the copy become stale.
 */
export function paste(editor: Editor, copied: Copied): void {
  const parent = parentAt(editor, { parent: editor.selection.at(-1)?.parent });
  let warning: string | undefined;
  const isDone = editor.change("Paste", (drafts) => {
    const stage = stageOf(editor);
    const ids = drafts.edit((edit) => insert(editor, edit, copied, parent));
    // A pasted instance is expanded only from the next edit on. That throws if a prefab would contain itself.
    for (const id of ids) drafts.expander.row(stage, id);
    warning = drafts.edit((edit) => restorePoses(edit, stage, ids, copied.poses, parent));
    return { document: stage, ids };
  });
  if (isDone && warning) editor.fail(warning);
}

/** Adds the copied rows to the open document, and returns the ids of the outermost entities. */
function insert(
  editor: Editor,
  edit: Edit,
  { documents, name, ids }: Copied,
  parent: Entity | undefined,
): string[] {
  const stage = stageOf(editor);
  const source = new Edit(new Expander(new Library(edit.registry, documents)), edit.newId);
  const isGone = (id: string): boolean => stage === name && !editor.liveObjects.get(stage, id);
  const copy = copyOf(source, name, ids, isGone);
  const copied = new Set(copy.rows.map(({ $id }) => $id));
  // Ids are only unique within a document, so another object may have the same one here.
  const qualify = (row: Row): Row =>
    mapReferences(row, (reference) =>
      reference.$document !== undefined || copied.has(headOf(idOf(reference)))
        ? reference
        : referenceTo(idOf(reference), name),
    );
  const rows = copy.rows.map((row) => asStored(qualify(row), stage));
  redirect(edit, stage, copy.replaced);
  edit.draft(stage).include({ rows, types: copy.types });
  attach(edit, stage, copy.top, ENTITY, { owner: parent && idOfObject(parent) });
  return copy.top;
}

// Copying entities, within a document or from one to another.
import type { Row } from "../../../runtime/internal.js";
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
  referenceTo,
  type Documents,
} from "../../../world/internal.js";
import type { Editor } from "./editor.js";
import { selectedRootIds, stageOf } from "./entities.js";
import { idOfObject } from "./live-objects.js";

/** Documents are immutable, so copying only records the documents and the selected ids. */
export interface Copied {
  documents: Documents;
  name: string;
  ids: string[];
}

export function copySelection(editor: Editor): Copied {
  return { documents: editor.documents, name: stageOf(editor), ids: selectedRootIds(editor) };
}

/** Pastes beside the selection. In another document, references out of the copy become stale. */
export function paste(editor: Editor, { documents, name, ids }: Copied): void {
  const parent = editor.selection.at(-1)?.parent;
  editor.change("Paste", (drafts) =>
    drafts.edit((edit) => {
      const stage = stageOf(editor);
      const source = new Edit(new Expander(new Library(edit.registry, documents)), edit.newId);
      // Cut entities get their ids back, so that references to them work again.
      const isFree = (id: string): boolean => stage === name && !edit.draft(stage).rows.has(id);
      const copy = copyOf(source, name, ids, isFree);
      const copied = new Set(copy.rows.map(({ $id }) => $id));
      // Ids are only unique within a document, so another object may have the same one here.
      const qualify = (row: Row): Row =>
        mapReferences(row, (reference) =>
          reference.$document !== undefined || copied.has(headOf(idOf(reference)))
            ? reference
            : referenceTo(idOf(reference), name),
        );
      const rows = copy.rows.map((row) => asStored(qualify(row), stage));
      edit.draft(stage).include({ rows, types: copy.types });
      attach(edit, stage, copy.top, ENTITY, { owner: parent ? idOfObject(parent) : undefined });
      // Expanding throws if a prefab would contain itself.
      const result = new Expander(edit.finish());
      for (const id of copy.top) result.row(stage, id);
      return { document: stage, ids: copy.top };
    }),
  );
}

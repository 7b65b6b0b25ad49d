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
import { selectedTops, stageOf } from "./entities.js";
import { idOfObject } from "./mirror.js";

/** Documents are immutable, so a copy is only a note of what was selected in which. */
export class Clipboard {
  #held: { documents: Documents; name: string; ids: string[] } | undefined;

  constructor(private readonly editor: Editor) {}

  get isEmpty(): boolean {
    return !this.#held;
  }

  copy(): void {
    const { editor } = this;
    this.#held = { documents: editor.documents, name: stageOf(editor), ids: selectedTops(editor) };
  }

  /** Beside the selection. References that lead out of the copy become stale in another document. */
  paste(): void {
    const { editor } = this;
    const { documents, name, ids } = this.#held!;
    const parent = editor.selection.at(-1)?.parent;
    editor.change("Paste", (drafts) =>
      drafts.edit((edit) => {
        const stage = stageOf(editor);
        const source = new Edit(new Expander(new Library(edit.registry, documents)), edit.newId);
        // What was cut comes back as itself, still wired to the rest.
        const isFree = (id: string): boolean => stage === name && !edit.draft(stage).rows.has(id);
        const copy = copyOf(source, name, ids, isFree);
        const copied = new Set(copy.rows.map(({ $id }) => $id));
        // Ids are only unique within a document, so another object may have the same one here.
        const rehome = (row: Row): Row =>
          mapReferences(row, (reference) =>
            reference.$document !== undefined || copied.has(headOf(idOf(reference)))
              ? reference
              : referenceTo(idOf(reference), name),
          );
        const rows = copy.rows.map((row) => asStored(rehome(row), stage));
        edit.draft(stage).include({ rows, types: copy.types });
        attach(edit, stage, copy.top, ENTITY, { owner: parent ? idOfObject(parent) : undefined });
        // This refuses a prefab that would contain itself.
        const result = new Expander(edit.finish());
        for (const id of copy.top) result.row(stage, id);
        return { document: stage, ids: copy.top };
      }),
    );
  }
}

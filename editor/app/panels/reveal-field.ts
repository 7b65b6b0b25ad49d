// Navigates from a problem to its field.
import type { Key } from "../../../runtime/internal.js";
import { Entity, entityOf, Pipeline } from "../../../world/index.js";
import { domId, rowIdsAt, type Handle, type Panel } from "../../inspector/internal.js";
import type { App } from "../app.js";
import { categoryOf, openDocument } from "../store/documents.js";
import { ownerOf } from "../store/fields.js";
import type { Site } from "../store/problems.js";

/** Opens the document, selects the entity, and has the inspector unfold and focus the field. */
export function revealField(app: App, { document, id, keys }: Site): void {
  const { editor } = app;
  if (!editor.documents.has(document)) return;
  openDocument(editor, document);
  if (categoryOf(editor, document) === "manifest") {
    editor.show({ item: keys[1] as string });
    app.fieldToReveal = { document, id: undefined, keys };
  } else if (id !== undefined) {
    // An inline object is shown within its owner's section. A pipeline's stage has one of its own.
    const [root] = editor.rootsOf(document);
    const stages: readonly object[] = root instanceof Pipeline ? root.stages : [];
    const hasSection = (object: object): boolean =>
      object instanceof Entity || !!entityOf(object) || stages.includes(object);
    const seen = new Set<string>();
    let object = editor.liveObjects.get(document, id);
    while (object && !hasSection(object) && !seen.has(id)) {
      const owner = ownerOf(editor, document, id);
      if (!owner) break;
      seen.add(id);
      [id, keys] = [owner[0], [...owner[1], ...keys]];
      object = editor.liveObjects.get(document, id);
    }
    const entity = object instanceof Entity ? object : object && entityOf(object);
    if (entity) editor.select([entity]);
    else editor.show({ item: id });
    app.fieldToReveal = { document, id, keys };
    if (root instanceof Pipeline) app.layout.show("graph");
  }
  app.layout.show("inspector");
}

/** Focuses the row at these keys, or the nearest one around it, and makes it flash. */
export function highlight(panel: Panel, keys: readonly Key[]): void {
  const ids = rowIdsAt(panel.store, keys);
  for (const id of panel.folds.keys()) if (id.includes(" group ")) panel.folds.delete(id);
  for (const id of ids.slice(0, -1)) panel.folds.set(id, true);
  // The first render of a selection leaves out the rows that are far down.
  panel.render();
  const grips = ids.map((id) => panel.root.getElementById(domId({ id } as Handle, "grip")));
  const row = grips.findLast(Boolean)?.parentElement ?? panel.host;
  row.scrollIntoView({ block: "center" });
  row.querySelector<HTMLElement>(".control :is(input, select, textarea, button)")?.focus();
  row.animate({ backgroundColor: ["#f3bd5c66", "#f3bd5c66", "transparent"] }, 2000);
}

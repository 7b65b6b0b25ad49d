import { Entity, entityOf } from "../../../world/index.js";
import { saveView, Trail, type Panel } from "../../inspector/internal.js";
import type { App } from "../app.js";
import { documentOf, idOfObject } from "../store/live-objects.js";
import { revealField } from "./reveal-field.js";

/** Follows a reference by opening its document and selecting its entity, as a problem's link does. */
export class EditorTrail extends Trail {
  /** The focus that the last step led to. It is `undefined` during a step. */
  #arrival: string | undefined;

  constructor(private readonly app: App) {
    super();
  }

  follow(panel: Panel, objects: object[], buttonId: string): void {
    const { app } = this;
    const { editor } = app;
    const { focus, selection, liveObjects } = editor;
    const listed = objects.filter((object) => documentOf(object) && liveObjects.row(object));
    const [first] = listed;
    if (!first) return editor.notify("The object that it refers to is in no document.");
    const restore = saveView(panel, buttonId);
    const name = selection.length > 1 ? `${selection.length} entities` : selection[0]?.name;
    const goBack = (): void => {
      this.#step(() => editor.show(focus));
      restore();
    };
    this.stops.push([name || focus.document!, goBack]);
    this.#step(() => {
      revealField(app, { document: documentOf(first)!, id: idOfObject(first), keys: [] });
      const entities = listed.flatMap((o) => (o instanceof Entity ? o : (entityOf(o) ?? [])));
      if (entities.length > 1) editor.select([...new Set(entities)]);
    });
  }

  /** Forgets the way back once the user has selected something else. */
  update(): void {
    if (this.#arrival && this.#arrival !== this.#focus()) this.stops.length = 0;
  }

  #step(move: () => void): void {
    this.#arrival = undefined;
    move();
    this.app.layout.show("inspector");
    this.#arrival = this.#focus();
  }

  #focus(): string {
    const { stage, document, ids, item } = this.app.editor.focus;
    return JSON.stringify([stage, document, ids, item]);
  }
}

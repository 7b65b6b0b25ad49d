// The project's own windows.
import { reason } from "../../../runtime/internal.js";
import type { EditorContext, EditorWindow } from "../../inspector/index.js";
import type { App, PanelSpec, PanelView } from "../app.js";
import type { Editor } from "../store/editor.js";

function contextOf(editor: Editor): EditorContext {
  return {
    get document() {
      return editor.focus.stage;
    },
    get entities() {
      return editor.tree.entities;
    },
    get selection() {
      return editor.selection;
    },
    select: (entities) => editor.select(entities),
    set: (objects, field, value) => editor.set(`Change ${field}`, objects, field, value),
  };
}

/** Mounts a window, and again when its code changes. An error is shown in place of the window. */
function mountWindow(element: HTMLElement, editor: Editor, key: string): PanelView {
  let shown: EditorWindow | undefined;
  let view: PanelView | void;
  const attempt = (work: () => void): void => {
    try {
      work();
    } catch (error) {
      view = undefined;
      const note = Object.assign(document.createElement("p"), { className: "fault" });
      note.textContent = `This window failed: ${reason(error)}`;
      element.replaceChildren(note);
    }
  };
  const destroy = (): void => attempt(() => view?.destroy?.());
  const update = (): void => {
    const window = editor.code.extras.windows?.[key];
    if (window !== shown) {
      destroy();
      shown = window;
      element.replaceChildren(document.createElement("div"));
      const inner = element.firstChild as HTMLElement;
      attempt(() => (view = window?.mount(inner, contextOf(editor))));
    }
    attempt(() => view?.update?.());
  };
  element.classList.add("custom");
  return { update, destroy };
}

export function customPanels({ editor }: App): PanelSpec[] {
  return Object.entries(editor.code.extras.windows ?? {}).map(([key, window]) => ({
    id: `window:${key}`,
    title: window?.title ?? key,
    mount: (element) => mountWindow(element, editor, key),
  }));
}

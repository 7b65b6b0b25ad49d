import { html, nothing, render, type TemplateResult } from "lit";
import { repeat } from "lit/directives/repeat.js";
import { Entity, entityOf, Pipeline, Prefab, Scene } from "../../../world/index.js";
import { objectValue, onContextMenu, openMenu, type Anchor } from "../../inspector/internal.js";
import type { App, PanelSpec, PanelView } from "../app.js";
import { drag, dragged } from "../shell/dragging.js";
import { icon, toolButton } from "../shell/icons.js";
import { categoryOf } from "../store/documents.js";
import type { Editor } from "../store/editor.js";
import { baseOf } from "../store/entities.js";
import { idOfObject } from "../store/live-objects.js";
import { addComponent, commonComponents, componentMenu, reorder } from "./components.js";
import { instanceBar } from "./instance-bar.js";
import { iconOf, nameOf } from "./labels.js";
import { highlight } from "./reveal-field.js";
import { resourceDetails } from "./resources.js";
import { Section } from "./section.js";
import { EditorTrail } from "./trail.js";
import { unknownData } from "./unknown-data.js";

/** Beyond this many entities, reading them all ten times a second would stall the page. */
const LIMIT = 1000;

class InspectorView implements PanelView {
  readonly #editor: Editor;
  /** By class and occurrence. Sections are reused across selections, and so keep their folds. */
  readonly #sections = new Map<string, Section>();
  readonly #trail: EditorTrail;
  readonly #closed = new Set<string>();
  #used = new Map<string, readonly object[]>();
  #schema: Editor["schema"] | undefined;

  constructor(
    private readonly element: HTMLElement,
    private readonly app: App,
  ) {
    this.#editor = app.editor;
    this.#trail = new EditorTrail(app);
    element.classList.add("inspector");
    element.addEventListener("keydown", this.#trail.onKey, { capture: true });
  }

  destroy(): void {
    for (const section of this.#sections.values()) section.destroy();
    this.#sections.clear();
    this.#trail.stops.length = 0;
  }

  update(): void {
    const { fieldToReveal } = this.app;
    this.app.fieldToReveal = undefined;
    if (this.#schema !== this.#editor.schema) this.destroy();
    this.#schema = this.#editor.schema;
    if (fieldToReveal) this.#closed.clear();
    this.#used = new Map();
    this.#trail.update();
    render([this.#trail.button(), this.#template()], this.element);
    for (const [key, section] of this.#sections) section.show(this.#used.get(key) ?? []);
    const target =
      fieldToReveal && this.#editor.liveObjects.get(fieldToReveal.document, fieldToReveal.id ?? "");
    const [key = ""] = [...this.#used].find(([, targets]) => targets[0] === target) ?? [];
    const panel = this.#sections.get(key);
    if (fieldToReveal && panel) highlight(panel, fieldToReveal.keys);
    else if (fieldToReveal?.keys[0] === "assets") {
      document.getElementById(`resource-${fieldToReveal.keys[2]}`)?.focus();
    }
  }

  #section(targets: readonly object[], title?: string): [key: string, TemplateResult] {
    const editor = this.#editor;
    const [first] = targets as [object];
    const binding = editor.code.registry.of(first);
    const isKnown = binding !== undefined;
    // The row may have a former id of the class.
    const $type = binding?.id ?? editor.liveObjects.row(first)!.$type;
    let key = $type;
    for (let count = 2; this.#used.has(key); count++) key = `${$type} ${count}`;
    const open = !this.#closed.has(key);
    this.#used.set(key, open && isKnown ? targets : []);
    const follow = (objects: object[], buttonId: string): void => {
      this.#trail.follow(this.#sections.get(key)!, objects, buttonId);
      this.element.querySelector<HTMLElement>("button.back")?.focus({ preventScroll: true });
    };
    if (isKnown && !this.#sections.has(key)) this.#sections.set(key, new Section(editor, follow));

    const label = title ?? (isKnown ? editor.schema.label($type) : $type);
    const isComponent = editor.focus.ids.length > 0 && !(first instanceof Entity);
    const isAdded =
      isComponent && !idOfObject(first).includes("/") && baseOf(editor, editor.selection[0]!);
    const kept = targets.length === 1 && open ? unknownData(editor, first) : "";
    const flip = (): void => {
      if (!this.#closed.delete(key)) this.#closed.add(key);
      this.update();
    };
    const receive = (event: DragEvent): void => {
      const { component } = dragged(event);
      if (!isComponent || !component || component === first || targets.length > 1) return;
      event.preventDefault();
      const isSibling = entityOf(component) === editor.selection[0];
      if (event.type === "drop" && isSibling) reorder(editor, component, first);
    };
    const menu = (at: Anchor): unknown => openMenu(at, componentMenu(editor, targets));
    const more = (event: Event): unknown => menu(event.currentTarget as Element);
    const unknownNote = html`<div class="kept">
      The code does not know this data. It is read-only, and is saved as it is.
      <pre>${kept}</pre>
    </div>`;
    const template = html`<div class="section" role="group" aria-label=${label}>
      <div
        class="title"
        draggable=${isKnown && targets.length === 1}
        @dragstart=${(event: DragEvent) => drag(event, { component: first }, [objectValue(first)])}
        @dragenter=${receive}
        @dragover=${receive}
        @drop=${receive}
        @contextmenu=${isComponent ? onContextMenu(menu) : nothing}
      >
        <button
          aria-expanded=${open}
          title=${editor.schema.tooltip($type) ?? nothing}
          @click=${flip}
        >
          ${icon("fold")}${icon(isKnown ? iconOf(first) : "warning")}<span>${label}</span>
        </button>
        ${isAdded ? html`<span class="badge">Added</span>` : nothing}
        ${isKnown ? nothing : html`<span class="badge warning">Unknown class</span>`}
        ${isComponent ? toolButton("more", `Actions for ${label}`, more) : nothing}
      </div>
      ${open && isKnown ? this.#sections.get(key)!.host : nothing} ${kept ? unknownNote : nothing}
    </div>`;
    return [key, template];
  }

  #list(sections: [string, TemplateResult][]): unknown {
    return repeat(
      sections,
      ([key]) => key,
      ([, template]) => template,
    );
  }

  #entities(entities: readonly Entity[]): unknown {
    const editor = this.#editor;
    if (entities.length > LIMIT) {
      return html`<p class="empty">Select at most ${LIMIT} entities to edit them together.</p>`;
    }
    const title = entities.length > 1 ? `${entities.length} entities` : undefined;
    const components = commonComponents(editor, entities).map((targets) => this.#section(targets));
    const add = (event: Event): void => addComponent(editor, event.currentTarget as Element);
    return html`${entities.length === 1 ? instanceBar(editor, entities[0]!) : nothing}
      ${this.#list([this.#section(entities, title), ...components])}
      <div class="adder">${toolButton("add", "Add component", add, { labelled: true })}</div>`;
  }

  #document(name: string): unknown {
    const editor = this.#editor;
    const category = categoryOf(editor, name);
    if (category === "manifest") return resourceDetails(this.app);
    const roots = editor.rootsOf(name);
    const [first] = roots;
    if (first instanceof Prefab) return html`<p class="empty">Select an entity to edit it.</p>`;
    if (!first) return html`<p class="empty">This document cannot be shown. See Problems.</p>`;
    const items = first instanceof Pipeline ? first.stages : roots;
    const item = items.find((each) => idOfObject(each) === editor.focus.item);
    const shown = item ? [item] : roots;
    const sections = shown.map((root) => {
      const isNamed = roots.length > 1 && editor.code.registry.of(root);
      const title = first instanceof Scene ? "Scene settings" : undefined;
      return this.#section([root], isNamed ? nameOf(editor, root) : title);
    });
    const preview = category === "material" && this.app.previews.material("inspector", shown[0]!);
    return html`<h2>${icon(category)}<span>${name}</span></h2>
      ${preview ? html`<div class="preview">${preview}</div>` : nothing}
      ${instanceBar(editor, first instanceof Pipeline ? first : shown[0]!)}${this.#list(sections)}`;
  }

  #template(): unknown {
    const { selection, focus } = this.#editor;
    if (selection.length > 0) return this.#entities(selection);
    if (focus.document !== undefined) return this.#document(focus.document);
    return html`<p class="empty">Nothing is selected.</p>`;
  }
}

export const inspectorPanel: PanelSpec = {
  id: "inspector",
  title: "Inspector",
  mount: (element, app) => new InspectorView(element, app),
};

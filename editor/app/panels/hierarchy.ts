import { html, nothing, render, type TemplateResult } from "lit";
import { repeat } from "lit/directives/repeat.js";
import { Prefab, type Entity } from "../../../world/index.js";
import { objectValue, onContextMenu, openMenu, type MenuItems } from "../../inspector/internal.js";
import type { App, PanelSpec, PanelView } from "../app.js";
import { commandsOf } from "../shell/commands.js";
import { entityItems } from "../shell/creating.js";
import { drag } from "../shell/dragging.js";
import { icon, toolButton } from "../shell/icons.js";
import { openDocument } from "../store/documents.js";
import type { Editor } from "../store/editor.js";
import { baseOf } from "../store/entities.js";
import { idOfObject } from "../store/live-objects.js";
import { receiveDrag } from "./hierarchy-drops.js";
import { iconOf } from "./labels.js";
import { Outline, type Line } from "./outline.js";

/** In pixels. Only the lines in view, and `OVERSCAN` more on each side, are in the DOM. */
const LINE_HEIGHT = 22;
const OVERSCAN = 6;

class Hierarchy implements PanelView {
  readonly #editor: Editor;
  readonly #outline: Outline;
  readonly #resizes = new ResizeObserver(() => this.update());
  readonly #stop: () => void;
  /** The entity at which a Shift-extended range begins. */
  #anchor: Entity | undefined;
  #renaming: Entity | undefined;
  /** Identifies the selection that was last scrolled into view. */
  #revealed = "";

  constructor(
    private readonly element: HTMLElement,
    private readonly app: App,
  ) {
    this.#editor = app.editor;
    this.#outline = new Outline(app.editor);
    this.#resizes.observe(element);
    this.#stop = app.requests.listen((request) => {
      if (request === "search") element.querySelector("input")!.focus();
      if (request === "rename") this.#rename(this.#editor.selection.at(-1));
    });
  }

  destroy(): void {
    this.#resizes.disconnect();
    this.#stop();
  }

  update(): void {
    const { focus, liveObjects } = this.#editor;
    const last = liveObjects.get(focus.stage, focus.ids.at(-1) ?? "") as Entity | undefined;
    const wanted = last ? `${focus.stage}#${idOfObject(last)}#${last.parent?.name}` : "";
    const isNew = last && wanted !== this.#revealed;
    this.#revealed = wanted;
    if (isNew) this.#outline.reveal(last);
    render(this.#template(), this.element);
    const index = isNew ? this.#outline.indexOf(last) : -1;
    if (index < 0) return;
    const list = this.#list!;
    const [top, { scrollTop, clientHeight }] = [index * LINE_HEIGHT, list];
    if (top >= scrollTop && top + LINE_HEIGHT <= scrollTop + clientHeight) return;
    const isNear =
      Math.abs(top - scrollTop - clientHeight / 2) < clientHeight / 2 + 2 * LINE_HEIGHT;
    const edge = top < scrollTop ? top : top + LINE_HEIGHT - clientHeight;
    list.scrollTop = isNear ? edge : top - clientHeight / 2;
    render(this.#template(), this.element);
  }

  get #list(): HTMLElement | null {
    return this.element.querySelector(".tree");
  }

  #rename(entity: Entity | undefined): void {
    this.#renaming = entity;
    this.#outline.query = this.#outline.indexOf(entity) < 0 ? "" : this.#outline.query;
    this.#revealed = "";
    this.update();
    const input = this.element.querySelector<HTMLInputElement>(".line input");
    input?.focus();
    input?.select();
  }

  #endRename(name: string | undefined): void {
    const entity = this.#renaming;
    this.#renaming = undefined;
    if (!entity) return;
    if (name !== undefined && name !== entity.name) {
      this.#editor.set("Rename", [entity], "name", name);
    }
    this.#editor.changed.send();
  }

  #choose(entity: Entity, { shiftKey, ctrlKey, metaKey }: MouseEvent | KeyboardEvent): void {
    const { selection } = this.#editor;
    const from = this.#outline.indexOf(this.#anchor ?? selection[0]);
    if (shiftKey && from >= 0) {
      const to = this.#outline.indexOf(entity);
      const range = this.#outline.lines.slice(Math.min(from, to), Math.max(from, to) + 1);
      const entities = range.map((line) => line.entity);
      return this.#editor.select(to < from ? entities.reverse() : entities);
    }
    this.#anchor = entity;
    if (ctrlKey || metaKey) this.#editor.toggleSelected(entity);
    else this.#editor.select([entity]);
  }

  #setOpen(entity: Entity, open: boolean): void {
    this.#outline.setOpen(entity, open);
    this.update();
  }

  #key(event: KeyboardEvent): void {
    if (event.target !== event.currentTarget || this.app.playMode.isPlaying) return;
    const { lines } = this.#outline;
    const current = this.#editor.selection.at(-1);
    const at = this.#outline.indexOf(current);
    const steps = { ArrowDown: 1, ArrowUp: -1, PageDown: 15, PageUp: -15 };
    const step = { ...steps, Home: -Infinity, End: Infinity }[event.key];
    const next = step && lines[Math.max(0, Math.min(at + step, lines.length - 1))];
    if (next) this.#choose(next.entity, event);
    else if (event.key === "Escape") this.#editor.select([]);
    else if (current && event.key === "ArrowRight") this.#setOpen(current, true);
    else if (current && event.key === "ArrowLeft") {
      if (this.#outline.isOpen(current)) this.#setOpen(current, false);
      else if (current.parent) this.#editor.select([current.parent]);
    } else return;
    event.preventDefault();
  }

  #menu(entity: Entity | undefined): MenuItems {
    const editor = this.#editor;
    if (entity && !editor.selection.includes(entity)) editor.select([entity]);
    const c = commandsOf(this.app);
    if (!entity) return [entityItems(this.app), [c.paste]];
    const base = baseOf(editor, entity);
    const openBase = base !== undefined && (() => openDocument(editor, base));
    return [
      [{ label: "Create a child", run: entityItems(this.app, entity)[0]!.run }],
      [c.cut, c.copy, c.paste, c.duplicate, c.rename, c.delete],
      [c.frame, c.makePrefab, { label: "Open its prefab", run: openBase }],
    ];
  }

  #name(entity: Entity): unknown {
    if (entity !== this.#renaming) return html`<span>${entity.name || "(no name)"}</span>`;
    const key = (event: KeyboardEvent): void => {
      if (event.key === "Escape") this.#endRename(undefined);
      if (event.key === "Escape" || event.key === "Enter") this.#list!.focus();
    };
    return html`<input
      type="text"
      aria-label="New name"
      .value=${entity.name}
      @click=${(event: Event) => event.stopPropagation()}
      @dblclick=${(event: Event) => event.stopPropagation()}
      @keydown=${key}
      @blur=${(event: Event) => this.#endRename((event.target as HTMLInputElement).value)}
    />`;
  }

  #line({ entity, depth }: Line, index: number, selected: ReadonlySet<string>): TemplateResult {
    const editor = this.#editor;
    const id = idOfObject(entity);
    const folds = entity.children.length > 0 && !this.#outline.query;
    const open = this.#outline.isOpen(entity);
    const isInstance = baseOf(editor, entity) !== undefined;
    const receive = (event: DragEvent): void => receiveDrag(editor, entity, event);
    const start = (event: DragEvent): void => {
      const entities = selected.has(id) ? editor.selection : [entity];
      drag(event, { entities }, [entity, ...entity.components].map(objectValue));
    };
    const flip = (event: Event): void => {
      event.stopPropagation();
      this.#setOpen(entity, !open);
    };
    return html`<div
      class="line ${isInstance ? "instance" : ""} ${entity.active ? "" : "inactive"}"
      id="line-${index}"
      role="treeitem"
      aria-label=${entity.name}
      aria-level=${depth + 1}
      aria-selected=${selected.has(id)}
      aria-expanded=${folds ? open : nothing}
      draggable=${entity !== this.#renaming}
      style="top:${index * LINE_HEIGHT}px;padding-left:${4 + depth * 14}px"
      @click=${(event: MouseEvent) => this.#choose(entity, event)}
      @dblclick=${() => this.app.requests.send("frame")}
      @contextmenu=${onContextMenu((at) => openMenu(at, this.#menu(entity)))}
      @dragstart=${start}
      @dragenter=${receive}
      @dragover=${receive}
      @dragleave=${receive}
      @drop=${receive}
    >
      <i
        class="twisty"
        @click=${folds ? flip : nothing}
        @dblclick=${(e: Event) => e.stopPropagation()}
        >${folds ? icon("fold") : nothing}</i
      >
      ${icon(isInstance && !id.includes("/") ? "prefab" : iconOf(entity))}${this.#name(entity)}
    </div>`;
  }

  #heading(): unknown {
    const { focus, tree, documents, lastScene } = this.#editor;
    if (focus.stage === undefined) return nothing;
    const isPrefab = tree.root instanceof Prefab;
    const scene = isPrefab && documents.has(lastScene ?? "") ? lastScene : undefined;
    const back = (): void => openDocument(this.#editor, scene!);
    return html`<div class="heading ${isPrefab ? "instance" : ""}">
      <button title="Show its settings" @click=${() => this.#editor.select([])}>
        ${icon(isPrefab ? "prefab" : "scene")}<span>${focus.stage}</span>
      </button>
      ${scene ? toolButton("undo", `Back to ${scene}`, back, { labelled: true }) : nothing}
    </div>`;
  }

  #emptyText(): string {
    const { focus, tree } = this.#editor;
    if (focus.stage === undefined) return "No scene is open.";
    if (!tree.root || tree.isMalformed) return "This document is damaged. See Problems.";
    return this.#outline.query ? "Nothing matches." : "Press + to create an entity.";
  }

  #template(): TemplateResult {
    const { lines, query } = this.#outline;
    const { ids, stage } = this.#editor.focus;
    const count = Math.ceil((this.#list?.clientHeight || innerHeight) / LINE_HEIGHT) + 2 * OVERSCAN;
    const top = Math.floor((this.#list?.scrollTop ?? 0) / LINE_HEIGHT) - OVERSCAN;
    const first = Math.max(0, Math.min(top, lines.length - count));
    const shown = lines.slice(first, first + count);
    const active = shown.findIndex(({ entity }) => idOfObject(entity) === ids.at(-1));
    const selected = new Set(ids);
    const receive = (event: DragEvent): void => receiveDrag(this.#editor, undefined, event);
    const create = (event: Event): unknown =>
      openMenu(event.currentTarget as Element, [entityItems(this.app)]);
    const search = (event: Event): void => {
      this.#outline.query = (event.target as HTMLInputElement).value;
      this.#revealed = "";
      this.update();
    };
    const clear = (event: Event): unknown =>
      (event.target as Element).closest(".line") || this.#editor.select([]);
    const menu = onContextMenu((at) => openMenu(at, this.#menu(undefined)));
    return html`<div class="bar">
        ${toolButton("add", "Create an entity", create, { disabled: stage === undefined })}
        <input
          type="search"
          aria-label="Search entities"
          placeholder="Search"
          title="By name, tag or component"
          .value=${query}
          @input=${search}
        />
      </div>
      ${this.#heading()}
      <div
        class="tree"
        role="tree"
        aria-label="Entities"
        aria-multiselectable="true"
        aria-activedescendant=${active < 0 ? nothing : `line-${first + active}`}
        tabindex="0"
        @scroll=${() => this.update()}
        @keydown=${(event: KeyboardEvent) => this.#key(event)}
        @click=${clear}
        @contextmenu=${(event: MouseEvent) => event.defaultPrevented || menu(event)}
        @dragenter=${receive}
        @dragover=${receive}
        @dragleave=${receive}
        @drop=${receive}
      >
        ${lines.length === 0 ? html`<p class="empty">${this.#emptyText()}</p>` : nothing}
        <div style="height:${(lines.length + 1) * LINE_HEIGHT}px">
          ${repeat(
            shown,
            ({ entity }) => entity,
            (line, at) => this.#line(line, first + at, selected),
          )}
        </div>
      </div>`;
  }
}

export const hierarchyPanel: PanelSpec = {
  id: "hierarchy",
  title: "Hierarchy",
  mount: (element, app) => new Hierarchy(element, app),
};

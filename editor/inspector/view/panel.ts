import { html, nothing, render, type TemplateResult } from "lit/html.js";
import { reason } from "../../../runtime/internal.js";
import { shortcutKey } from "../shortcut-key.js";
import { ROOT, type Store } from "../store/store.js";
import { changes } from "../styles/changes.js";
import { controls } from "../styles/controls.js";
import { styleSheet } from "../styles/css.js";
import { layout } from "../styles/layout.js";
import { shared } from "../styles/shared.js";
import { theme } from "../styles/theme.js";
import { tools } from "../styles/tools.js";
import { CustomWidgets, type CustomWidget } from "../widgets/custom.js";
import { holdKeyedPicks } from "../widgets/keyed-picks.js";
import { isDirty } from "../widgets/text-box.js";
import { widget } from "../widgets/widget.js";
import type { ChangeList } from "./changes.js";
import { fields } from "./fields.js";
import { iconButton } from "./icons.js";
import { problem } from "./row.js";
import { saveView, Trail } from "./trail.js";
import { each, type View } from "./view.js";
import type { VirtualList } from "./virtual-list.js";

/** The shortest time between two polls of the objects, in milliseconds. */
const POLL_INTERVAL = 100;
/** The pause after a poll is this many times the poll's duration, to leave the game its time. */
const POLL_SHARE = 30;
/** The minimum height of a row, in pixels. */
const ROW_HEIGHT = 26;
const SHEETS = [theme, shared, layout, controls, tools, changes];

/** Renders a store into a shadow root, and keeps it current. */
export class Panel implements View {
  readonly root: ShadowRoot;
  readonly widget: View["widget"] = (handle) => widget(this, handle);
  readonly folds = new Map<string, boolean>();
  readonly virtualLists = new Map<string, VirtualList>();
  readonly mounted = new CustomWidgets();
  readonly rowProblems: string[] = [];
  filter = "";
  words: string[] = [];
  depth = 0;
  rowBudget = Infinity;
  abortDrag: (() => void) | undefined;
  readonly #trail = new Trail();
  /** The root handle of the last render, to detect a new selection. */
  #shown: unknown;
  #rendering = false;
  #again = false;
  #isClicking = false;
  #timer: ReturnType<typeof setTimeout> | undefined;
  readonly #listeners = new AbortController();

  constructor(
    readonly host: HTMLElement,
    readonly store: Store,
    readonly custom: Readonly<Record<string, CustomWidget>>,
    readonly changes?: ChangeList,
  ) {
    this.root = host.attachShadow({ mode: "open" });
    this.root.adoptedStyleSheets = SHEETS.map(styleSheet);
    // Listens on the document, since a drag may leave the focus anywhere.
    const { signal } = this.#listeners;
    host.ownerDocument.addEventListener("keydown", this.#escape, { capture: true, signal });
    for (const type of ["mousedown", "mouseup", "dragend"] as const)
      host.ownerDocument.addEventListener(type, this.#click, { capture: true, signal });
    holdKeyedPicks(this.root);
    this.#timer = setTimeout(this.#poll, POLL_INTERVAL);
  }

  /** Shows other objects, and forgets the way back. */
  select(targets: readonly object[]): void {
    this.#trail.stops.length = 0;
    this.#show(targets);
  }

  follow(objects: object[], buttonId: string): void {
    const { targets, catalog } = this.store;
    const restore = saveView(this, buttonId);
    const name = targets.length > 1 ? `${targets.length} objects` : catalog.nameOf(targets[0]!);
    const goBack = (): void => {
      this.#show(targets);
      restore();
    };
    this.#trail.stops.push([name, goBack]);
    this.filter = "";
    this.#show(objects);
    this.root.querySelector<HTMLElement>(".back")!.focus();
  }

  /** Also aborts any drag, which would go on editing objects that are no longer shown. */
  #show(targets: readonly object[]): void {
    this.abortDrag?.();
    this.root.querySelector(".menu")?.remove();
    this.store.select(targets);
  }

  destroy(): void {
    this.abortDrag?.();
    this.store.finish();
    this.#listeners.abort();
    clearTimeout(this.#timer);
    this.#timer = undefined;
    render(nothing, this.root);
    this.mounted.sweep();
    this.host.remove();
  }

  /** Reentrant, since removing a focused control fires events that ask for another render. */
  render(): void {
    this.#again = true;
    if (this.#rendering || this.#isClicking || this.#timer === undefined) return;
    this.#rendering = true;
    const keepFocus = this.#watchFocus();
    const rowBudget = this.#shown === this.store.root ? Infinity : this.#rowsInView();
    this.#shown = this.store.root;
    try {
      for (let pass = 0; this.#again && pass < 4; pass++) {
        [this.#again, this.rowBudget] = [false, rowBudget];
        render(this.#template(), this.root);
        this.mounted.sweep();
        for (const virtualList of this.virtualLists.values())
          if (virtualList.measure(this.root)) this.#again = true;
      }
    } finally {
      this.#rendering = false;
    }
    keepFocus();
    if (this.rowBudget < 0)
      requestAnimationFrame(() => setTimeout(() => this.rowBudget < 0 && this.render()));
  }

  /**
   * The number of rows in a new selection's first render, kept low so that it paints at once. The
   * rest follow after that frame or on any key, so that keys and screen readers reach every row.
   */
  #rowsInView(): number {
    const height = this.host.ownerDocument.defaultView?.innerHeight || Infinity;
    const scrolled = this.#shown ? Math.max(0, -this.host.getBoundingClientRect().top) : 0;
    return Math.ceil((height + scrolled) / ROW_HEIGHT);
  }

  /** Returns a function that focuses the row or panel if the focused control is gone or disabled. */
  #watchFocus(): () => void {
    const { root } = this;
    const active = root.activeElement;
    const grip = active?.closest(".row")?.querySelector<HTMLElement>(":scope > .grip");
    return () => {
      if (!active || (active.isConnected && !active.matches(":disabled"))) return;
      // Firefox does not blur a box that is removed, as by scrolling or a new selection.
      if (isDirty(active)) active.dispatchEvent(new Event("blur"));
      const fallback = grip?.isConnected ? grip : root.querySelector<HTMLElement>(".panel");
      fallback?.focus({ preventScroll: true });
    };
  }

  readonly #poll = (): void => {
    const start = performance.now();
    try {
      // On a slow machine, a poll would build the deferred rows before the first rows are painted.
      const { ownerDocument, isConnected } = this.host;
      if (!ownerDocument.hidden && isConnected && this.rowBudget >= 0) this.store.refresh();
    } finally {
      const pause = Math.min(
        1000,
        Math.max(POLL_INTERVAL, (performance.now() - start) * POLL_SHARE),
      );
      if (this.#timer !== undefined) this.#timer = setTimeout(this.#poll, pause);
    }
  };

  /**
   * A click that leaves a box applies its text, which may add or remove a message or a row. Rendering
   * waits for the release, so that the click ends on what it began on. A drag needs no such wait, and
   * a drop-down's list may keep the release to itself.
   */
  readonly #click = (event: MouseEvent): void => {
    const waited = this.#isClicking;
    this.#isClicking =
      event.type === "mousedown" &&
      !event.button &&
      !this.abortDrag &&
      !(event.composedPath()[0] instanceof HTMLSelectElement) &&
      Boolean(this.root.activeElement?.matches("input, textarea"));
    if (waited && this.#again) this.render();
  };

  readonly #escape = (event: KeyboardEvent): void => {
    if (event.key !== "Escape") return;
    const dragging = this.abortDrag !== undefined;
    this.abortDrag?.();
    if (this.store.cancel() || dragging) event.preventDefault();
  };

  readonly #shortcut = (event: KeyboardEvent): void => {
    if (this.rowBudget < 0) this.render();
    this.#trail.onKey(event);
    const key = (event.ctrlKey || event.metaKey) && !event.altKey && shortcutKey(event);
    const target = event.target as HTMLElement;
    // The game must not take the keys that work a control. It still receives shortcuts and `keyup`.
    const isUsed =
      event.defaultPrevented ||
      target.matches(`input, select, textarea${/^( |Enter)$/.test(event.key) ? ", button" : ""}`);
    if (!event.ctrlKey && !event.metaKey && isUsed) event.stopPropagation();
    // Text that is being typed has the browser's own undo.
    if ((key !== "Z" && key !== "Y") || isDirty(target) || target.matches(".filter")) return;
    event.preventDefault();
    this.#undoOrRedo(key === "Z" && !event.shiftKey ? "undo" : "redo");
  };

  #undoOrRedo(direction: "undo" | "redo"): void {
    this.abortDrag?.();
    this.store[direction]();
  }

  #title(): TemplateResult {
    const { targets, schema, catalog } = this.store;
    const types = [...new Set(targets.map((target) => schema.registry.require(target).id))];
    const [type] = types;
    if (!type) return html`<span class="name">Nothing selected</span>`;
    const label = types.length > 1 ? "Mixed classes" : schema.label(type);
    const detail = targets.length > 1 ? `${targets.length} objects` : catalog.ownName(targets[0]!);
    return html`<span class="name" title=${(types.length === 1 && schema.tooltip(type)) || label}
        >${label}</span
      ><span class="detail" title=${detail ?? ""}>${detail}</span>`;
  }

  #rows(): unknown {
    const { root, targets } = this.store;
    const shown = fields(this, root);
    // Keyed by the root, so that a new selection gets new controls.
    if (shown || targets.length === 0) return each([root], Object, () => shown);
    return html`<div class="empty">
      ${this.words.length > 0 ? "No field matches the filter" : "No fields to show"}
    </div>`;
  }

  #template(): TemplateResult {
    const { store } = this;
    const problems = [store.errors.get(ROOT)];
    [this.words, this.depth] = [this.filter.toLowerCase().match(/\S+/g) ?? [], 0];
    const [title, rows, list] = [this.#title, this.#rows, () => this.changes?.list()].map(
      (make) => {
        try {
          return make.call(this);
        } catch (error) {
          problems.push(reason(error));
          return nothing;
        }
      },
    );
    const filter = (event: Event): void => {
      this.filter = (event.target as HTMLInputElement).value;
      this.render();
    };
    return html`<div
      class="panel"
      role="group"
      aria-label="Inspector"
      tabindex="-1"
      @keydown=${this.#shortcut}
    >
      <div class="bar">
        ${this.#trail.button()}<span id="title">${title}</span
        >${iconButton("undo", "Undo", () => this.#undoOrRedo("undo"), !store.canUndo)}${iconButton("redo", "Redo", () => this.#undoOrRedo("redo"), !store.canRedo)}<input
          class="filter"
          type="search"
          aria-label="Filter"
          placeholder="Filter"
          .value=${this.filter}
          @input=${filter}
        />
      </div>
      ${[...new Set(problems)].map(problem)}${this.changes?.notices()}
      <div
        class="rows"
        .style=${this.rowBudget < 0 ? `margin-bottom:${-this.rowBudget * ROW_HEIGHT}px` : ""}
      >
        ${rows}
      </div>
      ${list}
    </div>`;
  }
}

import {
  createDockview,
  themeDark,
  type DockviewApi,
  type IContentRenderer,
  type SerializedDockview,
} from "dockview";
import { reason } from "../../../runtime/internal.js";
import type { App, PanelSpec, PanelView } from "../app.js";
import { graphPanel } from "../graph/lazy-panel.js";
import { browserPanels } from "../panels/browser.js";
import { consolePanel } from "../panels/console.js";
import { customPanels } from "../panels/custom.js";
import { hierarchyPanel } from "../panels/hierarchy.js";
import { inspectorPanel } from "../panels/inspector.js";
import { problemsPanel } from "../panels/problems.js";
import { resourcesPanel } from "../panels/resources.js";
import { viewportPanel } from "../panels/viewport.js";

const BOTTOM_PANELS = [resourcesPanel, ...browserPanels, graphPanel, problemsPanel];
/** In pixels. A narrower inspector cannot show a vector. */
const MIN_INSPECTOR_WIDTH = 300;

interface Mounted {
  element: HTMLElement;
  view?: PanelView;
}

/** The docked panels. Their arrangement is remembered. */
export class Layout {
  readonly #dock: DockviewApi;
  readonly #mounted = new Map<string, Mounted>();
  readonly #builtIn: PanelSpec[];

  constructor(
    element: HTMLElement,
    private readonly app: App,
  ) {
    const bottom = [...BOTTOM_PANELS, consolePanel(app)];
    this.#builtIn = [viewportPanel, hierarchyPanel, ...bottom, inspectorPanel];
    this.#dock = createDockview(element, {
      theme: themeDark,
      createComponent: ({ id }) => this.#create(id),
    });
    this.#dock.layout(element.clientWidth, element.clientHeight);
    try {
      const saved = app.preferences.read<SerializedDockview>("layout");
      if (saved) this.#dock.fromJSON(saved);
    } catch {
      // If the stored layout is damaged, the default one is used.
    }
    if (this.#dock.panels.length === 0) this.reset();
    const remember = (): void => app.preferences.write("layout", this.#dock.toJSON());
    this.#dock.onDidLayoutChange(remember);
    addEventListener("pagehide", remember);
  }

  get specs(): PanelSpec[] {
    return [...this.#builtIn, ...customPanels(this.app)];
  }

  reset(): void {
    const { width, height } = this.#dock;
    this.#dock.clear();
    for (const spec of this.specs) this.#add(spec, true);
    const resize = (id: string, size: { width: number } | { height: number }): unknown =>
      this.#dock.getPanel(id)!.api.setSize(size);
    resize("inspector", { width: Math.min(380, width * 0.28) });
    resize("hierarchy", { width: Math.min(270, width * 0.2) });
    resize("resources", { height: Math.min(250, height * 0.32) });
  }

  /** Brings a panel to the front, and opens it if it was closed. */
  show(id: string): void {
    const panel = this.#dock.getPanel(id);
    const spec = this.specs.find((each) => each.id === id);
    if (panel && !panel.api.isVisible) panel.api.setActive();
    else if (!panel && spec) this.#add(spec, false);
    const { api } = this.#dock.getPanel(id) ?? {};
    const height = (spec?.share ?? 0) * this.#dock.height;
    if (api && api.group.height < height) api.setSize({ height });
    this.#update(id);
  }

  update(): void {
    for (const id of this.#mounted.keys()) this.#update(id);
  }

  #add({ id, title }: PanelSpec, inactive: boolean): void {
    const referencePanel = BOTTOM_PANELS.find((spec) => this.#dock.getPanel(spec.id))?.id;
    const peer = referencePanel ? { referencePanel, direction: "within" as const } : undefined;
    const side = { viewport: "above", hierarchy: "left", inspector: "right" } as const;
    const direction = side[id as keyof typeof side];
    const position = direction ? { direction } : (peer ?? { direction: "below" });
    this.#dock.addPanel({
      id,
      title,
      component: id,
      position,
      ...(id === "inspector" && { minimumWidth: MIN_INSPECTOR_WIDTH }),
      inactive: inactive && position === peer,
    });
  }

  /** Mounts a panel when it is first visible. A panel that throws leaves the others working. */
  #update(id: string): void {
    const mounted = this.#mounted.get(id);
    if (!mounted || !this.#dock.getPanel(id)?.api.isVisible) return;
    const spec = this.specs.find((each) => each.id === id);
    try {
      if (spec) mounted.view ??= spec.mount(mounted.element, this.app);
      mounted.view?.update?.();
    } catch (error) {
      mounted.view ??= {};
      this.app.editor.fail(`${spec?.title}: ${reason(error)}`);
    }
  }

  #create(id: string): IContentRenderer {
    const element = Object.assign(document.createElement("section"), { className: "panel" });
    const mounted: Mounted = { element };
    this.#mounted.set(id, mounted);
    return {
      element,
      init: ({ api, title }) => {
        element.ariaLabel = title;
        const update = (): void => queueMicrotask(() => this.#update(id));
        api.onDidVisibilityChange(update);
        update();
      },
      dispose: () => {
        if (this.#mounted.get(id) === mounted) this.#mounted.delete(id);
        mounted.view?.destroy?.();
      },
    };
  }
}

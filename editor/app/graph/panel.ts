import { getOverlappingArea, type Viewport, type XYPosition } from "@xyflow/system";
import { html, render, type TemplateResult } from "lit";
import { attempt } from "../../../runtime/internal.js";
import { connectionFault, SCENE_NODE, SCREEN_NODE } from "../../../world/pipeline/internal.js";
import { onContextMenu, openMenu, type Anchor } from "../../inspector/internal.js";
import type { App, PanelView } from "../app.js";
import { keysOf } from "../shell/commands.js";
import { newPipeline } from "../shell/creating.js";
import { icon, toolButton, type IconName } from "../shell/icons.js";
import { openPicker } from "../shell/picker.js";
import { namesOf, openDocument } from "../store/documents.js";
import { documentOf } from "../store/live-objects.js";
import { settingsOf } from "../store/settings.js";
import { NODE } from "../styles/graph.js";
import { Canvas } from "./canvas.js";
import { boxesOf, layOut, placeInView } from "./geometry.js";
import { pickStage } from "./menus.js";
import { OpenPipeline } from "./open-pipeline.js";
import { NodePreviews } from "./previews.js";
import { graphTemplate, portAt } from "./templates.js";

interface Command {
  label: string;
  keys: string;
  /** `false` while the command cannot be used. */
  run: false | (() => void);
}

const ARROWS: Partial<Record<string, XYPosition>> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};
/** How far an arrow key moves nodes or the view, in pixels. Shift makes it five times as far. */
const STEP = 10;
/** Left to the editor, these would cut, copy or paste the scene's entities. */
const ENTITY_KEYS = new Set(["Ctrl+X", "Ctrl+C", "Ctrl+V", "Ctrl+D"]);

/** Shows the pipeline that was last selected. The node that is selected last is `focus.item`. */
export class GraphPanel implements PanelView {
  readonly #canvas: Canvas;
  readonly #previews: NodePreviews;
  #name: string | undefined;
  #pipeline: OpenPipeline | undefined;
  /** What `#pipeline` was read from. */
  #sources: unknown[] = [];
  #selected = new Set<string>();

  constructor(
    private readonly element: HTMLElement,
    private readonly app: App,
  ) {
    this.#previews = new NodePreviews(app);
    this.#canvas = new Canvas({
      select: (key) => this.#selected.has(key) || this.#select([key]),
      move: (positions) => this.#pipeline?.move(positions),
      canConnect: (from, to) => !connectionFault(this.#pipeline!.graph, from, to),
      connect: (from, to) => this.#pipeline?.connect(from, to),
      redraw: () => this.#drawGraph(),
      viewChanged: (view) => app.preferences.write(`graph-${this.#name}`, view),
    });
    element.classList.add("graph");
    element.onkeydown = (event) => this.#onKey(event);
    // A key that is held makes one undo step.
    element.onkeyup = ({ key }) => ARROWS[key] && this.#canvas.finishMove();
    const flow = this.#canvas.element;
    Object.assign(flow, { tabIndex: 0, role: "application", ariaLabel: "Nodes" });
    flow.onclick = ({ target }) => target === flow && this.#select([]);
    flow.ondblclick = (event) => event.target === flow && this.#add(event);
    const menu = onContextMenu((at) => openMenu(at, [Object.values(this.#commands(at))]));
    // A connection has a menu of its own.
    flow.oncontextmenu = (event) => event.defaultPrevented || menu(event);
  }

  destroy(): void {
    this.#canvas.destroy();
    this.#previews.dispose();
  }

  update(): void {
    const { editor, preferences } = this.app;
    const { focus } = editor;
    const names = namesOf(editor, "pipeline");
    const inGame = settingsOf(editor)?.pipeline;
    const wanted = [focus.document, this.#name, inGame && documentOf(inGame), names[0]];
    const name = wanted.find((each) => each && names.includes(each)) ?? undefined;
    const isOther = name !== this.#name || !this.#pipeline;
    const sources = [name, editor.drafts.expander, editor.liveObjects];
    if (sources.some((source, index) => source !== this.#sources[index])) {
      this.#canvas.cancel();
      this.#pipeline = name === undefined ? name : attempt(() => new OpenPipeline(editor, name));
    }
    [this.#name, this.#sources] = [name, sources];

    const pipeline = this.#pipeline;
    const item = focus.document === name ? (focus.item ?? "") : "";
    const isSelectedHere = this.#selected.has(item);
    const keys = isSelectedHere ? [...this.#selected] : [item];
    this.#selected = new Set(keys.filter((key) => pipeline?.graph.nodes.has(key)));
    const hadFocus = this.#canvas.element.contains(document.activeElement);
    render(this.#template(names), this.element);
    if (!pipeline) return;
    this.#canvas.show(pipeline.graph, pipeline.positions, this.#selected);
    this.#previews.show(pipeline);
    this.#drawGraph();
    if (hadFocus && document.activeElement === document.body) this.#canvas.element.focus();
    const view = isOther && preferences.read<Viewport>(`graph-${name}`);
    if (view) this.#canvas.setView(view);
    // The dock gives a new panel its size in this frame.
    else if (isOther) requestAnimationFrame(() => this.#canvas.frame());
    else if (!isSelectedHere) this.#canvas.reveal(this.#currentNode());
  }

  #currentNode(): HTMLElement | null {
    return this.element.querySelector(".node[aria-current=true]");
  }

  #select(keys: string[]): void {
    this.#selected = new Set(keys);
    this.app.editor.show({ document: this.#name, ids: [], item: keys.at(-1) });
  }

  #showsAll(): boolean {
    const { graph, positions } = this.#pipeline!;
    const { view } = this.#canvas;
    return boxesOf(graph, positions).every(
      (box) => getOverlappingArea(box, view) >= box.width * box.height - 1,
    );
  }

  /** Adds a node at the pointer, or else in a free place near the middle of the view. */
  #add(anchor: Anchor): void {
    const pointer = anchor instanceof MouseEvent && this.#canvas.pointAt(anchor);
    pickStage(this.app.editor, anchor, (type) => {
      const { graph, positions } = this.#pipeline!;
      const place = pointer
        ? { x: pointer.x - NODE.width / 2, y: pointer.y - NODE.title / 2 }
        : placeInView(this.#canvas.view, boxesOf(graph, positions));
      const showedAll = this.#showsAll();
      this.#pipeline!.add(type, place);
      this.update();
      // Panning to the new node may have hidden those that it is to be wired to.
      if (!pointer && showedAll && !this.#showsAll()) this.#canvas.frame();
      this.#currentNode()?.focus();
    });
  }

  #commands(anchor: Anchor): Record<"add" | "remove" | "all" | "arrange" | "frame", Command> {
    const [pipeline, canvas] = [this.#pipeline!, this.#canvas];
    const stages = [...this.#selected].filter((key) => key !== SCENE_NODE && key !== SCREEN_NODE);
    const arrange = (): void => {
      pipeline.move(layOut(pipeline.graph), "Lay out the graph");
      this.update();
      canvas.frame();
    };
    const all = (): void => this.#select([...pipeline.graph.nodes.keys()]);
    return {
      add: { label: "Add a node", keys: "A", run: () => this.#add(anchor) },
      remove: {
        label: "Delete",
        keys: "Delete",
        run: stages.length > 0 && (() => pipeline.remove(stages)),
      },
      all: { label: "Select all", keys: "Ctrl+A", run: all },
      arrange: { label: "Lay out", keys: "L", run: arrange },
      frame: { label: "Show all", keys: "F", run: () => canvas.frame() },
    };
  }

  #onKey(event: KeyboardEvent): void {
    if (!this.#pipeline) return;
    const [canvas, keys, arrow] = [this.#canvas, keysOf(event), ARROWS[event.key]];
    const zoom = event.ctrlKey || event.metaKey ? 0 : { "+": 1.25, "=": 1.25, "-": 0.8 }[event.key];
    const anchor = this.element.querySelector(".bar")!;
    const command = Object.values(this.#commands(anchor)).find((c) => c.keys === keys);
    const input = (event.target as HTMLElement).closest<HTMLElement>(".port.target");
    if (keys === "Escape") {
      if (canvas.cancel()) this.#drawGraph();
      else this.#select([]);
    } else if (arrow && !event.altKey) this.#nudge(arrow, event.shiftKey ? 5 * STEP : STEP);
    else if (zoom) canvas.zoomBy(zoom);
    else if (keys === "Delete" && input) this.#pipeline.disconnect(portAt(input));
    else if (ENTITY_KEYS.has(keys))
      this.app.editor.notify("Nodes cannot be copied. Press A to add one.");
    else if (!command) return;
    else if (command.run) command.run();
    event.preventDefault();
  }

  /** Moves the selected nodes, or the view if there are none. */
  #nudge(direction: XYPosition, distance: number): void {
    const by = { x: direction.x * distance, y: direction.y * distance };
    if (this.#selected.size === 0) void this.#canvas.panBy({ x: -by.x, y: -by.y });
    for (const key of this.#selected) {
      const { x, y } = this.#canvas.positionOf(key);
      this.#canvas.moved.set(key, { x: x + by.x, y: y + by.y });
    }
    this.#drawGraph();
  }

  #template(names: string[]): TemplateResult {
    const { editor } = this.app;
    if (this.#name === undefined) {
      const create = toolButton("add", "New pipeline", () => newPipeline(editor), {
        labelled: true,
      });
      return html`<div class="empty">
        <p>A pipeline's stages are wired here.</p>
        ${create}
      </div>`;
    }
    const choose = ({ currentTarget }: Event): void => {
      const options = names.map((label) => ({ label, pick: () => openDocument(editor, label) }));
      openPicker(currentTarget as Element, "Show a pipeline", options);
    };
    const button = (name: "add" | "arrange" | "frame", picture: IconName): unknown => {
      const { label, keys } = this.#commands(this.element)[name];
      const click = (event: Event): void => {
        const { run } = this.#commands(event.currentTarget as Element)[name];
        if (run) run();
      };
      return toolButton(picture, label, click, { keys, labelled: true, disabled: !this.#pipeline });
    };
    const broken = html`<p class="empty">This pipeline cannot be shown. See Problems.</p>`;
    return html`<div class="bar">
        <button
          class="button"
          aria-haspopup="listbox"
          title="Show another pipeline"
          @click=${choose}
        >
          ${icon("pipeline")}${this.#name}
        </button>
        ${button("add", "add")}${button("arrange", "graph")}${button("frame", "frame")}
        <span class="hint"
          >Drag from an output to an input. Click a port to choose from a list.</span
        >
      </div>
      ${this.#pipeline ? this.#canvas.element : broken}`;
  }

  #drawGraph(): void {
    if (!this.#pipeline) return;
    const drawing = graphTemplate({
      pipeline: this.#pipeline,
      canvas: this.#canvas,
      previews: this.#previews,
      reported: this.app.problems.reported,
      selected: this.#selected,
      select: (keys) => this.#select(keys),
    });
    render(drawing, this.#canvas.content);
  }
}

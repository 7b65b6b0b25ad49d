import type { ProjectInfo } from "../server/internal.js";
import type { Layout } from "./shell/layout.js";
import { Clipboard } from "./store/clipboard.js";
import type { Editor, Notice } from "./store/editor.js";
import type { Memory } from "./store/memory.js";
import type { Site } from "./store/problems.js";
import { Signal } from "./store/signal.js";
import { ProblemWatcher } from "./store/watcher.js";
import { Graphics } from "./viewport/graphics.js";
import { Player } from "./viewport/player.js";
import { Previews } from "./viewport/previews.js";

export interface PanelView {
  /** Called while the panel is visible, after anything has changed. */
  update?(): void;
  destroy?(): void;
}

export interface PanelSpec {
  id: string;
  title: string;
  mount(element: HTMLElement, app: App): PanelView;
}

export interface Tools {
  mode: "translate" | "rotate" | "scale";
  space: "world" | "local";
  snaps: boolean;
  /** Adds light to a scene that is too dark to work in. */
  workLight: boolean;
  /** In metres, degrees and factors. */
  steps: Record<Tools["mode"], number>;
}

/** What the panels share. */
export class App {
  readonly problems: ProblemWatcher;
  readonly clipboard: Clipboard;
  readonly graphics: Graphics;
  readonly previews: Previews;
  readonly player: Player;
  readonly tools: Tools;
  /** Lines for the console. */
  readonly log = new Signal<Notice>();
  /** What commands ask of whichever panel can do it. */
  readonly requests = new Signal<"rename" | "search" | "frame">();
  /** A field for the inspector to point at, once it shows its object. */
  pointed: Site | undefined;
  /** Where the viewport looks, which is where new entities go. */
  centre: [number, number, number] = [0, 0, 0];
  /** What the server is doing for the page, if anything. */
  busy: "Saving" | "Building" | undefined;
  layout!: Layout;
  #queue: Promise<unknown> = Promise.resolve();

  constructor(
    readonly editor: Editor,
    readonly info: ProjectInfo,
    readonly memory: Memory,
  ) {
    this.problems = new ProblemWatcher(editor);
    this.clipboard = new Clipboard(editor);
    this.graphics = new Graphics(editor, this.problems);
    this.previews = new Previews(editor, this.graphics);
    this.player = new Player(editor, this.log);
    const steps = { translate: 0.5, rotate: 15, scale: 0.1 };
    this.tools = {
      mode: "translate",
      space: "world",
      snaps: false,
      workLight: false,
      steps,
      ...memory.read("tools"),
    };
  }

  setTools(change: Partial<Tools>): void {
    this.memory.write("tools", Object.assign(this.tools, change));
    this.editor.changed.send();
  }

  /** Runs dealings with the disk in turn, so that an old listing never follows a newer save. */
  inTurn(work: () => Promise<unknown>): Promise<unknown> {
    return (this.#queue = this.#queue.then(work).catch((error) => this.editor.fail(error)));
  }
}

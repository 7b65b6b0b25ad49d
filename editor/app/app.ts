import { PerspectiveCamera } from "three";
import type { ProjectInfo } from "../server/internal.js";
import type { Layout } from "./shell/layout.js";
import type { Copied } from "./store/clipboard.js";
import type { Editor, Notice } from "./store/editor.js";
import type { Preferences } from "./store/preferences.js";
import type { Site } from "./store/problems.js";
import { Signal } from "./store/signal.js";
import { ProblemWatcher } from "./store/watcher.js";
import { Graphics } from "./viewport/graphics.js";
import { PlayMode } from "./viewport/play-mode.js";
import { Previews } from "./viewport/previews.js";

export interface PanelView {
  /** Called while the panel is visible, after anything has changed. */
  update?(): void;
  destroy?(): void;
}

export interface PanelSpec {
  id: string;
  title: string;
  /** The part of the window's height that it is given at least, when a command shows it. */
  share?: number;
  mount(element: HTMLElement, app: App): PanelView;
}

export interface Tools {
  mode: "translate" | "rotate" | "scale";
  space: "world" | "local";
  snaps: boolean;
  /** Adds light to a scene that is too dark to work in. */
  workLight: boolean;
  /** Draws through the pipeline, as the game does. */
  pipeline: boolean;
  /** In metres, degrees and factors. */
  steps: Record<Tools["mode"], number>;
}

/** The state and services that the panels share. */
export class App {
  readonly problems: ProblemWatcher;
  readonly graphics: Graphics;
  readonly previews: Previews;
  readonly playMode: PlayMode;
  readonly tools: Tools;
  /** Lines for the console. */
  readonly log = new Signal<Notice>();
  /** Requests from commands to whichever panel handles them. */
  readonly requests = new Signal<"rename" | "search" | "frame">();
  /** A field for the inspector to highlight, once it shows the field's object. */
  fieldToReveal: Site | undefined;
  /** The viewport's camera, which the graph's pictures use too. */
  readonly camera: PerspectiveCamera = new PerspectiveCamera(50, 1, 0.1, 4000);
  readonly cameraMoved = new Signal();
  /** The point that the viewport looks at, which is where new entities go. */
  viewCentre: [number, number, number] = [0, 0, 0];
  /** What the server is doing for the page, if anything. */
  busy: "Saving" | "Building" | undefined;
  clipboard: Copied | undefined;
  layout!: Layout;
  #queue: Promise<unknown> = Promise.resolve();

  constructor(
    readonly editor: Editor,
    readonly info: ProjectInfo,
    readonly preferences: Preferences,
  ) {
    this.problems = new ProblemWatcher(editor, info.content);
    this.graphics = new Graphics(editor, this.problems);
    this.previews = new Previews(editor, this.graphics);
    this.playMode = new PlayMode(editor, this.log);
    this.tools = {
      mode: "translate",
      space: "world",
      snaps: false,
      workLight: false,
      pipeline: false,
      steps: { translate: 0.5, rotate: 15, scale: 0.1 },
      ...preferences.read("tools"),
    };
  }

  setTools(change: Partial<Tools>): void {
    this.preferences.write("tools", Object.assign(this.tools, change));
    this.editor.changed.send();
  }

  /** Runs disk operations one at a time, so that an old listing never follows a newer save. */
  enqueue(work: () => Promise<unknown>): Promise<unknown> {
    return (this.#queue = this.#queue.then(work).catch((error) => this.editor.fail(error)));
  }
}

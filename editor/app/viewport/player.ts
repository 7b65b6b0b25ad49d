import { mountGame, type Host } from "../../../integrations/three/index.js";
import { createCvars } from "../../../runtime/cvars/index.js";
import { assignData, describeProblem, liveData, refuse } from "../../../runtime/internal.js";
import { ReflectError, type Problem } from "../../../runtime/index.js";
import { createGame, Pipeline, type Game } from "../../../world/index.js";
import { referencesIn } from "../../../world/internal.js";
import { API } from "../../server/internal.js";
import type { Editor, Notice } from "../store/editor.js";
import { homeOf, idOfObject } from "../store/mirror.js";
import type { Signal } from "../store/signal.js";

/** The kinds whose parameters can be tuned while the game runs. */
const TUNABLE = ["material", "postProcess", "renderMethod"];

/** Plays the documents as they are. The game has objects of its own, so nothing comes back from it. */
export class Player {
  readonly element = Object.assign(document.createElement("div"), {
    className: "game",
    tabIndex: 0,
  });
  #running: { game: Game; host: Host } | undefined;
  #scene: string | undefined;

  constructor(
    private readonly editor: Editor,
    private readonly log: Signal<Notice>,
  ) {
    this.element.ariaLabel = "Game";
    editor.touched.listen((objects) => this.#tune(objects));
    editor.changed.listen(() => {
      const { stage = "" } = editor.focus;
      if (editor.library.isScene(stage)) this.#scene = stage;
      if (this.#running && this.#running.game.content.registry !== editor.code.registry) {
        this.stop();
        editor.say("The game was stopped, since its code has changed.");
      }
    });
  }

  get isPlaying(): boolean {
    return this.#running !== undefined;
  }

  get isPaused(): boolean {
    return this.#running?.host.paused ?? false;
  }

  /** Starts the open scene or, from within a prefab, the scene that was open before. */
  play(): void {
    const { editor } = this;
    const onProblem = (problem: Problem): void => editor.fail(describeProblem(problem));
    const onWarning = (problem: Problem): void =>
      this.log.send({ text: describeProblem(problem), level: "info" });
    let game: Game | undefined;
    try {
      const scene = [editor.focus.stage, this.#scene].find((s) => editor.library.isScene(s ?? ""));
      // The defaults are taken now, before the game can assign any.
      createCvars(editor.code.ownRegistry);
      game = createGame(editor.drafts.open({ onWarning }), { onProblem });
      game.load(scene ?? refuse("", "Open a scene to play it"));
      this.#running = { game, host: mountGame(this.element, game, { baseUrl: `${API}file/` }) };
    } catch (error) {
      game?.unload();
      const lines = error instanceof ReflectError ? error.problems.map(describeProblem) : [error];
      return editor.fail(`The game cannot start. ${lines.slice(0, 3).join(". ")}`);
    }
    editor.say(
      `Playing ${game.world?.tree.state.document}. Your edits are kept, and what the game does is not.`,
    );
    editor.changed.send();
    queueMicrotask(() => this.element.focus());
  }

  togglePause(): void {
    if (this.#running) this.#running.host.paused = !this.isPaused;
    this.editor.changed.send();
    this.element.focus();
  }

  stop(): void {
    const running = this.#running;
    if (!running) return;
    this.#running = undefined;
    running.host.dispose();
    running.game.unload();
    this.element.replaceChildren();
    this.editor.say("Stopped.");
    this.editor.changed.send();
  }

  /** Hands the game the values of an edited material or pipeline, but for their references. */
  #tune(objects: readonly object[]): void {
    const { registry } = this.editor.code;
    const content = this.#running?.game.content;
    if (content?.registry !== registry) return;
    for (const object of objects.flatMap((o) => (o instanceof Pipeline ? o.stages : [o]))) {
      const row = homeOf(object) !== undefined && this.editor.mirror.row(object);
      if (!row || !TUNABLE.includes(registry.of(object)?.kind ?? "")) continue;
      const twin = content.shared.resolve({ document: homeOf(object)!, id: idOfObject(object) });
      const values = Object.entries(liveData(registry, object)).filter(
        ([name]) => referencesIn(row[name] ?? null).length === 0,
      );
      if (twin) assignData(registry, twin, Object.fromEntries(values), { restore: true });
    }
  }
}

import { mountGame, type Host } from "../../../integrations/three/index.js";
import { createCvars } from "../../../runtime/cvars/index.js";
import { assignData, attempt, liveData, refuse } from "../../../runtime/internal.js";
import { ReflectError, type Problem } from "../../../runtime/index.js";
import { createGame, Pipeline, type Game } from "../../../world/index.js";
import { Content, Library, referencesIn } from "../../../world/internal.js";
import { PipelineFollower } from "../../../world/pipeline/internal.js";
import { API } from "../../server/internal.js";
import { describeInNames } from "../panels/labels.js";
import type { Editor, Notice } from "../store/editor.js";
import { editorFaults } from "../store/faults.js";
import { documentOf, idOfObject } from "../store/live-objects.js";
import type { Signal } from "../store/signal.js";

/** The kinds whose parameters can be tuned while the game runs. */
const TUNABLE = ["material", "postProcess", "renderMethod"];

/** Plays the current documents. The game has its own objects, so playing changes no document. */
export class PlayMode {
  readonly element = Object.assign(document.createElement("div"), {
    className: "game",
    tabIndex: 0,
  });
  #running: { game: Game; host: Host; pipelines: PipelineFollower } | undefined;

  constructor(
    private readonly editor: Editor,
    private readonly log: Signal<Notice>,
  ) {
    this.element.ariaLabel = "Game";
    editor.valuesChanged.listen((objects) => this.#applyEdits(objects));
    editor.changed.listen(() => {
      if (this.#running && this.#running.game.content.registry !== editor.schema.gameRegistry) {
        this.stop();
        editor.notify("The game was stopped, since its code has changed.");
      }
      attempt(
        () => this.#running?.pipelines.follow(editor.drafts.expander),
        ({ problems }) => editor.fail(describeInNames(editor, problems[0]!)),
      );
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
    const describe = (problem: Problem): string => describeInNames(editor, problem);
    const onProblem = (problem: Problem): void => editor.fail(describe(problem));
    const onWarning = (problem: Problem): void =>
      this.log.send({ text: describe(problem), level: "info" });
    let game: Game | undefined;
    try {
      const scene = editor.library.isScene(editor.lastScene ?? "") && editor.lastScene;
      // Captures the cvars' defaults before the game can assign any.
      createCvars(editor.code.ownRegistry);
      const library = new Library(editor.schema.gameRegistry, editor.documents);
      game = createGame(new Content(library, { onWarning }), { onProblem });
      game.load(scene || refuse("", editorFaults.noSceneToPlay));
      const host = mountGame(this.element, game, { baseUrl: `${API}file/` });
      this.#running = { game, host, pipelines: new PipelineFollower(game.content) };
    } catch (error) {
      game?.unload();
      const lines = error instanceof ReflectError ? error.problems.map(describe) : [error];
      return editor.fail(`The game cannot start. ${lines.slice(0, 3).join(". ")}`);
    }
    editor.notify(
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
    this.editor.notify("Stopped.");
    this.editor.changed.send();
  }

  /** Copies the values of an edited material or pipeline into the game, except for references. */
  #applyEdits(objects: readonly object[]): void {
    const { registry, gameRegistry } = this.editor.schema;
    const running = this.#running;
    if (running?.game.content.registry !== gameRegistry) return;
    for (const object of objects.flatMap((o) => (o instanceof Pipeline ? o.stages : [o]))) {
      const row = documentOf(object) !== undefined && this.editor.liveObjects.row(object);
      if (!row || !TUNABLE.includes(registry.of(object)?.kind ?? "")) continue;
      const copy = running.pipelines.find(documentOf(object)!, idOfObject(object));
      const values = Object.entries(liveData(registry, object)).filter(
        ([name]) => referencesIn(row[name] ?? null).length === 0,
      );
      if (copy) assignData(gameRegistry, copy, Object.fromEntries(values), { restore: true });
    }
  }
}

// Runs as much of a game's code as can run in Node. `docs/evolution.md` says what users can rely on.
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import type { Diagnostic } from "../../generator/index.js";
import { realPath, type Stop, type SoundProject } from "../../generator/internal.js";
import type { Registry } from "../../runtime/index.js";
import type { Widgets } from "../../runtime/internal.js";
import { codegenFor, type Blocker, type Context, type StepWatcher } from "./bindings.js";
import { bundleGame, type Bundle } from "./bundle.js";
import { explain } from "./explain.js";
import { withTriableSteps, type Need } from "./fresh-bindings.js";
import { Guards } from "./guards.js";
import { CODEGEN } from "./shared-runtime.js";
import { GUARDS } from "./source/edits.js";
import { outlinesOf } from "./steps-index.js";
import { tryGameCode } from "./unavailable.js";

export type { Need };

export interface GameCode {
  registry: Registry;
  widgets: Widgets;
  /** The ids of the classes with `construct: false`. The registry has stand-ins for them. */
  builtByGame?: ReadonlySet<string>;
  /**
   * Call this after loading content: the loader reports a step that cannot run as a step that failed.
   * @throws {Stop} if a migration step was due and could not be run.
   */
  requireSteps?(): void;
  /** Until it is called without one, every migration step goes through `watcher`. */
  watchSteps?(watcher?: StepWatcher): void;
}

/** The part of a game's code that samples need. */
export type StepCode = Pick<GameCode, "registry" | "watchSteps">;

/** What the owner of the process does for the game's code, which may print, throw late or exit. */
export interface GameHost {
  /** Imports the bundle, which is alone in a temporary folder. */
  importBundle(file: string): Promise<unknown>;
  /** Is told at once of a module that always throws. */
  warn(diagnostic: Diagnostic): void;
}

async function run(
  host: GameHost,
  { project, model }: SoundProject,
  bundle: Bundle,
): Promise<GameCode> {
  const types = [...model.classes, ...model.handWritten];
  const files = new Map(
    types.map((type) => [type.id, realPath(path.resolve(project.root, type.export.file))]),
  );
  const stop = ({ what, error, id }: Blocker): Stop => explain(bundle, what, error, files.get(id));
  const guards = new Guards(bundle.graph, bundle.parts);
  const blockers: Blocker[] = [];
  const failureOfModule = (id: string): unknown => bundle.graph.failureOf(files.get(id) ?? "");
  const context: Context = { guards, blockers, failureOfModule, builtByGame: new Set() };
  const outlines = outlinesOf.bind(undefined, withTriableSteps(model));
  Object.assign(globalThis, { [GUARDS]: guards, [CODEGEN]: { ...codegenFor(context), outlines } });
  // An engine's frames must not crowd the game's out of a stack.
  Error.stackTraceLimit = 50;

  const { registry, widgets } = (await host.importBundle(bundle.file).catch((error: unknown) => {
    throw stop({ what: "The game's code", id: "", error });
  })) as GameCode;
  for (const file of bundle.graph.crashed) {
    const { id = "" } = types.find((type) => bundle.graph.chain(files.get(type.id)!, file)) ?? {};
    const { diagnostic } = stop({ what: "A module", id, error: bundle.graph.failures.get(file) });
    host.warn({ ...diagnostic, severity: "warning" });
  }
  // Hand-written types run their constructors here, and not in the middle of some file.
  const built = tryGameCode(() => [...registry.classes()].map(({ fields }) => fields));
  if ("error" in built) throw stop({ what: "A hand-written type", id: "", error: built.error });
  return {
    registry,
    widgets,
    builtByGame: context.builtByGame,
    requireSteps() {
      if (blockers[0]) throw stop(blockers[0]);
    },
    watchSteps(watcher) {
      context.watcher = watcher;
    },
  };
}

/**
 * Bundles the marked classes and runs their modules. Only migrations, defaults and hand-written types
 * call for this. `record` is today's record of the Python scripts, where the one on disk is stale.
 * @throws {Stop}
 */
export async function loadGame(
  host: GameHost,
  sound: SoundProject,
  record?: string,
  need: Need = "content",
): Promise<GameCode> {
  const folder = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "reflectory-")));
  try {
    const bundle = await bundleGame(sound, path.join(folder, "registry.mjs"), record, need);
    return await run(host, sound, bundle);
  } finally {
    fs.rmSync(folder, { recursive: true, force: true });
  }
}

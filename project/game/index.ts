// Runs as much of a game's code as can run in Node. `docs/evolution.md` says what users can rely on.
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { realPath, Stop, type SoundProject } from "../../generator/internal.js";
import type { Registry } from "../../runtime/index.js";
import { reason, type Widgets } from "../../runtime/internal.js";
import { ExitCode } from "../../cli/exit-code.js";
import { report } from "../../cli/report.js";
import { codegenFor, type Blocker } from "./bindings.js";
import { bundleGame, type Bundle } from "./bundle.js";
import { Explainer } from "./explain.js";
import { Guards } from "./guards.js";
import { CODEGEN } from "./shared-runtime.js";
import { GUARDS } from "./source/edits.js";
import { attempt, isForWantOfPage } from "./unavailable.js";

export interface GameCode {
  registry: Registry;
  widgets: Widgets;
  /**
   * Call it after loading content, which takes such a step for one that failed.
   * @throws {Stop} if a migration step was due and could not be run.
   */
  requireSteps?(): void;
}

/** Imports the bundle, which gets no say in the command's output or exit code. */
async function importQuietly(file: string): Promise<GameCode> {
  // Standard output is the command's, and may be data.
  globalThis.console = new console.Console(process.stderr);
  const { write } = process.stdout;
  process.stdout.write = process.stderr.write.bind(process.stderr);
  // A timer or a promise that fails has no bearing on saved data.
  process.on("uncaughtException", (error) => {
    if (!isForWantOfPage(error))
      process.stderr.write(`warning: The game's code failed in the background: ${reason(error)}\n`);
  });
  const endedEarly = (): void => {
    const message =
      "The game's classes cannot be loaded: a module ends the process, or waits for ever";
    const remedy =
      "This command imports the modules of your marked classes. Move that out of their top level.";
    report([new Stop("RF808", message, remedy).diagnostic]);
    fs.rmSync(path.dirname(file), { recursive: true, force: true });
    process.exitCode = ExitCode.error;
  };
  process.on("exit", endedEarly);
  try {
    return (await import(pathToFileURL(file).href)) as GameCode;
  } finally {
    process.off("exit", endedEarly);
    process.stdout.write = write;
  }
}

async function run({ project, model }: SoundProject, bundle: Bundle): Promise<GameCode> {
  const types = [...model.classes, ...model.handWritten];
  const files = new Map(
    types.map((type) => [type.id, realPath(path.resolve(project.root, type.export.file))]),
  );
  const explainer = new Explainer(bundle);
  const stop = ({ what, error, id }: Blocker): Stop =>
    explainer.explain(what, error, files.get(id));
  const guards = new Guards(bundle.graph, bundle.parts);
  const blockers: Blocker[] = [];
  const failureOfModule = (id: string): unknown => bundle.graph.failureOf(files.get(id) ?? "");
  const codegen = codegenFor({ guards, blockers, failureOfModule });
  Object.assign(globalThis, { [GUARDS]: guards, [CODEGEN]: codegen });
  // An engine's frames must not crowd the game's out of a stack.
  Error.stackTraceLimit = 50;

  const { registry, widgets } = await importQuietly(bundle.file).catch((error: unknown) => {
    throw stop({ what: "The game's code", id: "", error });
  });
  for (const file of bundle.graph.crashed) {
    const { id = "" } = types.find((type) => bundle.graph.chain(files.get(type.id)!, file)) ?? {};
    const { diagnostic } = stop({ what: "A module", id, error: bundle.graph.failures.get(file) });
    report([{ ...diagnostic, severity: "warning" }]);
  }
  // Hand-written types run their constructors here, and not in the middle of some file.
  const built = attempt(() => [...registry.classes()].map(({ fields }) => fields));
  if ("error" in built) throw stop({ what: "A hand-written type", id: "", error: built.error });
  return {
    registry,
    widgets,
    requireSteps() {
      if (blockers[0]) throw stop(blockers[0]);
    },
  };
}

/**
 * Bundles the marked classes and runs their modules. Only migrations, defaults and hand-written types
 * call for this. `record` is today's record of the Python scripts, where the one on disk is stale.
 * @throws {Stop}
 */
export async function loadGame(sound: SoundProject, record?: string): Promise<GameCode> {
  const folder = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "reflectory-")));
  try {
    return await run(sound, await bundleGame(sound, path.join(folder, "registry.mjs"), record));
  } finally {
    fs.rmSync(folder, { recursive: true, force: true });
  }
}

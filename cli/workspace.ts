// Opens the project for the commands that may run the game's code, and keeps that code out of their output.
import { Console } from "node:console";
import fs from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import type { Diagnostic, ProjectOptions } from "../generator/index.js";
import { analyse, Stop, type SoundProject } from "../generator/internal.js";
import { isEnvironmentError, Workspace, type GameHost } from "../project/index.js";
import { reason } from "../runtime/internal.js";
import { ExitCode } from "./exit-code.js";
import { report, reportStop, type ReportOptions } from "./report.js";

/** A timer or a promise that fails has no bearing on saved data. */
function warnOfBackground(error: unknown): void {
  if (isEnvironmentError(error)) return;
  process.stderr.write(`warning: The game's code failed in the background: ${reason(error)}\n`);
}

/** Imports the bundle, which gets no say in the command's output or exit code. */
async function importQuietly(file: string): Promise<unknown> {
  // Standard output is the command's, and may be data.
  globalThis.console = new Console(process.stderr);
  const { write } = process.stdout;
  process.stdout.write = process.stderr.write.bind(process.stderr);
  // A command may import a second bundle.
  process.off("uncaughtException", warnOfBackground).on("uncaughtException", warnOfBackground);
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
    return await import(pathToFileURL(file).href);
  } finally {
    process.off("exit", endedEarly);
    process.stdout.write = write;
  }
}

const HOST: GameHost = { importBundle: importQuietly, warn: (warning) => report([warning]) };

export type CommandOptions = ProjectOptions & ReportOptions;

async function openWorkspace(sound: SoundProject): Promise<Workspace> {
  const { python } = sound.project;
  if (python === undefined) return new Workspace(HOST, sound);
  const { withScripts } = await import("../integrations/python/recording/index.js");
  return new Workspace(HOST, ...(await withScripts(sound, python)));
}

/** Runs a command on a sound project, and reports what stops it. */
export async function withWorkspace(
  options: CommandOptions,
  command: (workspace: Workspace, warnings: Diagnostic[]) => Promise<ExitCode>,
): Promise<ExitCode> {
  const { sound, diagnostics } = await analyse(options);
  try {
    if (sound) return await command(await openWorkspace(sound), diagnostics);
    report(diagnostics, options);
    return ExitCode.error;
  } catch (error) {
    return reportStop(error, options);
  } finally {
    // The game's modules may have started timers or servers, which must not keep the command running.
    const exit = (): void => void process.stderr.write("", () => process.exit());
    setTimeout(() => process.stdout.write("", exit), 100).unref();
  }
}

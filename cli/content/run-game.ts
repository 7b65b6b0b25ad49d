import fs from "node:fs";
import { SourceMap } from "node:module";
import path from "node:path";
import { pathToFileURL } from "node:url";
import type { Site } from "../../generator/diagnostics/diagnostic.js";
import { Stop } from "../../generator/diagnostics/stop.js";
import type { Registry } from "../../runtime/bindings/registry.js";
import { reason } from "../../runtime/error.js";
import type { Widgets } from "../../runtime/widgets.js";
import { ExitCode } from "../exit-code.js";
import { report } from "../report.js";

/** What the two generated indexes export. */
export interface GameCode {
  registry: Registry;
  widgets: Widgets;
}

function cannotLoad(cause: string, site?: Site): Stop {
  const remedy =
    "This command imports the modules of your marked classes in Node. Move what needs a page or a running game out of their top level.";
  return new Stop("RF808", `The game's classes cannot be loaded: ${cause}`, remedy, site);
}

/** The innermost place in the game's own source that an error passed through. */
function siteOf(error: unknown, bundle: string): Site | undefined {
  const map = new SourceMap(JSON.parse(fs.readFileSync(`${bundle}.map`, "utf8")));
  const frames = String((error as Error | undefined)?.stack).split(`${path.basename(bundle)}:`);
  for (const frame of frames.slice(1)) {
    const [row, offset] = frame.split(/\D/, 2).map(Number);
    const entry = map.findEntry(row! - 1, offset! - 1);
    if (!("originalSource" in entry) || entry.originalSource.includes("node_modules")) continue;
    const file = path.resolve(path.dirname(bundle), decodeURIComponent(entry.originalSource));
    const [line, column] = [entry.originalLine + 1, entry.originalColumn + 1];
    return { file, line, column, endLine: line, endColumn: column + 1 };
  }
  return undefined;
}

/**
 * Imports the bundled game, which gets no say in the command's output or exit code.
 * @throws {Stop}
 */
export async function runGame(bundle: string): Promise<GameCode> {
  // Standard output is the command's, and may be data.
  globalThis.console = new console.Console(process.stderr);
  const { write } = process.stdout;
  process.stdout.write = process.stderr.write.bind(process.stderr);
  // A timer or a promise that fails for want of a page has no bearing on saved data.
  process.on("uncaughtException", (error) => {
    process.stderr.write(`warning: The game's code failed in the background: ${reason(error)}\n`);
  });
  const endedEarly = (): void => {
    report([cannotLoad("a module ends the process, or waits for ever").diagnostic]);
    fs.rmSync(path.dirname(bundle), { recursive: true, force: true });
    process.exitCode = ExitCode.error;
  };
  process.on("exit", endedEarly);
  try {
    const { registry, widgets } = (await import(pathToFileURL(bundle).href)) as GameCode;
    // Hand-written types run their constructors here, and not in the middle of some file.
    for (const binding of registry.classes()) void binding.fields;
    return { registry, widgets };
  } catch (error) {
    throw cannotLoad(reason(error), siteOf(error, bundle));
  } finally {
    process.off("exit", endedEarly);
    process.stdout.write = write;
  }
}

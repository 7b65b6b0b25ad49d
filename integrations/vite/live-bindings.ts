import fs from "node:fs";
import path from "node:path";
import { inspect } from "node:util";
import type { ErrorPayload, ViteDevServer } from "vite";
import { isError, isWithin } from "../../generator/internal.js";
import { environmentsOf } from "./environments.js";
import type { Generation, Outcome } from "./generation.js";
import { isInstalled, isScript } from "./strip/modules.js";

/** Keeps the bindings, a dev server's modules and its overlay in step with the source. */
export class LiveBindings {
  /** The last run, if it had errors. */
  failure: Outcome | undefined;
  private latest: Promise<void> = Promise.resolve();
  private isQueued = false;
  /** By environment, the changed files of which its pages have yet to hear. */
  private readonly untold = new Map<string, Set<string>>();
  /** The output as the generator left it, to tell the watcher's echo from another writer. */
  private readonly stamps = new Map<string, number | undefined>();
  /** What the generator reads outside Vite's root, where Vite watches only what a page loads. */
  private readonly watched = new Set<string>();

  constructor(
    readonly generation: Generation,
    private readonly server: ViteDevServer,
  ) {}

  /** The first run. It leaves the reporting to its caller, which may not want to go on. */
  async start(): Promise<Outcome> {
    const outcome = await this.generation.run();
    this.record(outcome);
    return outcome;
  }

  /** Regenerates if the file matters. A burst of changes, as from a checkout, shares its runs. */
  async changed(file: string): Promise<void> {
    if (!this.isQueued && this.generation.session.affects(path.resolve(file))) {
      this.isQueued = true;
      this.latest = this.latest
        .then(() => this.regenerate())
        .catch((error: unknown) => this.server.config.logger.error(inspect(error)));
    }
    await this.settled();
  }

  /** Resolves once no run is under way or waiting. */
  async settled(): Promise<void> {
    let awaited: Promise<void>;
    do {
      awaited = this.latest;
      await awaited;
    } while (awaited !== this.latest);
  }

  /**
   * The modules to update for a changed file: its own and the bindings that changed with it, so that
   * a page gets both at once. While there are errors there are none, and the page keeps its old code.
   */
  modulesToUpdate<Module>(name: string, file: string, own: Module[]): Module[] {
    if (this.failure && this.isSource(file)) return [];
    const isEcho = this.stamps.has(file) && this.stamps.get(file) === stampOf(file);
    const graph = environmentsOf(this.server)[name]?.moduleGraph;
    const untold = [...(this.untold.get(name) ?? [])];
    this.untold.delete(name);
    const generated = untold.flatMap((each) => [...(graph?.getModulesByFile(each) ?? [])]);
    return [...new Set([...(isEcho ? [] : own), ...(generated as Module[])])];
  }

  /** Whether a file may hold a class or its bindings: any TypeScript, and JavaScript that is scanned. */
  isSource(file: string): boolean {
    if (/\.[cm]?tsx?$/.test(file)) return true;
    return (
      isScript(file) && !isInstalled(file) && this.generation.session.affects(path.resolve(file))
    );
  }

  /** The message that shows the current errors in Vite's overlay. */
  overlay(): ErrorPayload | undefined {
    if (!this.failure) return undefined;
    const site = this.failure.diagnostics.find(isError)?.site;
    const message = this.generation.render(this.failure);
    const loc = site && { file: site.file, line: site.line, column: site.column };
    return {
      type: "error",
      err: { plugin: "reflectory", message, stack: "", ...(loc && { loc }) },
    };
  }

  private async regenerate(): Promise<void> {
    this.isQueued = false;
    const { config, ws } = this.server;
    const environments = environmentsOf(this.server);
    const before = this.failure;
    const outcome = await this.generation.run();
    this.record(outcome);
    this.generation.log(outcome, config.logger);
    for (const [name, { moduleGraph }] of Object.entries(environments)) {
      for (const file of outcome.changed) moduleGraph.onFileChange(file);
      this.untold.set(name, new Set([...(this.untold.get(name) ?? []), ...outcome.changed]));
    }
    const overlay = this.overlay();
    // With no page to hear it, Vite would keep the message for the next, even after the fix.
    if (overlay && ws.clients.size > 0) ws.send(overlay);
    if (!before || overlay) return;
    config.logger.info("The errors are fixed, and the bindings are up to date.", {
      timestamp: true,
    });
    // Updates were held back meanwhile, and the fix may be in a file that no page has loaded.
    for (const { moduleGraph, hot } of Object.values(environments)) {
      moduleGraph.invalidateAll();
      hot.send({ type: "full-reload" });
    }
  }

  private record(outcome: Outcome): void {
    this.failure = outcome.failed ? outcome : undefined;
    for (const file of outcome.changed) this.stamps.set(file, stampOf(file));
    for (const place of this.generation.session.watched()) {
      if (this.watched.has(place) || isWithin(this.server.config.root, place)) continue;
      this.watched.add(place);
      this.server.watcher.add(place);
    }
  }
}

function stampOf(file: string): number | undefined {
  return fs.statSync(file, { throwIfNoEntry: false })?.mtimeMs;
}

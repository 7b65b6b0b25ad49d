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
  private waiting: Promise<void> | undefined;
  private isQueued = false;
  /** For each environment, the regenerated files that its pages have not been sent yet. */
  private readonly unsent = new Map<string, Set<string>>();
  /** The modification time of each generated file, to tell our own writes from another writer's. */
  private readonly writeTimes = new Map<string, number | undefined>();
  /** The generator's inputs outside Vite's root, where Vite watches only what a page loads. */
  private readonly watched = new Set<string>();

  constructor(
    readonly generation: Generation,
    private readonly server: ViteDevServer,
  ) {}

  /** Runs the generator and logs its diagnostics. Call it once at the start; `changed` does the rest. */
  async generate(): Promise<Outcome> {
    const outcome = await this.generation.run();
    this.generation.log(outcome, this.server.config.logger);
    this.failure = outcome.failed ? outcome : undefined;
    for (const file of outcome.changed) this.writeTimes.set(file, modifiedAt(file));
    for (const place of this.generation.session.watched()) {
      if (this.watched.has(place) || isWithin(this.server.config.root, place)) continue;
      this.watched.add(place);
      this.server.watcher.add(place);
    }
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

  /**
   * Resolves once no run is under way or waiting. Callers go on in the order in which they came, so
   * the edit that started a run is sent with its bindings, ahead of the events of that run's writes.
   */
  settled(): Promise<void> {
    return (this.waiting ??= this.waitForRuns());
  }

  /**
   * The modules to update for a changed file: its own and the bindings that changed with it, so that
   * a page gets both at once. While there are errors there are none, and the page keeps its old code.
   */
  modulesToUpdate<Module>(name: string, file: string, own: Module[]): Module[] {
    if (this.failure && this.isSource(file)) return [];
    const isOwnWrite = this.writeTimes.has(file) && this.writeTimes.get(file) === modifiedAt(file);
    const graph = environmentsOf(this.server)[name]?.moduleGraph;
    const unsent = [...(this.unsent.get(name) ?? [])];
    this.unsent.delete(name);
    const generated = unsent.flatMap((each) => [...(graph?.getModulesByFile(each) ?? [])]);
    return [...new Set([...(isOwnWrite ? [] : own), ...(generated as Module[])])];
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

  private async waitForRuns(): Promise<void> {
    let awaited: Promise<void>;
    do {
      awaited = this.latest;
      await awaited;
    } while (awaited !== this.latest);
    this.waiting = undefined;
  }

  private async regenerate(): Promise<void> {
    this.isQueued = false;
    const { config, ws } = this.server;
    const environments = environmentsOf(this.server);
    const before = this.failure;
    const outcome = await this.generate();
    for (const [name, { moduleGraph }] of Object.entries(environments)) {
      for (const file of outcome.changed) moduleGraph.onFileChange(file);
      this.unsent.set(name, new Set([...(this.unsent.get(name) ?? []), ...outcome.changed]));
    }
    const overlay = this.overlay();
    // With no page connected, Vite would keep the message for the next page, even after the fix.
    if (overlay && ws.clients.size > 0) ws.send(overlay);
    if (!before || overlay) return;
    config.logger.info("The errors are fixed, and the bindings are up to date.", {
      timestamp: true,
    });
    // Updates were held back meanwhile, and the fix may be in a file that no page has loaded.
    const editor = config.plugins.find(({ name }) => name === "reflectory:editor");
    // The level editor takes in all the code anew itself, since a reload would end its history.
    if (editor) return editor.api.reloadCode(this.server);
    for (const { moduleGraph, hot } of Object.values(environments)) {
      moduleGraph.invalidateAll();
      hot.send({ type: "full-reload" });
    }
  }
}

function modifiedAt(file: string): number | undefined {
  return fs.statSync(file, { throwIfNoEntry: false })?.mtimeMs;
}

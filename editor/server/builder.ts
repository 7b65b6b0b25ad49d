import { fork } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import { fileURLToPath } from "node:url";
import { renderDiagnostics, type Diagnostic } from "../../generator/index.js";
import { attempt, displayPath, isError, type Project } from "../../generator/internal.js";
import type { BuildError, BuildResult, TrialCause } from "./protocol.js";

const SCRIPT = fileURLToPath(new URL("../../cli/editor-build.js", import.meta.url));

/** Runs builds, and trials of them, one at a time. Each runs the game's code, in a process of its own. */
export class Builder {
  #queue: Promise<unknown> = Promise.resolve();
  /** The lock's text at the last run, and whether that run passed. */
  #last: { lock: string | undefined; ok: boolean } = { lock: undefined, ok: true };

  constructor(private readonly project: Project) {}

  build(): Promise<BuildResult> {
    return this.#enqueue(() => this.#run("build"));
  }

  /**
   * The errors that the page cannot find, such as a change that loses data. A trial takes seconds, so
   * none is run where `cause` cannot have brought one.
   */
  try(cause: TrialCause): Promise<BuildError[]> {
    return this.#enqueue(async () => {
      const lock = this.#lock();
      const mayBreakLock = lock !== undefined && (cause === "code" || lock !== this.#last.lock);
      if (this.#last.ok && cause !== "error" && !mayBreakLock) return [];
      return (await this.#run("try")).errors.filter(({ isOfContent }) => !isOfContent);
    });
  }

  #lock(): string | undefined {
    return attempt(() => fs.readFileSync(this.project.lock, "utf8"));
  }

  #enqueue<Result>(work: () => Promise<Result>): Promise<Result> {
    return (this.#queue = this.#queue.then(work, work));
  }

  async #run(mode: "build" | "try"): Promise<BuildResult> {
    const { root, configFile } = this.project;
    const lock = this.#lock();
    const child = fork(SCRIPT, [mode, configFile ?? ""], { cwd: root, execArgv: [], silent: true });
    const diagnostics: Diagnostic[] = [];
    let [log, out] = ["", ""];
    // The game's code may send messages too.
    child.on("message", (sent) => Array.isArray(sent) && diagnostics.push(...sent.filter(isError)));
    child.stderr!.setEncoding("utf8").on("data", (text: string) => (log += text));
    child.stdout!.setEncoding("utf8").on("data", (text: string) => (out += text));
    const [code, signal] = (await once(child, "close")) as [number | null, string | null];
    const ok = code === 0;
    const output = `${log}${out}` || `The build ended with ${signal ?? code}.`;
    const errors = diagnostics.map((diagnostic) => this.#describe(diagnostic));
    if (!ok && errors.length === 0) errors.push({ message: "The build stopped", text: output });
    this.#last = { lock, ok: errors.every(({ isOfContent }) => isOfContent) };
    return { ok, output, errors };
  }

  #describe(diagnostic: Diagnostic): BuildError {
    const { root } = this.project;
    const { code, message, site } = diagnostic;
    return {
      message,
      text: renderDiagnostics([diagnostic], { root }),
      isOfContent: code === "RF806",
      place: site && { ...site, name: displayPath(root, site.file) },
    };
  }
}

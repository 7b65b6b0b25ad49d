import fs from "node:fs";
import path from "node:path";
import { inspect } from "node:util";
import { normalizePath, type Logger } from "vite";
import { createSession, loadProject, type Session } from "../../generator/internal.js";
import { renderDiagnostics, type Diagnostic } from "../../generator/index.js";
import type { ProjectLocation } from "./project-folder.js";

export interface Outcome {
  failed: boolean;
  diagnostics: Diagnostic[];
  /** The output that was written or removed, by absolute paths as Vite spells them. */
  changed: string[];
}

/** An error in the user's project. The message says all that is needed, so no stack is shown. */
export class GenerationError extends Error {
  constructor(message: string) {
    super(message);
    // Older versions of Vite print the stack alone.
    this.stack = `${this.name}: ${message}\n`;
  }

  /** Vite's command prints a failure with `inspect`. */
  [inspect.custom](): string {
    return this.message;
  }
}

/** The generator, as the plugins use it. */
export class Generation {
  readonly session: Session;

  constructor(private readonly place: ProjectLocation) {
    this.session = createSession(place);
  }

  async run(): Promise<Outcome> {
    const { status, diagnostics, written, removed } = await this.session.generate();
    const absolute = (file: string): string => normalizePath(path.resolve(this.place.cwd, file));
    const changed = [...written, ...removed].map(absolute);
    if (this.isUnused(diagnostics)) {
      const warnings = diagnostics.map((each) => ({ ...each, severity: "warning" as const }));
      return { failed: false, diagnostics: warnings, changed };
    }
    return { failed: status === "error", diagnostics, changed };
  }

  /** Between `init` and its first marker a project has no output to go stale, so it may build. */
  private isUnused([first, ...rest]: Diagnostic[]): boolean {
    const project = first?.code === "RF106" && rest.length === 0 && loadProject(this.place).project;
    return project ? !fs.existsSync(project.out) : false;
  }

  render({ diagnostics }: Outcome, color = false): string {
    return renderDiagnostics(diagnostics, { root: this.place.cwd, color });
  }

  error(outcome: Outcome): Error {
    return new GenerationError(this.render(outcome));
  }

  log(outcome: Outcome, logger: Logger): void {
    if (outcome.diagnostics.length === 0) return;
    const color = process.stderr.isTTY && !process.env.NO_COLOR && process.env.TERM !== "dumb";
    logger[outcome.failed ? "error" : "warn"](this.render(outcome, color));
  }
}

import { count, isError, loadProject, Stop, type Project } from "../generator/internal.js";
import { renderDiagnostics, type Diagnostic, type ProjectOptions } from "../generator/index.js";
import { githubAnnotations } from "./annotations.js";
import { ExitCode } from "./exit-code.js";

export interface ReportOptions {
  format?: string;
  /** Is given the diagnostics that are printed. */
  listen?(diagnostics: readonly Diagnostic[]): void;
}

/**
 * Prints diagnostics on standard error, with a count of the errors if there are any. In a GitHub
 * workflow it prints them as annotations too.
 */
export function report(
  diagnostics: readonly Diagnostic[],
  { format, listen }: ReportOptions = {},
): void {
  if (diagnostics.length === 0) return;
  listen?.(diagnostics);
  const color = process.stderr.isTTY && !process.env.NO_COLOR && process.env.TERM !== "dumb";
  const errors = diagnostics.filter(isError).length;
  const total = errors > 0 ? `Stopped by ${count(errors, "error")}.\n` : "";
  process.stderr.write(`${renderDiagnostics(diagnostics, { color })}\n${total}`);
  // The runner reads both streams, and some commands' standard output is data.
  if (format === "github") process.stdout.write(githubAnnotations(diagnostics));
  else if (process.env.GITHUB_ACTIONS === "true")
    process.stderr.write(githubAnnotations(diagnostics));
}

/** Reports the `Stop` that ended a command. Any other error is a fault of ours, and is thrown on. */
export function reportStop(error: unknown, options?: ReportOptions): ExitCode {
  if (!(error instanceof Stop)) throw error;
  report([error.diagnostic], options);
  return ExitCode.error;
}

/** Runs a command on the configured project, and reports a faulty configuration or a `Stop`. */
export async function withProject(
  options: ProjectOptions,
  command: (project: Project) => Promise<ExitCode>,
): Promise<ExitCode> {
  const { project, diagnostics } = loadProject(options);
  report(diagnostics);
  return project ? command(project).catch(reportStop) : ExitCode.error;
}

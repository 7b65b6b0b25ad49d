import type { Diagnostic } from "../generator/diagnostics/diagnostic.js";
import { renderDiagnostics } from "../generator/diagnostics/render.js";
import { githubAnnotations } from "./annotations.js";
import { count } from "./count.js";

export { count };

/**
 * Prints diagnostics on standard error, with a count of the errors if there are any. In a GitHub
 * workflow it prints them as annotations too.
 */
export function report(
  diagnostics: readonly Diagnostic[],
  { format }: { format?: string } = {},
): void {
  if (diagnostics.length === 0) return;
  const color = process.stderr.isTTY && !process.env.NO_COLOR && process.env.TERM !== "dumb";
  const errors = diagnostics.filter(({ severity }) => severity === "error").length;
  const total = errors > 0 ? `Stopped by ${count(errors, "error")}.\n` : "";
  process.stderr.write(`${renderDiagnostics(diagnostics, { color })}\n${total}`);
  // The runner reads both streams, and some commands' standard output is data.
  if (format === "github") process.stdout.write(githubAnnotations(diagnostics));
  else if (process.env.GITHUB_ACTIONS === "true")
    process.stderr.write(githubAnnotations(diagnostics));
}

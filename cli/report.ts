import type { Diagnostic } from "../generator/diagnostics/diagnostic.js";
import { renderDiagnostics } from "../generator/diagnostics/render.js";

/** Prints diagnostics on standard error, with a count of the errors if there are any. */
export function report(diagnostics: readonly Diagnostic[]): void {
  if (diagnostics.length === 0) return;
  const color = process.stderr.isTTY && !process.env.NO_COLOR && process.env.TERM !== "dumb";
  const errors = diagnostics.filter(({ severity }) => severity === "error").length;
  const total = errors > 0 ? `Stopped by ${count(errors, "error")}.\n` : "";
  process.stderr.write(`${renderDiagnostics(diagnostics, { color })}\n${total}`);
}

export function count(number: number, noun: string): string {
  return `${number} ${noun}${number === 1 ? "" : "s"}`;
}

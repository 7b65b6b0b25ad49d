import { count, generate, type RunOptions } from "../generator/cache/index.js";
import type { GenerateOptions, GenerateResult } from "../generator/index.js";
import { ExitCode } from "./exit-code.js";
import { upToDate } from "./idle.js";
import { createProgressLine } from "./progress.js";

export async function run(options: GenerateOptions): Promise<ExitCode> {
  const progress = createProgressLine();
  const withProgress: RunOptions = { ...options, onProgress: progress.update };
  const result = await generate(withProgress).finally(progress.clear);
  if (result.diagnostics.length > 0) (await import("./report.js")).report(result.diagnostics);
  if (result.status === "error") return ExitCode.error;

  if (result.status === "stale") {
    process.stdout.write(result.stale.map(({ diff }) => diff).join(""));
    const files = count(result.stale.length, "generated file");
    process.stderr.write(`${files} out of date. Run this command without --check to update.\n`);
    return ExitCode.stale;
  }
  process.stdout.write(summaryOf(result));
  return ExitCode.ok;
}

export function summaryOf({ written, removed, unchanged }: GenerateResult): string {
  return written.length + removed.length === 0
    ? upToDate(unchanged.length)
    : `${count(written.length, "file")} written, ${removed.length} removed, ${unchanged.length} unchanged.\n`;
}

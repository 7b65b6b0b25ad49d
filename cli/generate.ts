import { generate, type GenerateOptions } from "../generator/generate.js";
import { ExitCode } from "./exit-code.js";
import { count, report } from "./report.js";

export async function run(options: GenerateOptions): Promise<ExitCode> {
  const { status, diagnostics, written, removed, unchanged, stale } = await generate(options);
  report(diagnostics);
  if (status === "error") return ExitCode.error;

  if (status === "stale") {
    process.stdout.write(stale.map(({ diff }) => diff).join(""));
    const files = count(stale.length, "generated file");
    process.stderr.write(`${files} out of date. Run this command without --check to update.\n`);
    return ExitCode.stale;
  }

  const summary =
    written.length + removed.length === 0
      ? `${count(unchanged.length, "generated file")} up to date.`
      : `${count(written.length, "file")} written, ${removed.length} removed, ${unchanged.length} unchanged.`;
  process.stdout.write(`${summary}\n`);
  return ExitCode.ok;
}

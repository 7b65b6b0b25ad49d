import { readModel, type ProjectOptions } from "../generator/index.js";
import { ExitCode } from "./exit-code.js";
import { report } from "./report.js";

export async function run(options: ProjectOptions): Promise<ExitCode> {
  const { model, diagnostics } = await readModel(options);
  report(diagnostics);
  if (!model) return ExitCode.error;
  process.stdout.write(`${JSON.stringify(model, null, 2)}\n`);
  return ExitCode.ok;
}

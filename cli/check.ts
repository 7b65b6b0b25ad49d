import { count, isError } from "../generator/internal.js";
import { checkWorkspace, type CheckOptions } from "../project/index.js";
import { ExitCode } from "./exit-code.js";
import { report } from "./report.js";
import { withWorkspace, type CommandOptions } from "./workspace.js";

export function run(options: CommandOptions & CheckOptions): Promise<ExitCode> {
  return withWorkspace(options, async (workspace) => {
    const { diagnostics, isComplete, hasAcceptedLoss } = await checkWorkspace(workspace, options);
    report(diagnostics, options);
    if (!isComplete) return ExitCode.error;
    if (diagnostics.some(isError)) return ExitCode.stale;
    if (options.denyWarnings && diagnostics.length > 0) {
      process.stderr.write(`Stopped by ${count(diagnostics.length, "warning")}.\n`);
      return ExitCode.stale;
    }
    const loaded = count(
      workspace.content.files.length + workspace.dataFiles.length,
      "content file",
    );
    process.stdout.write(
      `Generated files are current, no ${hasAcceptedLoss ? "other " : ""}change loses data, and ${loaded} loaded.\n`,
    );
    return ExitCode.ok;
  });
}

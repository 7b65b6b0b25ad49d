import { count, displayPath } from "../generator/internal.js";
import { planBuild } from "../project/index.js";
import { ExitCode } from "./exit-code.js";
import { report } from "./report.js";
import { withWorkspace, type CommandOptions } from "./workspace.js";

/** A trial writes nothing. */
export function run(
  options: CommandOptions & { out?: string; isTrial?: boolean },
): Promise<ExitCode> {
  return withWorkspace(options, async (workspace, warnings) => {
    const { diagnostics, plan } = await planBuild(workspace, options.out);
    report([...warnings, ...diagnostics], options);
    if (!plan) {
      process.stderr.write("Nothing was built.\n");
      return ExitCode.stale;
    }
    if (options.isTrial) return ExitCode.ok;
    const { documents, resources } = plan.write();
    const parts = `${count(documents, "document")} and ${count(resources, "resource")}`;
    process.stdout.write(`${parts} built into ${displayPath(process.cwd(), plan.out)}.\n`);
    return ExitCode.ok;
  });
}

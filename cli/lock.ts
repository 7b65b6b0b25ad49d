import { count, displayPath } from "../generator/internal.js";
import { planLock, withCost, type LockOptions } from "../project/index.js";
import { ExitCode } from "./exit-code.js";
import { report } from "./report.js";
import { withWorkspace, type CommandOptions } from "./workspace.js";

export function run(options: CommandOptions & LockOptions): Promise<ExitCode> {
  return withWorkspace(options, async (workspace, warnings) => {
    const { diagnostics, plan } = await planLock(workspace, options);
    report([...warnings, ...diagnostics], options);
    if (!plan) {
      process.stderr.write(
        "The lock is unchanged. To record this loss on purpose, pass --accept.\n",
      );
      return ExitCode.stale;
    }
    const written = await plan.write();
    const name = displayPath(process.cwd(), workspace.project.lock);
    if (!written) {
      process.stdout.write(`${name} is up to date.\n`);
      return ExitCode.ok;
    }
    for (const change of plan.breaks) process.stdout.write(`Accepted: ${withCost(change)}\n`);
    const recorded = plan.history.lock
      ? count(plan.history.recent.length, "change")
      : count(Object.keys(written.classes).length, "type");
    process.stdout.write(`${name} written, with ${recorded}.\n`);
    return ExitCode.ok;
  });
}

import { count } from "../generator/internal.js";
import { planMigration } from "../project/index.js";
import { ExitCode } from "./exit-code.js";
import { report } from "./report.js";
import { withWorkspace, type CommandOptions } from "./workspace.js";

export function run(options: CommandOptions & { dryRun?: boolean }): Promise<ExitCode> {
  return withWorkspace(options, async (workspace, warnings) => {
    const { diagnostics, plan } = await planMigration(workspace);
    report([...warnings, ...diagnostics], options);
    if (!plan) {
      process.stderr.write("No file was changed.\n");
      return ExitCode.stale;
    }
    const { changed, skipped, upToDate } = plan;
    for (const { name, document } of skipped) {
      process.stderr.write(
        `warning: ${name} has the profile "${document.profile}", and is left as it is.\n`,
      );
    }
    for (const { name, dropsComments } of changed) {
      if (dropsComments) process.stderr.write(`warning: Rewriting ${name} drops its comments.\n`);
    }
    if (!options.dryRun) plan.write();
    const verb = options.dryRun ? "would be rewritten" : "rewritten";
    const lines = changed.map(({ name }) => `${name}\n`).join("");
    process.stdout.write(
      `${lines}${count(changed.length, "file")} ${verb}, ${upToDate} up to date.\n`,
    );
    return ExitCode.ok;
  });
}

import { CHANGELOGS, diffSchema } from "../project/index.js";
import { ExitCode } from "./exit-code.js";
import { report } from "./report.js";
import { withWorkspace, type CommandOptions } from "./workspace.js";

export function run(options: CommandOptions, ref?: string): Promise<ExitCode> {
  return withWorkspace(options, async (workspace, warnings) => {
    const { changes, hasLock, uncounted } = await diffSchema(workspace, ref);
    report(warnings, options);
    if (!hasLock)
      process.stderr.write(
        `There is no lock${ref === undefined ? "" : ` at ${ref}`}, so every class counts as new.\n`,
      );
    for (const name of uncounted)
      process.stderr.write(`${name} is invalid, so its values are not counted.\n`);
    const since = ref === undefined ? "the lock" : `\`${ref}\``;
    process.stdout.write(`${CHANGELOGS[options.format ?? "text"]!(changes, since)}\n`);
    return ExitCode.ok;
  });
}

import { LOCK_FORMAT, readLock, readLockAt, type Lock } from "../generator/internal.js";
import { ExitCode } from "./exit-code.js";
import { report } from "./report.js";
import { CHANGELOGS, withWorkspace, type CommandOptions } from "../project/index.js";

const NOTHING: Lock = { reflectoryLock: LOCK_FORMAT, classes: {} };

export function run(ref: string | undefined, options: CommandOptions): Promise<ExitCode> {
  return withWorkspace(options, async (workspace, warnings) => {
    const { project } = workspace;
    const old = ref === undefined ? readLock(project) : readLockAt(project, ref);
    const changes = await workspace.changesSince(old ?? NOTHING);
    report(warnings, options);
    if (!old)
      process.stderr.write(
        `There is no lock${ref === undefined ? "" : ` at ${ref}`}, so every class counts as new.\n`,
      );
    for (const { name } of changes.some(({ reach }) => reach) ? workspace.content.broken : [])
      process.stderr.write(`${name} is invalid, so its values are not counted.\n`);
    const since = ref === undefined ? "the lock" : `\`${ref}\``;
    process.stdout.write(`${CHANGELOGS[options.format ?? "text"]!(changes, since)}\n`);
    return ExitCode.ok;
  });
}

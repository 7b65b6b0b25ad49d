import fs from "node:fs";
import { readLock } from "../generator/lock/baseline.js";
import { printLock } from "../generator/lock/file.js";
import { displayPath, realPath } from "../generator/paths.js";
import { replaceAll } from "./content/replace.js";
import { ExitCode } from "./exit-code.js";
import { count, report } from "./report.js";
import { diagnoseChanges, withCost } from "./schema/findings.js";
import { withWorkspace, type CommandOptions } from "./schema/workspace.js";

export function run(options: CommandOptions & { accept?: boolean }): Promise<ExitCode> {
  return withWorkspace(options, async (workspace, warnings) => {
    const old = readLock(workspace.project);
    const changes = old ? await workspace.changesSince(old) : [];
    const breaks = changes.filter(({ verdict }) => verdict === "breaking");
    if (breaks.length > 0 && !options.accept) {
      report([...warnings, ...diagnoseChanges(workspace, breaks)], options);
      process.stderr.write(
        "The lock is unchanged. To record this loss on purpose, pass --accept.\n",
      );
      return ExitCode.stale;
    }
    report(warnings, options);

    const accepted = [...(old?.accepted ?? []), ...breaks.map(({ message }) => message)];
    const lock = { ...(await workspace.lock()), ...(accepted.length > 0 && { accepted }) };
    const file = realPath(workspace.project.lock);
    const name = displayPath(process.cwd(), workspace.project.lock);
    // A formatter or a checkout may have laid the file out differently, which is no reason to write.
    if (old && printLock(old) === printLock(lock)) process.stdout.write(`${name} is up to date.\n`);
    else {
      replaceAll(
        [{ file, before: old && fs.readFileSync(file), after: Buffer.from(printLock(lock)) }],
        "RF803",
      );
      for (const change of breaks) process.stdout.write(`Accepted: ${withCost(change)}\n`);
      const recorded = old
        ? count(changes.length, "change")
        : count(Object.keys(lock.classes).length, "type");
      process.stdout.write(`${name} written, with ${recorded}.\n`);
    }
    return ExitCode.ok;
  });
}

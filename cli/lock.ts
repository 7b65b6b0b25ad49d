import fs from "node:fs";
import { displayPath, isError, printLock, realPath } from "../generator/internal.js";
import {
  count,
  diagnose,
  diagnoseChanges,
  readHistory,
  replaceAll,
  withCost,
  withWorkspace,
  type CommandOptions,
} from "../project/index.js";
import { ExitCode } from "./exit-code.js";
import { report } from "./report.js";

export function run(
  options: CommandOptions & { accept?: boolean; against?: string },
): Promise<ExitCode> {
  return withWorkspace(options, async (workspace, warnings) => {
    const { lock: old, earlier, recent, changes } = await readHistory(workspace, options.against);
    const breaks = changes.filter(({ verdict }) => verdict === "breaking");
    const refusal = options.accept ? [] : diagnoseChanges(workspace, breaks);
    // Once the lock has the new version, nothing tests its steps against the old fields any more.
    const claims = !options.accept && changes.some(({ verdict }) => verdict === "migrated");
    if (claims && refusal.length === 0) {
      const { findings } = await workspace.opened();
      refusal.push(...findings.filter(isError).flatMap(diagnose));
    }
    report([...warnings, ...refusal], options);
    if (refusal.length > 0) {
      process.stderr.write(
        "The lock is unchanged. To record this loss on purpose, pass --accept.\n",
      );
      return ExitCode.stale;
    }

    const accepted = [
      ...((old ?? earlier)?.accepted ?? []),
      ...breaks.map(({ message }) => message),
    ];
    const lock = { ...(await workspace.lock()), ...(accepted.length > 0 && { accepted }) };
    const file = realPath(workspace.project.lock);
    const name = displayPath(process.cwd(), workspace.project.lock);
    // A formatter or a checkout may have laid the file out differently, which is no reason to write.
    if (old && printLock(old) === printLock(lock)) process.stdout.write(`${name} is up to date.\n`);
    else {
      const before = old && fs.readFileSync(file);
      const text = printLock(lock).replaceAll("\n", before?.includes("\r\n") ? "\r\n" : "\n");
      replaceAll([{ file, before, after: Buffer.from(text) }], "RF803");
      for (const change of breaks) process.stdout.write(`Accepted: ${withCost(change)}\n`);
      const recorded = old
        ? count(recent.length, "change")
        : count(Object.keys(lock.classes).length, "type");
      process.stdout.write(`${name} written, with ${recorded}.\n`);
    }
    return ExitCode.ok;
  });
}

import { isError, Stop } from "../generator/internal.js";
import { generate, type Diagnostic, type GenerateResult } from "../generator/index.js";
import {
  ACCEPTED,
  beyond,
  count,
  diagnose,
  diagnoseChanges,
  lockProblem,
  readHistory,
  some,
  withWorkspace,
  type CommandOptions,
  type History,
  type Workspace,
} from "../project/index.js";
import { ExitCode } from "./exit-code.js";
import { report } from "./report.js";
import { checkScripts } from "../project/python/index.js";

function checkOutput({ stale }: GenerateResult): Diagnostic[] {
  if (stale.length === 0) return [];
  const names = stale.map(({ file }) => file);
  const message = `${count(stale.length, "generated file")} out of date: ${some(names, 5)}`;
  const remedy = "Run `reflectory generate`. `reflectory generate --check` shows what is stale.";
  return [{ code: "RF810", severity: "error", message, remedy }];
}

function checkLocks({ lock, earlier, recent }: History, ref: string | undefined): Diagnostic[] {
  const found: Diagnostic[] = [];
  if (!lock && earlier) {
    // Were this merged, the next change would have no lock to be checked against.
    const remedy = `Restore it, or run \`reflectory lock --against ${ref}\`, and commit the file.`;
    found.push({
      ...lockProblem(`The lock was deleted since \`${ref}\``, remedy),
      severity: "error",
    });
  } else if (!lock) {
    found.push(
      lockProblem("There is no lock, so later changes cannot be checked against today's schema"),
    );
  } else if (recent.length > 0 && !recent.some(({ verdict }) => verdict === "breaking")) {
    const behind = count(recent.length, "change");
    found.push(lockProblem(`The lock is ${behind} behind, and protects only what it records`));
  }
  if (ref !== undefined && !earlier) {
    const remedy = "Once a lock is merged there, this goes away.";
    found.push(lockProblem(`There is no lock at \`${ref}\` to check against`, remedy));
  }
  return found;
}

async function checkContent(workspace: Workspace, { changes }: History): Promise<Diagnostic[]> {
  // What a break does to each file follows from the break, and would only bury it.
  const breaks = changes.some(({ verdict }) => verdict === "breaking");
  const { findings, flaws } = await workspace.opened();
  return [...findings, ...(breaks ? [] : flaws)]
    .filter((finding) => !breaks || isError(finding))
    .flatMap((finding) => diagnose(beyond(changes, finding)));
}

export function run(options: CommandOptions & { against?: string }): Promise<ExitCode> {
  return withWorkspace(options, async (workspace) => {
    const generated = await generate({ ...options, check: true });
    if (generated.status === "error") {
      report(generated.diagnostics, options);
      return ExitCode.error;
    }
    const all = [...generated.diagnostics, ...checkOutput(generated)];
    try {
      all.push(...(await checkScripts(workspace)));
      const history = await readHistory(workspace, options.against);
      all.push(...checkLocks(history, options.against));
      all.push(
        ...diagnoseChanges(workspace, history.changes),
        ...workspace.broken.flatMap(diagnose),
      );
      all.push(...(await checkContent(workspace, history)));
    } catch (error) {
      if (!(error instanceof Stop)) throw error;
      report([...all, error.diagnostic], options);
      return ExitCode.error;
    }
    report(all, options);
    if (all.some(isError)) return ExitCode.stale;
    const accepted = all.some(({ remedy }) => remedy.endsWith(ACCEPTED));
    const loaded = count(workspace.content.files.length, "content file");
    process.stdout.write(
      `Generated files are current, no ${accepted ? "other " : ""}change loses data, and ${loaded} loaded.\n`,
    );
    return ExitCode.ok;
  });
}

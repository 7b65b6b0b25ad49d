import type { Diagnostic } from "../generator/diagnostics/diagnostic.js";
import { generate } from "../generator/generate.js";
import { readLock, readLockAt } from "../generator/lock/baseline.js";
import { diagnose } from "./content/problems.js";
import { ExitCode } from "./exit-code.js";
import { count, report } from "./report.js";
import { diagnoseChanges, some } from "./schema/findings.js";
import {
  withWorkspace,
  type CommandOptions,
  type Costed,
  type Workspace,
} from "./schema/workspace.js";

function lockWarning(
  message: string,
  remedy = "Run `reflectory lock`, and commit the file.",
): Diagnostic {
  return { code: "RF805", severity: "warning", message, remedy };
}

/** The changes since the lock and, given a ref, since the lock there too. */
async function checkSchema(workspace: Workspace, ref: string | undefined): Promise<Diagnostic[]> {
  const { project } = workspace;
  const lock = readLock(project);
  const earlier = ref === undefined ? undefined : readLockAt(project, ref, project.configFile);
  const diagnostics: Diagnostic[] = [];
  const changes: Costed[] = lock ? await workspace.changesSince(lock) : [];
  if (!lock)
    diagnostics.push(
      lockWarning("There is no lock, so later changes cannot be checked against today's schema"),
    );
  else if (changes.length > 0 && !changes.some(({ verdict }) => verdict === "breaking")) {
    diagnostics.push(
      lockWarning(
        `The lock is ${count(changes.length, "change")} behind, and protects only what it records`,
      ),
    );
  }
  if (ref !== undefined && !earlier)
    diagnostics.push(
      lockWarning(
        `There is no lock at \`${ref}\` to check against`,
        "Once a lock is merged there, this goes away.",
      ),
    );

  const accepted = lock?.accepted?.slice(earlier?.accepted?.length ?? 0) ?? [];
  for (const change of earlier ? await workspace.changesSince(earlier) : []) {
    if (
      changes.some(
        ({ message, verdict }) => message === change.message && verdict === change.verdict,
      )
    )
      continue;
    const waived = change.verdict === "breaking" && accepted.includes(change.message);
    changes.push(
      waived ? { ...change, verdict: "warning", remedy: "This was accepted in the lock." } : change,
    );
  }
  return [...diagnostics, ...diagnoseChanges(workspace, changes)];
}

export function run(options: CommandOptions & { against?: string }): Promise<ExitCode> {
  return withWorkspace(options, async (workspace) => {
    const { status, diagnostics, stale } = await generate({ ...options, check: true });
    if (status === "error") {
      report(diagnostics, options);
      return ExitCode.error;
    }
    const all = [...diagnostics, ...(await checkSchema(workspace, options.against))];
    if (stale.length > 0) {
      const names = some(
        stale.map(({ file }) => file),
        5,
      );
      all.push({
        code: "RF810",
        severity: "error",
        message: `${count(stale.length, "generated file")} out of date: ${names}`,
        remedy: "Run `reflectory generate`. `reflectory generate --check` shows what is stale.",
      });
    }

    // What a break does to each file follows from the break, and would only bury it.
    const breaks = all.some(({ code }) => code === "RF801");
    const { files, broken } = workspace.content;
    const loading = (await workspace.opened()).diagnostics.filter(
      ({ severity }) => !breaks || severity === "error",
    );
    all.push(...broken.flatMap((file) => diagnose(file, file.problems, "error")), ...loading);
    report(all, options);
    if (all.some(({ severity }) => severity === "error")) return ExitCode.stale;
    process.stdout.write(
      `Generated files are current, no change loses data, and ${count(files.length, "content file")} loaded.\n`,
    );
    return ExitCode.ok;
  });
}

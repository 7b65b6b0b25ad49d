import {
  generate,
  type Diagnostic,
  type GenerateResult,
  type ProjectOptions,
} from "../../generator/index.js";
import { count, isError, Stop } from "../../generator/internal.js";
import { diagnose } from "../content/problems.js";
import { trySteps } from "../samples/steps.js";
import { withoutExplained, diagnoseChanges, listFirst } from "../schema/findings.js";
import { lockProblem, readHistory, type History } from "../schema/history.js";
import type { Workspace } from "../schema/workspace.js";

export interface CheckOptions extends ProjectOptions {
  /** A git ref whose lock is checked against too. */
  against?: string;
  /** Whether a warning fails the check, as an error does. */
  denyWarnings?: boolean;
}

export interface CheckResult {
  diagnostics: Diagnostic[];
  /** False if an error kept a part of the check from running. */
  isComplete: boolean;
  /** Whether a change loses data, and the lock accepts that. */
  hasAcceptedLoss?: boolean;
}

function checkOutput({ stale }: GenerateResult): Diagnostic[] {
  if (stale.length === 0) return [];
  const names = stale.map(({ file }) => file);
  const message = `${count(stale.length, "generated file")} out of date: ${listFirst(names, 5)}`;
  const remedy = "Run `reflectory generate`. `reflectory generate --check` shows what is stale.";
  return [{ code: "RF810", severity: "error", message, remedy }];
}

function checkLocks({ lock, earlier, recent }: History, ref: string | undefined): Diagnostic[] {
  const found: Diagnostic[] = [];
  if (!lock && earlier) {
    // Were this merged, the next change would have no lock to be checked against.
    const remedy = `Restore it, or run \`reflectory lock --against ${ref}\`, and commit the file.`;
    found.push(new Stop("RF805", `The lock was deleted since \`${ref}\``, remedy).diagnostic);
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
  const data = await workspace.data();
  return [...findings, ...(breaks ? [] : flaws), ...data.findings, ...data.unversioned]
    .filter((finding) => !breaks || isError(finding))
    .flatMap((finding) => diagnose(withoutExplained(changes, finding)));
}

/** Checks the scripts, the schema's changes and the content. */
export async function checkSchema(
  workspace: Workspace,
  against: string | undefined,
): Promise<CheckResult> {
  const diagnostics: Diagnostic[] = [];
  try {
    diagnostics.push(...((await workspace.scripts?.check(workspace)) ?? []));
    const history = await readHistory(workspace, against);
    diagnostics.push(...checkLocks(history, against));
    diagnostics.push(...diagnoseChanges(workspace, history.changes));
    diagnostics.push(...workspace.broken.flatMap(diagnose));
    const content = await checkContent(workspace, history);
    diagnostics.push(...content);
    // Real data says best what is wrong with a step.
    if (!content.some(isError)) {
      const faults = await trySteps(workspace, history.lock, history.changes);
      diagnostics.push(...diagnoseChanges(workspace, faults));
    }
    const hasAcceptedLoss = history.changes.some(({ isAccepted }) => isAccepted);
    return { diagnostics, isComplete: true, hasAcceptedLoss };
  } catch (error) {
    if (!(error instanceof Stop)) throw error;
    return { diagnostics: [...diagnostics, error.diagnostic], isComplete: false };
  }
}

/** Checks the generated files, and then all else. It writes nothing. */
export async function checkWorkspace(
  workspace: Workspace,
  options: CheckOptions,
): Promise<CheckResult> {
  const generated = await generate({ ...options, check: true });
  const diagnostics = [...generated.diagnostics, ...checkOutput(generated)];
  if (generated.status === "error") return { diagnostics, isComplete: false };
  const rest = await checkSchema(workspace, options.against);
  return { ...rest, diagnostics: [...diagnostics, ...rest.diagnostics] };
}

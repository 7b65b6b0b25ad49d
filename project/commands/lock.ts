import fs from "node:fs";
import {
  isError,
  lockOf,
  printLock,
  realPath,
  withHistory,
  withPackages,
  type Lock,
} from "../../generator/internal.js";
import { diagnose } from "../content/problems.js";
import { replaceAll } from "../content/replace.js";
import { trySteps } from "../samples/steps.js";
import { diagnoseChanges } from "../schema/findings.js";
import { readHistory, type History } from "../schema/history.js";
import type { CountedChange, Workspace } from "../schema/workspace.js";
import type { Planned } from "./planned.js";

export interface LockOptions {
  /** Record the schema even though a change loses data. */
  accept?: boolean;
  /** A git ref whose breaks count too. */
  against?: string;
}

export interface LockPlan {
  history: History;
  /** The changes that lose data, which the new lock accepts. */
  breaks: CountedChange[];
  /** Writes today's schema and gives it, unless the lock is up to date. @throws {Stop} */
  write(): Promise<Lock | undefined>;
}

/** @throws {Stop} */
export async function planLock(
  workspace: Workspace,
  { accept, against }: LockOptions,
): Promise<Planned<LockPlan>> {
  const history = await readHistory(workspace, against);
  const breaks = history.changes.filter(({ verdict }) => verdict === "breaking");
  const diagnostics = accept ? [] : diagnoseChanges(workspace, breaks);
  // Once the lock has the new version, nothing tests its steps against the old fields any more.
  const hasNewSteps = history.changes.some(({ verdict }) => verdict === "migrated");
  if (!accept && hasNewSteps && diagnostics.length === 0) {
    const { findings } = await workspace.opened();
    const data = await workspace.data();
    diagnostics.push(...[...findings, ...data.findings].filter(isError).flatMap(diagnose));
  }
  // Nor does it then tell the version of a data file that states none.
  if (!accept && history.lock && history.changes.length > 0 && diagnostics.length === 0)
    diagnostics.push(...(await workspace.data()).unversioned.flatMap(diagnose));
  if (diagnostics.length > 0) return { diagnostics };
  const found = await trySteps(workspace, history.lock, []);
  const faults = found.filter(({ verdict }) => verdict === "breaking");
  if (!accept && faults.length > 0) return { diagnostics: diagnoseChanges(workspace, faults) };
  breaks.push(...faults);

  const write: LockPlan["write"] = async () => {
    const { lock: old, earlier } = history;
    const accepted = [
      ...((old ?? earlier)?.accepted ?? []),
      ...breaks.map(({ message }) => message),
    ];
    const today = await workspace.lock();
    // Hand-written types have no records, since the generator could not derive the same ones.
    const { model, packages } = workspace.sound;
    const recorded = withHistory(lockOf(withPackages(model, packages)), old ?? earlier).classes;
    // A package's bindings come with the records of its own steps.
    const classes = { ...today.classes };
    for (const { id } of model.classes) classes[id] = recorded[id]!;
    const lock = { ...today, classes, ...(accepted.length > 0 && { accepted }) };
    const file = realPath(workspace.project.lock);
    // A formatter or a checkout may have laid the file out differently, which is no reason to write.
    if (old && printLock(old) === printLock(lock)) return undefined;
    const before = old && fs.readFileSync(file);
    const text = printLock(lock).replaceAll("\n", before?.includes("\r\n") ? "\r\n" : "\n");
    replaceAll([{ file, before, after: Buffer.from(text) }], "RF803");
    return lock;
  };
  return { diagnostics, plan: { history, breaks, write } };
}

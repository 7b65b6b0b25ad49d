import type { Diagnostic } from "../../generator/index.js";
import { readLock, readLockAt, type Lock } from "../../generator/internal.js";
import type { CountedChange, Workspace } from "./workspace.js";

export interface History {
  /** The lock in the work tree. */
  lock: Lock | undefined;
  /** The lock at the ref. */
  earlier: Lock | undefined;
  /** The changes since `lock`. */
  recent: CountedChange[];
  /** The recent changes and the further ones since `earlier`, of which an accepted break is only a warning. */
  changes: CountedChange[];
}

export function lockProblem(
  message: string,
  remedy = "Run `reflectory lock`, and commit the file.",
): Diagnostic {
  return { code: "RF805", severity: "warning", message, remedy };
}

/** What was accepted before the ref excuses nothing after it. Either lock may be the one ahead. */
function acceptedSince(earlier: Lock, lock: Lock | undefined): string[] {
  const accepted = [...(lock?.accepted ?? [])];
  for (const message of earlier.accepted ?? []) {
    if (accepted.includes(message)) accepted.splice(accepted.indexOf(message), 1);
  }
  return accepted;
}

/** A limit or a default that has moved twice is reported once. */
function identity({ verdict, kind, type, field, message }: CountedChange): string {
  const moves = kind === "limit" || kind === "default";
  return JSON.stringify(moves ? [kind, type, field] : [verdict, message]);
}

/** @throws {Stop} */
export async function readHistory(workspace: Workspace, ref: string | undefined): Promise<History> {
  const { project } = workspace;
  const lock = readLock(project);
  const earlier = ref === undefined ? undefined : readLockAt(project, ref);
  const recent = lock ? await workspace.changesSince(lock) : [];
  if (!earlier) return { lock, earlier, recent, changes: recent };

  const accepted = acceptedSince(earlier, lock);
  const told = new Set(recent.map(identity));
  const further = (await workspace.changesSince(earlier))
    .filter((change) => !told.has(identity(change)))
    .map((change): CountedChange => {
      if (change.verdict !== "breaking") return change;
      if (accepted.includes(change.message)) {
        const remedy = ["This was accepted in the lock."];
        return { ...change, verdict: "warning", isAccepted: true, remedy };
      }
      const accept = `To record this loss on purpose, run \`reflectory lock --accept --against ${ref}\`.`;
      return { ...change, remedy: [...(change.remedy ?? []), accept] };
    });
  return { lock, earlier, recent, changes: [...recent, ...further] };
}

import { LOCK_FORMAT, readLock, readLockAt } from "../../generator/internal.js";
import type { CountedChange, Workspace } from "../schema/workspace.js";

export interface SchemaDiff {
  changes: CountedChange[];
  /** Without a lock, every class counts as new. */
  hasLock: boolean;
  /** The names of the invalid content files whose values would have been counted. */
  uncounted: string[];
}

/**
 * The schema's changes since the lock, or since the lock at a git ref.
 * @throws {Stop}
 */
export async function diffSchema(workspace: Workspace, ref?: string): Promise<SchemaDiff> {
  const { project } = workspace;
  const old = ref === undefined ? readLock(project) : readLockAt(project, ref);
  const changes = await workspace.changesSince(old ?? { reflectoryLock: LOCK_FORMAT, classes: {} });
  const uncounted = changes.some(({ reach }) => reach)
    ? [...workspace.content.broken.map(({ name }) => name), ...(await workspace.data()).broken]
    : [];
  return { changes, hasLock: Boolean(old), uncounted };
}

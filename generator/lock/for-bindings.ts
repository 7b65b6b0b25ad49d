import path from "node:path";
import { Disk, QueryKind } from "../cache/disk.js";
import { Stop } from "../diagnostics/stop.js";
import { historyPath } from "../emit/names.js";
import type { Model } from "../model/model.js";
import { displayPath } from "../paths.js";
import type { Project } from "../project.js";
import { readLock } from "./baseline.js";
import { lockOf } from "./from-model.js";
import { withHistory } from "./history.js";
import type { Lock } from "./lock.js";
import { withPackages } from "./packages.js";

/**
 * Today's schema with its history, for the bindings to carry. Where no class has a migration, it gives
 * nothing and leaves the lock unread. `disk` records what the result depends on.
 * @throws {Stop} if the lock is damaged, or is missing though the bindings have a history.
 */
export function lockForBindings(
  project: Project,
  model: Model,
  packages: () => Model[],
  disk: Disk = new Disk(),
): Lock | undefined {
  if (!model.classes.some(({ version, bases }) => version > 1 || bases.length > 0))
    return undefined;
  const all = withPackages(model, packages());
  if (all.classes.every(({ version }) => version === 1)) return undefined;
  // Recorded before the read, so that an edit in between shows as a change.
  disk.answer(QueryKind.content + project.lock);
  const old = readLock(project);
  if (old) return withHistory(lockOf(all), old);

  const history = path.join(project.out, historyPath(project.language));
  if (disk.answer(QueryKind.kind + history) === "") return undefined;
  const [lock, file] = [project.lock, history].map((each) => displayPath(process.cwd(), each));
  throw new Stop(
    "RF803",
    `The lock \`${lock}\` is missing, and with it what the migrations know of older saves`,
    `Restore it from version control. To go on without that history, delete \`${file}\`.`,
  );
}

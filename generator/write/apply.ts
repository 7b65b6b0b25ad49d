import fs from "node:fs";
import path from "node:path";
import { retryWhileLocked } from "../../runtime/internal.js";
import type { Diagnostic } from "../diagnostics/diagnostic.js";
import { displayPath } from "../paths.js";
import { failure } from "./failure.js";
import type { Plan } from "./plan.js";
import { isStaged, quietly, removeLeftovers, stagedPath } from "./staging.js";

/**
 * Carries out a plan. All new text is on the disk before the first old file is touched, so a full
 * disk or a missing permission leaves the old output whole; and a kill leaves each file old or new.
 */
export function applyPlan(plan: Plan, cwd: string): Diagnostic[] {
  const staged = new Map<string, string>();
  const newFolders = plan.folders.filter((folder) => !fs.existsSync(folder));
  const orphans = plan.changes.filter((change) => change.after === undefined);
  let attempt = "";
  const begin = (verb: string, file: string): void => {
    attempt = `${verb} ${displayPath(cwd, file)}`;
  };

  for (const [folder, names] of plan.listings) if (names.some(isStaged)) removeLeftovers(folder);
  try {
    for (const folder of newFolders) {
      begin("create the folder", folder);
      fs.mkdirSync(folder, { recursive: true });
    }
    for (const { file, after } of plan.changes) {
      begin("write in the folder", path.dirname(file));
      if (after === undefined) {
        fs.accessSync(path.dirname(file), fs.constants.W_OK);
      } else {
        const temporary = stagedPath(file);
        staged.set(file, temporary);
        fs.writeFileSync(temporary, after, { flag: "wx" });
      }
    }
    // Removal comes first: where names ignore case, `door` and its successor `Door` are one file.
    for (const { file } of orphans) {
      begin("remove", file);
      retryWhileLocked(() => fs.rmSync(file, { force: true }));
    }
    for (const [file, temporary] of staged) {
      begin("replace", file);
      retryWhileLocked(() => fs.renameSync(temporary, file));
    }
    return [];
  } catch (error) {
    for (const temporary of staged.values()) quietly(() => fs.unlinkSync(temporary));
    for (const folder of newFolders.toReversed()) quietly(() => fs.rmdirSync(folder));
    return [failure(attempt, error)];
  }
}

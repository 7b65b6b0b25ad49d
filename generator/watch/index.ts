import fs from "node:fs";
import path from "node:path";
import { errorCode } from "../diagnostics/system-error.js";
import type { GenerateResult } from "../generate.js";
import type { Session } from "../session.js";

/** A save or a checkout is a burst of events. A run starts when they pause, or have gone on too long. */
const QUIET_MS = 15;
const LONGEST_WAIT_MS = 1000;
/** How often to look, where the system refuses to watch a folder. */
const POLL_MS = 1000;

/**
 * Generates now and after every change, until `signal` aborts. It watches folders and not files,
 * which takes few handles and survives editors that save by renaming.
 */
export async function watch(
  session: Session,
  signal: AbortSignal,
  onResult: (result: GenerateResult) => void,
): Promise<void> {
  const watchers = new Map<string, fs.FSWatcher>();
  let burst: { first: number; last: number } | undefined;
  let wake: (() => void) | undefined;
  let mustPoll = false;

  const sleep = (milliseconds: number | undefined): Promise<void> =>
    new Promise((resolve) => {
      const timer = milliseconds === undefined ? undefined : setTimeout(resolve, milliseconds);
      wake = () => resolve(clearTimeout(timer));
    });
  const noteChange = (): void => {
    const now = performance.now();
    burst = { first: burst?.first ?? now, last: now };
    wake?.();
  };
  const drop = (folder: string): void => {
    watchers.get(folder)?.close();
    watchers.delete(folder);
  };
  const onEvent = (folder: string, event: string, name: string | null): void => {
    // A folder that is moved or removed takes its watcher with it, and says so by its own name.
    const isGone = event === "rename" && name === path.basename(folder);
    const file = path.join(folder, name ?? "");
    const moved = isGone ? folder : event === "rename" && watchers.has(file) ? file : undefined;
    for (const other of moved ? watchers.keys() : []) {
      if (other === moved || other.startsWith(moved + path.sep)) drop(other);
    }
    if (burst || moved || !name || session.affects(file)) noteChange();
  };
  /** Says whether any folder is new, and so may have changed unseen since the run looked at it. */
  const rewatch = (): boolean => {
    const wanted = new Set(session.folders());
    for (const folder of watchers.keys()) if (!wanted.has(folder)) drop(folder);
    const before = watchers.size;
    mustPoll = false;
    for (const folder of wanted) {
      if (watchers.has(folder)) continue;
      try {
        const watcher = fs.watch(folder, (event, name) => onEvent(folder, event, name));
        watchers.set(
          folder,
          watcher.on("error", () => (drop(folder), noteChange())),
        );
      } catch (error) {
        mustPoll ||= errorCode(error) !== "EACCES";
      }
    }
    return watchers.size > before;
  };

  signal.addEventListener("abort", () => wake?.());
  try {
    while (!signal.aborted) {
      burst = undefined as typeof burst;
      onResult(await session.generate());
      if (rewatch()) continue;
      if (!burst && !signal.aborted) await sleep(mustPoll ? POLL_MS : undefined);
      while (burst && !signal.aborted) {
        const due = Math.min(burst.last + QUIET_MS, burst.first + LONGEST_WAIT_MS);
        if (performance.now() >= due) break;
        await sleep(due - performance.now());
      }
    }
  } finally {
    for (const folder of watchers.keys()) drop(folder);
  }
}

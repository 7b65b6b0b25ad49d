import path from "node:path";
import type { FSWatcher } from "chokidar";
import type { GenerateResult } from "../generate.js";
import type { Session } from "../session.js";

/** A save or a checkout is a burst of events. A run starts when they pause, or have gone on too long. */
const QUIET_MS = 10;
/** Also how often to run, where the system refuses to watch a folder. */
const LONGEST_WAIT_MS = 1000;

/** Only the entries of each folder. `atomic` would hold a removal back for 100 ms. */
const OPTIONS = { depth: 0, ignoreInitial: true, atomic: false, ignorePermissionErrors: true };

/** Generates now and after every change, until `signal` aborts. */
export async function watch(
  session: Session,
  signal: AbortSignal,
  onResult: (result: GenerateResult) => void,
): Promise<void> {
  const chokidar = await import("chokidar");
  let watcher: FSWatcher | undefined;
  let watched = new Set<string>();
  let mustPoll = false;
  let quiet: NodeJS.Timeout | undefined;
  let deadline: NodeJS.Timeout | undefined;
  let wake = (): void => {};

  const setDeadline = (): void => void (deadline ??= setTimeout(wake, LONGEST_WAIT_MS));
  const schedule = (): void => {
    clearTimeout(quiet);
    quiet = setTimeout(wake, QUIET_MS);
    setDeadline();
  };
  const onEvent = (event: string, file: string): void => {
    const isGone = event === "unlinkDir" && watched.delete(file);
    if (isGone || quiet || session.affects(file)) schedule();
  };
  // The system's own events come sooner than chokidar's, which also drop a second change within 50 ms.
  const onRaw = (event: string, name: string | null, details: unknown): void => {
    const { watchedPath = "" } = details as { watchedPath?: string };
    const file = path.join(watchedPath, name ?? "");
    // Where another folder takes a watched one's name at once, chokidar goes on watching the old one.
    if (event === "rename" && watched.delete(file)) schedule();
    else if (event === "change" && watched.has(watchedPath) && session.affects(file)) schedule();
  };
  const rewatch = async (folders: string[]): Promise<void> => {
    await watcher?.close();
    [watched, mustPoll] = [new Set(folders), false];
    const opened = (watcher = chokidar.watch(folders, OPTIONS).on("all", onEvent).on("raw", onRaw));
    opened.on("error", () => ((mustPoll = true), setDeadline()));
    await new Promise<void>((resolve) => opened.once("ready", resolve));
  };
  const clearTimers = (): void => {
    for (const timer of [quiet, deadline]) clearTimeout(timer);
    quiet = deadline = undefined;
  };

  signal.addEventListener("abort", () => wake());
  try {
    while (!signal.aborted) {
      clearTimers();
      const isDue = new Promise<void>((resolve) => (wake = resolve));
      onResult(await session.generate());
      if (mustPoll) setDeadline();
      const folders = session.folders();
      // A new folder may have changed unseen since the run looked at it, so another run follows.
      await (folders.every((folder) => watched.has(folder)) ? isDue : rewatch(folders));
    }
  } finally {
    await watcher?.close();
    clearTimers();
  }
}

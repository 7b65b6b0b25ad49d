import type { Analysis } from "./analyse.js";
import type { Drafts } from "./cache/draft-disk.js";
import { configFileOf } from "./config/location.js";
import { Runner, type GenerateResult, type RunOptions } from "./generate.js";
import { WatchedPaths } from "./watch/watched-paths.js";

/** A long-lived generator. It keeps the compiler, syntax trees and scans in memory between runs. */
export interface Session {
  /** Calls run one after another, and each sees the disk as it is when its turn comes. */
  generate(): Promise<GenerateResult>;
  /** Takes a turn as a run does, and gives the model. With `drafts`, it is that of files yet to be written. */
  analyse(drafts?: Drafts): Promise<Analysis>;
  /** Whether a change to this absolute path, or its coming or going, could matter. */
  affects(file: string): boolean;
  /** The files and folders to watch, folders with all below them. A run may change the list. */
  watched(): string[];
  /** For a watcher that does not descend: every folder whose own entries matter, and that exists. */
  folders(): string[];
  /** Waits for the runs under way, and writes the cache. */
  close(): Promise<void>;
}

/** Writing the cache takes as long as a run, so it waits for a pause in the edits. */
const SAVE_AFTER_MS = 3000;

export function createSession(options: Omit<RunOptions, "check"> = {}): Session {
  const runner = new Runner(options);
  const configFile = configFileOf(options);
  const watchedPaths = (): WatchedPaths =>
    new WatchedPaths(configFile, runner.store.folder, runner.disk);
  let last: Promise<unknown> = Promise.resolve();
  let pending = 0;
  let saving: NodeJS.Timeout | undefined;
  let current = watchedPaths();

  const run = async (): Promise<GenerateResult> => {
    clearTimeout(saving);
    try {
      return await runner.run();
    } finally {
      current = watchedPaths();
      pending--;
      saving = setTimeout(() => runner.save(), SAVE_AFTER_MS).unref();
    }
  };
  const inTurn = <Result>(work: () => Promise<Result>): Promise<Result> => {
    const result = last.then(work);
    last = result.catch(() => {});
    return result;
  };
  return {
    generate() {
      pending++;
      return inTurn(run);
    },
    analyse: (drafts = new Map()) => inTurn(() => runner.analyse(drafts)),
    // A run under way may come to depend on a file that the last one did not.
    affects: (file) => current.has(file) || (pending > 0 && current.mayGain(file)),
    watched: () => current.trees(),
    folders: () => current.folders(),
    async close() {
      await last;
      clearTimeout(saving);
      runner.save();
    },
  };
}

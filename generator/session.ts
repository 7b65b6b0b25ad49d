import path from "node:path";
import { loadProject, workingFolder, type ProjectOptions } from "./config/index.js";
import { generate, type GenerateResult } from "./generate.js";
import { isWithin } from "./paths.js";

export interface Progress {
  step: "scanning" | "formatting";
  done: number;
  total: number;
}

export interface SessionOptions extends ProjectOptions {
  onProgress?: (progress: Progress) => void;
}

/** A long-lived generator. */
export interface Session {
  /** Calls run one after another, and each sees the disk as it is when its turn comes. */
  generate(): Promise<GenerateResult>;
  /** Whether a change to this absolute path, or its coming or going, could matter. */
  affects(file: string): boolean;
  /** The files and folders to watch, folders with all below them. A run may change the list. */
  watched(): string[];
  /** Waits for the runs under way, and frees what the session holds. */
  close(): Promise<void>;
}

export function createSession(options: SessionOptions = {}): Session {
  const cwd = workingFolder(options);
  let last: Promise<unknown> = Promise.resolve();
  return {
    generate() {
      const run = last.then(() => generate(options));
      last = run.catch(() => {});
      return run;
    },
    affects(file) {
      const out = loadProject(options).project?.out;
      if (file.split(path.sep).includes("node_modules")) return false;
      return /\.([cm]?[jt]sx?|json)$/.test(file) && !(out && isWithin(out, file));
    },
    watched: () => [loadProject(options).project?.root ?? cwd],
    close: async () => void (await last),
  };
}

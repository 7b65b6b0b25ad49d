import type { Analysis } from "./analyse.js";
import { Disk } from "./cache/disk.js";
import type { Drafts } from "./cache/draft-disk.js";
import {
  hasNewStamps,
  isUpToDate,
  readRunRecord,
  writeRunRecord,
  type RunRecord,
} from "./cache/run-record.js";
import { Store } from "./cache/store.js";
import { configFileOf, workingFolder, type ProjectOptions } from "./config/location.js";
import type { Diagnostic } from "./diagnostics/diagnostic.js";
import { displayPath } from "./paths.js";
import type { Pipeline } from "./pipeline.js";
import type { StaleFile } from "./write/stale.js";

// A run with no change loads no more than this module and what it imports. Keep those few and small.

/** The options of `generate`. */
export interface GenerateOptions extends ProjectOptions {
  /** Write nothing, and report what is stale instead. */
  check?: boolean;
}

export interface Progress {
  step: "scanning" | "formatting";
  done: number;
  total: number;
}

export interface RunOptions extends GenerateOptions {
  onProgress?: (progress: Progress) => void;
}

/** What `generate` did. Its paths are relative to the working folder, with forward slashes. */
export interface GenerateResult {
  /** Only a run with `check` gives `stale`. With `error`, the lists of files are empty. */
  status: "ok" | "stale" | "error";
  /** Errors and warnings. */
  diagnostics: Diagnostic[];
  written: string[];
  removed: string[];
  unchanged: string[];
  stale: StaleFile[];
}

/**
 * Brings the output folder up to date with the project's marked classes, as `reflectory generate`
 * does. It returns faults as diagnostics and never throws them. If there is an error, it writes
 * nothing.
 * @example
 * ```ts
 * const { status, diagnostics } = await generate({ cwd: "game" });
 * if (status === "error") process.stderr.write(renderDiagnostics(diagnostics));
 * ```
 */
export async function generate(options: GenerateOptions = {}): Promise<GenerateResult> {
  const runner = new Runner(options);
  const result = await runner.run();
  runner.save();
  return result;
}

/** Runs the generator any number of times, one at a time. */
export class Runner {
  readonly store: Store;
  /** What the last run looked at. */
  disk: Disk | undefined;
  readonly #options: RunOptions & { cwd: string };
  #pipeline: Pipeline | undefined;
  #record: RunRecord | undefined;
  /** The record that the cache holds. */
  #saved: RunRecord | undefined;

  constructor(options: RunOptions) {
    this.#options = { ...options, cwd: workingFolder(options) };
    this.store = new Store(configFileOf(options), options.config !== undefined);
    this.#record = this.#saved = readRunRecord(this.store);
  }

  async run(): Promise<GenerateResult> {
    const record = this.#record;
    const disk = new Disk(this.disk?.results ?? record?.results, record?.out);
    if (record && isUpToDate(record, disk)) {
      if (hasNewStamps(record, disk)) this.#record = { ...record, results: disk.results };
      this.disk = disk;
      const folder = displayPath(this.#options.cwd, record.out);
      const unchanged = record.files.map((file) => (folder === "." ? file : `${folder}/${file}`));
      const diagnostics = [...record.warnings];
      return { status: "ok", diagnostics, written: [], removed: [], unchanged, stale: [] };
    }

    disk.restart();
    const outcome = await (await this.#loadPipeline()).run(disk);
    this.disk = disk;
    this.#record = outcome.record;
    return outcome.result;
  }

  async analyse(drafts: Drafts): Promise<Analysis> {
    const earlier = this.disk?.results ?? this.#record?.results;
    return (await this.#loadPipeline()).analyse(drafts, earlier);
  }

  async #loadPipeline(): Promise<Pipeline> {
    return (this.#pipeline ??= new (await import("./pipeline.js")).Pipeline(
      this.#options,
      this.store,
    ));
  }

  /** Writes the cache, unless this is a check. */
  save(): void {
    if (this.#options.check) return;
    this.#pipeline?.save();
    if (this.#record && this.#record !== this.#saved) writeRunRecord(this.store, this.#record);
    this.#saved = this.#record;
  }
}

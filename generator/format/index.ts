import os from "node:os";
import path from "node:path";
import { setImmediate as nextTurn } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { Tinypool } from "tinypool";
import { PACKAGE_FOLDER } from "../cache/build.js";
import { attempt } from "../cache/disk.js";
import type { OutputFile } from "../emit/index.js";
import type { FormatInputs } from "./inputs.js";
import { createPrinter, PrintNotes, type FormatPlace, type Printed } from "./prettier.js";
import type { Reply, Task } from "./worker.js";

/** Always the built file, since Node cannot run the source. */
const WORKER = pathToFileURL(path.join(PACKAGE_FOLDER, "dist/generator/format/worker.js")).href;

/** About a second of formatting. For less, workers cost more to start and warm up than they save. */
const LARGE_BATCH = 150_000;
const SPARE_CORES = Math.min(os.availableParallelism() - 1, 7);

/** Whether this process has formatted or prepared to, and so will format again. */
let isWarm = false;

/** This thread's printer, with the configuration and the layouts that it has found, and what for. */
let kept: { key: string; notes: PrintNotes; print: ReturnType<typeof createPrinter> } | undefined;

interface Job {
  task: Task;
  /** Absent until a pool has the task. It gives nothing if the worker skipped the task, or died. */
  reply?: Promise<Reply | undefined>;
}

/**
 * Formats a batch of files. Workers start on it while files are being added, from the first file
 * on, and in `finish` this thread joins in from the last.
 */
export class Formatting {
  readonly notes = new PrintNotes();
  readonly #pools: Tinypool[] = [];
  #jobs: Job[] = [];
  #characters = 0;

  constructor(private readonly place: FormatPlace) {}

  /** Has another core load Prettier while this one loads the compiler, on a process's first run. */
  prepare(): void {
    if (!isWarm && SPARE_CORES > 0) this.#startPool(1);
    isWarm = true;
  }

  /** Gives the file's place in the results. */
  add(file: OutputFile): number {
    const claim = new Int32Array(new SharedArrayBuffer(4));
    const job: Job = { task: { file, claim, isWhole: this.notes.isByLineWrong } };
    this.#characters += file.text.length;
    const threads = this.#pools.at(-1)?.options.maxThreads ?? 0;
    if (this.#characters > LARGE_BATCH && threads < SPARE_CORES) this.#startPool(SPARE_CORES);
    this.#submit(job);
    return this.#jobs.push(job) - 1;
  }

  async finish(
    inputs: FormatInputs,
    onProgress?: (done: number, total: number) => void,
  ): Promise<Printed[]> {
    const [jobs, { isStale }] = [this.#jobs, inputs];
    if (jobs.length === 0) return [];
    isWarm = true;
    if (isStale && this.#pools.length === 0) this.#startPool(1);
    const joinsIn = !isStale && (this.#pools.length === 0 || this.#characters > LARGE_BATCH);
    const print = this.#printerFor(inputs);
    const results: Printed[] = [];
    let done = 0;
    const record = (index: number, printed: Printed): void => {
      results[index] = printed;
      onProgress?.(++done, jobs.length);
    };

    const replies = jobs.map(async (job, index) => {
      const reply = await job.reply;
      if (!reply) return;
      this.notes.merge(reply.notes);
      record(index, reply.printed);
    });
    for (const [index, { task }] of joinsIn ? [...jobs.entries()].toReversed() : []) {
      if (Atomics.exchange(task.claim, 0, 1) === 1) continue;
      record(index, await print(task.file, task.isWhole));
      // Lets in the workers' replies, and signals.
      await nextTurn();
    }
    // Workers that are still starting up have nothing left to do, and are not waited for.
    if (done < jobs.length) await Promise.all(replies);
    for (const [index, { task }] of jobs.entries()) {
      results[index] ??= await print(task.file, task.isWhole);
    }
    if (!this.notes.isByLineWrong || jobs.every(({ task }) => task.isWhole)) return results;

    this.#jobs = [];
    for (const { task } of jobs) this.add(task.file);
    return this.finish(inputs, onProgress);
  }

  async close(): Promise<void> {
    await Promise.all(this.#pools.map((pool) => pool.destroy()));
  }

  #printerFor(inputs: FormatInputs): ReturnType<typeof createPrinter> {
    const key = JSON.stringify([this.place, inputs.key]);
    if (kept?.key !== key) {
      const notes = new PrintNotes();
      kept = { key, notes, print: createPrinter(this.place, notes) };
    }
    const { notes, print } = kept;
    return async (file, isWhole) => {
      const printed = await print(file, isWhole || this.notes.isByLineWrong);
      this.notes.merge(notes);
      // The cause of an error may go without a change to the inputs.
      if (typeof printed !== "string") kept = undefined;
      return printed;
    };
  }

  /** Where threads are forbidden or used up, there is no pool, and this thread does the work. */
  #startPool(threads: number): void {
    // During a scan this thread answers no message. So all workers start at once, and each is sent
    // its tasks at once.
    const size = { minThreads: threads, maxThreads: threads, concurrentTasksPerWorker: Infinity };
    const worker = { filename: WORKER, workerData: this.place, execArgv: [], useAtomics: false };
    const pool = attempt(() => new Tinypool({ ...size, ...worker }));
    if (!pool) return;
    this.#pools.push(pool.on("error", () => void pool.destroy()));
    for (const job of this.#jobs) this.#submit(job);
  }

  #submit(job: Job): void {
    const pool = this.#pools.at(-1);
    if (pool) job.reply ??= pool.run(job.task).catch(() => undefined);
  }
}

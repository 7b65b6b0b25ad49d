import os from "node:os";
import path from "node:path";
import { setImmediate as nextTurn } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { Tinypool } from "tinypool";
import { PACKAGE_FOLDER } from "../cache/build.js";
import { attempt } from "../cache/disk.js";
import type { OutputFile } from "../emit/index.js";
import { createPrinter, PrintNotes, type FormatPlace, type Printed } from "./prettier.js";
import type { Reply, Task } from "./worker.js";

/** Always the built file, since Node cannot run the source. */
const WORKER = pathToFileURL(path.join(PACKAGE_FOLDER, "dist/generator/format/worker.js")).href;

/** About a second of formatting. For less, workers cost more to start and warm up than they save. */
const LARGE_BATCH = 150_000;
const SPARE_CORES = Math.min(os.availableParallelism() - 1, 7);

/** Whether this process has formatted or prepared to, and so will format again. */
let isWarm = false;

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

  /** `isStale` says that this thread may hold an old version of a module that Prettier loads. */
  async finish(
    isStale: boolean,
    onProgress?: (done: number, total: number) => void,
  ): Promise<Printed[]> {
    const jobs = this.#jobs;
    if (jobs.length === 0) return [];
    isWarm = true;
    if (isStale && this.#pools.length === 0) this.#startPool(1);
    const joinsIn = !isStale && (this.#pools.length === 0 || this.#characters > LARGE_BATCH);
    const print = createPrinter(this.place, this.notes);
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
    return this.finish(isStale, onProgress);
  }

  async close(): Promise<void> {
    await Promise.all(this.#pools.map((pool) => pool.destroy()));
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

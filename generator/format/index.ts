import os from "node:os";
import path from "node:path";
import { setImmediate as nextTurn } from "node:timers/promises";
import { Worker } from "node:worker_threads";
import { PACKAGE_FOLDER } from "../cache/build.js";
import type { OutputFile } from "../emit/index.js";
import { Claims, type Reply } from "./claims.js";
import type { FormatInputs } from "./inputs.js";
import { createPrinter, type FormatPlace, type Printed } from "./prettier.js";

/** Always the built file, since Node cannot run the source. */
const WORKER = path.join(PACKAGE_FOLDER, "dist/generator/format/worker.js");

/** About a second of formatting. For less, a worker costs more to start and warm up than it saves. */
const CHARACTERS_PER_WORKER = 150_000;
const MOST_WORKERS = 7;

/** The modules that Prettier may have loaded into this thread, which cannot load them anew. */
const loaded = new Map<string, string>();

let hasPrepared = false;

/** Formats a batch of files, on as many cores as it is worth. It starts while files are being added. */
export class Formatting {
  readonly #files: OutputFile[] = [];
  readonly #printed = new Map<number, Printed>();
  readonly #workers = new Set<Worker>();
  readonly #claims = new Claims();
  #characters = 0;
  #started = 0;
  #isPrepared = false;
  #wake = (): void => {};

  constructor(
    private readonly place: FormatPlace,
    private readonly modules: FormatInputs["modules"] = new Map(),
  ) {}

  /** Has another core load Prettier while this one loads the compiler, on a process's first run. */
  prepare(): void {
    if (hasPrepared || loaded.size > 0 || os.availableParallelism() < 2) return;
    hasPrepared = this.#isPrepared = true;
    this.#start();
  }

  /** Gives the file's place in the results. */
  add(file: OutputFile): number {
    const index = this.#files.push(file) - 1;
    for (const worker of this.#workers) send(worker, index, file);
    this.#characters += file.text.length;
    const isWorthIt = this.#characters > (this.#started + 1) * CHARACTERS_PER_WORKER;
    if (isWorthIt && this.#started < Math.min(os.availableParallelism() - 1, MOST_WORKERS)) {
      this.#start();
    }
    return index;
  }

  async finish(onProgress?: (done: number, total: number) => void): Promise<Printed[]> {
    const [files, printed] = [this.#files, this.#printed];
    if (files.length === 0) return [];
    const print = createPrinter(this.place);
    const isStale = [...this.modules].some(([file, hash]) => (loaded.get(file) ?? hash) !== hash);
    if (isStale && this.#workers.size === 0) this.#start();
    const isLeft = isStale || (this.#isPrepared && this.#characters < CHARACTERS_PER_WORKER);
    if (!isLeft) for (const [file, hash] of this.modules) loaded.set(file, hash);

    for (const [index, file] of isLeft ? [] : files.entries()) {
      if (!this.#claims.take(index)) continue;
      printed.set(index, await print(file));
      // Lets in the workers' replies, and signals.
      await nextTurn();
      onProgress?.(printed.size, files.length);
    }
    while (printed.size < files.length && this.#workers.size > 0) {
      await new Promise<void>((resolve) => (this.#wake = resolve));
      onProgress?.(printed.size, files.length);
    }
    const results: Printed[] = [];
    for (const [index, file] of files.entries())
      results.push(printed.get(index) ?? (await print(file)));
    return results;
  }

  async close(): Promise<void> {
    await Promise.all([...this.#workers].map((worker) => worker.terminate()));
  }

  #start(): void {
    this.#started++;
    let worker: Worker;
    try {
      const workerData = { place: this.place, memory: this.#claims.memory };
      worker = new Worker(WORKER, { workerData, execArgv: [] });
    } catch {
      // Where threads are forbidden or used up, this one does the work.
      return;
    }
    this.#workers.add(worker);
    worker.on("message", ({ index, printed }: Reply) => {
      this.#printed.set(index, printed);
      this.#wake();
    });
    // Which job a dead worker held is unknown, so all stop, and `finish` does what is left.
    worker.on("error", () => {});
    worker.on("exit", () => {
      this.#workers.delete(worker);
      void this.close();
      this.#wake();
    });
    this.#files.forEach((file, index) => send(worker, index, file));
  }
}

function send(worker: Worker, index: number, file: OutputFile): void {
  // oxlint-disable-next-line unicorn/require-post-message-target-origin -- This is no window.
  worker.postMessage({ index, file });
}

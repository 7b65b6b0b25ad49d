import type { Printed } from "./prettier.js";

export interface Reply {
  index: number;
  printed: Printed;
}

/**
 * Shares out numbered jobs among threads that each see all of them, in order. No thread waits for
 * another, so workers stay busy while the main thread scans and answers no message.
 */
export class Claims {
  readonly #next: Int32Array;

  constructor(readonly memory: SharedArrayBuffer = new SharedArrayBuffer(4)) {
    this.#next = new Int32Array(memory);
  }

  /** Whether the job falls to this thread. */
  take(index: number): boolean {
    return Atomics.compareExchange(this.#next, 0, index, index + 1) === index;
  }
}

/** The length of a step, in milliseconds. */
export const STEP = 16;

/** The most time to catch up on. The rest of a stall is dropped: the player could not react in it. */
const MAX_CATCH_UP = 1000;

/** The longest that one `advance` may run, so that slow steps still leave the page time to draw. */
const MAX_WORK = 250;

/** Turns real time into fixed steps. */
export class Clock {
  /** The real time up to which steps have run. */
  #reached: number | undefined;

  /** Runs the steps that are due, each with the real time of its end, until one gives `false`. */
  advance(step: (time: number) => boolean): void {
    const now = performance.now();
    this.#reached = Math.max(this.#reached ?? now, now - MAX_CATCH_UP);
    while (this.#reached !== undefined && this.#reached + STEP <= now) {
      if (!step((this.#reached += STEP)) || performance.now() - now > MAX_WORK) return;
    }
  }

  /** The time until the next `advance` does not count. */
  stop(): void {
    this.#reached = undefined;
  }
}

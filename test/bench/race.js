// Times cases in turns, in one process.
import { median } from "./support.js";

function emptyYoungGeneration() {
  globalThis.gc({ type: "minor" });
  globalThis.gc({ type: "minor" });
}

/**
 * Each case's median time. The young generation is emptied before each, so that none pays for
 * another's garbage; a full collection would also throw optimised code away.
 *
 * A small case then ends before any collection, while a large one pays for moving its result to the
 * old generation as it goes. `promotes` adds the times under "NAME promoted", in which both pay.
 * A case's `prepare` runs before each of its turns, and is not timed.
 */
export function race(cases, rounds, promotes = false) {
  const times = Object.entries(timesOf(cases, rounds, promotes));
  return Object.fromEntries(times.map(([name, all]) => [name, median(all)]));
}

/** Like `race`, with the time of each round. */
export function timesOf(cases, rounds, promotes) {
  const times = {};
  for (let round = -5; round < rounds; round++) {
    for (const [name, action] of Object.entries(cases)) {
      action.prepare?.();
      emptyYoungGeneration();
      const start = performance.now();
      const note = (key) => round >= 0 && (times[key] ??= []).push(performance.now() - start);
      const held = [action()];
      note(name);
      if (promotes) {
        emptyYoungGeneration();
        note(`${name} promoted`);
      }
      held.pop();
    }
  }
  return times;
}

/** The megabytes that a result keeps alive. */
export function retained(action) {
  const used = () => {
    globalThis.gc();
    globalThis.gc();
    const { heapUsed, arrayBuffers } = process.memoryUsage();
    return heapUsed + arrayBuffers;
  };
  const before = used();
  const result = action();
  const after = used();
  return result && (after - before) / 1e6;
}

export const times = (ratio) => `${ratio.toFixed(2)}x`;

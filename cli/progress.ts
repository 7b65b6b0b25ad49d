import type { Progress } from "../generator/internal.js";

const SHOW_AFTER_MS = 500;
const REDRAW_MS = 80;
const ERASE_LINE = "\r\x1b[K";
const STEPS: Record<Progress["step"], string> = { scanning: "Scanning", formatting: "Formatting" };

export interface ProgressLine {
  update(progress: Progress): void;
  /** Erases the line. Call this before printing anything else. */
  clear(): void;
}

/** A line on standard error that appears only in a terminal, and only once a run has taken a while. */
export function createProgressLine(): ProgressLine {
  let due: number | undefined;
  let isShown = false;
  return {
    update({ step, done, total }) {
      const now = performance.now();
      due ??= now + SHOW_AFTER_MS;
      if (now < due || !process.stderr.isTTY || process.env.TERM === "dumb") return;
      [due, isShown] = [now + REDRAW_MS, true];
      process.stderr.write(`${ERASE_LINE}${STEPS[step]} ${done} of ${total} files`);
    },
    clear() {
      if (isShown) process.stderr.write(ERASE_LINE);
      [due, isShown] = [undefined, false];
    },
  };
}

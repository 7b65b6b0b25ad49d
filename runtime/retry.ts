/** What Windows answers while a virus scanner or an indexer has a file open. */
const LOCKED: unknown[] = ["EPERM", "EACCES", "EBUSY"];
const LONGEST_PAUSE_MS = 100;

/**
 * Renames or removes a file by `operation`, and tries again while another program holds the file.
 * It blocks for `limitMs` at most, since a real lack of permission gives the same answers.
 * @throws What the last try threw.
 */
export function retryWhileLocked(operation: () => void, limitMs = 3000): void {
  for (let waited = 0; ;) {
    try {
      return operation();
    } catch (error) {
      const code = (error as { code?: unknown } | undefined)?.code;
      if (!LOCKED.includes(code) || waited >= limitMs) throw error;
    }
    const pause = Math.min(waited + 5, LONGEST_PAUSE_MS);
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, pause);
    waited += pause;
  }
}

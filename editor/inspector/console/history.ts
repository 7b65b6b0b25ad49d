import { decode, reason } from "../../../runtime/internal.js";
import type { CvarStore } from "../../../runtime/cvars/index.js";

const MAX_LINES = 100;

/** The lines that were run, each once, and the newest last. */
export class History {
  #lines: string[] = [];
  /** How many lines back the shown line is. 0 is the line being typed. */
  #back = 0;
  #draft = "";

  constructor(
    private store: CvarStore | undefined,
    private readonly warn: (fault: string) => void,
  ) {
    this.#use((kept) => {
      this.#lines = decode(kept.read() ?? "").match(/[^\r\n]+/g) ?? [];
    });
  }

  add(line: string): void {
    this.#lines = [...this.#lines.filter((old) => old !== line), line].slice(-MAX_LINES);
    this.#back = 0;
    this.#use((kept) => kept.write(`${this.#lines.join("\n")}\n`));
  }

  /** The line to show in place of `shown`, one step back or forward. */
  step(shown: string, isBack: boolean): string {
    if (this.#back === 0) this.#draft = shown;
    this.#back = Math.max(0, Math.min(this.#lines.length, this.#back + (isBack ? 1 : -1)));
    return this.#back === 0 ? this.#draft : this.#lines.at(-this.#back)!;
  }

  #use(action: (store: CvarStore) => void): void {
    try {
      if (this.store) action(this.store);
    } catch (error) {
      this.store = undefined;
      this.warn(`The history will not be kept: ${reason(error)}`);
    }
  }
}

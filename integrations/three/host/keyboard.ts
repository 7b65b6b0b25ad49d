import type { Input } from "../../../world/index.js";

interface KeyChange {
  code: string;
  down: boolean;
  /** On the clock of `performance.now()`. */
  time: number;
}

const SCROLLING = /^(Space|Arrow\w+|Page(Up|Down))$/;

/**
 * Queues the page's key events with their times, and assigns them to steps. So a key is held for as
 * many steps as it really was, even where all of those run at once after a slow frame.
 */
export class Keyboard {
  /** While false, presses are left to the page. Keys that stay down are still held afterwards. */
  enabled = false;
  readonly #queue: KeyChange[] = [];
  readonly #held = new Set<string>();

  constructor(signal: AbortSignal) {
    window.addEventListener("keydown", (event) => this.#down(event), { signal });
    // Captured, since a text box that has taken the focus meanwhile may stop the event.
    const up = ({ code, timeStamp }: KeyboardEvent): void => this.#add(code, false, timeStamp);
    window.addEventListener("keyup", up, { signal, capture: true });
    window.addEventListener("blur", ({ timeStamp }) => this.#releaseAll(timeStamp), { signal });
  }

  /** The input of the step that ends at `time`. A key that was only tapped is held for that step. */
  take(time: number): Input {
    const pressed = new Set<string>();
    for (let next = this.#queue[0]; next && next.time <= time; next = this.#queue[0]) {
      // A second press of the same key belongs to the next step.
      if (next.down && pressed.has(next.code)) break;
      if (next.down) pressed.add(next.code);
      this.#apply(this.#queue.shift()!);
    }
    return { held: new Set([...this.#held, ...pressed]), pressed };
  }

  #down(event: KeyboardEvent): void {
    const [target] = event.composedPath();
    // macOS sends no release for a key that went down with Command.
    if (!event.code || event.metaKey || event.defaultPrevented) return;
    if (target instanceof HTMLElement && takesKey(target, event.code)) return;
    if (this.enabled && SCROLLING.test(event.code)) event.preventDefault();
    if (!event.repeat) this.#add(event.code, true, event.timeStamp);
  }

  #add(code: string, down: boolean, time: number): void {
    const change = { code, down, time };
    if (this.enabled || (!down && this.#queue.length > 0)) this.#queue.push(change);
    else this.#apply(change);
  }

  #apply({ code, down }: KeyChange): void {
    if (down) this.#held.add(code);
    else this.#held.delete(code);
  }

  #releaseAll(time: number): void {
    const codes = new Set([...this.#held, ...this.#queue.map(({ code }) => code)]);
    for (const code of codes) this.#add(code, false, time);
  }
}

/** Whether the key is meant for the control that has the focus. */
function takesKey(target: HTMLElement, code: string): boolean {
  if (target.isContentEditable || target.matches("input, textarea, select")) return true;
  return target.matches("button, a[href], summary") && /^(Space|(Numpad)?Enter)$/.test(code);
}

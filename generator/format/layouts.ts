import { memo } from "../scan/collections.js";
import { hasRightBreaks, type Page } from "./line-breaks.js";
import { fill, type Blanked, type Stencil } from "./stencil.js";

/** What Prettier has printed for the lines of one kind of list, at one indentation. */
export class Layouts {
  /** By shape, the layouts that may suit words of other widths too. */
  readonly #general = new Map<string, Stencil[]>();
  /** By shape and widths. */
  readonly #exact = new Map<string, Stencil>();

  constructor(private readonly page: Page) {}

  /** Gives nothing if Prettier has to be asked. */
  print(line: Blanked): string | undefined {
    for (const stencil of this.#general.get(line.shape) ?? []) {
      const printed = fill(stencil, line);
      if (hasRightBreaks(printed, this.page)) return printed;
    }
    const stencil = this.#exact.get(exactShape(line));
    return stencil && fill(stencil, line);
  }

  learn(line: Blanked, stencil: Stencil): void {
    this.#exact.set(exactShape(line), stencil);
    if (!hasRightBreaks(fill(stencil, line), this.page)) return;
    const known = memo(this.#general, line.shape, () => []);
    if (!known.some((other) => other.every((part, at) => part === stencil[at])))
      known.push(stencil);
  }
}

/** Equal for lines that Prettier is sure to print alike. */
export function exactShape({ shape, words }: Blanked): string {
  return shape + words.map((word) => word.length).join();
}

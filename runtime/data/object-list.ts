import { Origins } from "./origin.js";
import { rawOf } from "./raw.js";

/** The list that was made last, which alone may write places on objects. */
let latest = 0;

/**
 * A list that finds an object's place at once. It writes the place on the object, which is faster
 * than a `Map`. It turns to a `Map` once there is a later list, as when a getter saves.
 */
export class ObjectList {
  /** It may be cut short, and else changes only through `push`. */
  readonly items: object[] = [];
  readonly #serial = ++latest;
  #places: Map<unknown, number> | undefined;

  /** -1 if the list lacks it. */
  indexOf(target: unknown): number {
    const { items } = this;
    const place =
      this.#serial === latest
        ? Origins.placeOf(target)
        : ((this.#places ??= new Map(items.map((item, at) => [rawOf(item), at]))).get(
            rawOf(target),
          ) ?? 0);
    if (place >= items.length) return -1;
    return items[place] === target || rawOf(items[place]) === rawOf(target) ? place : -1;
  }

  /** Adds an object, and gives its place. */
  push(target: object): number {
    const place = this.items.push(target) - 1;
    if (this.#serial === latest) Origins.setPlace(target, place);
    else this.#places?.set(rawOf(target), place);
    return place;
  }
}

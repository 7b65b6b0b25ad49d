import { Origins } from "./origin.js";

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
  #places: Map<object, number> | undefined;

  /** -1 if the list lacks it. */
  indexOf(target: object): number {
    const { items } = this;
    const place =
      this.#serial === latest
        ? Origins.placeOf(target)
        : ((this.#places ??= new Map(items.map((item, at) => [item, at]))).get(target) ?? 0);
    return place < items.length && items[place] === target ? place : -1;
  }

  /** Adds an object, and gives its place. */
  push(target: object): number {
    const place = this.items.push(target) - 1;
    if (this.#serial === latest) Origins.setPlace(target, place);
    else this.#places?.set(target, place);
    return place;
  }
}

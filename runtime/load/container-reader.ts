import { isUndefined, sized, sizedNumbers } from "../data/data.js";
import { keptItems, type KeptItem } from "../data/kept.js";
import type { Read } from "../features/methods.js";
import { DROPPED, HIDDEN } from "./cursor.js";
import { ScalarReader } from "./scalar-reader.js";
import { itemsOf } from "../data/items.js";

/** The shapes that hold others and have no fields. An item that the game cannot be given is kept. */
export abstract class ContainerReader extends ScalarReader {
  /** @internal In a trial with `into`, the live object that each stand-in is paired with. */
  declare protected paired?: Map<unknown, object>;

  optional<Result>(read: Read): Result {
    return (this.data === undefined || isUndefined(this.data) ? undefined : read()) as Result;
  }

  nullable<Result>(read: Read): Result {
    return (this.data === undefined || this.data === null ? null : read()) as Result;
  }

  list<Result>(read: Read): Result {
    const list = sized(Array.isArray(this.data) ? this.data.length : 0);
    const kept = this.items(list, read);
    if (kept) keptItems.set(list, { seen: [...list], items: kept });
    return list as Result;
  }

  /** A tuple of numbers alone, which is what most value types store. */
  numbers<Result>(length: number): Result {
    const { data } = this;
    if (!Array.isArray(data) || data.length !== length) {
      return this.wrong(`a list of ${length}`, Array.from({ length }).fill(0));
    }
    const numbers = sizedNumbers(length);
    const depth = ++this.depth;
    for (let index = 0; index < length; index++) {
      const item = data[index];
      // A number that passes through the cursor is boxed, which is garbage.
      if (typeof item === "number" && !this.limits) numbers[index] = item;
      else {
        this.keys[depth] = index;
        this.data = item;
        numbers[index] = this.number();
      }
    }
    this.depth--;
    return numbers as Result;
  }

  /** @internal Makes `seen` the list's items, and gives those that the game cannot be given. */
  protected items(seen: unknown[], read: Read, keep = true): KeptItem[] | undefined {
    const { data } = this;
    if (!Array.isArray(data)) return this.wrong("a list", undefined);
    if (this.tooDeep()) return undefined;
    let kept: KeptItem[] | undefined;
    let count = 0;
    const here = this.liveHere();
    const live = here ? itemsOf(here) : undefined;
    const depth = ++this.depth;
    for (let index = 0; index < data.length; index++) {
      this.keys[depth] = index;
      this.data = data[index];
      this.item = live?.[index];
      const item = read();
      if (item === HIDDEN) {
        if (keep) (kept ??= []).push({ position: count, data: this.keep(data[index]!) });
      } else if (item !== DROPPED) seen[count++] = item;
    }
    if (seen.length > count) seen.length = count;
    this.depth--;
    return kept;
  }
}

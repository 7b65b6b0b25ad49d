import { memo } from "../data/data.js";
import { Existing } from "../data/origin.js";
import { rawOf } from "../data/raw.js";

/** An engine may refuse a new private field on a sealed object. Another object then carries it. */
const sealed = /* @__PURE__ */ new WeakMap<object, StructMarks>();

/** For `into`, the last pass of a load that claimed each struct. It is a private field, as an object's origin is. */
export class StructMarks extends Existing {
  #pass = 0;

  static #findOrAdd(target: object): StructMarks {
    try {
      return #pass in target ? target : new StructMarks(target);
    } catch {
      return memo(sealed, target, () => new StructMarks({}));
    }
  }

  /** Marks a struct, and says whether it lacked this mark. */
  static mark(self: object, pass: number): boolean {
    const carrier = #pass in self ? self : StructMarks.#findOrAdd(rawOf(self));
    return carrier.#pass !== (carrier.#pass = pass);
  }
}

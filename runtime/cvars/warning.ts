import { describeProblem, problemAt, type Problem } from "../error.js";
import type { Fault } from "../problems/fault.js";
import type { Where } from "../problems/path.js";

/** A problem that prints as its place and message. */
export class Warning implements Problem {
  declare readonly path: string;
  declare readonly message: string;

  constructor(where: Where, fault: Fault) {
    Object.defineProperties(this, Object.getOwnPropertyDescriptors(problemAt(where, fault)));
  }

  toString(): string {
    return describeProblem(this);
  }
}

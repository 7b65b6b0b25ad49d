import { describeProblem, type Problem } from "../error.js";

/** A problem that prints as its place and message. */
export class Warning implements Problem {
  constructor(
    readonly path: string,
    readonly message: string,
  ) {}

  toString(): string {
    return describeProblem(this);
  }
}

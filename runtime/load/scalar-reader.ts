import { describeChoice, type Choice } from "../bindings/choice.js";
import { markedNumber } from "../data/data.js";
import { coreFaults } from "../problems/core-faults.js";
import { Cursor } from "./cursor.js";

/**
 * The shapes that hold no others. Each result type is the one that the caller needs, so that a
 * field's brand or enum needs no cast; the check is made on the data.
 */
export abstract class ScalarReader extends Cursor {
  boolean<Result extends boolean>(): Result {
    const { data } = this;
    return typeof data === "boolean" ? (data as Result) : this.wrong("true or false", false);
  }

  string<Result extends string>(): Result {
    const { data } = this;
    return typeof data === "string" ? (data as Result) : this.wrong("text", "");
  }

  number<Result extends number>(): Result {
    if (typeof this.data === "number" && !this.limits) return this.data as Result;
    const value = this.savedNumber();
    return value === undefined ? this.wrong("a number", 0) : this.limit(value as Result);
  }

  int<Result extends number>(): Result {
    const value = this.savedNumber();
    if (Number.isSafeInteger(value)) return this.limit(value as Result);
    return this.wrong("a whole number of at most 2^53 - 1", 0);
  }

  choice<Result>(choice: Choice): Result {
    return (choice.fromData.get(this.data) as Result | undefined) ?? this.#noMember(choice);
  }

  #noMember<Result>(choice: Choice): Result {
    const { data } = this;
    if (![...choice.fromData.keys()].some((saved) => typeof saved === typeof data)) {
      return this.wrong(describeChoice(choice), choice.values[0]);
    }
    this.warn(coreFaults.kept(coreFaults.unknownMember(data, describeChoice(choice)), "It"), true);
    return this.hide();
  }

  /** @internal */
  protected savedNumber(): number | undefined {
    const { data } = this;
    if (typeof data === "number") return data;
    const marked = markedNumber(data);
    return typeof marked === "number" ? marked : undefined;
  }

  /** @internal */
  protected limit<Value extends number | bigint>(value: Value): Value {
    const { limits } = this;
    if (!limits || (value >= limits.min && value <= limits.max)) return value;
    this.warn(coreFaults.outOfRange(value, limits));
    return value;
  }
}

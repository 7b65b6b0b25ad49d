import { describeChoice, type Choice } from "../bindings/choice.js";
import { markedNumber } from "../data/data.js";
import { coreFaults } from "../problems/core-faults.js";
import { Cursor } from "./cursor.js";

/** A date, or a date and time with its zone: any other text would read differently elsewhere. */
const ISO_DATE = /^([+-]\d{6}|\d{4})-\d\d-\d\d(T\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[+-]\d\d:\d\d))?$/;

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
    const value = this.#number();
    return value === undefined ? this.wrong("a number", 0) : this.#limit(value as Result);
  }

  int<Result extends number>(): Result {
    const value = this.#number();
    if (Number.isSafeInteger(value)) return this.#limit(value as Result);
    return this.wrong("a whole number of at most 2^53 - 1", 0);
  }

  float32<Result extends number>(): Result {
    const value = this.#number();
    if (value === undefined) return this.wrong("a number", 0);
    const single = Math.fround(value);
    const { min = -Infinity, max = Infinity } = this.limits ?? {};
    // A limit such as 0.1 has no exact single-precision value either.
    if (!(single >= Math.fround(min) && single <= Math.fround(max))) this.#limit(value);
    if (Number.isFinite(value) && !Number.isFinite(single)) {
      return this.wrong("a number within the range of a Float32", 0);
    }
    return single as Result;
  }

  bigint<Result extends bigint>(): Result {
    const saved = markedNumber(this.data) ?? this.data;
    if (typeof saved !== "bigint" && !Number.isSafeInteger(saved)) {
      return this.wrong(`a bigint, such as { "$bigint": "12" }`, 0n);
    }
    return this.#limit(BigInt(saved as number | bigint) as Result);
  }

  date<Result>(): Result {
    const { data } = this;
    if (data === "Invalid Date") return new Date(NaN) as Result;
    if (typeof data === "string" && ISO_DATE.test(data)) {
      const date = new Date(data);
      // Engines roll 30 February over into March.
      const day = data.split("T")[0]!;
      if (!Number.isNaN(date.getTime()) && new Date(day).toJSON()?.startsWith(day)) {
        return date as Result;
      }
    }
    return this.wrong(`a date, such as "2030-01-31T12:00:00Z"`, new Date(0));
  }

  choice<Result>(choice: Choice): Result {
    return (choice.fromData.get(this.data) as Result | undefined) ?? this.#noMember(choice);
  }

  #noMember<Result>(choice: Choice): Result {
    const { data } = this;
    if (!choice.saved.some((saved) => typeof saved === typeof data)) {
      return this.wrong(describeChoice(choice), choice.values[0]);
    }
    this.warn(coreFaults.kept(coreFaults.unknownMember(data, describeChoice(choice)), "It"), true);
    return this.hide();
  }

  #number(): number | undefined {
    const { data } = this;
    if (typeof data === "number") return data;
    const marked = markedNumber(data);
    return typeof marked === "number" ? marked : undefined;
  }

  #limit<Value extends number | bigint>(value: Value): Value {
    const { limits } = this;
    if (!limits || (value >= limits.min && value <= limits.max)) return value;
    this.warn(coreFaults.outOfRange(value, limits));
    return value;
  }
}

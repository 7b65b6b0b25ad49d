import type { Decoder } from "../binary/decoder.js";
import type { Encoder } from "../binary/encoder.js";
import { isExactly } from "../data/collections.js";
import type { Data } from "../data/data.js";
import { abortFastPath } from "../error.js";
import type { Reader } from "../load/reader.js";
import type { Writer } from "../save/writer.js";
import { addShape } from "./methods.js";

/** A date, or a date and time with its zone: any other text would read differently elsewhere. */
const ISO_DATE = /^([+-]\d{6}|\d{4})-\d\d-\d\d(T\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[+-]\d\d:\d\d))?$/;

export function dateSupport(): void {
  addShape("date", write, read, encode, decode);
}

function write(this: Writer, value: unknown): Data {
  if (!isExactly(value, Date)) return this.wrong("a Date", value);
  return Number.isNaN(value.getTime()) ? "Invalid Date" : value.toISOString();
}

export function isSavedDate(data: unknown): data is string {
  if (typeof data !== "string" || !ISO_DATE.test(data)) return data === "Invalid Date";
  // Engines roll 30 February over into March.
  const day = data.split("T")[0]!;
  return !Number.isNaN(Date.parse(data)) && new Date(day).toJSON()?.startsWith(day) === true;
}

function read(this: Reader): Date {
  if (isSavedDate(this.data)) return new Date(this.data);
  return this.wrong(`a date, such as "2030-01-31T12:00:00Z"`, new Date(0));
}

function encode(this: Encoder, value: unknown): void {
  this.double(isExactly(value, Date) ? value.getTime() : abortFastPath());
}

function decode(this: Decoder): Date {
  return new Date(this.double());
}

import type { Decoder } from "../binary/decoder.js";
import type { Encoder } from "../binary/encoder.js";
import { describeChoice, type Choice } from "../bindings/choice.js";
import { namesOfMask, readMask } from "../bindings/flags.js";
import type { Data } from "../data/data.js";
import { abortFastPath } from "../error.js";
import { HIDDEN } from "../load/cursor.js";
import type { Reader } from "../load/reader.js";
import { coreFaults } from "../problems/core-faults.js";
import type { Writer } from "../save/writer.js";
import { addShape } from "./methods.js";

export function flagsSupport(): void {
  addShape("flags", write, read, encode, decode);
}

function write(this: Writer, value: unknown, { options }: Choice): Data {
  if (!Number.isSafeInteger(value)) return this.wrong("a whole number of flags", value);
  const names = namesOfMask(value as number, options);
  return this.list(names, (name) => this.string(name));
}

/** Beside a name that it does not know, a field is given the flags that it does, and keeps the whole list. */
function read(this: Reader, choice: Choice): unknown {
  const flags = readMask(this.savedNumber() ?? this.data, choice);
  if (!flags) return this.wrong(`a list of flags, each ${describeChoice(choice)}`, 0);
  for (const name of flags.unknown)
    this.warn(coreFaults.kept(coreFaults.unknownMember(name, describeChoice(choice)), "It"), true);
  return flags.unknown.length > 0 ? this.hide(HIDDEN, flags.mask) : flags.mask;
}

function encode(this: Encoder, value: unknown, { options }: Choice): void {
  if (!Number.isSafeInteger(value)) abortFastPath();
  this.list(namesOfMask(value as number, options), (name) => this.string(name));
}

function decode(this: Decoder, choice: Choice): number {
  const flags = readMask(
    this.list(() => this.string()),
    choice,
  );
  return flags && flags.unknown.length === 0 ? flags.mask : abortFastPath();
}

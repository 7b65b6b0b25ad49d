import { MAX_SIZE } from "../data/document.js";
import { refuse } from "../error.js";
import { coreFaults } from "../problems/core-faults.js";
import { DecoderBase, EncoderBase } from "./bases.js";
import { binaryFaults } from "./faults.js";

const NAN = [0, 0, 0, 0, 0, 0, 0xf8, 0x7f];

/** Bytes that are being written. `docs/format.md` describes each encoding. */
export class Output extends EncoderBase {
  at = 0;
  bytes: Uint8Array;
  view: DataView;
  /** The length of `bytes`, which is quicker to read here. */
  #room: number;

  /** It takes over the memory of an earlier one, or starts with this many bytes. */
  constructor(memory: Output | number) {
    super();
    const isNew = typeof memory === "number";
    this.bytes = isNew ? new Uint8Array(memory) : memory.bytes;
    this.view = isNew ? new DataView(this.bytes.buffer) : memory.view;
    this.#room = this.bytes.length;
  }

  /** Makes room for `count` more bytes, and gives where they start. Read `bytes` and `view` after it. */
  claim(count: number): number {
    const { at } = this;
    if ((this.at = at + count) > this.#room) this.#grow();
    return at;
  }

  written(): Uint8Array {
    return this.bytes.subarray(0, this.at);
  }

  #grow(): void {
    const size = this.at;
    if (size > MAX_SIZE) refuse("", coreFaults.tooLarge);
    const bytes = new Uint8Array(Math.min(MAX_SIZE, size * 2));
    bytes.set(this.bytes);
    this.bytes = bytes;
    this.view = new DataView(bytes.buffer);
    this.#room = bytes.length;
  }

  byte(value: number): void {
    const at = this.claim(1);
    this.bytes[at] = value;
  }

  count(value: number): void {
    if (value > 127) this.#longCount(value);
    else this.byte(value);
  }

  // Here and below, the rare case has a method of its own so that engines inline the common one.
  #longCount(value: number): void {
    for (; value > 127; value = Math.floor(value / 128)) this.byte(value | 128);
    this.byte(value);
  }

  /** The sign has a bit of its own, so that all safe integers fit, and -0. */
  signed(value: number): void {
    const size = Math.abs(value);
    const low = (size & 63) | (1 / value < 0 ? 64 : 0);
    this.byte(size > 63 ? low | 128 : low);
    if (size > 63) this.count(Math.floor(size / 64));
  }

  /** NaN has many forms, and saving must give the same bytes each time. */
  double(value: number): void {
    const at = this.claim(8);
    if (value === value) this.view.setFloat64(at, value, true);
    else this.bytes.set(NAN, at);
  }

  /** Code units, one byte each if all fit and else two. Unlike UTF-8, that holds any string. */
  text(value: string): void {
    const { length } = value;
    const head = this.at;
    this.count(length * 2);
    const start = this.claim(length);
    const { bytes } = this;
    let all = 0;
    for (let index = 0; index < length; index++)
      all |= bytes[start + index] = value.charCodeAt(index);
    if (all < 256) return;
    bytes[head]! |= 1;
    this.claim(length);
    for (let index = 0; index < length; index++) {
      this.view.setUint16(start + index * 2, value.charCodeAt(index), true);
    }
  }
}

// These two are no methods, so that a game without such fields does not ship them.
export function writeSingle(output: Output, value: number): void {
  const at = output.claim(4);
  if (value === value) output.view.setFloat32(at, value, true);
  else output.view.setUint32(at, 0x7fc00000, true);
}

export function writeRaw(output: Output, bytes: Uint8Array): void {
  const at = output.claim(bytes.length);
  output.bytes.set(bytes, at);
}

/** By length, a list to gather a string's code units in. Making one for each string is slower. */
const UNITS: number[][] = [];
const CHUNK = 64;

/** Engines join up to 12 characters into one piece, and keep longer texts as their parts. */
function shortText(bytes: Uint8Array, at: number, length: number): string {
  const end = at + length;
  let text = "";
  for (; at + 4 <= end; at += 4)
    text += String.fromCharCode(bytes[at]!, bytes[at + 1]!, bytes[at + 2]!, bytes[at + 3]!);
  for (; at < end; at++) text += String.fromCharCode(bytes[at]!);
  return text;
}

/** Bytes that are being read. Nothing is allocated for a length that the bytes left cannot back. */
export class Input extends DecoderBase {
  readonly bytes: Uint8Array;
  readonly view: DataView;
  at = 0;
  readonly #end: number = 0;

  constructor({ bytes, view, at }: Pick<Input, "bytes" | "view" | "at">) {
    super();
    this.bytes = bytes;
    this.view = view;
    this.at = at;
    this.#end = bytes.length;
  }

  damaged(cause: string): never {
    return refuse(`byte ${this.at}`, binaryFaults.damagedFile(cause));
  }

  /** Skips `count` bytes, and gives where they start. */
  take(count: number): number {
    const { at } = this;
    if ((this.at = at + count) > this.#end) this.#overrun(at);
    return at;
  }

  #overrun(at: number): never {
    this.at = at;
    return this.damaged("a length exceeds the bytes left");
  }

  byte(): number {
    return this.bytes[this.take(1)]!;
  }

  flag(): boolean {
    const byte = this.byte();
    return byte < 2 ? byte === 1 : this.damaged("a flag is neither 0 nor 1");
  }

  count(): number {
    const byte = this.byte();
    return byte > 127 ? this.#longCount(byte) : byte;
  }

  #longCount(byte: number): number {
    let value = byte & 127;
    for (let scale = 128; byte > 127; scale *= 128) {
      if (scale > 2 ** 49) this.damaged("a number has no end");
      byte = this.byte();
      value += (byte & 127) * scale;
    }
    return value;
  }

  /** How many values follow. Each of them takes at least a byte. */
  length(): number {
    const length = this.count();
    this.at = this.take(length);
    return length;
  }

  /** One of `items`, by its place. */
  pick<Item>(items: readonly Item[]): Item {
    const item = items[this.count()];
    return item === undefined ? this.damaged("an index is out of range") : item;
  }

  signed(): number {
    const low = this.byte();
    const size = low > 127 ? (low & 63) + this.count() * 64 : low & 63;
    if (size > Number.MAX_SAFE_INTEGER) this.damaged("a whole number is too large");
    return low & 64 ? -size : size;
  }

  double(): number {
    return this.view.getFloat64(this.take(8), true);
  }

  single(): number {
    return this.view.getFloat32(this.take(4), true);
  }

  text(): string {
    const head = this.count();
    const wide = head % 2;
    const { bytes } = this;
    let left = (head - wide) / 2;
    let at = this.take(left * (1 + wide));
    // Most texts are short, and a call with its arguments written out is quicker than `apply`.
    if (head < 26 && !wide) return shortText(bytes, at, left);
    let text = "";
    while (left > 0) {
      const length = Math.min(left, CHUNK);
      const units = (UNITS[length] ??= Array.from({ length }, () => 0));
      for (let index = 0; index < length; index++) {
        units[index] = wide ? bytes[at++]! | (bytes[at++]! << 8) : bytes[at++]!;
      }
      text += String.fromCharCode.apply(null, units);
      left -= length;
    }
    return text;
  }

  /** A copy of the next `count` items of `size` bytes. */
  raw(count: number, size: number): ArrayBuffer {
    const start = this.take(count * size);
    return new Uint8Array(this.bytes.subarray(start, this.at)).buffer;
  }
}

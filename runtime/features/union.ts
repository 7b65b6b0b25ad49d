import type { Decoder } from "../binary/decoder.js";
import type { Encoder } from "../binary/encoder.js";
import { variantOf, type Union } from "../bindings/binding.js";
import { isMarker, isPlain, UNKNOWN_DEFAULT, type Data, type Fields } from "../data/data.js";
import { quote } from "../data/describe.js";
import { abortFastPath } from "../error.js";
import { HIDDEN, savedName } from "../load/cursor.js";
import type { Reader } from "../load/reader.js";
import type { Writer } from "../save/writer.js";
import { addShape } from "./methods.js";

export function unionSupport(): void {
  addShape("union", write, read, encode, decode);
}

function write(this: Writer, value: unknown, union: Union): Data {
  const { tag, choice } = union;
  if (!isPlain(value)) return this.wrong("a plain object", value);
  const variant = variantOf(union, value[tag.key]);
  return variant
    ? this.object(value, variant)
    : { [tag.name]: this.choice(value[tag.key], choice) };
}

function read(this: Reader, union: Union): unknown {
  const { tag, choice, codecs } = union;
  const { data } = this;
  if (!isPlain(data) || isMarker(data)) return this.properties(codecs[0]!);
  const name = savedName(tag, data);
  if (!name) return this.wrong(`an object with the property ${quote(tag.name)}`, {});
  const problems = this.problems.length;
  const value = this.tag(name, choice);
  if (value === HIDDEN || this.problems.length > problems) return this.hide();
  const defaults = this.defaultHere();
  const applies = defaults?.[tag.key] === value || defaults === UNKNOWN_DEFAULT;
  return this.properties(variantOf(union, value)!, applies ? defaults : undefined);
}

function encode(this: Encoder, value: unknown, { tag, choice, codecs }: Union): void {
  const place = choice.places.get((value as Fields)[tag.key]) ?? abortFastPath();
  this.count(place);
  this.object(value, codecs[place]!);
}

function decode(this: Decoder, { codecs }: Union): unknown {
  return this.object(this.pick(codecs));
}

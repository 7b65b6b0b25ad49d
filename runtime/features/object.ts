// Object types, such as interfaces. Their bindings bring this feature through `defineObject`, so no index names it.
import type { Decoder } from "../binary/decoder.js";
import type { Encoder } from "../binary/encoder.js";
import {
  defineObject as defineBareObject,
  type Codec,
  type FieldFunctions,
} from "../bindings/binding.js";
import type { Choice } from "../bindings/choice.js";
import type { Field } from "../bindings/field.js";
import {
  held,
  isMarker,
  isPlain,
  MAX_DEPTH,
  type Data,
  type DataObject,
  type Fields,
} from "../data/data.js";
import { abortFastPath } from "../error.js";
import type { Frame } from "../load/cursor.js";
import { copyDefault } from "../load/default-copy.js";
import { Reader } from "../load/reader.js";
import { defineFaults } from "../problems/fault.js";
import type { Writer } from "../save/writer.js";
import { addShape } from "./methods.js";

const faults = /* @__PURE__ */ defineFaults({
  missingProperty: "This property was not saved and has no default, so it reads as empty",
});

export function objectSupport(): void {
  addShape("object", write, read, encode, decode);
  Object.assign(Reader.prototype, { properties, tag, defaultHere, lacksProperty, hideProperty });
}

export function defineObject<Key extends string | number>(
  fields: Record<Key, Field>,
  functions: Partial<FieldFunctions<Record<NoInfer<Key>, unknown>>>,
): Codec {
  objectSupport();
  return { ...defineBareObject(fields, functions), copyDefault };
}

/** A class's instance is refused, as it would come back without its class. */
function write(this: Writer, value: unknown, codec: Codec): Data {
  return isPlain(value) ? this.owned(value, codec) : this.wrong("a plain object", value);
}

function read(this: Reader, codec: Codec): unknown {
  const { data } = this;
  const other = isPlain(data) && otherTag(codec, data);
  if (!other) return this.properties(codec, this.defaultHere());
  // For its warning.
  this.tag(other.name, other.choice!);
  return this.hide();
}

/** The tag, if any, which shows that a later build has made this type one variant of a union. */
function otherTag({ fields }: Codec, data: DataObject): Field | undefined {
  for (const field of fields) {
    const { name, shape, choice } = field;
    // A property with one possible value is a tag.
    if (choice?.saved.length !== 1 || shape[0] !== "choice") continue;
    if (choice.fromData.has(data[name])) continue;
    for (const saved of choice.fromData.keys())
      if (typeof saved === typeof data[name]) return field;
  }
  return undefined;
}

function properties(this: Reader, codec: Codec, defaults?: Fields): unknown {
  const { data = {} } = this;
  const self = {};
  if (!isPlain(data) || isMarker(data)) return this.wrong("an object", self);
  const live = this.liveHere();
  const isGiven =
    this.tooDeep() || this.fill(self, codec, data, defaults, isPlain(live) ? live : undefined);
  return isGiven ? self : this.hide();
}

function tag(this: Reader, name: string, choice: Choice): unknown {
  const data = this.data as DataObject;
  this.keys[++this.depth] = name;
  this.data = data[name];
  const value = this.choice(choice);
  this.depth--;
  this.data = data;
  return value;
}

function defaultHere(this: Reader): Fields | undefined {
  const frame = this.atField();
  const value = frame?.defaults?.[frame.field!.key];
  return isPlain(value) ? value : undefined;
}

function defaultOf(reader: Reader, { codec, defaults, field }: Frame): unknown {
  return held(defaults && (codec.copyDefault?.(reader, defaults, field!) ?? defaults[field!.key]));
}

function lacksProperty(this: Reader, frame: Frame): boolean {
  const { optional, key } = frame.field!;
  if (optional) return false;
  const value = defaultOf(this, frame);
  if (value !== undefined) {
    frame.view[key] = value;
    return false;
  }
  this.warn(faults.missingProperty, true);
  this.data = undefined;
  return true;
}

function hideProperty(this: Reader, frame: Frame): unknown {
  const { optional, descriptor } = frame.field!;
  const value = defaultOf(this, frame);
  if (value !== undefined || optional) return value;
  if (descriptor.nullable) return null;
  frame.hidden = true;
  return undefined;
}

function encode(this: Encoder, value: unknown, codec: Codec): void {
  if (!isPlain(value)) abortFastPath();
  const lacking = codec.fields.filter(({ absent, key }) => absent && !Object.hasOwn(value, key));
  this.count(lacking.length);
  for (const { name } of lacking) this.text(name);
  this.owned(value, codec);
}

function decode(this: Decoder, codec: Codec): Fields {
  const absent: string[] = [];
  for (let left = this.length(); left > 0; left--) absent.push(this.text());
  const live = this.liveHere();
  if (this.depth++ >= MAX_DEPTH) abortFastPath();
  const self = {};
  this.fill(self, codec, absent, isPlain(live) ? live : undefined);
  this.depth--;
  return self;
}

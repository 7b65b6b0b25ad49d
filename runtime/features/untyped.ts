// Data without a schema: the values that describe themselves in a document.
import type { Decoder } from "../binary/decoder.js";
import type { Encoder } from "../binary/encoder.js";
import type { Layout } from "../binary/layout.js";
import { isStruct } from "../bindings/binding.js";
import { Registry } from "../bindings/registry.js";
import { Copier } from "../copy/copier.js";
import {
  isList,
  isMarker,
  isPlain,
  isUndefined,
  Link,
  markedNumber,
  MAX_DEPTH,
  type Data,
} from "../data/data.js";
import { enter } from "../data/enclosing.js";
import { abortFastPath } from "../error.js";
import type { Reader } from "../load/reader.js";
import { coreFaults, expected, invalid } from "../problems/core-faults.js";
import type { Fault } from "../problems/fault.js";
import type { Writer } from "../save/writer.js";
import { bigintSupport } from "./bigint.js";
import { addShape } from "./methods.js";
import { recordSupport } from "./record.js";

/** In the order of the layout's variants, which files keep. A `flag` is a boolean, `null` or `undefined`. */
export const UNTYPED_KINDS = [
  "flag",
  "number",
  "string",
  "bigint",
  "list",
  "record",
  "struct",
  "reference",
] as const;

export type UntypedKind = (typeof UNTYPED_KINDS)[number];

export function untypedSupport(): void {
  bigintSupport();
  recordSupport();
  addShape("untyped", write, read, encode, decode);
  Copier.prototype.untyped = copy;
  Registry.prototype.untypedLayout = untypedLayout;
}

/** `entry` gives a layout its place in the class's table, by which this one contains itself. */
function untypedLayout(entry: (key: unknown, make: () => Layout) => number): Layout {
  return entry(UNTYPED_KINDS, () => {
    const self = untypedLayout(entry);
    const flag: Layout = ["optional", ["nullable", "boolean"]];
    const variants = UNTYPED_KINDS.map((kind): Layout => {
      return kind === "flag" ? flag : kind === "list" || kind === "record" ? [kind, self] : kind;
    });
    return ["union", ...variants];
  });
}

/** The kind of some saved or live data. A malformed marker counts as a number, whose reader refuses it. */
export function untypedKindOf(data: Data | undefined): UntypedKind {
  if (typeof data === "number") return "number";
  if (typeof data === "string") return "string";
  if (Array.isArray(data)) return "list";
  if (data instanceof Link) return "reference";
  if (!isPlain(data) || isUndefined(data)) return "flag";
  if ("$ref" in data) return "reference";
  if (isMarker(data)) return typeof markedNumber(data) === "bigint" ? "bigint" : "number";
  return "$type" in data ? "struct" : "record";
}

/** The kind of a game's value, unless that would not come back as it is. */
function kindOfValue(registry: Registry, value: unknown): UntypedKind | undefined {
  const type = typeof value;
  if (type === "number" || type === "string" || type === "bigint") return type;
  if (type === "boolean" || value === null || value === undefined) return "flag";
  const binding = registry.of(value);
  if (binding) return isStruct(binding) ? "struct" : "reference";
  if (flawOf(value)) return undefined;
  return isList(value) ? "list" : isPlain(value) ? "record" : undefined;
}

/** Describes a list or a plain object that has more, or less, than its data can show. */
function flawOf(value: unknown): string | undefined {
  if (isList(value)) {
    // MobX's lists show no keys, and have no empty slots.
    if ((value as { spliceWithArray?: unknown }).spliceWithArray) return undefined;
    // Indexes come first among the keys.
    const [keys, { length }] = [Object.keys(value), value];
    if (length > 0 && keys[length - 1] !== String(length - 1)) return "a list with empty slots";
    if (keys.length > length) return `a list with the property ${JSON.stringify(keys[length])}`;
  } else if (Array.isArray(value)) return "an instance of a subclass of Array";
  else if (!isPlain(value)) return undefined;
  const hasSymbol = Object.getOwnPropertySymbols(value).some((key) =>
    Object.prototype.propertyIsEnumerable.call(value, key),
  );
  return hasSymbol ? "an object with a symbol for a key" : undefined;
}

function write(this: Writer, value: unknown): Data {
  const kind = kindOfValue(this.registry, value);
  const refuse = (fault: Fault): Data => ((this.failed = true), invalid(fault));
  if (!kind) {
    const found = flawOf(value) ?? this.registry.describeStranger(value);
    return refuse(expected("plain data or an object of a marked class", found));
  }
  if (kind === "flag") return this.optional(value, () => value as boolean | null);
  if (kind !== "list" && kind !== "record") return this[kind](value);
  const data = enter(this, value, () => this[kind](value, (item) => this.untyped(item)));
  return data ?? refuse(coreFaults.cyclicValue);
}

function read(this: Reader): unknown {
  const kind = untypedKindOf(this.data);
  if (kind === "flag") return this.optional(() => this.nullable(() => this.boolean()));
  if (kind === "list" || kind === "record") return this[kind](() => this.untyped());
  return (this[kind] as () => unknown).call(this);
}

function encode(this: Encoder, value: unknown): void {
  const kind = kindOfValue(this.registry, value) ?? abortFastPath();
  this.count(UNTYPED_KINDS.indexOf(kind));
  if (kind === "flag") this.optional(value, () => this.nullable(value, () => this.boolean(value)));
  else if (kind === "list" || kind === "record") this[kind](value, (item) => this.untyped(item));
  else this[kind](value);
}

function decode(this: Decoder): unknown {
  const kind = this.pick(UNTYPED_KINDS);
  if (kind === "flag") return this.optional(() => this.nullable(() => this.boolean()));
  return kind === "list" || kind === "record" ? this[kind](() => this.untyped()) : this[kind]();
}

function copy<Value>(this: Copier, value: Value, references?: "inline"): Value {
  const kind = kindOfValue(this.registry, value) ?? abortFastPath();
  if (kind === "struct") return this.struct(value);
  if (kind === "reference") return this[references ?? "reference"](value);
  if (kind !== "list" && kind !== "record") return value;
  const copyItems = (depth: number): Value =>
    depth > MAX_DEPTH
      ? abortFastPath()
      : this[kind](value, (item) => this.untyped(item, references));
  return enter(this, value, copyItems) ?? abortFastPath();
}

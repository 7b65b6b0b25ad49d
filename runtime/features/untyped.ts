// Data without a schema: the values that describe themselves in a document.
import { correctByClasses } from "../binary/correct-layouts.js";
import type { Decoder } from "../binary/decoder.js";
import type { Encoder } from "../binary/encoder.js";
import type { Layout } from "../binary/layout.js";
import { isStruct, type ClassBinding } from "../bindings/binding.js";
import { Registry } from "../bindings/registry.js";
import { Copier } from "../copy/copier.js";
import {
  isClassMarker,
  isList,
  isMarker,
  isPlain,
  isUndefined,
  Link,
  markedNumber,
  MAX_DEPTH,
  put,
  unescapeKey,
  type Data,
  type DataObject,
  type Fields,
} from "../data/data.js";
import { describeData } from "../data/describe.js";
import { enter } from "../data/enclosing.js";
import { hasEmptySlots, isIndex, isSound, isSparse, sparseList } from "../data/sparse.js";
import { abortFastPath } from "../error.js";
import { DROPPED } from "../load/cursor.js";
import type { Reader } from "../load/reader.js";
import { coreFaults, expected, invalid } from "../problems/core-faults.js";
import type { Fault } from "../problems/fault.js";
import type { Writer } from "../save/writer.js";
import { bigintSupport } from "./bigint.js";
import { addShape } from "./methods.js";
import { recordSupport } from "./record.js";
import { allowEmptySlots, readSparse, recordOf, writeSparse } from "./sparse-lists.js";

/** In the order of the layout's variants, which files keep. A `flag` is a boolean, `null` or `undefined`. */
const VARIANTS = [
  "flag",
  "number",
  "string",
  "bigint",
  "list",
  "record",
  "struct",
  "reference",
] as const;

/** A `class` is a marked class itself, and a `sparse` list has empty slots. */
export type UntypedKind = (typeof VARIANTS)[number] | "class" | "sparse";

/** The place of a kind among the layout's variants. The bytes of a class and of a sparse list are a record's. */
export function untypedVariantOf(kind: UntypedKind): number {
  return VARIANTS.indexOf(kind === "class" || kind === "sparse" ? "record" : kind);
}

export function untypedSupport(): void {
  if (Registry.prototype.untypedLayout) return;
  bigintSupport();
  recordSupport();
  addShape("untyped", write, read, encode, decode);
  Copier.prototype.untyped = copy;
  Registry.prototype.untypedLayout = untypedLayout;
  Registry.prototype.correctByClasses = correctByClasses;
  allowEmptySlots();
}

/** `entry` gives a layout its place in the class's table, by which this one contains itself. */
function untypedLayout(entry: (key: unknown, make: () => Layout) => number): Layout {
  return entry(VARIANTS, () => {
    const self = untypedLayout(entry);
    const flag: Layout = ["optional", ["nullable", "boolean"]];
    const variants = VARIANTS.map((kind): Layout => {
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
  if (isClassMarker(data)) return "class";
  if (isSparse(data)) return "sparse";
  if (isMarker(data)) return typeof markedNumber(data) === "bigint" ? "bigint" : "number";
  return "$type" in data ? "struct" : "record";
}

/** The kind of a game's value, unless that would not come back as it is. */
function kindOfValue(registry: Registry, value: unknown): UntypedKind | undefined {
  const type = typeof value;
  if (type === "number" || type === "string" || type === "bigint") return type;
  if (type === "boolean" || value === null || value === undefined) return "flag";
  if (type === "function") return markedClassOf(registry, value) && "class";
  const binding = registry.of(value);
  if (binding) return isStruct(binding) ? "struct" : "reference";
  if (flawOf(value)) return undefined;
  if (isList(value)) return hasEmptySlots(value) ? "sparse" : "list";
  return isPlain(value) ? "record" : undefined;
}

/** The binding of a function that is a marked class. */
export function markedClassOf(registry: Registry, type: unknown): ClassBinding | undefined {
  return registry.of(Object.create(Object((type as Function).prototype)));
}

/** Describes a function that is no marked class, or a list or a plain object that has more than its data can show. */
function flawOf(value: unknown): string | undefined {
  if (typeof value === "function") {
    const found = `a function${value.name && ` named ${value.name}`}`;
    return `${found}, which is not a marked class. If it is a class, mark it and generate again`;
  }
  if (isList(value)) {
    // MobX's lists show no keys.
    if ((value as { spliceWithArray?: unknown }).spliceWithArray) return undefined;
    // Indexes come first among the keys.
    const keys = Object.keys(value);
    const isName = (key: string): boolean => !isIndex(key, value.length);
    if (keys.length > 0 && isName(keys.at(-1)!))
      return `a list with the property ${JSON.stringify(keys.find(isName))}`;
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
  if (kind === "class") return { $class: markedClassOf(this.registry, value)!.id };
  if (kind !== "list" && kind !== "record" && kind !== "sparse") return this[kind](value);
  const data =
    kind === "sparse"
      ? writeSparse.call(this, value as unknown[])
      : enter(this, value, () => this[kind](value, (item) => this.untyped(item)));
  return data ?? refuse(coreFaults.cyclicValue);
}

function read(this: Reader): unknown {
  const kind = untypedKindOf(this.data);
  if (kind === "flag") return this.optional(() => this.nullable(() => this.boolean()));
  if (kind === "list" || kind === "record") return this[kind](() => this.untyped());
  if (kind === "class") return readClass.call(this);
  if (kind === "sparse") return readSparse.call(this);
  return (this[kind] as () => unknown).call(this);
}

function readClass(this: Reader): unknown {
  const { $class: id } = this.data as DataObject;
  if (typeof id !== "string")
    return this.reject(expected(`the id of a class for "$class"`, describeData(id)), undefined);
  const binding = this.registry.find(id);
  if (binding) return binding.type;
  if (this.registry.isRetired(id)) return this.hide(DROPPED);
  this.warn(coreFaults.kept(coreFaults.unknownClass(id), "Its saved id"), true);
  return this.hide();
}

function encode(this: Encoder, value: unknown): void {
  const kind = kindOfValue(this.registry, value) ?? abortFastPath();
  this.count(untypedVariantOf(kind));
  if (kind === "flag") this.optional(value, () => this.nullable(value, () => this.boolean(value)));
  else if (kind === "list" || kind === "record") this[kind](value, (item) => this.untyped(item));
  else if (kind === "class") {
    this.count(1);
    this.text("$class");
    this.untyped(markedClassOf(this.registry, value)!.id);
  } else if (kind === "sparse") {
    const items = Object.assign(recordOf(value as unknown[]), { $length: (value as []).length });
    this.items(items, Object.keys(items), (name) => {
      this.text(name as string);
      this.untyped(items[name as string]);
    });
  } else this[kind](value);
}

function decode(this: Decoder): unknown {
  const kind = this.pick(VARIANTS);
  if (kind === "flag") return this.optional(() => this.nullable(() => this.boolean()));
  if (kind === "record") return decodeRecord.call(this);
  return kind === "list" ? this.list(() => this.untyped()) : this[kind]();
}

/** Reads a plain object, a class or a sparse list. */
function decodeRecord(this: Decoder): unknown {
  const record: Fields = {};
  const live = this.liveHere();
  let marker: string | undefined;
  let marked: unknown;
  this.list(() => {
    const name = this.text();
    if (name === "$class") [marker, marked] = [name, this.untyped()];
    // A field's limits are not for the length.
    else if (name === "$length")
      [marker, marked] = [name, this.pick(VARIANTS) === "number" ? this.double() : abortFastPath()];
    else {
      const key = unescapeKey(name);
      this.item = (isPlain(live) || Array.isArray(live)) && (live as Fields)[key];
      put(record, key, this.untyped());
    }
  });
  if (!marker) return record;
  if (marker === "$class") {
    const type = this.builder.registry.find(marked as string)?.type;
    return type && Object.keys(record).length === 0 ? type : abortFastPath();
  }
  return isSound({ ...record, $length: marked })
    ? sparseList(record, marked as number)
    : abortFastPath();
}

function copy<Value>(this: Copier, value: Value, references?: "inline"): Value {
  const kind = kindOfValue(this.registry, value) ?? abortFastPath();
  if (kind === "struct") return this.struct(value);
  if (kind === "reference") return this[references ?? "reference"](value);
  if (kind !== "list" && kind !== "record" && kind !== "sparse") return value;
  const copyItems = (depth: number): Value =>
    depth > MAX_DEPTH
      ? abortFastPath()
      : this[kind === "record" ? kind : "list"](value, (item) => this.untyped(item, references));
  return enter(this, value, copyItems) ?? abortFastPath();
}

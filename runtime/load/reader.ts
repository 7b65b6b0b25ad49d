import {
  accepts,
  isStruct,
  openView,
  variantOf,
  type ClassBinding,
  type Codec,
  type Union,
} from "../bindings/binding.js";
import {
  isMarker,
  isPlain,
  isUndefined,
  put,
  sized,
  sizedNumbers,
  unescapeKey,
  type Data,
  type DataObject,
  type Fields,
} from "../data/data.js";
import { anyOf, describeLength, expected, quote } from "../data/describe.js";
import { keptItems, type KeptItem } from "../data/kept.js";
import { LostTarget, UnknownObject } from "../data/origin.js";
import { elementOf, type TypedArrayClass } from "../data/typed-arrays.js";
import { DROPPED, HIDDEN, savedName, type Cursor } from "./cursor.js";
import { ScalarReader } from "./scalar-reader.js";

type Read = () => unknown;

/** How the warning of a dangling reference ends. */
export const NOT_FOUND = "was not found. The reference is kept";

/** What generated code calls on a reader. */
export type Reads = Exclude<
  keyof Reader,
  Exclude<keyof Cursor, "has"> | "structs" | "classes" | "atReference" | "create" | "fillInstance"
>;

/** What generated `fromData` functions call: each method reads one shape at the cursor. */
export class Reader extends ScalarReader {
  /** @internal The structs that were made and have an `afterLoad`, inner ones first. */
  readonly structs: [object, ClassBinding][] = [];

  /** @internal The classes that were read and may have migrations, by the id that they were saved under. */
  readonly classes = new Map<string, ClassBinding>();

  /** @internal */
  atReference(): boolean {
    return isPlain(this.data) && "$ref" in this.data;
  }

  optional<Result>(read: Read): Result {
    return (this.data === undefined || isUndefined(this.data) ? undefined : read()) as Result;
  }

  nullable<Result>(read: Read): Result {
    return (this.data === undefined || this.data === null ? null : read()) as Result;
  }

  list<Result>(read: Read): Result {
    const list = sized(Array.isArray(this.data) ? this.data.length : 0);
    const kept = this.#items(list, read);
    if (kept) keptItems.set(list, { seen: [...list], items: kept });
    return list as Result;
  }

  set<Result>(read: Read): Result {
    const seen: unknown[] = [];
    const set = new Set();
    const kept = this.#items(seen, () => {
      const item = read();
      if (item === HIDDEN || item === DROPPED) return item;
      if (!set.has(item)) return set.add(item) && item;
      this.warn("The set has this item already");
      return DROPPED;
    });
    if (kept) keptItems.set(set, { seen, items: kept });
    return set as Result;
  }

  typedArray<Result>(type: TypedArrayClass): Result {
    const element = elementOf(type);
    const array = new type(Array.isArray(this.data) ? this.data.length : 0);
    let index = 0;
    this.#items([], () => {
      const item: number | bigint = this[element as "number"]();
      array[index] = item;
      if (array[index++] === item || Number.isNaN(item)) return DROPPED;
      return this.wrong(`a number that fits in a ${type.name}`, DROPPED);
    });
    return array as Result;
  }

  /** A tuple of numbers alone, which is what most value types store. */
  numbers<Result>(length: number): Result {
    const { data } = this;
    if (!Array.isArray(data) || data.length !== length) {
      return this.wrong(`a list of ${length}`, Array.from({ length }).fill(0));
    }
    const numbers = sizedNumbers(length);
    const depth = ++this.depth;
    for (let index = 0; index < length; index++) {
      this.keys[depth] = index;
      this.data = data[index];
      numbers[index] = this.number();
    }
    this.depth--;
    return numbers as Result;
  }

  tuple<Result>(reads: Read[], required: number = reads.length): Result {
    const { data = Array.from<Data>({ length: required }) } = this;
    if (!Array.isArray(data) || data.length < required || data.length > reads.length) {
      return this.wrong(describeLength(required, reads.length), []);
    }
    const tuple: unknown[] = [];
    let index = 0;
    this.data = data;
    this.#items(tuple, () => reads[index++]!(), false);
    // A tuple cannot leave an item out.
    return tuple.length === data.length ? (tuple as Result) : this.hide();
  }

  map<Result>(readKey: Read, read: Read): Result {
    const map = new Map();
    const seen: unknown[] = [];
    const { limits } = this;
    const kept = this.#items(seen, () => {
      const entry = this.data;
      if (!Array.isArray(entry) || entry.length !== 2) {
        return this.wrong("a key and a value, as a list of 2", DROPPED);
      }
      const problems = this.problems.length;
      this.limits = undefined;
      this.data = entry[0];
      const key = readKey();
      if (map.has(key) && this.problems.length === problems) {
        this.fail("The map has this key already", undefined);
      }
      this.limits = limits;
      this.data = entry[1];
      const value = read();
      if (key === DROPPED || value === DROPPED) return DROPPED;
      if (key === HIDDEN || value === HIDDEN) return HIDDEN;
      map.set(key, value);
      return key;
    });
    if (kept) keptItems.set(map, { seen, items: kept });
    return map as Result;
  }

  record<Result>(read: Read): Result {
    const { data } = this;
    const record: Fields = {};
    if (!isPlain(data) || isMarker(data)) return this.wrong("an object", record);
    if (this.tooDeep()) return record as Result;
    const seen: string[] = [];
    const items: KeptItem[] = [];
    const depth = ++this.depth;
    for (const name of Object.keys(data)) {
      const key = unescapeKey(name);
      this.keys[depth] = key;
      this.data = data[name];
      const value = read();
      if (value === HIDDEN) {
        items.push({ position: seen.length, data: [name, this.keep(data[name]!)] });
      } else if (value !== DROPPED) {
        seen.push(key);
        put(record, key, value);
      }
    }
    this.depth--;
    if (items.length > 0) keptItems.set(record, { seen, items });
    return record as Result;
  }

  object<Result>(codec: Codec): Result {
    return this.#isOtherVariant(codec) ? this.hide() : this.#object(codec, this.defaultHere());
  }

  union<Result>(union: Union): Result {
    const { tag, choice, codecs } = union;
    const { data } = this;
    if (!isPlain(data) || isMarker(data)) return this.#object(codecs[0]!);
    const name = savedName(tag, data);
    if (!name) return this.wrong(`an object with the property ${quote(tag.name)}`, {});
    this.keys[++this.depth] = name;
    this.data = data[name];
    const problems = this.problems.length;
    const value = this.choice(choice);
    this.depth--;
    this.data = data;
    if (value === HIDDEN || this.problems.length > problems) return this.hide();
    const defaults = this.defaultHere();
    return this.#object(
      variantOf(union, value)!,
      defaults?.[tag.key] === value ? defaults : undefined,
    );
  }

  struct<Result>(...types: string[]): Result {
    const { data = {} } = this;
    if (!isPlain(data)) return this.wrong(describeTypes(types), undefined);
    // Where a field takes one class, a person may leave its id out.
    const guess = types.length === 1 || this.data === undefined ? types[0] : undefined;
    const id = data.$type ?? (isMarker(data) ? undefined : guess);
    if (typeof id !== "string")
      return this.wrong(`${describeTypes(types)}, with its "$type"`, undefined);
    const binding = this.registry.find(id);
    if (!binding?.create) return this.#unknownClass(id);
    if (!isStruct(binding) || !accepts(types, binding)) {
      return this.wrong(describeTypes(types), undefined);
    }
    // Migrations find their objects by "$type", and would pass this one by.
    if (this.data !== undefined && data.$type === undefined) {
      if ([id, ...binding.bases].some((owner) => this.registry.find(owner)!.version > 1))
        return this.fail(
          `Add "$type": ${quote(id)}, which its migrations need`,
          undefined as Result,
        );
    }
    if (this.tooDeep()) return undefined as Result;
    const self = this.create(binding);
    if (self) this.fillInstance(self, binding, data);
    if (self && binding.afterLoad) this.structs.push([self, binding]);
    return self as Result;
  }

  reference<Result>(...types: string[]): Result {
    if (this.data === undefined) return this.hide();
    const target = this.supply.resolve(this.data);
    if (!target) return this.wrong(`a reference, such as { "$ref": "1" }`, undefined);
    const binding = this.registry.of(target);
    if (binding && !isStruct(binding) && accepts(types, binding)) return target as Result;
    if (target instanceof UnknownObject) return this.#unknownClass(target.type);
    if (target instanceof LostTarget) {
      const { $ref, $document } = target.reference;
      const where = typeof $document === "string" ? ` of ${quote($document)}` : "";
      this.warn(`The object ${JSON.stringify($ref)}${where} ${NOT_FOUND}`);
      return this.hide();
    }
    const found = binding ? `a ${quote(binding.id)}` : this.registry.describeStranger(target);
    return this.fail(
      expected(`a reference to ${describeTypes(types)}`, found),
      undefined as Result,
    );
  }

  value<Result>(id: string): Result {
    const binding = this.registry.value(id);
    const { keeps } = this;
    const problems = this.problems.length;
    this.enclosed++;
    const stored = binding.fromData(this);
    this.enclosed--;
    if (this.problems.length > problems) return undefined as Result;
    // The stored value is thrown away, and with it anything kept for it.
    if (stored === HIDDEN || stored === DROPPED || this.keeps !== keeps) return this.hide();
    try {
      return binding.type().fromData(stored) as Result;
    } catch (error) {
      this.threw(`The fromData of ${quote(id)}`, error);
      return undefined as Result;
    }
  }

  /** @internal A fresh instance, or `undefined` after a problem. */
  create(binding: ClassBinding): object | undefined {
    try {
      const self = binding.create!();
      if (this.registry.of(self) === binding) return self;
      const found = this.registry.describeStranger(self);
      return this.fail(expected(`create() to give a ${quote(binding.id)}`, found), undefined);
    } catch (error) {
      this.threw(`Creating a ${quote(binding.id)}`, error);
      return undefined;
    }
  }

  /** @internal */
  fillInstance(self: object, binding: ClassBinding, data: DataObject): void {
    const view = openView(binding, self);
    if ((binding.version > 1 || binding.bases.length > 0) && typeof data.$type === "string") {
      this.classes.set(data.$type, binding);
    }
    this.fill(view, binding, data, view, self);
    if (!binding.view) return;
    try {
      binding.view.close(self, view);
    } catch (error) {
      this.threw("setParameters", error);
    }
  }

  protected readFields(codec: Codec, view: Fields): void {
    codec.fromData(view, this);
  }

  /** Whether a tag shows that a later build has made this type one variant of a union. */
  #isOtherVariant({ fields }: Codec): boolean {
    const { data } = this;
    if (!isPlain(data)) return false;
    for (const { name, choice } of fields) {
      if (!choice || choice.fromData.has(data[name])) continue;
      if (typeof data[name] !== typeof choice.saved[0]) continue;
      this.keys[++this.depth] = name;
      this.data = data[name];
      // For its warning.
      this.choice(choice);
      this.depth--;
      this.data = data;
      return true;
    }
    return false;
  }

  #object<Result>(codec: Codec, defaults?: Fields): Result {
    const { data = {} } = this;
    const self = {};
    if (!isPlain(data) || isMarker(data)) return this.wrong("an object", self);
    if (this.tooDeep() || this.fill(self, codec, data, defaults)) return self as Result;
    return this.hide();
  }

  /** Makes `seen` the list's items, and gives those that the game cannot be given. */
  #items(seen: unknown[], read: Read, keep = true): KeptItem[] | undefined {
    const { data } = this;
    if (!Array.isArray(data)) return this.wrong("a list", undefined);
    if (this.tooDeep()) return undefined;
    let kept: KeptItem[] | undefined;
    let count = 0;
    const depth = ++this.depth;
    for (let index = 0; index < data.length; index++) {
      this.keys[depth] = index;
      this.data = data[index];
      const item = read();
      if (item === HIDDEN) {
        if (keep) (kept ??= []).push({ position: count, data: this.keep(data[index]!) });
      } else if (item !== DROPPED) seen[count++] = item;
    }
    if (seen.length > count) seen.length = count;
    this.depth--;
    return kept;
  }

  #unknownClass<Result>(id: string): Result {
    if (this.registry.isRetired(id)) return this.hide(DROPPED);
    const lack = this.registry.find(id) ? "is abstract" : "is unknown";
    this.warn(`The class ${quote(id)} ${lack}. Its saved object is kept`, true);
    return this.hide();
  }
}

function describeTypes(types: string[]): string {
  return types.length > 0 ? `a ${anyOf(types)}` : "an object";
}

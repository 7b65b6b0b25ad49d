/* oxlint-disable no-unsafe-declaration-merging -- Features add the methods of the interface. */
import {
  accepts,
  isStruct,
  openView,
  type ClassBinding,
  type Codec,
  type Union,
} from "../bindings/binding.js";
import type { Choice } from "../bindings/choice.js";
import type { OneOf } from "../bindings/one-of.js";
import type { Registry } from "../bindings/registry.js";
import { isMarker, isPlain, type DataObject, type Fields } from "../data/data.js";
import { anyOf, quote } from "../data/describe.js";
import type { DocumentData } from "../data/document.js";
import { LostTarget, UnknownObject } from "../data/origin.js";
import type { TypedArrayClass } from "../data/typed-arrays.js";
import type { Read } from "../features/methods.js";
import { coreFaults, expected } from "../problems/core-faults.js";
import { Fault } from "../problems/fault.js";
import { Builder } from "./builder.js";
import { ContainerReader } from "./container-reader.js";
import { DROPPED, HIDDEN, type Cursor, type Supply } from "./cursor.js";
import { ROOT } from "./survey.js";

/** What generated code calls on a reader. */
export type Reads = Exclude<
  keyof Reader,
  | Exclude<keyof Cursor, "has">
  | "structs"
  | "refusesGuess"
  | "noteClass"
  | "checkVersions"
  | "builder"
  | "atReference"
  | "create"
  | "fillInstance"
>;

/** The shapes that `runtime/features/` adds. */
export interface Reader {
  float32<Result extends number>(): Result;
  bigint<Result extends bigint>(): Result;
  date<Result>(): Result;
  flags<Result>(choice: Choice): Result;
  set<Result>(read: Read): Result;
  typedArray<Result>(type: TypedArrayClass): Result;
  tuple<Result>(reads: Read[], required?: number, rest?: number): Result;
  map<Result>(readKey: Read, read: Read): Result;
  record<Result>(read: Read): Result;
  object<Result>(codec: Codec): Result;
  union<Result>(union: Union): Result;
  oneOf<Result>(oneOf: OneOf): Result;
  indexed<Result>(codec: Codec, read: Read): Result;
  untyped<Result>(): Result;
}

/** What generated `fromData` functions call: each method reads one shape at the cursor. */
export class Reader extends ContainerReader {
  /** @internal The structs that were made and have an `afterLoad`, inner ones first. */
  readonly structs: [object, ClassBinding][] = [];

  // `objectSupport` adds these.
  /** @internal Reads the object at the cursor. */
  declare protected properties: <Result>(codec: Codec, defaults?: Fields) => Result;
  /** @internal Reads the property that tells the variants of the object at the cursor apart. */
  declare protected tag: (name: string, choice: Choice) => unknown;

  // `migrationSupport` adds these.
  /** @internal The classes that were read and may have migrations, by the id that they were saved under. */
  declare protected migrated?: Map<string, ClassBinding>;
  /** @internal Whether the struct at the cursor lacks a "$type" that it needs, which is then a problem. */
  declare refusesGuess?: (binding: ClassBinding, id: string) => boolean;
  /** @internal */
  declare noteClass?: (binding: ClassBinding, data: DataObject) => void;
  /** @internal Adds a problem for each class that was read, and whose version `types` has to state. */
  declare checkVersions?: (types: DocumentData["types"]) => void;

  /** @internal */
  constructor(
    registry: Registry,
    supply: Supply,
    /** @internal */
    readonly builder: Builder = new Builder(registry),
  ) {
    super(registry, supply);
  }

  /** @internal */
  atReference(): boolean {
    return isPlain(this.data) && "$ref" in this.data;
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
    if (this.refusesGuess?.(binding, id)) return undefined as Result;
    if (this.tooDeep()) return undefined as Result;
    const live = this.builder.live?.claimStruct(this.liveHere(), binding, this.field ?? ROOT);
    const self = this.create(binding, this.data as DataObject | undefined, live);
    if (self) this.fillInstance(self, binding, data, live);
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
      this.warn(coreFaults.kept(coreFaults.danglingReference($ref, $document), "The reference"));
      return this.hide();
    }
    const found = binding ? `a ${quote(binding.id)}` : this.registry.describeStranger(target);
    return this.reject(
      expected(`a reference to ${describeTypes(types)}`, found),
      undefined as Result,
    );
  }

  value<Result>(id: string): Result;
  /** @internal Where `isWanted` says no, the value stays in its stored form. */
  value<Result>(id: string, isWanted: () => boolean): Result;
  value<Result>(id: string, isWanted?: () => boolean): Result {
    const binding = this.registry.value(id);
    const { keeps } = this;
    const problems = this.problems.length;
    this.enclosed++;
    const stored = binding.fromData(this);
    this.enclosed--;
    if (this.problems.length > problems) return undefined as Result;
    // The stored value is thrown away, and with it anything kept for it.
    if (stored === HIDDEN || stored === DROPPED || this.keeps !== keeps) return this.hide();
    if (isWanted && !isWanted()) return stored as Result;
    this.builder.setters?.finishStored(stored);
    try {
      return binding.type().fromData(stored) as Result;
    } catch (error) {
      this.threw(`The fromData of ${quote(id)}`, error);
      return undefined as Result;
    }
  }

  /** @internal The object to read `data` into, or `undefined` after a problem. */
  create(binding: ClassBinding, data: DataObject | undefined, live?: object): object | undefined {
    if (binding.sideEffects && this.problems.length > 0) return undefined;
    const made = this.builder.make(binding, data, live);
    return made instanceof Fault ? this.reject(made, undefined) : made;
  }

  /** @internal */
  fillInstance(self: object, binding: ClassBinding, data: DataObject, live?: object): void {
    this.noteClass?.(binding, data);
    this.fillFields(self, binding, data, live);
  }

  /** @internal */
  protected fillFields(self: object, binding: ClassBinding, data: DataObject, live?: object): void {
    const view = openView(binding, self);
    const draft = this.builder.draftFor?.(binding, self, live);
    this.fill(draft ?? view, binding, data, view, live && view, self);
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

  #unknownClass<Result>(id: string): Result {
    if (this.registry.isRetired(id)) return this.hide(DROPPED);
    const lack = this.registry.find(id) ? coreFaults.abstractClass : coreFaults.unknownClass;
    this.warn(coreFaults.kept(lack(id), "Its saved object"), true);
    return this.hide();
  }
}

function describeTypes(types: string[]): string {
  return types.length > 0 ? `a ${anyOf(types)}` : "an object";
}

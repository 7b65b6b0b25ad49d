import type { Codec } from "../bindings/binding.js";
import type { Field, Limits } from "../bindings/field.js";
import type { Registry } from "../bindings/registry.js";
import {
  held,
  isUndefined,
  MAX_DEPTH,
  sameData,
  type Data,
  type DataObject,
  type Fields,
} from "../data/data.js";
import { describeData } from "../data/describe.js";
import type { Row, Versions } from "../data/document.js";
import { keepFields, type StandIn } from "../data/kept.js";
import { faultOf, problemAt, segmentsOf, type Problem } from "../error.js";
import { coreFaults, expected } from "../problems/core-faults.js";
import type { Fault } from "../problems/fault.js";
import { isWithin, type Path } from "../problems/path.js";

/** Where the data that is being read came from: a document, or live data. */
export interface Supply {
  /** The target of a reference. `undefined` if `data` is none. */
  resolve(data: Data | undefined): object | undefined;
  /** `data` as live data, to be kept. It gives `undefined` if that is nested too deep. */
  keep(data: Data, depth: number): Data | undefined;
  /** What the data of a class was written by. */
  versions(data: DataObject): Versions | undefined;
}

/** What a read gives, inside a container, for a value that the game cannot be given. */
export const HIDDEN: unique symbol = /* @__PURE__ */ Symbol();
/** Likewise, for one that is not to be kept either. */
export const DROPPED: unique symbol = /* @__PURE__ */ Symbol();

/** A warning that is not yet in words. `repeats` says that many like it are reported as one. */
export interface Notice {
  path: Path;
  fault: Fault;
  repeats: boolean;
}

/** An object whose fields are being read. */
export interface Frame {
  codec: Codec;
  view: Fields;
  /** The owner of whatever is kept. */
  self: object;
  data: DataObject;
  /** Where a field without a usable saved value gets one. A plain object may have no such place. */
  defaults: Fields | undefined;
  /** With `into`, what the live graph has in its place. */
  live: Fields | undefined;
  /** How deep its fields are. Anything deeper is inside one of their containers. */
  depth: number;
  enclosed: number;
  field: Field | undefined;
  saved: Data | undefined;
  /** How many names of `data` have been recognised. */
  found: number;
  /** The count of kept values when `field` began. */
  keeps: number;
  /** A property has no value that the game can be given, and so neither has the object. */
  hidden: boolean;
}

/** The name under which `data` has a field: today's, or else a former one. */
export function savedName({ name, was }: Field, data: DataObject): string | undefined {
  return [name, ...was].find((candidate) => Object.hasOwn(data, candidate));
}

/**
 * The place that a `Reader` has reached, and all that does not depend on a shape: finding fields,
 * recording problems, and keeping what the game cannot be given.
 */
export abstract class Cursor {
  /** @internal */
  readonly problems: Problem[] = [];
  /** @internal */
  readonly warnings: Notice[] = [];
  /** The data to read next. `undefined` asks for the shape's neutral value. */
  protected data: Data | undefined;
  protected depth = 0;
  /** The key at each depth. */
  protected readonly keys: (string | number)[] = [];
  /** Those of the field that is being read. */
  protected limits: Limits | undefined;
  protected keeps = 0;
  /** How many value types enclose the cursor. Like containers, they stand between it and a field. */
  protected enclosed = 0;
  /** @internal With `into`, the live counterpart of the container's item that is being read. */
  item: unknown;
  #frame: Frame | undefined;
  /** One for each depth, used again and again: garbage made while a document is live is costly. */
  readonly #frames: Frame[] = [];
  #origin: Row | string = "";

  // `sideEffectSupport` adds these, for accessors.
  /** @internal */
  declare protected watched?: [Frame, StandIn][];
  /** @internal Notes a field that the file lacks. */
  declare noteAbsent?: (self: object, field: Field) => void;
  /** @internal Notes an accessor that was given a value with kept data. */
  declare watch?: (frame: Frame) => void;
  /** @internal Call once every object is filled: an accessor's value may depend on the others. */
  declare watchAccessors?: (owner?: (self: object) => object) => void;

  // `objectSupport` adds these.
  /** The default of the field or property that is being read, unless inside its containers. */
  declare protected defaultHere: () => Fields | undefined;
  /** @internal Gives a property that the data lacks its default, or says that a neutral value is to be read. */
  declare protected lacksProperty: (frame: Frame) => boolean;
  /** @internal What a property gets in place of a value that the game cannot be given. */
  declare protected hideProperty: (frame: Frame) => unknown;

  /** @internal */
  constructor(
    protected readonly registry: Registry,
    protected readonly supply: Supply,
  ) {}

  protected abstract readFields(codec: Codec, view: Fields): void;

  /** Moves to a field's saved value, and says whether the field is to be read. */
  has(field: Field): boolean {
    const frame = this.#frame!;
    if (frame.keeps !== this.keeps) this.#endField(frame);
    let saved = frame.data[field.name];
    let name = field.name;
    // A function can only be inherited, as `toString` is.
    if (saved === undefined || typeof saved === "function") {
      name = savedName(field, frame.data) ?? name;
      saved = Object.hasOwn(frame.data, name) ? frame.data[name] : undefined;
    }
    this.keys[this.depth] = name;
    this.data = frame.saved = saved;
    frame.field = field;
    this.limits = field.limits;
    if (saved === undefined) return this.#absent(frame, field);
    frame.found++;
    if (!isUndefined(saved)) return true;
    if (!field.optional) return this.#absent(frame, field);
    return frame.codec.id === undefined || held(frame.defaults![field.key]) !== undefined;
  }

  /** A class's field stays at its default. A plain object's property has to be given something. */
  #absent(frame: Frame, field: Field): boolean {
    if (frame.codec.id === undefined) return this.lacksProperty(frame);
    this.noteAbsent?.(frame.self, field);
    return false;
  }

  /** @internal Starts on a row, or on data that has this path. */
  start(origin: Row | string, data?: Data): void {
    this.#origin = origin;
    this.data = data;
    // A row's fields and a root are at depth 0, as they are for the writer.
    this.depth = -1;
    this.limits = undefined;
  }

  /** @internal Reads `data` into `view`, and says whether the game can be given the result. */
  fill(
    view: Fields,
    codec: Codec,
    data: DataObject,
    defaults?: Fields,
    live?: Fields,
    self: object = view,
  ): boolean {
    const { depth, limits } = this;
    const parent = this.#frame;
    const frame = (this.#frames[depth + 1] ??= {} as Frame);
    frame.codec = codec;
    frame.view = view;
    frame.self = self;
    frame.data = data;
    frame.defaults = defaults;
    frame.live = live;
    frame.depth = depth + 1;
    frame.enclosed = this.enclosed;
    frame.field = frame.saved = undefined;
    frame.found = 0;
    frame.keeps = this.keeps;
    frame.hidden = false;
    this.#frame = frame;
    this.depth++;
    try {
      this.readFields(codec, view);
    } catch (error) {
      this.depth = frame.depth;
      this.enclosed = frame.enclosed;
      this.threw("The setter", error);
    }
    if (frame.keeps !== this.keeps) this.#endField(frame);
    let names = 0;
    for (const name in data)
      if (codec.id === undefined || (name !== "$id" && name !== "$type")) names++;
    if (names !== frame.found) this.#keepUnknownFields(frame);
    this.#frame = parent;
    this.depth = depth;
    this.limits = limits;
    return !frame.hidden;
  }

  #endField(frame: Frame): void {
    if (frame.field?.accessor) this.watch?.(frame);
    frame.keeps = this.keeps;
  }

  /** Apart from its caller, as the closures here would cost every call an allocation. */
  #keepUnknownFields({ codec, self, data }: Frame): void {
    let after: string | undefined = codec.id === undefined ? undefined : "$type";
    for (const name of Object.keys(data)) {
      // A name such as "0" sorts before the markers.
      if (codec.id !== undefined && name === "$type") after = name;
      if (codec.id !== undefined && ["$id", "$type", "$versions"].includes(name)) continue;
      const field = codec.fields.find((candidate) => name === savedName(candidate, data));
      if (field) after = field.name;
      else if (!codec.retired.includes(name)) {
        this.keys[this.depth] = name;
        const heir = codec.fields.find(({ was }) => was.includes(name));
        const used = heir && savedName(heir, data);
        const fault =
          used && !sameData(data[used], data[name])
            ? coreFaults.twoNames(used)
            : coreFaults.unknownField(codec.id, name, codec.fields);
        this.warn(coreFaults.kept(fault, "Its saved value"), true);
        const kept = keepFields(self);
        kept.unknown.push({ name, after, data: this.keep(data[name]!) });
        if (codec.id !== undefined) kept.versions = this.supply.versions(data);
      }
    }
  }

  /** @internal The object whose field is being read, unless the cursor is inside that field's containers. */
  protected atField(): Frame | undefined {
    const frame = this.#frame;
    return frame?.depth === this.depth && frame.enclosed === this.enclosed ? frame : undefined;
  }

  /** @internal With `into`, what the live graph has at the cursor. */
  protected liveHere(): unknown {
    const frame = this.#frame;
    return frame?.depth === this.depth ? frame.live?.[frame.field!.key] : this.item;
  }

  /** @internal The field or property that is being read, unless that is a root. */
  protected get field(): Field | undefined {
    return this.#frame?.field;
  }

  /**
   * The result for a value that the game cannot be given. A container leaves the item out. A field
   * gets its default, and keeps the saved value unless that is to be dropped. `standIn` takes the default's place.
   */
  protected hide<Result>(fate: typeof HIDDEN | typeof DROPPED = HIDDEN, standIn?: unknown): Result {
    const frame = this.atField();
    if (!frame) return fate as Result;
    const field = frame.field!;
    const seen =
      standIn ??
      (frame.codec.id === undefined ? this.hideProperty(frame) : held(frame.defaults?.[field.key]));
    if (fate === HIDDEN && frame.saved !== undefined) {
      const data = this.keep(frame.saved);
      if (!field.accessor) keepFields(frame.self).standIns.push({ field, data, seen });
    }
    return seen as Result;
  }

  protected keep(data: Data): Data {
    this.keeps++;
    const kept = this.supply.keep(data, Math.max(this.depth, 0));
    return kept === undefined ? this.reject(coreFaults.tooDeep(MAX_DEPTH), null) : kept;
  }

  /** Whether a container here would be nested too deep, which is then a problem. */
  protected tooDeep(): boolean {
    const enclosing = typeof this.#origin === "string" ? this.depth + 1 : this.depth;
    return enclosing >= MAX_DEPTH && this.reject(coreFaults.tooDeep(MAX_DEPTH), true);
  }

  /** The result for data of another shape. Where there is no data at all, that is no problem. */
  protected wrong<Result>(wanted: string, neutral: unknown): Result {
    if (this.data === undefined) return neutral as Result;
    return this.reject(expected(wanted, describeData(this.data)), neutral as Result);
  }

  /** Released, for a sentence that has no code. */
  protected fail<Result>(message: string, result: Result): Result {
    return this.reject(faultOf({ path: "", message }), result);
  }

  /** @internal */
  protected reject<Result>(fault: Fault, result: Result): Result {
    this.problems.push(problemAt(this.path(), fault));
    return result;
  }

  /** @internal A user's code threw. After a problem at the same place, that is only its echo. */
  threw(what: string, error: unknown): void {
    const last = this.problems.at(-1);
    if (last && isWithin(segmentsOf(last), this.path())) return;
    this.reject(coreFaults.threw(what, error), undefined);
  }

  /** @internal */
  warn(fault: Fault, repeats = false): void {
    this.warnings.push({ path: this.path(), fault, repeats });
  }

  /** @internal */
  protected path(): Path {
    return [this.#origin, ...this.keys.slice(0, this.depth + 1)];
  }
}

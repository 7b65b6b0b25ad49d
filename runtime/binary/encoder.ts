/* oxlint-disable no-unsafe-declaration-merging -- Features add the methods of the interface. */
import { accepts, isStruct, openView, type ClassBinding, type Codec } from "../bindings/binding.js";
import type { ValueWriter } from "../bindings/calls.js";
import type { Choice } from "../bindings/choice.js";
import type { Registry } from "../bindings/registry.js";
import { isList, MAX_DEPTH } from "../data/data.js";
import { keptFields, keptItems } from "../data/kept.js";
import { abortFastPath } from "../error.js";
import type { OptionalShape, Write } from "../features/methods.js";
import type { ObjectTable } from "../save/object-table.js";
import { Writer } from "../save/writer.js";
import { isOfValueType } from "../value-type.js";
import { Output } from "./bytes.js";

/** How a reference starts. Any higher number is an earlier object's place, plus 2. */
export const FIRST_MENTION = 0;
export const FOREIGN = 1;

export interface Encoder extends Pick<ValueWriter<void>, OptionalShape> {}

/**
 * The binary form's `ValueWriter`, which writes each value's bytes as it is met. It aborts the fast
 * path on a wrong value, which a `Writer` then names.
 */
export class Encoder extends Output implements ValueWriter<void> {
  readonly id = "";
  /** The members, or the roots, that hold kept data. Their bytes are of no use. */
  withKept: Set<object> | undefined;
  protected readonly table: ObjectTable;
  protected readonly registry: Registry;
  /** Each member's class. */
  readonly #bindings: ClassBinding[] = [];
  #depth = 0;

  constructor(table: ObjectTable, memory: Output) {
    super(memory);
    this.table = table;
    this.registry = table.registry;
  }

  /** The root, then the fields of each object in the order it was first mentioned. */
  document(value: object): void {
    const write = (item: unknown): void => {
      const binding = this.registry.of(item) ?? abortFastPath();
      this.byte(isStruct(binding) ? 1 : 0);
      if (isStruct(binding)) this.struct(item);
      else this.refer(item as object, binding);
    };
    this.byte(Number(isList(value)));
    if (isList(value)) this.list(value, write);
    else write(value);
    const { members } = this.table;
    for (let place = 0; place < members.length; place++) {
      this.#fields((this.table.current = members[place]!), this.#bindings[place]!);
    }
  }

  boolean(value: unknown): void {
    this.byte(value === true ? 1 : value === false ? 0 : abortFastPath());
  }

  string(value: unknown): void {
    this.text(typeof value === "string" ? value : abortFastPath());
  }

  number(value: unknown): void {
    this.double(typeof value === "number" ? value : abortFastPath());
  }

  int(value: unknown): void {
    this.signed(Number.isSafeInteger(value) ? (value as number) : abortFastPath());
  }

  choice(value: unknown, { places }: Choice): void {
    this.count(places.get(value) ?? abortFastPath());
  }

  optional(value: unknown, write: Write): void {
    this.byte(value === undefined ? 0 : 1);
    if (value !== undefined) write(value);
  }

  nullable(value: unknown, write: Write): void {
    this.byte(value === null ? 0 : 1);
    if (value !== null) write(value);
  }

  list(value: unknown, write: Write): void {
    this.items(value as object, isList(value) ? value : abortFastPath(), write);
  }

  numbers(value: unknown, length: number): void {
    if (!isList(value) || value.length !== length) abortFastPath();
    if (length === 0) this.byte(0);
    for (let index = 0; index < length; index++) this.number(value[index]);
  }

  struct(value: unknown, ...types: string[]): void {
    const binding = this.#classOf(value, types, true);
    this.count(this.table.use(binding));
    this.owned(value as object, binding);
  }

  reference(value: unknown, ...types: string[]): void {
    this.refer(value as object, this.#classOf(value, types, false));
  }

  value(value: unknown, id: string): void {
    const binding = this.registry.value(id);
    const type = binding.type();
    if (!isOfValueType(value, type)) abortFastPath();
    binding.toData(type.toData(value), this);
  }

  /** The header's entry for an object that is being mentioned for the first time. */
  protected entryFor(_target: object, binding: ClassBinding | undefined): ClassBinding {
    return binding!;
  }

  protected refer(target: object, binding: ClassBinding | undefined): void {
    const table = this.table;
    const known = table.members.length;
    const place = table.add(target);
    if (typeof place !== "number") {
      this.byte(FOREIGN);
      this.text(place.source.name!);
      this.text(place.id);
    } else if (place < known) this.count(place + 2);
    else {
      const entry = this.entryFor(target, binding);
      this.#bindings.push(entry);
      this.byte(FIRST_MENTION);
      this.count(table.use(entry));
    }
  }

  #classOf(value: unknown, types: string[], struct: boolean): ClassBinding {
    const binding = this.registry.of(value);
    return binding && isStruct(binding) === struct && accepts(types, binding)
      ? binding
      : abortFastPath();
  }

  #fields(self: object, codec: Codec): void {
    const kept = keptFields.get(self);
    if (kept && codec.fields) {
      // This forgets the kept values of fields that have been assigned.
      new Writer(this.registry).fields(self, codec);
      if (kept.standIns.length + kept.unknown.length > 0) this.#noteKept();
    }
    codec.toData(openView(codec, self), this);
  }

  #noteKept(): void {
    (this.withKept ??= new Set()).add(this.table.current);
  }

  protected owned(self: object, codec: Codec): void {
    if (this.#depth++ >= MAX_DEPTH) abortFastPath();
    this.#fields(self, codec);
    this.#depth--;
  }

  protected items(owner: object, items: readonly unknown[], write: Write): void {
    if (this.#depth++ >= MAX_DEPTH) abortFastPath();
    if (keptItems.get(owner)) this.#noteKept();
    const { length } = items;
    this.count(length);
    for (let index = 0; index < length; index++) {
      const item = items[index];
      write(item !== undefined || index in items ? item : abortFastPath());
    }
    this.#depth--;
  }
}

// A property that a file lacks gets its default, which may be part of a module's constant.
import type { Codec } from "../bindings/binding.js";
import type { Field } from "../bindings/field.js";
import { UNKNOWN_DEFAULT, type DataObject, type Fields } from "../data/data.js";
import { Writer } from "../save/writer.js";
import { LIVE } from "./live-supply.js";
import { Reader } from "./reader.js";

/** Reads one property from live data. A struct with side effects is not built a second time. */
class PropertyReader extends Reader {
  constructor(
    { builder }: Reader,
    private readonly only: Field,
    private readonly instances: Map<DataObject, object>,
  ) {
    super(builder.registry, LIVE, builder);
  }

  override has(field: Field): boolean {
    return (this.depth > 0 || field === this.only) && super.has(field);
  }

  override struct<Result>(...types: string[]): Result {
    const original = this.instances.get(this.data as DataObject);
    return this.registry.of(original)?.sideEffects ? (original as Result) : super.struct(...types);
  }
}

/** One that cannot be copied is given as it is, and a save then names its fault. */
export function copyDefault(this: Codec, reader: Reader, defaults: Fields, field: Field): unknown {
  const value = defaults[field.key];
  if (typeof value !== "object" || !value || value === UNKNOWN_DEFAULT) return value;
  const writer = new Writer(reader.builder.registry);
  const copier = new PropertyReader(reader, field, (writer.instances = new Map()));
  const copy: Fields = {};
  copier.start("");
  copier.fill(copy, this, { [field.name]: this.toData(defaults, writer)[field.name]! });
  if (copier.problems.length > 0 || !Object.hasOwn(copy, field.key)) return value;
  for (const each of copier.structs) reader.structs.push(each);
  return copy[field.key];
}

// Follows data along its shapes, to the places that hold objects of classes. Data that does not have
// its shape is left as it is: a step may yet change it, and the reader says best what is wrong.
import { variantOf, type Codec } from "../bindings/binding.js";
import type { Field } from "../bindings/field.js";
import type { Registry } from "../bindings/registry.js";
import { dispatch, tupleItem, type FieldShape } from "../bindings/shape.js";
import {
  isPlain,
  Link,
  mapChildren,
  MAX_DEPTH,
  put,
  type Data,
  type DataObject,
} from "../data/data.js";
import { isSparse } from "../data/sparse.js";
import { refuse } from "../error.js";
import { savedName } from "../load/cursor.js";
import { coreFaults } from "../problems/core-faults.js";
import type { Key } from "../problems/path.js";

export interface Place {
  at: Key[];
  /** Whether an object with identity may be written out here. */
  inline: boolean;
  isRoot?: boolean;
}

/** Makes a copy of data in which each object of a class has been replaced. */
export abstract class Walk {
  /** Whether fields and members get today's names, and retired fields are left out. */
  protected readonly renames: boolean = false;

  constructor(protected readonly registry: Registry) {}

  /** What replaces an object or a reference. `named` is the one class that its place takes. */
  protected abstract object(data: DataObject | Link, named: string | undefined, place: Place): Data;

  /** Walks the fields of a class, or the properties of an object type. `others` is the shape of any other key. */
  protected fields(codec: Codec, data: DataObject, place: Place, others?: FieldShape): DataObject {
    const byName = new Map<string | undefined, Field>(
      codec.fields.map((field) => [savedName(field, data), field]),
    );
    const result: DataObject = {};
    for (const [name, value] of Object.entries(data)) {
      const field = byName.get(name);
      if (value === undefined) continue;
      if (this.renames && !field && !others && codec.retired.includes(name)) continue;
      if (this.renames && !field && codec.fields.some(({ was }) => was.includes(name))) continue;
      // A field that the class lacks today may have been `inline` on its day.
      const inline = codec.id === undefined ? place.inline : !field || !!field.descriptor.inline;
      const walked = this.#walk(field?.shape ?? others, value, { at: [...place.at, name], inline });
      put(result, this.renames && field ? field.name : name, walked);
    }
    return result;
  }

  #walk(shape: FieldShape | undefined, data: Data, place: Place): Data {
    // A map takes two levels of data for one of values.
    if (place.at.length > 2 * MAX_DEPTH)
      refuse(["", ...place.at.slice(0, 3)], coreFaults.tooDeep(MAX_DEPTH));
    return this.#byShape(shape ?? ["untyped"], data, place);
  }

  #children(
    data: Data,
    { at, inline }: Place,
    shapeOf: (key: Key) => FieldShape | undefined,
  ): Data {
    return mapChildren<Data, Data>(data, (child, name) => {
      const key = Array.isArray(data) ? +name : name;
      return this.#walk(shapeOf(key), child, { at: [...at, key], inline });
    });
  }

  /** Where no shape tells, an object of a class is known by its `$type`. */
  #unshaped(data: Data, place: Place): Data {
    const isObject = data instanceof Link || (isPlain(data) && ("$type" in data || "$ref" in data));
    return isObject
      ? this.object(data, undefined, place)
      : this.#children(data, place, () => undefined);
  }

  #ofClass(types: string[], data: Data, place: Place): Data {
    const isObject = data instanceof Link || (isPlain(data) && !("$undefined" in data));
    return isObject ? this.object(data, types.length === 1 ? types[0] : undefined, place) : data;
  }

  #items(data: Data, place: Place, shapeOf: (index: Key) => FieldShape | undefined): Data {
    return Array.isArray(data) ? this.#children(data, place, shapeOf) : data;
  }

  #properties(codec: Codec | undefined, data: Data, place: Place, others?: FieldShape): Data {
    return codec && isPlain(data) && !("$undefined" in data)
      ? this.fields(codec, data, place, others)
      : data;
  }

  readonly #byShape: (shape: FieldShape, data: Data, place: Place) => Data = dispatch<
    FieldShape,
    Data,
    [data: Data, place: Place]
  >({
    scalar: (_, data) => data,
    asset: (_, data) => data,
    typedArray: (_, data) => data,
    choice: ([{ fromData, toData }], data) =>
      this.renames ? (toData.get(fromData.get(data)) ?? data) : data,
    flags: ([choice], data, place) => this.#items(data, place, () => ["choice", choice]),
    optional: ([of], data, place) => this.#walk(of, data, place),
    nullable: ([of], data, place) => this.#walk(of, data, place),
    list: ([of], data, place) =>
      isSparse(data) ? this.#unshaped(data, place) : this.#items(data, place, () => of),
    set: ([of], data, place) => this.#items(data, place, () => of),
    tuple: ([items, options], data, place) =>
      this.#items(data, place, (index) =>
        tupleItem(items, options?.rest, index as number, (data as Data[]).length),
      ),
    map: ([key, of], data, place) => this.#items(data, place, () => ["tuple", [key, of]]),
    record: ([, of], data, place) => (isPlain(data) ? this.#children(data, place, () => of) : data),
    object: ([codec], data, place) => this.#properties(codec(), data, place),
    indexed: ([codec, , of], data, place) => this.#properties(codec(), data, place, of),
    union: ([union], data, place) => {
      const { tag, choice } = union();
      const saved = isPlain(data) ? data[savedName(tag, data) ?? tag.name] : undefined;
      return this.#properties(variantOf(union(), choice.fromData.get(saved)), data, place);
    },
    oneOf: (_, data, place) => this.#unshaped(data, place),
    untyped: (_, data, place) => this.#unshaped(data, place),
    struct: (types, data, place) => this.#ofClass(types, data, place),
    reference: (types, data, place) => this.#ofClass(types, data, place),
    value: ([id], data, place) => this.#walk(this.registry.value(id).shape, data, place),
  });
}

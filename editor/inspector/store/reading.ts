import type { Registry } from "../../../runtime/index.js";
import {
  coreFaults,
  invalid,
  Invalid,
  isPlain,
  mapChildren,
  sameData,
  Writer,
  type ClassBinding,
  type Codec,
  type Data,
  type DataObject,
  type Fields,
} from "../../../runtime/internal.js";

/** Marks data with the object that it was read from. A spread keeps a symbol, and `mapChildren` drops it. */
const LIVE = Symbol();

/** The struct with side effects that `data` was read from, or is an edit of. */
export function structOf(data: Data | undefined): object | undefined {
  return (data as { [LIVE]?: object } | null | undefined)?.[LIVE];
}

/** A copy of `data` that belongs to no live struct. */
export function detached(data: Data): Data {
  return mapChildren(data, detached);
}

export function readFields(
  registry: Registry,
  object: object,
  instances?: Writer["instances"],
): DataObject {
  const writer = new TolerantWriter(registry);
  writer.instances = instances;
  return writer.fields(object, registry.require(object));
}

/** Reads objects for display. A getter that throws makes only its own field invalid. */
export class TolerantWriter extends Writer {
  override fields(self: object, codec: Codec): DataObject {
    let data: DataObject;
    try {
      data = super.fields(self, codec);
    } catch {
      // Only as a second try, since reading through a proxy is slow.
      data = super.fields(self, { ...codec, toData: (view) => this.#guarded(view, codec) });
    }
    return (codec as ClassBinding).sideEffects ? Object.assign(data, { [LIVE]: self }) : data;
  }

  /** An empty slot is shown as unset, so that its list can still be edited. */
  protected override hole(write: (value: unknown) => Data): Data {
    return write(undefined);
  }

  #guarded(view: Fields, codec: Codec): DataObject {
    const thrown = new Map<PropertyKey, Invalid>();
    const get = (_: object, key: string): unknown => {
      try {
        return view[key];
      } catch (error) {
        thrown.set(key, invalid(coreFaults.threw("The getter", error)));
        return undefined;
      }
    };
    const data = codec.toData(new Proxy({}, { get }), this);
    for (const { key, name } of codec.fields) if (thrown.has(key)) data[name] = thrown.get(key)!;
    return data;
  }
}

/** Like `sameData`, but the order of keys counts, and so does which live struct is where. */
export function identical(a: Data | undefined, b: Data | undefined): boolean {
  if (a === b) return true;
  if (Array.isArray(a) && Array.isArray(b)) {
    return a.length === b.length && a.every((item, index) => identical(item, b[index]));
  }
  return isPlain(a) && isPlain(b)
    ? structOf(a) === structOf(b) && identical(Object.entries(a), Object.entries(b))
    : sameData(a, b);
}

import type { Registry } from "../../../runtime/index.js";
import {
  coreFaults,
  invalid,
  Invalid,
  isPlain,
  isSparse,
  isUndefined,
  Link,
  mapChildren,
  Writer,
  type Codec,
  type Data,
  type DataObject,
  type Fields,
} from "../../../runtime/internal.js";

/** Marks data with the object that it was read from. A spread keeps a symbol, and `mapChildren` drops it. */
export const LIVE = Symbol();

/** The shapes whose values are objects, and whose data is marked with them. The six collections come first. */
export const LIVE_SHAPES =
  "list typedArray set map record indexed struct object union value tuple numbers".split(" ");

/** What each collection's data is: a `list`, a `set`, or a `map`, as a record is too. A vector's is none. */
export const kinds = new WeakMap<object, string | undefined>();

/** The struct, plain object, value or collection that `data` was read from, or is an edit of. */
export function liveOf(data: Data | undefined): object | undefined {
  return (data as { [LIVE]?: object } | null | undefined)?.[LIVE];
}

/** A copy of `data` that belongs to no live object. */
export function detached(data: Data): Data {
  return mapChildren(data, detached);
}

export function readFields(registry: Registry, object: object): DataObject {
  return new TolerantWriter(registry).fields(object, registry.require(object));
}

/** Live data as JSON, with `refer` of each object that it refers to as a `$ref`. */
export function printLive(data: unknown, refer: (object: object) => unknown): string {
  return JSON.stringify(data, (_, part: unknown) =>
    part instanceof Link ? { $ref: refer(part.target) } : part,
  );
}

/** Reads objects for display. A getter that throws makes only its own field invalid. */
export class TolerantWriter extends Writer {
  static {
    type Methods = Record<string, (value: unknown, ...parts: unknown[]) => Data>;
    LIVE_SHAPES.forEach((shape, index) => {
      const kind = ["list", "list", "set", "map", "map", "map"][index];
      (this.prototype as unknown as Methods)[shape] = function (value, ...parts) {
        const data = (Writer.prototype as unknown as Methods)[shape]!.call(this, value, ...parts);
        if (Array.isArray(data) || (isPlain(data) && !isUndefined(data))) {
          (data as { [LIVE]?: unknown })[LIVE] = value;
          // A tuple with a rest item is a list too.
          if (isSparse(data)) kinds.set(data, "map");
          else if (kind || (shape === "tuple" && parts[2] !== undefined))
            kinds.set(data, kind ?? "list");
        }
        return data;
      };
    });
  }

  override fields(self: object, codec: Codec): DataObject {
    try {
      return super.fields(self, codec);
    } catch {
      // Only as a second try, since reading through a proxy is slow.
      return super.fields(self, { ...codec, toData: (view) => this.#guarded(view, codec) });
    }
  }

  /** A list with empty slots is written from a record that is made for it, which is not the live object. */
  override untyped(value: unknown): Data {
    const data = super.untyped(value);
    return isSparse(data) ? Object.assign(data, { [LIVE]: value }) : data;
  }

  /** An empty slot of a typed list is shown as unset, so that its list can still be edited. */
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

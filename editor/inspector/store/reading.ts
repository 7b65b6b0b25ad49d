import {
  coreFaults,
  invalid,
  Invalid,
  isPlain,
  sameData,
  Writer,
  type Codec,
  type Data,
  type DataObject,
  type Fields,
} from "../../../runtime/internal.js";

/** Reads objects for display. A getter that throws makes only its own field invalid. */
export class TolerantWriter extends Writer {
  override fields(self: object, codec: Codec): DataObject {
    try {
      return super.fields(self, codec);
    } catch {
      // Only as a second try, since reading through a proxy is slow.
      return super.fields(self, { ...codec, toData: (view) => this.#guarded(view, codec) });
    }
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

/** Like `sameData`, but the order of keys counts, since reordering a record is an edit. */
export function identical(a: Data | undefined, b: Data | undefined): boolean {
  if (a === b) return true;
  if (Array.isArray(a) && Array.isArray(b)) {
    return a.length === b.length && a.every((item, index) => identical(item, b[index]));
  }
  return isPlain(a) && isPlain(b)
    ? identical(Object.entries(a), Object.entries(b))
    : sameData(a, b);
}

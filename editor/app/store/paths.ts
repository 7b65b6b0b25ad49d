import { put, type Data, type DataObject, type Key } from "../../../runtime/internal.js";

/** A copy of `data` with another value at these keys. */
export function withValue(data: Data, [key, ...rest]: Key[], value: Data): Data {
  if (key === undefined) return value;
  const copy = (Array.isArray(data) ? [...data] : { ...(data as DataObject) }) as DataObject;
  put(copy, key as string, withValue(copy[key]!, rest, value));
  return copy;
}

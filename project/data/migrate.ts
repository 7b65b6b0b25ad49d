import {
  documentToPlain,
  isPlain,
  sameData,
  SCHEMA_KEY,
  type Data,
  type DataObject,
  type Key,
} from "../../runtime/internal.js";
import type { Registry } from "../../runtime/index.js";
import { encodeAs } from "../content/encoding.js";
import type { OpenDataFile } from "./open.js";
import { patchJson } from "./patch-json.js";

/**
 * A data file with today's names and versions, unless it has them. It gains no field that it leaves out.
 * @throws {ReflectError}
 */
export function rewriteDataFile(
  registry: Registry,
  { bytes, text, data, plain, document }: OpenDataFile,
): Buffer | undefined {
  const isTyped = (at: Key[]): boolean =>
    [...at, "$type"].reduce<Data | undefined>(
      (outer, key) => (outer as DataObject | undefined)?.[key],
      data,
    ) !== undefined;
  let today = documentToPlain(registry, plain, document, isTyped);
  if (isPlain(data) && SCHEMA_KEY in data)
    today = { [SCHEMA_KEY]: data[SCHEMA_KEY]!, ...(today as DataObject) };
  return sameData(data, today) ? undefined : encodeAs(bytes, patchJson(text, today));
}

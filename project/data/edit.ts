import type { FileChange } from "../../generator/internal.js";
import {
  decodeText,
  escapeKey,
  isPlain,
  put,
  refuse,
  sameData,
  type Data,
  type DataObject,
  type Key,
} from "../../runtime/internal.js";
import { encodeAs } from "../content/encoding.js";
import { dataFaults } from "./faults.js";
import { parseDataFile, readDataFile } from "./files.js";
import { patchJson } from "./patch-json.js";

export interface DataEdit {
  /** The keys and indexes that lead to the object in the file. */
  at: readonly Key[];
  /** The name under which the field is saved. */
  field: string;
  /** As `toPlain` gives it. */
  value: unknown;
  /** The field's former names. If the object has it under one of them, it gets today's. */
  was?: readonly string[] | undefined;
  /** The `$version` that `toPlain` gives the object, or 1. An object of another version is refused. */
  version?: unknown;
}

/**
 * The change that gives fields of a data file's objects new values, for `replaceAll` to write. All else
 * in the file stays: its encoding, line ends, comments and layout.
 * @throws {ReflectError} if the file is not JSON, or has no such object.
 * @throws {Stop} if it cannot be read.
 */
export function editDataFile(
  file: string,
  edits: readonly DataEdit[],
): FileChange & { before: Buffer; after: Buffer } {
  const before = readDataFile(file);
  const data = parseDataFile(before);
  for (const { at, field, value, was = [], version } of edits) {
    const object = at.reduce<Data | undefined>(
      (outer, key) =>
        (isPlain(outer) || Array.isArray(outer)) && Object.hasOwn(outer, key)
          ? (outer as DataObject)[key]
          : undefined,
      data,
    );
    if (!isPlain(object)) refuse(["", ...at], dataFaults.noObjectHere);
    if (version !== undefined && !sameData(object.$version ?? 1, version as Data))
      refuse(["", ...at], dataFaults.notMigrated);
    for (const name of was) delete object[escapeKey(name)];
    put(object, escapeKey(field), value as Data);
  }
  return { file, before, after: encodeAs(before, patchJson(decodeText(before), data)) };
}

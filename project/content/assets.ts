import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { errorCause, errorCode } from "../../generator/internal.js";
import {
  DECODED_TYPES,
  faultOfFile,
  type AssetRecord,
  type FileFault,
} from "../../world/internal.js";

/** Larger files are taken as they are, since one may not fit in memory. */
const MAX_CHECKED = 1 << 28;

/** By type and file, the last verdict. The editor asks again after each edit. */
const checked = new Map<string, { stamp: string; fault: FileFault | undefined }>();

/** What is wrong with a resource's file, if anything is. */
export function checkFile(
  folder: string,
  { type, location }: Pick<AssetRecord, "type" | "location">,
): FileFault | undefined {
  const absent = (why: string): FileFault => ({ level: "absent", why });
  if (/^([a-z][\w+.-]*:|\/)|\\/i.test(location)) {
    return absent("is not a path from the content folder, with forward slashes");
  }
  const file = path.join(folder, location);
  try {
    const stats = fs.statSync(file);
    if (!stats.isFile()) return absent("is not a file");
    fs.accessSync(file, fs.constants.R_OK);
    if (!DECODED_TYPES.includes(type) || stats.size > MAX_CHECKED) return undefined;
    const [key, stamp] = [`${type} ${file}`, `${stats.size} ${stats.ctimeMs}`];
    if (checked.get(key)?.stamp !== stamp) {
      checked.set(key, { stamp, fault: faultOfFile(type, location, fs.readFileSync(file)) });
    }
    return checked.get(key)!.fault;
  } catch (error) {
    const isMissing = errorCode(error) === "ENOENT";
    return absent(isMissing ? "does not exist" : `cannot be read: ${errorCause(error)}`);
  }
}

/** A file's hash. It is read in pieces, since a video may not fit in memory. */
export function hashOf(file: string): string {
  const hash = createHash("sha256");
  const piece = Buffer.allocUnsafe(1 << 20);
  const descriptor = fs.openSync(file, "r");
  try {
    for (let length; (length = fs.readSync(descriptor, piece)) > 0;) {
      hash.update(piece.subarray(0, length));
    }
  } finally {
    fs.closeSync(descriptor);
  }
  return hash.digest("hex");
}

import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { errorCause, errorCode } from "../../generator/internal.js";
import { quote } from "../../runtime/internal.js";

/** The other files that a glTF file names. In a build they would no longer have those names. */
function companionsOf(file: string): string[] {
  if (!/\.gltf$/i.test(file)) return [];
  const uris = fs.readFileSync(file, "utf8").matchAll(/"uri"\s*:\s*"(?!data:)([^"]*)"/g);
  return [...uris].map(([, uri]) => uri!);
}

/** What is wrong with an asset's location, if anything is. */
export function checkLocation(folder: string, location: string): string | undefined {
  if (/^([a-z][\w+.-]*:|\/)|\\/i.test(location)) {
    return `${quote(location)} is not a path from the content folder, with forward slashes`;
  }
  const file = path.join(folder, location);
  try {
    if (!fs.statSync(file).isFile()) return `${quote(location)} is not a file`;
    fs.accessSync(file, fs.constants.R_OK);
    const [other] = companionsOf(file);
    return other && `${quote(location)} needs the file ${quote(other)}. Export it as one .glb file`;
  } catch (error) {
    const missing = errorCode(error) === "ENOENT";
    return `${quote(location)} ${missing ? "does not exist" : `cannot be read: ${errorCause(error)}`}`;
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

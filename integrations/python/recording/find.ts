import { isUtf8 } from "node:buffer";
import { hash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { displayPath, errorCause, Stop } from "../../../generator/internal.js";
import { isPlain, unescapeKey } from "../../../runtime/internal.js";
import { rootOf } from "../../../world/internal.js";
import type { Content, ContentFile } from "../../../project/index.js";
import type { Source } from "../interpreter.js";
import { RECORD_FORMAT } from "../record.js";

export interface Script extends Source {
  asset: string;
  file: string;
}

export function manifestIn({ files }: Content): ContentFile | undefined {
  return files.find(({ document }) => rootOf(document)?.$type === "reflectory:AssetManifest");
}

function readScript(folder: string, asset: string, location: string): Script {
  const file = path.join(folder, location);
  const name = path.basename(location, ".py");
  const shown = `The script \`${displayPath(process.cwd(), file)}\``;
  if (!/^[^.\s]+$/.test(name)) {
    const remedy = "Its file's name is its module's. Rename it, here and in the manifest.";
    throw new Stop("RF820", `${shown} has a dot or a space in its name`, remedy);
  }
  let bytes: Buffer;
  try {
    bytes = fs.readFileSync(file);
  } catch (error) {
    const remedy = `Restore it, or take the asset ${JSON.stringify(asset)} out of the manifest.`;
    throw new Stop("RF820", `${shown} cannot be read: ${errorCause(error)}`, remedy);
  }
  // UTF-16 without a byte order mark is valid UTF-8, but for its zeros.
  if (!isUtf8(bytes) || bytes.includes(0)) {
    const found = bytes.includes(0) ? "looks like UTF-16" : "is not UTF-8";
    throw new Stop("RF820", `${shown} ${found}`, "Save it as UTF-8.");
  }
  return { asset, name, location, file, text: new TextDecoder().decode(bytes) };
}

/** The manifest's `.py` assets of the type `script`, whether they can be read or not. */
export function listScripts(content: Content): { asset: string; location: string }[] {
  const manifest = manifestIn(content);
  const assets = manifest && rootOf(manifest.document)!.assets;
  return Object.entries(isPlain(assets) ? assets : {}).flatMap(([key, record]) => {
    const location = isPlain(record) && record.type === "script" && record.location;
    const isPython = typeof location === "string" && location.endsWith(".py");
    return isPython ? [{ asset: unescapeKey(key), location }] : [];
  });
}

/**
 * Reads the manifest's scripts, in the order of their module names.
 * @throws {Stop}
 */
export function findScripts(folder: string, content: Content): Script[] {
  const [broken] = content.broken;
  if (broken && !manifestIn(content)) {
    const message = `The scripts cannot be listed: there is no manifest, and \`${broken.name}\` is invalid`;
    throw new Stop("RF820", message, broken.problems[0]?.message ?? "Mend that file.");
  }
  const scripts = new Map<string, Script>();
  for (const { asset, location } of listScripts(content)) {
    const script = readScript(folder, asset, location);
    const other = scripts.get(script.name) ?? script;
    if (other.file !== script.file) {
      const message = `The scripts \`${other.location}\` and \`${location}\` are both the module \`${script.name}\``;
      throw new Stop("RF820", message, "Rename one of them.");
    }
    scripts.set(script.name, other);
  }
  return [...scripts.keys()].sort().map((name) => scripts.get(name)!);
}

/** A hash of all that a record depends on. A checkout may have changed the line ends. */
export function fingerprintOf(scripts: readonly Script[], record: string): string {
  const parts = scripts.map(({ asset, location, file, text }) => [
    asset,
    location,
    displayPath(path.dirname(record), file),
    text.replaceAll("\r\n", "\n"),
  ]);
  return hash("sha256", JSON.stringify([RECORD_FORMAT, parts])).slice(0, 16);
}

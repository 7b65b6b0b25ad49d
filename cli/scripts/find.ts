import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { errorCause } from "../../generator/diagnostics/system-error.js";
import { Stop } from "../../generator/lock/codes.js";
import { displayPath } from "../../generator/paths.js";
import type { Source } from "../../integrations/python/interpreter.js";
import { RECORD_FORMAT } from "../../integrations/python/record.js";
import { isPlain, unescapeKey } from "../../runtime/data/data.js";
import { rootOf } from "../../runtime/world/content/library.js";
import type { Content, ContentFile } from "../content/files.js";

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
  try {
    const text = new TextDecoder("utf-8", { fatal: true }).decode(fs.readFileSync(file));
    return { asset, name, location, file, text };
  } catch (error) {
    const cause = error instanceof TypeError ? "it is not UTF-8" : errorCause(error);
    const remedy = `Mend it, or take the asset ${JSON.stringify(asset)} out of the manifest.`;
    throw new Stop("RF820", `${shown} cannot be read: ${cause}`, remedy);
  }
}

/**
 * The manifest's `.py` assets of the type `script`, by module name.
 * @throws {Stop}
 */
export function findScripts(folder: string, content: Content): Script[] {
  const manifest = manifestIn(content);
  const [broken] = content.broken;
  if (!manifest && broken) {
    const message = `The scripts cannot be listed: there is no manifest, and \`${broken.name}\` is invalid`;
    throw new Stop("RF820", message, broken.problems[0]?.message ?? "Mend that file.");
  }
  const assets = manifest && rootOf(manifest.document)!.assets;
  const scripts = new Map<string, Script>();
  for (const [key, record] of isPlain(assets) ? Object.entries(assets) : []) {
    const location = isPlain(record) && record.type === "script" && record.location;
    if (typeof location !== "string" || !location.endsWith(".py")) continue;
    const script = readScript(folder, unescapeKey(key), location);
    const other = scripts.get(script.name) ?? script;
    if (other.file !== script.file) {
      const message = `The scripts \`${other.location}\` and \`${location}\` are both the module \`${script.name}\``;
      throw new Stop("RF820", message, "Rename one of them.");
    }
    scripts.set(script.name, other);
  }
  return [...scripts.keys()].sort().map((name) => scripts.get(name)!);
}

/** Of all that a record depends on. A checkout may have changed the line ends. */
export function fingerprintOf(scripts: readonly Script[], record: string): string {
  const parts = scripts.map(({ asset, location, file, text }) => [
    asset,
    location,
    displayPath(path.dirname(record), file),
    text.replaceAll("\r\n", "\n"),
  ]);
  const hash = createHash("sha256").update(JSON.stringify([RECORD_FORMAT, parts]));
  return hash.digest("hex").slice(0, 16);
}

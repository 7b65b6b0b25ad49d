import fs from "node:fs";
import path from "node:path";
import jsonc, { type Node } from "jsonc-parser";
import { attempt } from "../cache/disk.js";
import type { PackageModel } from "../model/model.js";
import { findAbove } from "../paths.js";
import { decodeText } from "../text.js";
import type { ConfigFile } from "./json-file.js";

const EXAMPLE: PackageModel = { prefix: "kit", bindings: "kit/bindings", widgets: "kit/widgets" };
const KEYS = ["prefix", "bindings", "widgets"] as const;

/** The `package` setting. What it leaves out comes from the name in the nearest `package.json`. */
export function readPackage(json: ConfigFile, node: Node): PackageModel | undefined {
  if (node.value === false) return undefined;
  if (node.value !== true && node.type !== "object") {
    return json.reportType(node, '"package"', "true or an object", '{ "prefix": "kit" }');
  }
  const given = json.readEntries(node, KEYS);
  const name = packageName(path.dirname(json.file));
  const missing = KEYS.filter((key) => !given[key]);
  if (name === undefined && missing.length > 0) {
    const message = "The package has no name: its package.json is missing, unreadable or has none";
    const remedy = `Give package.json a "name", or set ${missing.join(", ")} here.`;
    json.report("RF007", node, message, remedy);
  }

  const result = { prefix: `${name}`, bindings: `${name}/bindings`, widgets: `${name}/widgets` };
  for (const key of KEYS) {
    const value = given[key];
    if (value) result[key] = json.readWord(value, `"${key}"`, EXAMPLE[key]) ?? "";
  }
  if (given.prefix && result.prefix.includes(":")) {
    json.reportType(given.prefix, '"prefix"', "a name without a colon", `"${EXAMPLE.prefix}"`);
  }
  for (const key of ["bindings", "widgets"] as const) {
    const value = given[key];
    if (value && /^[./\\]/.test(result[key])) {
      json.reportType(value, `"${key}"`, "what other projects import", `"${EXAMPLE[key]}"`);
    }
  }
  return result;
}

function packageName(folder: string): string | undefined {
  const manifest = findAbove(folder, "package.json");
  const name: unknown =
    manifest && attempt(() => jsonc.parse(decodeText(fs.readFileSync(manifest))).name);
  return typeof name === "string" && /^[^\s:]+$/.test(name) ? name : undefined;
}

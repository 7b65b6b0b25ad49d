import type { Node } from "jsonc-parser";
import type { DataGlob } from "../project.js";
import { tidyPath, type ConfigFile } from "./json-file.js";

const FORMS: [DataGlob["holds"], RegExp][] = [
  ["one", /^([^\s<>[\],]+)$/],
  ["list", /^([^\s<>[\],]+)\s*\[\s*\]$/],
  ["record", /^Record\s*<\s*string\s*,\s*([^\s<>[\],]+)\s*>$/],
];

/** The setting `data`. Whether its classes exist is known only after a scan. */
export function readData(json: ConfigFile, node: Node): DataGlob[] {
  if (node.type !== "object") {
    const example = '{ "data/birds.json": "Bird[]" }';
    return json.reportType(node, '"data"', "an object of globs and types", example) ?? [];
  }
  return node.children!.flatMap((property): DataGlob[] => {
    const [name, value] = property.children as [Node, Node];
    if (!json.readPath(name, "data", "data/*.json")) return [];
    const key = name.value as string;
    for (const [holds, pattern] of FORMS) {
      const type = value.type === "string" && pattern.exec(value.value.trim())?.[1];
      if (type) return [{ key, glob: tidyPath(key), type, holds }];
    }
    const wanted = '"Bird", "Bird[]" or "Record<string, Bird>", with a class of yours';
    return json.reportType(value, "What a data file holds", wanted, '"Bird[]"') ?? [];
  });
}

// The data files that the configuration's `data` names.
import fs from "node:fs";
import path from "node:path";
import { globSync } from "tinyglobby";
import {
  displayPath,
  isWithin,
  realPath,
  siteAt,
  Stop,
  type DataGlob,
  type Project,
} from "../../generator/internal.js";
import {
  coreFaults,
  decodeText,
  MAX_SIZE,
  parseJson,
  refuse,
  type Data,
} from "../../runtime/internal.js";
import { contentFaults } from "../../world/internal.js";
import { findUndecoded } from "../content/encoding.js";
import { cannotBe } from "../content/replace.js";

export interface DataFile {
  /** Absolute, with links resolved. */
  file: string;
  /** The path as messages show it. */
  name: string;
  /** The first entry of `data` that matches it. */
  entry: DataGlob;
}

/** The files of one entry. The project's own files are never data, however wide a glob is. */
export function filesMatching(project: Project, { glob }: DataGlob): string[] {
  const { root, configFile, lock, tsconfig, out } = project;
  const own = [configFile, lock, tsconfig, path.join(root, "package.json")];
  const options = {
    cwd: root,
    absolute: true,
    expandDirectories: false,
    ignore: ["**/node_modules/**"],
  };
  return globSync(glob, options)
    .map((file) => path.resolve(file))
    .filter((file) => !own.includes(file) && !isWithin(out, file))
    .sort();
}

/** Each data file once, in a fixed order. */
export function findDataFiles(project: Project): DataFile[] {
  const found = new Map<string, DataFile>();
  for (const entry of project.data ?? []) {
    for (const listed of filesMatching(project, entry)) {
      const file = realPath(listed);
      if (!found.has(file))
        found.set(file, { file, name: displayPath(process.cwd(), listed), entry });
    }
  }
  return [...found.values()];
}

/** @throws {Stop} */
export function readDataFile(file: string): Buffer {
  try {
    return fs.readFileSync(file);
  } catch (error) {
    throw new Stop("RF809", cannotBe("read", file, error), "Mend the file, or move it away.");
  }
}

/** @throws {ReflectError} with the line at which the bytes are not JSON. */
export function parseDataFile(bytes: Buffer): Data {
  if (bytes.length > MAX_SIZE) refuse("", coreFaults.tooLarge);
  const text = decodeText(bytes);
  const offset = findUndecoded(bytes, text);
  if (offset !== undefined)
    refuse({ line: siteAt("", text, offset).line, column: 1 }, contentFaults.unknownEncoding);
  return parseJson(text);
}

import fs from "node:fs";
import path from "node:path";
import type { Node } from "jsonc-parser";
import { displayPath, isWithin, realPath } from "../paths.js";
import { IMPORT_EXTENSIONS, LANGUAGES, type Project } from "../project.js";
import { unique } from "../scan/collections.js";
import { readData } from "./data.js";
import type { ConfigFile } from "./json-file.js";
import { readPackage } from "./package.js";

/** The settings that are paths, each with an example for messages. */
const PATHS = {
  tsconfig: "tsconfig.json",
  out: "src/generated",
  content: "content",
  lock: "reflectory.lock.json",
  handWritten: "src/hand-written.ts",
  python: "src/python.ts",
  editor: "src/editor.ts",
};
type PathKey = keyof typeof PATHS;
const PATH_KEYS = Object.keys(PATHS) as PathKey[];
const KEYS = [
  ...PATH_KEYS,
  "data",
  "commentMarkers",
  "language",
  "importExtension",
  "retired",
  "retiredCvars",
  "templates",
  "package",
  "$schema",
] as const;

/** A folder's tsconfig.json, or its jsconfig.json if it has only that. */
export function tsconfigIn(folder: string): string {
  const tsconfig = path.join(folder, "tsconfig.json");
  const jsconfig = path.join(folder, "jsconfig.json");
  return !fs.existsSync(tsconfig) && fs.existsSync(jsconfig) ? jsconfig : tsconfig;
}

/** The defaults with the file's settings laid over them. Faults are reported to `json`. */
export function applySettings(defaults: Project, json: ConfigFile, object: Node): Project {
  const given = json.readEntries(object, KEYS);
  const project: Project = { ...defaults, configFile: json.file };
  for (const key of PATH_KEYS) {
    const value = given[key] && json.readPath(given[key], key, PATHS[key]);
    if (value) project[key] = value;
  }
  // As with `tsc --project`, a folder stands for the tsconfig.json in it.
  if (fs.existsSync(project.tsconfig) && fs.statSync(project.tsconfig).isDirectory()) {
    project.tsconfig = tsconfigIn(project.tsconfig);
  }
  project.commentMarkers = json.readChoice(given, "commentMarkers", [true, false]) ?? false;
  project.language = json.readChoice(given, "language", LANGUAGES) ?? "ts";
  const importExtension = json.readChoice(given, "importExtension", IMPORT_EXTENSIONS);
  if (importExtension !== undefined) project.importExtension = importExtension;
  if (given.data) project.data = readData(json, given.data);
  if (given.retired) project.retired = readRetired(json, given.retired);
  if (given.retiredCvars) project.retiredCvars = readRetiredCvars(json, given.retiredCvars);
  if (given.templates) project.templates = readTemplates(json, given.templates);
  const asPackage = given.package && readPackage(json, given.package);
  if (asPackage) project.package = asPackage;
  checkOutIsApart(project, json, (key) => given.out ?? given[key] ?? object);
  return project;
}

function readRetired(json: ConfigFile, node: Node): string[] {
  const items = json.readList(node, "retired", "class ids", "OldTurret");
  return unique(items.flatMap((item) => json.readWord(item, "A retired id", "OldTurret") ?? []));
}

function readRetiredCvars(json: ConfigFile, node: Node): string[] {
  const items = json.readList(node, "retiredCvars", "names", "r_bloom");
  return items.flatMap((item) => json.readWord(item, "A retired cvar", "r_bloom") ?? []);
}

/** A template's name gives its output's, so no two may have one. */
function readTemplates(json: ConfigFile, node: Node): string[] {
  const example = "tools/catalog.md.hbs";
  const names = new Set<string>();
  return json.readList(node, "templates", "files", example).flatMap((item) => {
    const file = json.readPath(item, "templates", example);
    if (!file) return [];
    const name = path.basename(file);
    if (/.\.[^.]+\.hbs$/.test(name) && !names.has(name.toLowerCase())) {
      names.add(name.toLowerCase());
      return file;
    }
    const wanted = "a file with a name of its own, its output's extension and then .hbs";
    return json.reportType(item, "A template", wanted, `"${example}"`) ?? [];
  });
}

/** The scanner does not read the output folder, and users delete it freely. */
function checkOutIsApart(project: Project, json: ConfigFile, nodeOf: (key: PathKey) => Node): void {
  const holds = (file: string | undefined): boolean => {
    return file !== undefined && isWithin(realPath(project.out), realPath(file));
  };
  const key = PATH_KEYS.find((other) => other !== "out" && holds(project[other]));
  const held = holds(project.root) ? "the whole project" : key && `the project's "${key}"`;
  if (held) {
    const message = `The output folder, ${displayPath(project.root, project.out)}, holds ${held}`;
    const remedy = `Give the output a folder of its own, such as "out": "${PATHS.out}".`;
    json.report("RF006", nodeOf(key ?? "out"), message, remedy);
  }
}

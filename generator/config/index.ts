import fs from "node:fs";
import path from "node:path";
import { QueryKind, type Disk } from "../cache/disk.js";
import type { Diagnostic } from "../diagnostics/diagnostic.js";
import { setupError } from "../diagnostics/setup-codes.js";
import { errorCause } from "../diagnostics/system-error.js";
import { displayPath, withParents } from "../paths.js";
import type { Project } from "../project.js";
import { decodeText } from "../text.js";
import { configFileOf, workingFolder, type ProjectOptions } from "./location.js";
import { applySettings, tsconfigIn } from "./settings.js";
import { ConfigFile } from "./json-file.js";

/** Either the project, or the errors in its configuration. */
export interface LoadedProject {
  project?: Project;
  diagnostics: Diagnostic[];
}

export function loadProject(options: ProjectOptions): LoadedProject {
  const cwd = workingFolder(options);
  const file = configFileOf(options);
  const root = path.dirname(file);

  let text: string;
  try {
    fs.accessSync(cwd + path.sep);
  } catch (error) {
    const message = `Cannot open the working folder ${cwd}: ${errorCause(error)}`;
    return { diagnostics: [setupError("RF001", message, "Name the project's folder.")] };
  }
  try {
    // A dangling link counts as a file: falling back on the defaults would hide it.
    if (options.config === undefined && !fs.lstatSync(file, { throwIfNoEntry: false })) {
      return { project: defaultsFor(root), diagnostics: [] };
    }
    text = decodeText(fs.readFileSync(file));
  } catch (error) {
    const message = `Cannot read the configuration ${displayPath(cwd, file)}: ${errorCause(error)}`;
    const remedy = "Check that the path names a file, and that you may read it.";
    return { diagnostics: [setupError("RF001", message, remedy)] };
  }

  const json = new ConfigFile(file, text);
  const object = json.parse();
  const project = object && applySettings(defaultsFor(root), json, object);
  const { diagnostics } = json;
  return project && diagnostics.length === 0 ? { project, diagnostics } : { diagnostics };
}

/** Loads the project, and records in `disk` every file that its settings depend on. */
export function loadObserved(options: ProjectOptions, disk: Disk): LoadedProject {
  const file = configFileOf(options);
  // Recorded before the read, so that an edit in between shows as a change. `entry` sees dangling links.
  for (const kind of [QueryKind.content, QueryKind.entry]) disk.answer(kind + file);
  const loaded = loadProject(options);
  const { project } = loaded;
  // A jsconfig.json gives way to a tsconfig.json that appears beside it.
  for (const name of project ? [path.basename(project.tsconfig), "tsconfig.json"] : []) {
    disk.answer(QueryKind.kind + path.join(path.dirname(project!.tsconfig), name));
  }
  if (project && !project.package) return loaded;
  for (const folder of withParents(path.dirname(file))) {
    if (disk.answer(QueryKind.content + path.join(folder, "package.json")) !== "") break;
  }
  return loaded;
}

function defaultsFor(root: string): Project {
  return {
    root,
    tsconfig: tsconfigIn(root),
    out: path.join(root, "generated"),
    content: path.join(root, "content"),
    lock: path.join(root, "reflectory.lock.json"),
    retired: [],
    commentMarkers: false,
    language: "ts",
  };
}

import fs from "node:fs";
import path from "node:path";
import type { Diagnostic } from "../diagnostics/diagnostic.js";
import { setupError } from "../diagnostics/setup-codes.js";
import { errorCause } from "../diagnostics/system-error.js";
import { displayPath } from "../paths.js";
import type { Project } from "../project.js";
import { decodeText } from "../text.js";
import { configFileOf, workingFolder, type ProjectOptions } from "./location.js";
import { applySettings, tsconfigIn } from "./settings.js";
import { ConfigFile } from "./values.js";

export type { ProjectOptions };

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

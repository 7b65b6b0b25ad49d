import path from "node:path";
import { QueryKind, type Disk } from "../cache/disk.js";
import { withParents } from "../paths.js";
import { loadProject, type LoadedProject } from "./index.js";
import { configFileOf, type ProjectOptions } from "./location.js";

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

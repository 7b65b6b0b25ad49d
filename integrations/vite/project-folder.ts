import fs from "node:fs";
import path from "node:path";
import type { ProjectOptions } from "../../generator/index.js";
import { realPath, withParents } from "../../generator/internal.js";

export interface ProjectLocation extends ProjectOptions {
  cwd: string;
}

/** Vite's root is often a folder such as `src`, so the search goes up as far as the package's. */
export function locateProject(viteRoot: string, config: string | undefined): ProjectLocation {
  const root = realPath(viteRoot);
  if (config !== undefined) return { cwd: root, config };
  const above = withParents(root);
  const folders = above.slice(0, above.findIndex((folder) => holds(folder, "package.json")) + 1);
  const nearest = (name: string) => folders.find((folder) => holds(folder, name));
  const compiled = nearest("tsconfig.json") ?? nearest("jsconfig.json");
  return { cwd: nearest("reflectory.config.json") ?? compiled ?? root };
}

function holds(folder: string, name: string): boolean {
  return fs.existsSync(path.join(folder, name));
}

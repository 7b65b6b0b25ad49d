import fs from "node:fs";
import path from "node:path";

/** A path as it is shown to people: relative to `root`, with forward slashes on every system. */
export function displayPath(root: string, file: string): string {
  return path.relative(root, file).replaceAll(path.sep, "/") || ".";
}

/** Whether `file` is `folder` or lies under it. */
export function isWithin(folder: string, file: string): boolean {
  const relative = path.relative(folder, file);
  return relative.split(path.sep)[0] !== ".." && !path.isAbsolute(relative);
}

/** An absolute path with its links resolved, as far as it exists. */
export function realPath(file: string): string {
  try {
    return fs.realpathSync(file);
  } catch {
    const parent = path.dirname(file);
    return parent === file ? file : path.join(realPath(parent), path.basename(file));
  }
}

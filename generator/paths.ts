// Importing these instead would load streams and promises too, which a run with no change notices.
const fs = process.getBuiltinModule("node:fs");
const path = process.getBuiltinModule("node:path");

/** A path as it is shown to people: relative to `root`, with forward slashes on every system. */
export function displayPath(root: string, file: string): string {
  // `path.relative` is slow enough to show in a run over thousands of files.
  if (root !== "" && isPlain(file) && file[root.length] === "/" && file.startsWith(root))
    return file.slice(root.length + 1);
  return path.relative(root, file).replaceAll(path.sep, "/") || ".";
}

/** A path as an import or a URL has it: from `folder`, and starting with `./` or `../`. */
export function importPath(folder: string, file: string): string {
  return displayPath(folder, file).replace(/^(?!\.\.\/)/, "./");
}

/** Whether `file` is `folder` or lies under it. */
export function isWithin(folder: string, file: string): boolean {
  if (isPlain(folder) && isPlain(file)) return file === folder || file.startsWith(`${folder}/`);
  const relative = path.relative(folder, file);
  return relative.split(path.sep)[0] !== ".." && !path.isAbsolute(relative);
}

/** The same as `path.resolve`, which is slow enough to show in a run over thousands of files. */
export function absolutePath(file: string): string {
  return isPlain(file) ? file : path.resolve(file);
}

/** Whether a path is absolute and in normal form, on a system where that makes it unique. */
function isPlain(file: string): boolean {
  return path.sep === "/" && file[0] === "/" && !/\/\.{0,2}(?:\/|$)/.test(file);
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

/** A folder and all that lie above it, the nearest first. */
export function withParents(folder: string): string[] {
  const parent = path.dirname(folder);
  return parent === folder ? [folder] : [folder, ...withParents(parent)];
}

/** The nearest file or folder with one of these names, in `folder` or above it. */
export function findAbove(folder: string, ...names: string[]): string | undefined {
  return withParents(folder)
    .flatMap((each) => names.map((name) => path.join(each, name)))
    .find((file) => fs.existsSync(file));
}

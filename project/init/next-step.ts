import path from "node:path";
import { displayPath, importPath, isWithin, type Project } from "../../generator/internal.js";
import { importExtensionOf, type CompilerConfig } from "../../generator/scan/internal.js";
import { runnerOf, type Json } from "./toolchain.js";
import { gameSources } from "./tsconfig.js";

/** How to mark a class, what to run, and the import of the registry as the game's main file has it. */
export function describeNextStep(
  project: Project,
  manifest: Json,
  config: CompilerConfig,
  flag: string,
): string[] {
  const { root, out } = project;
  const sources = gameSources(root, config).filter((file) => !isWithin(out, file));
  const near = sources.filter((file) => isWithin(path.dirname(out), file));
  const main = (near.length > 0 ? near : sources)
    .filter((file) => /^(?:main|index|game|app)\.\w+$/.test(path.basename(file)))
    .toSorted((a, b) => a.split(path.sep).length - b.split(path.sep).length)[0];
  const folder = main ? path.dirname(main) : path.dirname(out);
  const place = main
    ? displayPath(root, main)
    : `a file ${folder === root ? "of this folder" : `of ${displayPath(root, folder)}`}`;
  const index = importPath(folder, path.join(out, "index"));
  const markers = project.commentMarkers
    ? "`/** @component */`, and its fields with `/** @persistent */`"
    : '`@component`, and its fields with `@persistent`, both from "reflectory"';
  const command = `${runnerOf(root, manifest)} reflectory`;
  return [
    `Next, mark an exported class with ${markers}.`,
    `Run \`${command} generate${flag}\` and \`${command} lock${flag}\`, and commit what they write.`,
    `Then, in ${place}:`,
    `  import { registry } from "${index}${importExtensionOf(project, config.options)}";`,
  ];
}

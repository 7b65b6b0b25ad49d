import path from "node:path";
import { ts } from "ts-morph";
import { diagnose } from "../../diagnostics/codes.js";
import type { Diagnostic } from "../../diagnostics/diagnostic.js";
import { displayPath } from "../../paths.js";
import type { ImportStyle, Project } from "../../project.js";
import { sortedBy, unique } from "../collections.js";
import { packageNameOf } from "../packages/manifest.js";
import type { Packages } from "../packages/packages.js";
import { isInstalled, type Compilation } from "./host.js";
import type { Settings } from "./tsconfig.js";

/**
 * The roots and the sources that they reach, sorted, stopping at installed packages and at any that
 * ship a model. The models met on the way are loaded into `packages`.
 */
export function findOwnFiles(
  project: Project,
  roots: string[],
  { program, imports }: Compilation,
  packages: Packages,
): ts.SourceFile[] {
  const own = new Set(roots.flatMap((root) => program.getSourceFile(root) ?? []));
  for (const file of own) {
    for (const { specifier, target } of imports.get(file.fileName) ?? []) {
      if (!target) continue;
      const isRelative = ts.isExternalModuleNameRelative(specifier);
      const manifest = isRelative ? undefined : packages.manifests.around(target);
      const name = packageNameOf(specifier);
      // Otherwise the specifier is an alias in "paths" that happens to lead into a package.
      const isPackage = manifest && (manifest.name === name || isInstalled(target));
      if (isPackage && packages.import(manifest, `.${specifier.slice(name.length)}`)) continue;
      const source = program.getSourceFile(target);
      const isLocal = !isInstalled(path.relative(project.root, target));
      if (source && isLocal) own.add(source);
    }
  }
  return sortedBy(own, (file) => displayPath(project.root, file.fileName));
}

/** The compiler passes over a file that it cannot read, whose classes would then be pruned. */
export function findUnreadable(
  project: Project,
  settings: Settings,
  { program, imports }: Compilation,
): Diagnostic[] {
  const targets = [...imports.values()].flat().flatMap(({ target }) => target ?? []);
  const shown = (file: string): string => displayPath(project.root, file);
  return unique([...settings.fileNames, ...targets])
    .filter((file) => !program.getSourceFile(file) && ts.sys.readFile(file) === undefined)
    .map((file) =>
      diagnose("brokenTsconfig", {
        message: `${shown(settings.file)} takes in ${shown(file)}, which ${ts.sys.fileExists(file) ? "cannot be read" : "does not exist"}`,
        remedy:
          'Restore the file, or correct its permissions. If it is gone for good, take it out of "files".',
      }),
    );
}

export function findImportStyle(own: ts.SourceFile[], compilation: Compilation): ImportStyle {
  const options = compilation.program.getCompilerOptions();
  if (!options.allowImportingTsExtensions && !options.rewriteRelativeImportExtensions) return "js";
  const relative = own
    .flatMap((file) => compilation.imports.get(file.fileName) ?? [])
    .filter(({ specifier, target }) => target && ts.isExternalModuleNameRelative(specifier));
  const count = (ending: RegExp): number =>
    relative.filter(({ specifier }) => ending.test(specifier)).length;
  return count(/\.[cm]?tsx?$/) > count(/\.[cm]?jsx?$/) ? "ts" : "js";
}

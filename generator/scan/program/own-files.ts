import { ts } from "@ts-morph/common";
import { diagnose } from "../../diagnostics/codes.js";
import type { Diagnostic } from "../../diagnostics/diagnostic.js";
import { displayPath, isWithin } from "../../paths.js";
import type { Project } from "../../project.js";
import { memo, sortedBy, unique } from "../collections.js";
import { packageNameOf, type Manifest } from "../packages/manifest.js";
import type { Packages } from "../packages/packages.js";
import type { Files } from "./files.js";
import { isInstalled, type Compilation, type Import } from "./host.js";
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
): { own: string[]; packageImports: Import[] } {
  const own = new Set(roots.flatMap((root) => program.getSourceFile(root)?.fileName ?? []));
  const packageImports = new Map<string, Import & { isShipped: boolean }>();
  for (const file of own) {
    for (const written of imports.get(file) ?? []) {
      const each = asEntryImport(project, packages, own, written);
      const { specifier, target } = each;
      if (!target) continue;
      if (packageBehind(packages, each)) {
        const { isShipped } = memo(packageImports, `${specifier} ${target}`, () => {
          return { ...each, isShipped: importPackage(packages, each) };
        });
        if (isShipped) continue;
      }
      const source = program.getSourceFile(target);
      if (source && !isInstalled(displayPath(project.root, target))) own.add(source.fileName);
    }
  }
  return {
    own: sortedBy(own, (file) => displayPath(project.root, file)),
    packageImports: sortedBy(packageImports, ([key]) => key).map(([, each]) => each),
  };
}

/**
 * A package with a model for each entry point generates each from a folder of its own. From there, a
 * relative import of the package's other sources is as good as one of its main entry point.
 */
function asEntryImport(
  project: Project,
  packages: Packages,
  own: Set<string>,
  each: Import,
): Import {
  const { target } = each;
  if (!project.package || !target || own.has(target) || isWithin(project.root, target)) return each;
  const manifest = packages.manifests.around(target);
  if (!manifest || typeof manifest.models !== "object") return each;
  const isSibling = isWithin(manifest.folder, project.root) && !packageBehind(packages, each);
  return isSibling ? { ...each, specifier: manifest.name } : each;
}

/** Tells `packages` of an import, and says whether a model describes what it leads to. */
export function importPackage(packages: Packages, each: Import): boolean {
  const manifest = packageBehind(packages, each);
  const entry = `.${each.specifier.slice(packageNameOf(each.specifier).length)}`;
  return manifest !== undefined && packages.import(manifest, entry);
}

function packageBehind(packages: Packages, { specifier, target }: Import): Manifest | undefined {
  if (!target || ts.isExternalModuleNameRelative(specifier)) return undefined;
  const manifest = packages.manifests.around(target);
  // Otherwise the specifier is an alias in "paths" that happens to lead into a package.
  return manifest?.name === packageNameOf(specifier) || isInstalled(target) ? manifest : undefined;
}

/** The compiler passes over a file that it cannot read, whose classes would then be pruned. */
export function findUnreadable(
  project: Project,
  settings: Settings,
  { program, imports }: Compilation,
  files: Files,
): Diagnostic[] {
  const targets = [...imports.values()].flat().flatMap(({ target }) => target ?? []);
  const shown = (file: string): string => displayPath(project.root, file);
  return unique([...settings.fileNames, ...targets])
    .filter((file) => !program.getSourceFile(file) && files.readFile(file) === undefined)
    .map((file) =>
      diagnose("brokenTsconfig", {
        message: `${shown(settings.file)} takes in ${shown(file)}, which ${files.fileExists(file) ? "cannot be read" : "does not exist"}`,
        remedy:
          'Restore the file, or correct its permissions. If it is gone for good, take it out of "files".',
      }),
    );
}

import { ts } from "@ts-morph/common";
import type { ExportModel, Model, OriginModel } from "../../model/model.js";
import { displayPath } from "../../paths.js";
import { sortedBy } from "../collections.js";
import { report, type Scanner } from "../scanner.js";
import { declaredName } from "../syntax/symbols.js";
import { describedName, type Manifest } from "./manifest.js";
import type { ShippedPackage } from "./packages.js";

interface Entry {
  name: string;
  export: ExportModel;
  origin?: OriginModel;
}

export interface Found<Item> {
  entry: Item;
  shipped: ShippedPackage;
}

/** The package of a declaration that is not the project's to scan. */
export function packageOf(scanner: Scanner, declaration: ts.Node): Manifest | undefined {
  const file = declaration.getSourceFile();
  if (scanner.own.has(file) && !file.isDeclarationFile) return undefined;
  if (scanner.program.isSourceFileDefaultLibrary(file)) return undefined;
  return scanner.packages.manifests.around(file.fileName);
}

/** The entry for a class, constant or function in the model of its own package. */
export function findShipped<Item extends Entry>(
  scanner: Scanner,
  declaration: ts.Declaration,
  listOf: (model: Model) => Item[] | undefined,
): Found<Item> | undefined {
  const manifest = packageOf(scanner, declaration);
  if (!manifest) return undefined;
  const named = entriesNamed(declaration, scanner.packages.modelsOf(manifest), listOf);
  const candidates = named.filter(
    ({ entry }) => !entry.origin?.package && !isElsewhere(scanner, declaration, entry),
  );
  const [best, rival] = nearest(declaration, candidates);
  if (best && rival?.shipped === best.shipped) {
    report(scanner, "unshippedClass", undefined, {
      message: `The package "${manifest.name}" has several classes named \`${best.entry.name}\`, and its declaration files do not show which is which`,
      remedy:
        "In that package, give the classes different names, or emit a declaration file for each source file.",
    });
  }
  if (best) scanner.used.add(best.shipped);
  return best;
}

/** Reports a use of a marked class that neither this project nor any model has bindings for. */
export function refuseUnshipped(
  scanner: Scanner,
  marked: ts.ClassLikeDeclaration,
  use: ts.Node,
): void {
  if (scanner.own.has(marked.getSourceFile())) return;
  const manifest = packageOf(scanner, marked);
  if (scanner.packages.isBroken(manifest)) return;
  const owner = manifest ? `the package "${manifest.name}"` : "its package";
  const hasModel = manifest?.models !== undefined;
  report(scanner, "unshippedClass", use, {
    message: `\`${declaredName(marked)}\` is marked, but ${hasModel ? `the model of ${owner} does not list it` : `${owner} ships no model`}`,
    remedy: hasModel
      ? "The model is stale. Run `reflectory generate` in that package."
      : 'Run `reflectory generate` in that package with "package" set, and name the model in its package.json: "reflectory": "./generated/model.json".',
  });
}

/** What imported packages registered for a class of another package, or of the default library. */
export function findAdapters<Item extends Entry>(
  scanner: Scanner,
  declaration: ts.Declaration,
  listOf: (model: Model) => Item[],
): Found<Item>[] {
  const origin = originOf(scanner, declaration).package;
  if (origin === undefined) return [];
  const packages = sortedBy(scanner.packages.imported, ({ model }) => model.package.bindings);
  const named = entriesNamed(declaration, packages, listOf);
  const adapters = named.filter(({ entry }) => entry.origin?.package === origin);
  return nearest(declaration, adapters);
}

export function originOf(scanner: Scanner, declaration: ts.Node): OriginModel {
  const source = declaration.getSourceFile();
  if (scanner.program.isSourceFileDefaultLibrary(source))
    return { package: "typescript", file: "" };
  const manifest = packageOf(scanner, declaration);
  const file = displayPath(manifest?.folder ?? scanner.project.root, source.fileName);
  return manifest ? { package: describedName(manifest), file } : { file };
}

function entriesNamed<Item extends Entry>(
  declaration: ts.Declaration,
  packages: ShippedPackage[],
  listOf: (model: Model) => Item[] | undefined,
): Found<Item>[] {
  // Bundlers of declaration files add `$1` to a name that repeats.
  const name = declaredName(declaration);
  const names = [name, name.replace(/\$\d+$/, "")];
  return packages.flatMap((shipped) => {
    const entries = (listOf(shipped.model) ?? []).filter((entry) => names.includes(entry.name));
    return entries.map((entry) => ({ entry, shipped }));
  });
}

/** Whether an entry is about a namesake, in another file of the package that has the entry's file name. */
function isElsewhere(scanner: Scanner, declaration: ts.Declaration, entry: Entry): boolean {
  const [stem] = partsFromEnd((entry.origin ?? entry.export).file);
  const hasStem = (file: ts.SourceFile): boolean => partsFromEnd(file.fileName)[0] === stem;
  if (hasStem(declaration.getSourceFile())) return false;
  const isNamesake = (node: ts.Node): boolean =>
    ts.isClassDeclaration(node) && node.name?.text === entry.name;
  const isInPackage = (file: ts.SourceFile): boolean =>
    packageOf(scanner, file) === packageOf(scanner, declaration);
  const files = scanner.program.getSourceFiles();
  return files.some(
    (file) => hasStem(file) && isInPackage(file) && file.statements.some(isNamesake),
  );
}

/** A build moves `src/ui/bar.ts` to `dist/ui/bar.d.ts`, so the longest common ending decides. */
function nearest<Item extends Entry>(declaration: ts.Node, found: Found<Item>[]): Found<Item>[] {
  const declared = partsFromEnd(declaration.getSourceFile().fileName);
  const scores = found.map(({ entry }) => {
    const parts = partsFromEnd((entry.origin ?? entry.export).file);
    const differing = parts.findIndex((part, index) => part !== declared[index]);
    // Between equal endings, the path with less left over fits better.
    return differing < 0 ? parts.length : differing && differing + 1 / (parts.length + 1);
  });
  return found.filter((_, index) => scores[index] === Math.max(...scores));
}

function partsFromEnd(file: string): string[] {
  return file
    .replace(/(?:\.d)?\.[cm]?[jt]sx?$/, "")
    .split("/")
    .toReversed();
}

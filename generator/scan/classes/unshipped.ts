import type { ts } from "@ts-morph/common";
import { packageOf } from "../packages/lookup.js";
import { report, type Scanner } from "../scanner.js";
import { declaredName } from "../syntax/symbols.js";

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

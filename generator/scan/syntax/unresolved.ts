import { ts } from "@ts-morph/common";
import { withParents } from "../../paths.js";
import { isInstalled } from "../program/host.js";
import type { Scanner } from "../scanner.js";
import { isInJavaScript } from "./javascript.js";
import { unwrap } from "./nodes.js";
import { symbolOf } from "./symbols.js";

export interface Unresolved {
  /** The module specifier or the name that is at fault. */
  node: ts.Node;
  cause: string;
  remedy: string;
  missingPackage?: string | undefined;
}

/**
 * Why the compiler cannot resolve a name. A name from an installed package without types does not
 * count as unresolved: it is plain JavaScript, which has no markers.
 */
export function whyUnresolved(scanner: Scanner, name: ts.Node): Unresolved | undefined {
  const { checker } = scanner;
  if (ts.isPropertyAccessExpression(name)) {
    const owner = unwrap(name.expression);
    if (symbolOf(checker, name)) return undefined;
    if (checker.getTypeAtLocation(owner).flags & ts.TypeFlags.Any) {
      return whyUnresolved(scanner, owner);
    }
    const cause = `\`${owner.getText()}\` has no member \`${name.name.text}\``;
    return { node: name.name, cause, remedy: "Correct the name." };
  }
  // The compiler makes up a symbol, with no declaration, for a type name that it cannot find.
  if (!ts.isIdentifier(name) || symbolOf(checker, name)?.declarations?.length) return undefined;
  if (name.text === "undefined" || name.text === "globalThis") return undefined;

  const imported = checker.getSymbolAtLocation(name)?.declarations?.[0];
  const specifier = ts.findAncestor(imported, ts.isImportDeclaration)?.moduleSpecifier;
  if (!imported || !specifier || !ts.isStringLiteral(specifier)) {
    const cause = `\`${name.text}\` is not declared`;
    return { node: name, cause, remedy: "Import it, or correct the name." };
  }
  const { text } = specifier;
  if (checker.getSymbolAtLocation(specifier)) {
    const wanted = ts.isImportSpecifier(imported)
      ? (imported.propertyName ?? imported.name)
      : undefined;
    return {
      node: imported,
      cause: `"${text}" does not provide \`${wanted?.text ?? "default"}\``,
      remedy: "Correct the name. If that module re-exports it, correct the import there.",
    };
  }
  const imports = scanner.imports.get(name.getSourceFile().fileName);
  const target = imports?.find((other) => other.specifier === text)?.target;
  if (target && isInstalled(target) && text !== "reflectory") return undefined;
  return {
    node: specifier,
    cause: `the module "${text}" ${target ? "has no types" : "cannot be found"}`,
    remedy: howToResolve(scanner, text),
    missingPackage: text.startsWith(".") ? undefined : text,
  };
}

function howToResolve({ project }: Scanner, specifier: string): string {
  if (ts.isExternalModuleNameRelative(specifier)) {
    return "Correct the path. The output folder is never read, so nothing that is scanned may come from it.";
  }
  if (withParents(project.root).some((folder) => ts.sys.fileExists(`${folder}/.pnp.cjs`))) {
    return "The scan cannot read packages under Yarn's Plug'n'Play. Set `nodeLinker: node-modules` in .yarnrc.yml, and run `yarn install`.";
  }
  return `Install it${specifier === "reflectory" ? " with `npm install reflectory`" : ""}. If it is installed, set "moduleResolution" to "bundler" or "nodenext" in the tsconfig, and check its "paths".`;
}

/** Why the first name in a declaration's type, or in a `new` of its initializer, does not resolve. */
export function firstUnresolved(
  scanner: Scanner,
  node: ts.Node | undefined,
): Unresolved | undefined {
  if (!node || ts.isDecorator(node)) return undefined;
  const tagged = isInJavaScript(node) ? ts.getJSDocType(node) : undefined;
  if (tagged) return firstUnresolved(scanner, tagged);
  let name: ts.Node | undefined;
  if (ts.isTypeReferenceNode(node)) name = node.typeName;
  else if (ts.isNewExpression(node)) name = node.expression;
  while (name && ts.isQualifiedName(name)) name = name.left;
  return (
    (name && whyUnresolved(scanner, name)) ??
    ts.forEachChild(node, (child) => firstUnresolved(scanner, child))
  );
}

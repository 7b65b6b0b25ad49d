// A placeholder cannot notice `if (x)`, `x ?? y` or `typeof x`, so each read of a top-level name is guarded.
import { ts } from "@ts-morph/common";
import { hasKeyword, isAssignment, isVariable, walk } from "../../../generator/scan/internal.js";
import { accessFrom, isLocal, writerOf } from "./access.js";
import { GUARDS, type Edits } from "./edits.js";
import type { Module } from "./module.js";

/** Node has these, and a build has no `hot`. The rest of `import.meta` is a bundler's. */
const KNOWN_META = ["url", "dirname", "filename", "resolve", "main", "hot"];

/** Globals that a package may imitate so as to load in Node. The game's code must not see the imitations. */
export const PAGE_GLOBALS: string[] = ["window", "document", "navigator"];
const GLOBALS = ["globalThis", ...PAGE_GLOBALS];

/** Whether a decorator is one of Reflectory's markers, which do nothing. */
export function isMarker({ imported }: Module, { expression }: ts.Decorator): boolean {
  return imported.get(expression.getText().split(/[.(]/, 1)[0]!)?.specifier === "reflectory";
}

/** In `new a.B()` a call in place of `a` would take the `new` for itself. */
function isConstructed(node: ts.Node): boolean {
  const { parent } = node;
  return ts.isNewExpression(parent) && parent.expression === node;
}

export function guardReads(edits: Edits): void {
  const { module } = edits;
  const id = edits.idOf(module.syntax);
  const privateStatics = new Set<string>();
  const guard = (node: ts.Node, path: string[], whole: ts.Node): void => {
    const call = [`${GUARDS}.read(`, `, ${id}, ${JSON.stringify(path.join("."))})`] as const;
    if (ts.isShorthandPropertyAssignment(node.parent) && node.parent.name === node)
      edits.wrap(node, `${path[0]}: ${call[0]}`, call[1]);
    else if (isConstructed(whole)) edits.wrap(node, `(${call[0]}`, `${call[1]})`);
    else edits.wrap(node, ...call);
  };

  walk(module.syntax, (node) => {
    if (ts.isImportDeclaration(node) || ts.isExportDeclaration(node)) return false;
    if (ts.isJsxClosingElement(node)) return false;
    if (ts.isDecorator(node)) return !isMarker(module, node);
    if (ts.isJsxOpeningLikeElement(node.parent ?? node))
      return (node.parent as ts.JsxOpeningElement).tagName !== node;
    // `export default Name` may name a type.
    if (ts.isExportAssignment(node)) return !ts.isIdentifier(node.expression);
    for (const member of ts.isClassLike(node) ? node.members : []) {
      const isStatic = hasKeyword(member, ts.SyntaxKind.StaticKeyword);
      if (isStatic && ts.isPropertyDeclaration(member) && ts.isPrivateIdentifier(member.name))
        privateStatics.add(member.name.text);
    }
    if (ts.isPropertyAccessExpression(node)) {
      const { expression, name } = node;
      const isMeta = ts.isMetaProperty(expression) && expression.name.text === "meta";
      if (isMeta && !KNOWN_META.includes(name.text))
        edits.wrap(expression, `${GUARDS}.bundlerOnly("import.meta.${name.text}", `, ")");
      const isTested = !ts.isCallExpression(node.parent) && !ts.isOptionalChain(node);
      if (privateStatics.has(name.text) && isTested && !writerOf(node))
        guard(node, [], accessFrom(node as never).whole);
    }
    if (!isVariable(node)) return true;
    const isTopLevel = module.declared.has(node.text) || module.imported.has(node.text);
    if (!(isTopLevel || GLOBALS.includes(node.text)) || isLocal(node)) return true;
    const { whole, path } = accessFrom(node);
    if (!isTopLevel && (path.length === 1 || writerOf(whole))) return true;
    const writer = writerOf(node);
    if (!writer) guard(node, path, whole);
    else if (ts.isExpression(writer) && !isAssignment(writer)) guard(writer, path, writer);
    return true;
  });
}

import { ts } from "@ts-morph/common";
import { hash } from "../../cache/disk.js";
import { memo } from "../collections.js";
import { readLoading, type Loading } from "../cycles/loading.js";
import { EVERYTHING, readLink, type Links } from "../syntax/links.js";
import { hasKeyword } from "../syntax/nodes.js";
import { Depth, forEachNode, importedBy, moduleName, Uses } from "./uses.js";

/** A depth, followed by a top-level name of the same file. */
export type Use = string;

/** The dependencies that one file's text shows. It is plain JSON. */
export interface Summary extends Links {
  /** The hash of the text without the members of its classes. */
  outline: string;
  /** The hash of all that decides which other files it brings into the program. */
  requests: string;
  /** Whether the file declares globals or augments a module, which can affect any file. */
  isAmbient: boolean;
  /** Whether its exports cannot be told apart, as in JavaScript, JSON and `export =`. */
  isOpaque: boolean;
  /** For each top-level name, what it uses at each depth. */
  declarations: [name: string, uses: Use[][]][];
  /** What the scan of this file uses. Absent if that may be anything in it. */
  scanUses?: Use[];
  /** What its `declare global` and `declare module` use. */
  ambientUses: Use[];
  loading: Loading;
  /** Whether it may save a `TriggerRef` that no field holds. */
  namesTriggerRef: boolean;
}

const AMBIENT = "declare global";
const DEPTHS = Object.values(Depth);

export function summarize(file: ts.SourceFile): Summary {
  const isTypeScript = /\.[cm]?tsx?$/.test(file.fileName);
  const directives = [
    file.referencedFiles,
    file.typeReferenceDirectives,
    file.libReferenceDirectives,
  ].map((list) => list.map(({ fileName, resolutionMode }) => [fileName, resolutionMode]));
  const isScript = !file.fileName.endsWith(".json") && !hasModuleSyntax(file);
  const summary: Summary = {
    outline: hash(outlineOf(file)),
    requests: "",
    isAmbient: isScript || directives.flat().length > 0,
    isOpaque: isScript || !isTypeScript,
    declarations: [],
    imports: [],
    exports: [],
    stars: [],
    ambientUses: [],
    loading: readLoading(file),
    namesTriggerRef: file.text.includes("TriggerRef"),
  };
  const declared = new Map<string, ts.Node[]>();
  const requests: unknown[] = [directives, isTypeScript ? /@jsx.*/.exec(file.text) : file.text];
  for (const statement of file.statements) {
    const request = readStatement(statement, summary, declared);
    if (request) requests.push(request);
  }

  let [hasNested, hasCalls] = [false, false];
  forEachNode(file, (node) => {
    hasCalls ||= ts.isCallExpression(node) && !ts.isDecorator(node.parent);
    hasNested ||= ts.isClassLike(node) && !file.statements.includes(node as ts.ClassDeclaration);
    const specifier = importedBy(node);
    if (specifier === undefined) return;
    summary.imports.push([moduleName(specifier), specifier, EVERYTHING]);
    requests.push(file.text.slice(node.pos, node.end));
  });
  summary.requests = hash(JSON.stringify(requests));

  const topLevel = new Set([...declared.keys(), ...summary.imports.map(([name]) => name)]);
  const usesOf = (name: string, depth: Depth): Use[] => {
    const found = new Set<Use>();
    const note = (used: string, at: Depth): unknown => topLevel.has(used) && found.add(at + used);
    const uses = new Uses(note, name, (other) => topLevel.has(other));
    for (const node of declared.get(name) ?? []) uses.declaration(node, depth);
    return [...found];
  };
  for (const name of declared.keys()) {
    summary.declarations.push([name, DEPTHS.map((depth) => usesOf(name, depth))]);
  }
  summary.ambientUses = usesOf(AMBIENT, Depth.deep);
  if (hasNested || summary.isOpaque) return summary;
  const classes = [...declared].filter(([, nodes]) => nodes.some(ts.isClassDeclaration));
  summary.scanUses = [
    ...classes.map(([name]) => Depth.read + name),
    ...(hasCalls ? [...topLevel] : []).map((name) => Depth.called + name),
  ];
  return summary;
}

/** Records a statement's names, and returns what it asks of module resolution, if anything. */
function readStatement(
  node: ts.Statement,
  summary: Summary,
  declared: Map<string, ts.Node[]>,
): unknown {
  const declare = (name: string, by: ts.Node = node): void => {
    memo(declared, name, () => []).push(by);
    // A declaration file exports its declarations even without the keyword.
    if (hasKeyword(node, ts.SyntaxKind.DefaultKeyword)) summary.exports.push(["default", name]);
    else if (hasKeyword(node, ts.SyntaxKind.ExportKeyword)) summary.exports.push([name, name]);
    else if (node.getSourceFile()?.isDeclarationFile) summary.exports.push([name, name]);
  };
  if (ts.isImportDeclaration(node) || ts.isExportDeclaration(node)) {
    const specifier = readLink(node, summary);
    return specifier === undefined ? undefined : [specifier, node.attributes && node.getText()];
  }
  if (ts.isImportEqualsDeclaration(node) && ts.isExternalModuleReference(node.moduleReference)) {
    summary.isOpaque = true;
    return ["require", (node.moduleReference.expression as ts.StringLiteral).text];
  }
  const isAugmentation =
    ts.isModuleDeclaration(node) &&
    (ts.isStringLiteral(node.name) || (node.flags & ts.NodeFlags.GlobalAugmentation) !== 0);
  if (isAugmentation || ts.isNamespaceExportDeclaration(node)) {
    summary.isAmbient = true;
    // An augmentation sees the exports of the module that it augments, without importing them.
    summary.isOpaque ||= !isAugmentation || ts.isStringLiteral(node.name);
    declare(AMBIENT);
    return node.getText();
  }
  if (ts.isExportAssignment(node)) {
    summary.isOpaque ||= node.isExportEquals === true;
    summary.exports.push(["default", "default"]);
    declare("default");
  } else if (ts.isVariableStatement(node)) {
    for (const variable of node.declarationList.declarations) {
      forEachNode(variable.name, (part) => ts.isIdentifier(part) && declare(part.text, variable));
    }
  } else if (ts.isClassDeclaration(node) || ts.isFunctionDeclaration(node) || "name" in node) {
    declare((node as ts.DeclarationStatement).name?.text ?? "default");
  } else if (ts.isExpressionStatement(node) && ts.isBinaryExpression(node.expression)) {
    // `f.x = 1` adds a property to the type of the function `f`.
    const { left } = node.expression;
    const owner = (left as Partial<ts.AccessExpression>).expression;
    if (owner && ts.isIdentifier(owner)) memo(declared, owner.text, () => []).push(node);
  }
  return undefined;
}

/** Whether a file imports or exports. Options can make others modules too, but "script" is safe. */
function hasModuleSyntax({ statements }: ts.SourceFile): boolean {
  return statements.some(
    (node) =>
      ts.isImportDeclaration(node) ||
      ts.isExportDeclaration(node) ||
      ts.isExportAssignment(node) ||
      hasKeyword(node, ts.SyntaxKind.ExportKeyword),
  );
}

/** The text without class members. Constructor signatures stay: they decide if `new C()` has a type. */
function outlineOf({ text, statements }: ts.SourceFile): string {
  let [outline, from] = ["", 0];
  for (const { members } of statements.filter(ts.isClassDeclaration)) {
    outline += text.slice(from, members.pos);
    for (const { pos, end, body } of members.filter(ts.isConstructorDeclaration)) {
      outline += text.slice(pos, body?.pos ?? end);
    }
    from = members.end;
  }
  return outline + text.slice(from);
}

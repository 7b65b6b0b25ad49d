import type * as ESTree from "oxc-parser";
import { parseSync } from "oxc-parser";

export type Node = ESTree.Node;

export interface Source {
  text: string;
  program: ESTree.Program;
  /** The text with spaces for its comments, in which to look for tokens that the tree leaves out. */
  bare: string;
}

/** Offsets count UTF-16 units, as strings do. Bad syntax gives nothing: Vite itself reports it. */
export function parseSource(file: string, text: string): Source | undefined {
  const lang = /\.[cm]?ts$/.test(file) ? "ts" : file.endsWith(".tsx") ? "tsx" : "jsx";
  const { program, comments, errors } = parseSync(file, text, { lang, sourceType: "module" });
  if (errors.length > 0) return undefined;
  let bare = "";
  for (const { start, end } of comments) {
    bare += text.slice(bare.length, start) + " ".repeat(end - start);
  }
  return { text, program, bare: bare + text.slice(bare.length) };
}

/** The nodes directly under a node, each with the name of the property that holds it. */
export function childrenOf(node: Node): [key: string, child: Node][] {
  const children: [string, Node][] = [];
  for (const [key, value] of Object.entries(node)) {
    for (const child of Array.isArray(value) ? value : [value]) {
      if (typeof child?.type === "string") children.push([key, child]);
    }
  }
  return children;
}

/** An expression without the parentheses and assertions around it, none of which runs. */
export function unwrap(node: Node): Node {
  switch (node.type) {
    case "ParenthesizedExpression":
    case "TSAsExpression":
    case "TSSatisfiesExpression":
    case "TSTypeAssertion":
    case "TSNonNullExpression":
    case "TSInstantiationExpression":
      return unwrap(node.expression);
    default:
      return node;
  }
}

/** The name that a chain of calls and members starts from: `a` in `a.b(c)`. */
export function rootOf(written: Node): Node {
  const node = unwrap(written);
  if (node.type === "CallExpression") return rootOf(node.callee);
  return node.type === "MemberExpression" ? rootOf(node.object) : node;
}

/** The names that a statement, a parameter or a pattern declares. */
export function namesDeclaredBy(node: Node | null | undefined): string[] {
  switch (node?.type) {
    case "Identifier":
      return [node.name];
    case "VariableDeclaration":
      return node.declarations.flatMap(({ id }) => namesDeclaredBy(id));
    case "FunctionDeclaration":
    case "ClassDeclaration":
    case "TSEnumDeclaration":
    case "TSModuleDeclaration":
    case "TSImportEqualsDeclaration":
      return namesDeclaredBy(node.id);
    case "ExportNamedDeclaration":
      return namesDeclaredBy(node.declaration);
    case "ObjectPattern":
      return node.properties.flatMap(namesDeclaredBy);
    case "ArrayPattern":
      return node.elements.flatMap(namesDeclaredBy);
    case "Property":
      return namesDeclaredBy(node.value);
    case "AssignmentPattern":
      return namesDeclaredBy(node.left);
    case "RestElement":
      return namesDeclaredBy(node.argument);
    case "TSParameterProperty":
      return namesDeclaredBy(node.parameter);
    default:
      return [];
  }
}

/** The name in an import, an export or a property's key, with or without quotes. */
export function nameOf(key: Node): string {
  return key.type === "Identifier" ? key.name : String((key as ESTree.StringLiteral).value);
}

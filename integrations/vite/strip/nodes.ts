import type * as ESTree from "oxc-parser";
import { childrenOf, namesDeclaredBy, type Node } from "./syntax.js";

/** The nodes of a module, at any depth, that stripping needs. */
export interface ModuleNodes {
  decorators: { decorator: ESTree.Decorator; owner: Node }[];
  classes: ESTree.Class[];
  calls: ESTree.CallExpression[];
  /** Each name that no inner scope declares, the top-level declarations of constants included. */
  uses: Map<Node, string>;
}

/** Properties that hold a name which refers to no variable, unless it is computed. */
const LABELS = new Set(["key", "property", "label"]);

export function collectNodes(program: ESTree.Program): ModuleNodes {
  const nodes: ModuleNodes = { decorators: [], classes: [], calls: [], uses: new Map() };
  // An explicit stack, since a long chain of operators nests too deeply for recursion.
  const pending: [Node, shadowed: string[]][] = [[program, []]];
  for (let next = pending.pop(); next; next = pending.pop()) {
    const [node, outer] = next;
    if (node.type === "ImportDeclaration") continue;
    if (node.type === "ExportNamedDeclaration" && node.source) continue;
    if (node.type === "ClassDeclaration" || node.type === "ClassExpression")
      nodes.classes.push(node);
    if (node.type === "CallExpression") nodes.calls.push(node);
    if (node.type === "Identifier" || node.type === "JSXIdentifier") {
      if (!outer.includes(node.name)) nodes.uses.set(node, node.name);
    }
    const declared = namesInScopeOf(node);
    const inner = declared.length > 0 ? [...outer, ...declared] : outer;
    for (const [key, child] of childrenOf(node)) {
      if (child.type === "Decorator") nodes.decorators.push({ decorator: child, owner: node });
      if (isLabel(node, key)) continue;
      pending.push([child, key === "discriminant" || key === "decorators" ? outer : inner]);
    }
  }
  return nodes;
}

function isLabel(parent: Node, key: string): boolean {
  if (parent.type === "JSXAttribute") return key === "name";
  if (parent.type === "ExportSpecifier") return key === "exported";
  if (parent.type === "TSQualifiedName") return key === "right";
  return LABELS.has(key) && !("computed" in parent && parent.computed);
}

function namesInScopeOf(node: Node): string[] {
  switch (node.type) {
    case "BlockStatement":
    case "StaticBlock":
    case "TSModuleBlock":
      return [...node.body.flatMap(namesDeclaredBy), ...hoistedFrom(node)];
    case "FunctionExpression":
      return [node.id, ...node.params].flatMap(namesDeclaredBy);
    case "FunctionDeclaration":
    case "ArrowFunctionExpression":
      return node.params.flatMap(namesDeclaredBy);
    case "ClassExpression":
      return namesDeclaredBy(node.id);
    case "CatchClause":
      return namesDeclaredBy(node.param);
    case "SwitchStatement":
      return node.cases.flatMap(({ consequent }) => consequent.flatMap(namesDeclaredBy));
    case "ForStatement":
      return node.init?.type === "VariableDeclaration" ? namesDeclaredBy(node.init) : [];
    case "ForInStatement":
    case "ForOfStatement":
      return node.left.type === "VariableDeclaration" ? namesDeclaredBy(node.left) : [];
    default:
      return [];
  }
}

/** The names of the `var`s in a statement, which reach beyond their blocks. */
function hoistedFrom(node: Node): string[] {
  if (node.type === "VariableDeclaration") return node.kind === "var" ? namesDeclaredBy(node) : [];
  const holdsStatements = /Statement$|Block$|^SwitchCase$|^CatchClause$/.test(node.type);
  return holdsStatements ? childrenOf(node).flatMap(([, child]) => hoistedFrom(child)) : [];
}

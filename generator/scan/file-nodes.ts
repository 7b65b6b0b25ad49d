import { ts } from "@ts-morph/common";
import { report, type Scanner } from "./scanner.js";
import { decoratorMarkingsOf } from "./syntax/markings.js";
import { quote } from "./syntax/site.js";
import { unwrap } from "./syntax/nodes.js";
import { initializerOf, isRuntime, symbolOf } from "./syntax/symbols.js";

/** The functions that the scanner looks for, each with the runtime module that declares it. */
const DEFINERS = {
  defineKind: "markers",
  defineValueType: "value-type",
  defineHandWrittenType: "hand-written/define",
};

export type Definer = keyof typeof DEFINERS;

/** The classes and definition calls of a file, at any depth and in source order. */
export interface FileNodes {
  file: ts.SourceFile;
  classes: ts.ClassLikeDeclaration[];
  calls: { definer: Definer; call: ts.CallExpression }[];
}

export function collectNodes(scanner: Scanner, file: ts.SourceFile): FileNodes {
  const nodes: FileNodes = { file, classes: [], calls: [] };
  // An explicit stack, since a long chain of operators nests too deeply for recursion.
  const pending: ts.Node[] = file.isDeclarationFile ? [] : [file];
  for (let node = pending.pop(); node; node = pending.pop()) {
    if (ts.isClassLike(node)) nodes.classes.push(node);
    else if (ts.isDecorator(node)) refuseStrayMarkers(scanner, node.parent);
    else if (ts.isCallExpression(node) && !ts.isDecorator(node.parent))
      noteCall(scanner, node, nodes);
    const children: ts.Node[] = [];
    ts.forEachChild(node, (child) => void children.push(child));
    for (const child of children.toReversed()) pending.push(child);
  }
  return nodes;
}

function noteCall(scanner: Scanner, call: ts.CallExpression, nodes: FileNodes): void {
  const callee = calleeOf(scanner.checker, call.expression);
  if (!callee) return;
  // The arguments of `cvar` are a name and options, never the thing that it marks.
  if (isRuntime(callee, "markers", "cvar")) return;
  const definer = callee.name as Definer;
  if (Object.hasOwn(DEFINERS, definer) && isRuntime(callee, DEFINERS[definer], definer)) {
    nodes.calls.push({ definer, call });
  } else if (isMarker(scanner.checker, callee) && isApplication(scanner, call)) {
    report(scanner, "hiddenMarker", call, {
      message: `${quote(call.expression)} is a marker, so calling it on a class or member marks nothing`,
      remedy:
        "Write it as a decorator, directly on what it marks. Markers do nothing when they run.",
    });
  }
}

/** Resolves a callee by names alone. Asking for every callee's type would cost a full type check. */
function calleeOf(checker: ts.TypeChecker, written: ts.Node, depth = 0): ts.Symbol | undefined {
  const node = unwrap(written);
  if (ts.isPropertyAccessExpression(node)) {
    const owner = calleeOf(checker, node.expression, depth);
    if (!owner || !(owner.flags & ts.SymbolFlags.ValueModule)) return undefined;
  } else if (!ts.isIdentifier(node)) {
    return undefined;
  }
  const symbol = symbolOf(checker, node);
  const held = depth < 10 ? initializerOf(symbol?.valueDeclaration) : undefined;
  const isOurs = symbol && isRuntime(symbol, "markers", symbol.name);
  return (held && !isOurs && calleeOf(checker, held, depth + 1)) || symbol;
}

function isMarker(checker: ts.TypeChecker, symbol: ts.Symbol): boolean {
  if (!(symbol.flags & ts.SymbolFlags.BlockScopedVariable)) return false;
  if (isRuntime(symbol, "markers", symbol.name)) return true;
  const held = initializerOf(symbol.valueDeclaration);
  const maker = held && ts.isCallExpression(held) ? calleeOf(checker, held.expression) : undefined;
  return isRuntime(maker, "markers", "defineKind");
}

function isApplication({ checker, reach }: Scanner, call: ts.CallExpression): boolean {
  const [first, second] = call.arguments;
  if (!first || second || ts.isSpreadElement(first)) return first !== undefined;
  reach.needsAll = true;
  const type = checker.getApparentType(checker.getTypeAtLocation(first));
  return type.getConstructSignatures().length > 0 || type.getSymbol()?.name === "Function";
}

/** Reports markers on anything but classes, members and constructor properties, read elsewhere. */
function refuseStrayMarkers(scanner: Scanner, owner: ts.Node): void {
  const isMember = ts.isClassLike(owner.parent) && (owner as ts.NamedDeclaration).name;
  if (ts.isClassLike(owner) || isMember) return;
  if (ts.isParameterPropertyDeclaration(owner, owner.parent)) return;
  for (const { role, node } of decoratorMarkingsOf(scanner, owner)) {
    if (role === "unknown") continue;
    report(scanner, "misplacedMarker", node, {
      message: `${quote(node)} is on neither a class nor a member of one`,
      remedy: ts.isParameter(owner)
        ? "Declare a field and mark that."
        : "Move it to a class, a field or a method.",
    });
  }
}

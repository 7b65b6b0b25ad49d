// What a piece of code may change, as far as its text shows.
import { ts } from "@ts-morph/common";
import { isVariable, unwrap, walk } from "../../../generator/scan/internal.js";
import { accessFrom, isLocal, writerOf } from "./access.js";
import { namesIn } from "./module.js";

/** Each entry is a variable's name and the properties that follow it. A local's name ends in `*`. */
export interface Effects {
  mentions: string[][];
  writes: string[][];
  /** The values that the code passes to a function, and the objects whose methods it calls. */
  passes: { path: string[]; to: string; place: number | "this" }[];
}

/** As `passes` has them, the built-in functions that change what they are given. */
export const BUILT_IN_WRITERS: string[] = [
  ..."add clear copyWithin delete fill pop push reverse set shift sort splice unshift"
    .split(" ")
    .map((name) => `${name} this`),
  ..."assign defineProperties defineProperty deleteProperty".split(" ").map((name) => `${name} 0`),
];

/** Methods that return parts of a collection, so that changing the result changes the collection. */
const LOOKUPS = ["at", "entries", "find", "get", "values"];

function pathFrom(root: ts.Identifier): string[] {
  const { path } = accessFrom(root);
  return path.with(0, ts.isIdentifier(root) ? root.text + (isLocal(root) ? "*" : "") : "this");
}

function pathOf(expression: ts.Expression | undefined): string[] | undefined {
  const node = expression && unwrap(expression);
  if (!node) return undefined;
  if (ts.isIdentifier(node)) return pathFrom(node);
  if (node.kind === ts.SyntaxKind.ThisKeyword) return ["this"];
  if (ts.isCallExpression(node)) {
    return LOOKUPS.includes(nameOfCallee(node)) ? subjectOf(node) : undefined;
  }
  const isAccess = ts.isPropertyAccessExpression(node) || ts.isElementAccessExpression(node);
  return isAccess ? pathOf(node.expression) : undefined;
}

/** The `list` of `list.find(...)`, or the `table` of `Object.values(table)`. */
function subjectOf(call: ts.CallExpression): string[] | undefined {
  const callee = pathOf(call.expression);
  if (callee?.[0] === "Object") return pathOf(call.arguments[0]);
  return callee?.at(-1) === nameOfCallee(call) ? callee.slice(0, -1) : callee;
}

/** Where a local variable's value comes from: its initializer, its loop, or the list of its callback. */
function sourceOf(node: ts.VariableDeclaration | ts.ParameterDeclaration): string[] | undefined {
  const outer = node.parent.parent;
  if (ts.isParameter(node)) return ts.isCallExpression(outer) ? subjectOf(outer) : undefined;
  return pathOf(ts.isForOfStatement(outer) ? outer.expression : node.initializer);
}

function nameOfCallee({ expression }: ts.CallExpression | ts.NewExpression): string {
  const callee = unwrap(expression);
  return ts.isPropertyAccessExpression(callee) ? callee.name.text : callee.getText();
}

/** The effects of `root` and of the functions inside it. A write through a local name counts for its source. */
export function effectsOf(root: ts.Node): Effects {
  const effects: Effects = { mentions: [], writes: [], passes: [] };
  const sources = new Map<string, string[]>();
  const traced = (path: string[]): string[] => sources.get(path[0]!) ?? path;
  walk(root, (node) => {
    if ((ts.isVariableDeclaration(node) && node !== root) || ts.isParameter(node)) {
      const source = sourceOf(node);
      for (const name of source?.length ? namesIn(node.name) : [])
        sources.set(`${name}*`, traced(source!));
    }
    if (!isVariable(node) && node.kind !== ts.SyntaxKind.ThisKeyword) return;
    const { whole } = accessFrom(node as ts.Identifier);
    const path = pathFrom(node as ts.Identifier);
    effects.mentions.push(path);
    const { parent } = whole;
    if (writerOf(node)) effects.writes.push(path);
    else if (writerOf(whole) || ts.isDeleteExpression(parent)) effects.writes.push(traced(path));
    if (!ts.isCallExpression(parent) && !ts.isNewExpression(parent)) return;
    const to = nameOfCallee(parent);
    const place = parent.arguments?.indexOf(whole as ts.Expression) ?? -1;
    const object = path.at(-1) === to ? path.slice(0, -1) : path;
    if (place >= 0) effects.passes.push({ path: traced(path), to, place });
    else if (object.length > 0) effects.passes.push({ path: traced(object), to, place: "this" });
  });
  return effects;
}

/** Every named function and method in `root`, with its effects. */
export function functionsIn(root: ts.Node): { name: string; places: string[]; effects: Effects }[] {
  const found: ReturnType<typeof functionsIn> = [];
  walk(root, (node) => {
    if (!ts.isFunctionLike(node)) return;
    const name = (node.name ?? (node.parent as ts.NamedDeclaration).name)?.getText();
    const places = node.parameters.map((each) => `${each.name.getText()}*`);
    if (name) found.push({ name, places, effects: effectsOf(node) });
  });
  return found;
}

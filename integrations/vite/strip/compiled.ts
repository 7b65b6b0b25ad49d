import type { Module } from "./strip.js";
import { namesDeclaredBy, rootOf, type Node } from "./syntax.js";

/** What `tsc` calls to apply a list of decorators, under `experimentalDecorators`. */
export const HELPER = "__decorate";

/**
 * Removes the markers of a package that `tsc` has compiled, such as Reflectory's own built-in types,
 * and the helper if nothing else needs it. Gives the nodes whose names are no longer used.
 */
export async function removeCompiledMarkers(module: Module): Promise<Node[]> {
  const { program, calls, uses, outline, edits, tracer } = module;
  const isMarker = async (node: Node | null): Promise<boolean> =>
    node !== null && uses.has(rootOf(node)) && (await tracer.meaningOf(node, outline)) === "marker";
  const removed: Node[] = [];
  for (const { callee, arguments: parts, start, end } of calls) {
    const [list, target, key] = parts;
    if (uses.get(callee) !== HELPER || list?.type !== "ArrayExpression" || !target) continue;
    if (!(await Promise.all(list.elements.map(isMarker))).every(Boolean)) continue;
    // The call for a class evaluates to the class. The call for a member is a statement.
    edits.overwrite(start, end, key ? "void 0" : edits.slice(target.start, target.end));
    removed.push(callee, list);
  }

  const helper = program.body.find(
    (each) => each.type === "VariableDeclaration" && namesDeclaredBy(each).join() === HELPER,
  );
  if (!helper || removed.length === 0) return removed;
  const isNeeded = [...uses].some(([use, name]) => {
    return name === HELPER && !removed.includes(use) && use.start >= helper.end;
  });
  if (!isNeeded) edits.overwrite(helper.start, helper.end, ";");
  return removed;
}

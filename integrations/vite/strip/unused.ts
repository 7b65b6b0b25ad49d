import type * as ESTree from "oxc-parser";
import type { Module } from "./strip.js";
import type { Node } from "./syntax.js";

/**
 * Removes the constants and imports that only removed code used. A removed statement leaves a
 * semicolon, or its neighbours could join.
 */
export async function removeUnused(module: Module, removed: Node[]): Promise<void> {
  const { program, text, uses, outline, edits } = module;
  const live = new Map(uses);
  const touched = new Set<string>();
  const forget = ({ start, end }: Node): void => {
    for (const [use, name] of live) {
      if (use.start < start || use.end > end) continue;
      live.delete(use);
      touched.add(name);
    }
  };
  const isOrphan = (declared: { name: string }): boolean =>
    touched.has(declared.name) &&
    [...live].every(([use, name]) => name !== declared.name || use === declared);
  removed.forEach(forget);

  const tracer = module.tracer.untracked();
  // Making a marker has no effect. Last first, since a constant may be an earlier one's only user.
  for (const statement of program.body.toReversed()) {
    const node = statement.type === "ExportNamedDeclaration" ? statement.declaration : statement;
    if (node?.type !== "VariableDeclaration" || node.kind !== "const") continue;
    const isAlone = node === statement && node.declarations.length === 1;
    for (const { id, init } of node.declarations) {
      if (!init || hasTooManyArguments(init)) continue;
      if ((await tracer.meaningOf(init, outline)) !== "marker") continue;
      if (isAlone && id.type === "Identifier" && isOrphan(id)) {
        edits.overwrite(statement.start, statement.end, ";");
        forget(statement);
      } else if (init.type === "CallExpression") {
        // Another module may import it, so it is for the bundler to drop.
        edits.appendLeft(init.start, "/* @__PURE__ */ ");
      }
    }
  }

  for (const statement of program.body) {
    if (statement.type !== "ImportDeclaration" || statement.importKind === "type") continue;
    const kept = statement.specifiers.filter(({ local }) => !isOrphan(local));
    if (kept.length === statement.specifiers.length) continue;
    if (kept.length === 0) edits.overwrite(statement.start, statement.end, ";");
    else edits.overwrite(statement.start, statement.source.start, importClause(text, kept));
  }
}

/** Rules out calls with more than a name and options, since tracing a call may parse its library. */
function hasTooManyArguments(node: Node): boolean {
  if (node.type !== "CallExpression") return false;
  return node.arguments.length > (node.arguments[0]?.type === "Literal" ? 2 : 1);
}

function importClause(text: string, kept: ESTree.ImportDeclarationSpecifier[]): string {
  const named = kept.filter((each) => each.type === "ImportSpecifier");
  // Under `verbatimModuleSyntax`, `import { type A }` would still load the module.
  const typesOnly =
    named.length === kept.length && named.every((each) => each.importKind === "type");
  const list = named.map((each) => text.slice((typesOnly ? each.imported : each).start, each.end));
  const parts = kept
    .filter((each) => each.type !== "ImportSpecifier")
    .map(({ start, end }) => text.slice(start, end));
  if (list.length > 0) parts.push(`{ ${list.join(", ")} }`);
  return `import ${typesOnly ? "type " : ""}${parts.join(", ")} from `;
}

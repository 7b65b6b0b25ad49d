import type MagicString from "magic-string";
import type * as ESTree from "oxc-parser";
import type { Node, Source } from "./syntax.js";

/** A top-level constant whose value is a marker, so that making it has no effect. */
export interface MarkerConstant {
  statement: Node;
  declarator: ESTree.VariableDeclarator;
}

/**
 * Removes the constants and imports that only removed code used. A removed statement leaves a
 * semicolon, or its neighbours could join.
 */
export function removeUnused(
  source: Source,
  edits: MagicString,
  uses: Map<Node, string>,
  removed: Node[],
  constants: MarkerConstant[],
): void {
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

  // Last first, since a constant may be the only user of an earlier one.
  for (const { statement, declarator } of constants.toReversed()) {
    const { id, init } = declarator;
    const isAlone = statement.type === "VariableDeclaration" && statement.declarations.length === 1;
    if (isAlone && id.type === "Identifier" && isOrphan(id)) {
      edits.overwrite(statement.start, statement.end, ";");
      forget(statement);
    } else if (init?.type === "CallExpression") {
      // Another module may import it, so it is for the bundler to drop.
      edits.appendLeft(init.start, "/* @__PURE__ */ ");
    }
  }

  for (const statement of source.program.body) {
    if (statement.type !== "ImportDeclaration" || statement.importKind === "type") continue;
    const kept = statement.specifiers.filter(({ local }) => !isOrphan(local));
    if (kept.length === statement.specifiers.length) continue;
    if (kept.length === 0) edits.overwrite(statement.start, statement.end, ";");
    else edits.overwrite(statement.start, statement.source.start, importClause(source, kept));
  }
}

function importClause({ text }: Source, kept: ESTree.ImportDeclarationSpecifier[]): string {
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

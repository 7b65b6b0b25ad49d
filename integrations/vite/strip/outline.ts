import type * as ESTree from "oxc-parser";
import { nameOf, namesDeclaredBy, type Node } from "./syntax.js";

/** Where a top-level name gets its value: a node, or an import. A name of `*` is the namespace. */
export type Binding = Node | { type: "import"; specifier: string; name: string };

/** The top level of a module, which is all that another module can see of it. */
export interface Outline {
  file: string;
  locals: Map<string, Binding>;
  exports: Map<string, Binding>;
  /** The specifiers of each `export * from`. */
  stars: string[];
}

export function outlineOf(file: string, program: ESTree.Program): Outline {
  const outline: Outline = { file, locals: new Map(), exports: new Map(), stars: [] };
  for (const statement of program.body) {
    if ("exportKind" in statement && statement.exportKind === "type") continue;
    if (statement.type === "ImportDeclaration") noteImport(outline, statement);
    else if (statement.type === "ExportNamedDeclaration") noteExport(outline, statement);
    else if (statement.type === "ExportDefaultDeclaration") {
      const value = statement.declaration;
      noteDeclaration(outline, value.type === "Identifier" ? null : value);
      outline.exports.set("default", value);
    } else if (statement.type === "ExportAllDeclaration") {
      const { exported, source } = statement;
      const namespace: Binding = { type: "import", specifier: source.value, name: "*" };
      if (exported) outline.exports.set(nameOf(exported), namespace);
      else outline.stars.push(source.value);
    } else noteDeclaration(outline, statement);
  }
  return outline;
}

function noteImport({ locals }: Outline, { source, specifiers }: ESTree.ImportDeclaration): void {
  for (const each of specifiers) {
    const whole = each.type === "ImportDefaultSpecifier" ? "default" : "*";
    const name = each.type === "ImportSpecifier" ? nameOf(each.imported) : whole;
    locals.set(each.local.name, { type: "import", specifier: source.value, name });
  }
}

function noteExport(outline: Outline, statement: ESTree.ExportNamedDeclaration): void {
  const { declaration, specifiers, source } = statement;
  const { exports, locals } = outline;
  noteDeclaration(outline, declaration);
  for (const name of namesDeclaredBy(declaration)) exports.set(name, locals.get(name)!);
  for (const { local, exported } of specifiers) {
    const name = nameOf(local);
    exports.set(
      nameOf(exported),
      source ? { type: "import", specifier: source.value, name } : local,
    );
  }
}

function noteDeclaration({ locals }: Outline, node: Node | null): void {
  for (const name of namesDeclaredBy(node)) locals.set(name, node!);
  // Bundlers turn a library's constants into `var`s.
  if (node?.type !== "VariableDeclaration" || node.kind === "let") return;
  for (const { id, init } of node.declarations) {
    if (id.type === "Identifier" && init) locals.set(id.name, init);
  }
}

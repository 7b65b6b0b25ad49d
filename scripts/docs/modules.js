// Makes a module of each sample, and imports into it the names that it uses and does not declare.
import path from "node:path";
import ts from "typescript";
import { read, REPOSITORY } from "./pages.js";

const CONTEXT = "scripts/docs/fixtures/context.ts";
const ENTRIES = ["", "/cvars", "/world", "/editor", "/three", "/generator", "/limon", "/python"];
const MARKED = /^\s*@\w|\* @(component|struct|persistent|cvar)\b|\bdefine(\w+Type|Kind)\(/m;
const ID = /(?<=\bid: "|@cvar\(")[^"]+/g;

const parse = (code) => ts.createSourceFile("sample.ts", code, ts.ScriptTarget.Latest, true);
const blank = (text) => text.replace(/[^\n]/g, "");
const isMarked = (node) => !ts.isExpressionStatement(node) && MARKED.test(node.getFullText());

/** The names of a page: each stands for the module that declared it last. */
export class Scope {
  #declared = new Map();
  #fromContext = new Map();

  /**
   * Gives a sample's modules. What follows its last marked class is a module of its own, since it
   * may use the registry, which imports the class.
   */
  add(sample, code) {
    const { statements } = parse(code);
    const end = statements.findLast(isMarked)?.end;
    const imports = statements.filter(ts.isImportDeclaration);
    const head = code.slice(0, imports.at(-1)?.end ?? 0);
    const isSplit = end !== undefined && end < statements.at(-1).end;
    const parts = isSplit
      ? [code.slice(0, end), head + blank(code.slice(head.length, end)) + code.slice(end)]
      : [code];
    return parts.map((part) => {
      const module = this.#link(sample, part);
      module.replaces = module.names.map((name) => this.#declared.get(name)).find(Boolean);
      for (const name of module.names) this.#declared.set(name, module);
      return module;
    });
  }

  /** A statement of the shared context sees the page's names, so its `hero` is the page's `Hero`. */
  #find(name) {
    if (this.#declared.has(name)) return this.#declared.get(name);
    const sample = context.statements.get(name);
    if (!sample) return undefined;
    const module = this.#link(sample, sample.code);
    const key = [sample.line, ...module.needs.map(({ name }) => name)].join();
    const made = module.marks.length > 0 ? context.marked : this.#fromContext;
    if (!made.has(key)) made.set(key, module);
    return made.get(key);
  }

  #link(sample, code) {
    const source = parse(code);
    const names = source.statements.flatMap(namesOf);
    const imports = source.statements.filter(ts.isImportDeclaration);
    const bound = new Set([...names, ...imports.flatMap(namesIn)]);
    // The page's own modules have no file names, so what is imported from one is found by its name.
    for (const node of imports.filter(isOfPage).toReversed()) {
      code = code.slice(0, node.getStart()) + blank(node.getText()) + code.slice(node.end);
      for (const name of namesIn(node)) bound.delete(name);
    }
    code = code.replace(/(?<=from ")\.[./\w]*\/(?=generated\b|data\/)/g, "./");

    const used = usedNames(source);
    const needs = new Set();
    const lines = [];
    const showsImports = imports.some(
      ({ importClause, moduleSpecifier }) =>
        moduleSpecifier.text.startsWith("reflectory") && !importClause?.isTypeOnly,
    );
    for (const name of [...used].filter((each) => !bound.has(each))) {
      const module = this.#find(name);
      if (module) {
        needs.add(module);
        lines.push(`import { ${name} } from "./${module.name}.js";`);
      } else if (context.imports.has(name)) {
        lines.push(context.imports.get(name));
      } else if (!showsImports && packageExports().has(name)) {
        lines.push(`import { ${name} } from "${packageExports().get(name)}";`);
      }
    }
    const exported = source.statements.filter(isExported).flatMap(namesOf);
    lines.push(`export { ${[...new Set(names)].filter((name) => !exported.includes(name))} };`);

    const marked = source.statements.filter(isMarked);
    return {
      name: `sample${++count}`,
      sample,
      text: [code, ...lines].join("\n"),
      names,
      used,
      needs: [...needs],
      /** The names and ids that a project can have only once. */
      marks: marked.flatMap((node) => [...namesOf(node), ...(node.getText().match(ID) ?? [])]),
    };
  }
}

let count = 0;

/** A module and all that it imports, in the order in which they load. */
export const closureOf = (module) => [...new Set([...module.needs.flatMap(closureOf), module])];

const isExported = (node) =>
  node.modifiers?.some(({ kind }) => kind === ts.SyntaxKind.ExportKeyword);

/** Whether an import names one of the reader's own files, or the made-up package of the manual. */
const isOfPage = ({ moduleSpecifier: { text } }) =>
  /^(\.|@acme\/)/.test(text) && !/\/generated\b|\.json$/.test(text);

/** The names that a statement declares, unless it is an import. */
function namesOf(node) {
  if (ts.isVariableStatement(node)) {
    return node.declarationList.declarations.flatMap(({ name }) => namesIn(name));
  }
  return node.name ? [node.name.text] : [];
}

/** The names that an import or a pattern binds. */
function namesIn(node) {
  if (ts.isIdentifier(node)) return [node.text];
  if (ts.isImportSpecifier(node) || ts.isBindingElement(node)) return namesIn(node.name);
  const names = [];
  node.forEachChild((child) => void names.push(...namesIn(child)));
  return names;
}

/** The identifiers that refer to something, less those that a parameter or a variable declares. */
function usedNames(source) {
  const used = new Set();
  const declaresLocally = (node, name) =>
    [
      ...(node.parameters ?? []).flatMap((parameter) => namesIn(parameter.name)),
      ...(ts.isBlock(node) ? node.statements.flatMap(namesOf) : []),
      ...(node.initializer?.declarations ?? []).flatMap((variable) => namesIn(variable.name)),
    ].includes(name);
  const visit = (node) => {
    if (ts.isImportDeclaration(node) && !isOfPage(node)) return;
    if (!ts.isIdentifier(node)) return void node.forEachChild(visit);
    const { parent, text } = node;
    const isLabel = parent.name === node || parent.right === node || parent.propertyName === node;
    const isUse = ts.isShorthandPropertyAssignment(parent) || ts.isBinaryExpression(parent);
    if ((isUse || !isLabel) && !ts.findAncestor(node, (each) => declaresLocally(each, text))) {
      used.add(text);
    }
  };
  visit(source);
  return used;
}

const context = { statements: new Map(), imports: new Map(), marked: new Map() };
const contextSource = parse(read(CONTEXT));
for (const node of contextSource.statements) {
  const line = contextSource.getLineAndCharacterOfPosition(node.getStart()).line + 1;
  const sample = { file: CONTEXT, line, language: "ts", code: node.getText(), notes: {} };
  for (const name of namesOf(node)) context.statements.set(name, sample);
  if (ts.isImportDeclaration(node)) context.imports.set(namesIn(node)[0], node.getText());
}

let entryByName;

function packageExports() {
  if (entryByName) return entryByName;
  const { exports } = JSON.parse(read("package.json"));
  entryByName = new Map();
  for (const entry of ENTRIES.toReversed()) {
    const file = path.join(REPOSITORY, exports[`.${entry}`].default.replace(/js$/, "d.ts"));
    for (const { exportClause } of parse(ts.sys.readFile(file)).statements) {
      for (const { name } of exportClause?.elements ?? []) {
        entryByName.set(name.text, `reflectory${entry}`);
      }
    }
  }
  return entryByName;
}

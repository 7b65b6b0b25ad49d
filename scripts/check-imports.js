// Checks every source file against import-rules.js. Usage: check-imports.js [ROOT]
import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import ts from "typescript";
import { RULES } from "./import-rules.js";

const SOURCE_EXTENSION = /\.[cm]?[jt]sx?$/;

const root = process.argv[2] ?? fileURLToPath(new URL("..", import.meta.url));
const folders = new Set(RULES.flatMap((rule) => rule.files.map((files) => files.split("/")[1])));
const files = [...folders].flatMap(sourcesIn);
const faults = files.flatMap(faultsIn);

for (const fault of faults) console.error(fault);
if (faults.length > 0) process.exitCode = 1;
else console.log(`The imports of ${files.length} files follow the rules.`);

function sourcesIn(folder) {
  if (!fs.existsSync(path.join(root, folder))) return [];
  return fs
    .readdirSync(path.join(root, folder), { recursive: true })
    .map((name) => `${folder}/${name.replaceAll(path.sep, "/")}`)
    .filter((file) => SOURCE_EXTENSION.test(file) && !file.includes("/node_modules/"))
    .toSorted();
}

function faultsIn(file) {
  const rule = RULES.find((each) => matches(each.files, `/${file.replace(SOURCE_EXTENSION, "")}`));
  if (!rule) return [`${file}: no rule in scripts/import-rules.js covers this file`];

  const text = fs.readFileSync(path.join(root, file), "utf8");
  const source = ts.createSourceFile(file, text, ts.ScriptTarget.Latest);
  return importsOf(source).flatMap(({ specifier, typeOnly, position }) => {
    const target = specifier.startsWith(".")
      ? path.posix.join("/", path.posix.dirname(file), specifier).replace(SOURCE_EXTENSION, "")
      : specifier;
    const typesAllowed = matches(rule.types ?? [], target);
    if (matches(rule.may, target) || (typeOnly && typesAllowed)) return [];
    const line = source.getLineAndCharacterOfPosition(position).line + 1;
    const verdict = typesAllowed ? 'may only "import type" from' : "may not import";
    return [`${file}:${line}: ${rule.files.join(", ").slice(1)} ${verdict} "${specifier}"`];
  });
}

function matches(patterns, name) {
  return patterns.some((pattern) => {
    const parts = pattern.split("*").map((part) => part.replaceAll(/\W/g, "\\$&"));
    return new RegExp(`^${parts.join(".*")}$`).test(name);
  });
}

/** `import { type A }` is not type-only: it still loads the module. */
function importsOf(source) {
  const found = [...source.typeReferenceDirectives, ...source.libReferenceDirectives].map(
    ({ fileName, pos }) => ({ specifier: fileName, typeOnly: true, position: pos }),
  );
  const add = (literal, typeOnly) => {
    if (!literal || !ts.isStringLiteralLike(literal)) return;
    found.push({ specifier: literal.text, typeOnly, position: literal.getStart(source) });
  };
  const visit = (node) => {
    if (ts.isImportDeclaration(node)) add(node.moduleSpecifier, node.importClause?.isTypeOnly);
    else if (ts.isExportDeclaration(node)) add(node.moduleSpecifier, node.isTypeOnly);
    else if (ts.isImportTypeNode(node)) add(node.argument.literal, true);
    else if (ts.isExternalModuleReference(node)) add(node.expression, false);
    else if (ts.isCallExpression(node) && isLoader(node.expression)) add(node.arguments[0], false);
    ts.forEachChild(node, visit);
  };
  visit(source);
  return found;
}

function isLoader(callee) {
  return callee.kind === ts.SyntaxKind.ImportKeyword || callee.text === "require";
}

// All that is listed in `surface.txt` is kept in every later release. After a deliberate addition,
// record it with `npx vitest run test/surface --update`, and read the diff.
import fs from "node:fs";
import path from "node:path";
import ts from "typescript";
import { expect, test } from "vitest";
import { createProject, REPOSITORY } from "../support/project.js";

const DIST = path.join(REPOSITORY, "dist");

/** The declarations of what each entry point exports, and of the package's types that those mention. */
function declarations(): string[] {
  const { exports } = JSON.parse(fs.readFileSync(path.join(REPOSITORY, "package.json"), "utf8"));
  const entries = Object.entries(exports).flatMap(([entry, target]) =>
    target.default
      ? [[entry, path.join(REPOSITORY, target.default.replace(/\.js$/, ".d.ts"))]]
      : [],
  );
  const options = { module: ts.ModuleKind.NodeNext, types: [], noLib: true };
  const program = ts.createProgram(
    entries.map(([, file]) => file),
    options,
  );
  const checker = program.getTypeChecker();
  const printer = ts.createPrinter({ removeComments: true });
  const found = new Set<ts.Declaration>();
  const meet = (symbol?: ts.Symbol): void => {
    const target =
      symbol && symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
    for (const node of target?.declarations ?? []) {
      const isTop = ts.isSourceFile(node.parent ?? node) || ts.isVariableDeclaration(node);
      if (
        isTop &&
        !ts.isSourceFile(node) &&
        path.resolve(node.getSourceFile().fileName).startsWith(DIST)
      )
        found.add(node);
    }
  };
  const lines = entries.map(([entry, file]) => {
    const symbols = checker.getExportsOfModule(
      checker.getSymbolAtLocation(program.getSourceFile(file)),
    );
    symbols.forEach(meet);
    const names = symbols.map(({ name }) => `  ${name}`).toSorted();
    return [`reflectory${entry.slice(1)}`, ...names].join("\n");
  });
  const visit = (node: ts.Node): void => {
    if (ts.isIdentifier(node)) meet(checker.getSymbolAtLocation(node));
    node.forEachChild(visit);
  };
  for (const node of found) visit(node);
  const texts = [...found].map((node) =>
    printer
      .printNode(ts.EmitHint.Unspecified, node, node.getSourceFile())
      .replace(/^(export )?(declare )?/, "")
      .replace(/^\s*(#private|private .*);\n/gm, ""),
  );
  return [...lines.toSorted(), ...texts.toSorted()];
}

function commands(): string[] {
  const project = createProject();
  const [, listed] = project.cli("--help").stdout.split(/^Commands:|^Exit codes:/m);
  const names = listed.match(/(?<=^ {2})(?!help )[\w-]+/gm).map((name) => [name]);
  return [[], ...names].map((name) => {
    const { stdout } = project.cli(...name, "--help");
    const flags = stdout.split(/^Global|^Commands/m)[0].match(/(?<=^ {2})-.*?(?= {2})/gm);
    return [stdout.split("\n")[0], ...flags.map((flag) => `  ${flag}`)].join("\n");
  });
}

test("the exports, commands and flags are those on record", async () => {
  const text = `${[...commands(), ...declarations()].join("\n\n")}\n`;
  await expect(text).toMatchFileSnapshot("surface.txt");
});

// Turns the comments `// gives`, `// prints` and `// throws` into calls of the checks in `probe.js`.
import ts from "typescript";

const STATED = /\/\/ (gives|prints|throws) (.*)/g;

/** Gives the code with the calls, on the same lines, and each result that it states. */
export function withResultChecks({ file, line, code }, report) {
  const source = ts.createSourceFile("sample.ts", code, ts.ScriptTarget.Latest);
  const statements = [];
  const visit = (node) => {
    if (ts.isExpressionStatement(node) || ts.isVariableStatement(node)) statements.push(node);
    node.forEachChild(visit);
  };
  visit(source);

  const results = [];
  for (const { 1: verb, 2: stated, index } of [...code.matchAll(STATED)].toReversed()) {
    const place = { file, line: line + source.getLineAndCharacterOfPosition(index).line };
    const end = source.text.slice(0, index).trimEnd().length;
    const statement = statements.find((node) => node.end === end);
    if (!statement) {
      report(place, `"// ${verb}" must follow a statement`);
      continue;
    }
    const start = statement.getStart(source);
    const text = code.slice(start, end);
    const id = `${place.file}:${place.line}`;
    const declared = statement.declarationList?.declarations[0].name.getText(source);
    const value = declared ?? text.replace(/;$/, "");
    const call = {
      gives: `${declared ? text : ""} probe.gives("${id}", ${value}, ${stated});`,
      prints: `${text} probe.prints("${id}", ${JSON.stringify(stated)});`,
      throws: `probe.throws("${id}", () => { ${text} }, ${JSON.stringify(stated)});`,
    }[verb];
    code = code.slice(0, start) + call + code.slice(end);
    results.push({ ...place, id });
  }
  return { code, results };
}

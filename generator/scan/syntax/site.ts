import { ts } from "@ts-morph/common";
import type { Site } from "../../diagnostics/diagnostic.js";
import { absolutePath } from "../../paths.js";
import { tagOriginOf } from "./comments.js";

export function siteOf(node: ts.Node): Site {
  const { owner = node, offset = 0 } = tagOriginOf(node) ?? {};
  return siteBetween(owner.getSourceFile(), offset + node.getStart(), offset + node.end);
}

export function siteBetween(file: ts.SourceFile, start: number, end: number): Site {
  const from = file.getLineAndCharacterOfPosition(start);
  const to = file.getLineAndCharacterOfPosition(Math.min(end, file.text.length));
  return {
    file: absolutePath(file.fileName),
    line: from.line + 1,
    column: from.character + 1,
    endLine: to.line + 1,
    endColumn: to.character + 1,
  };
}

export function siteOfDiagnostic(error: ts.DiagnosticRelatedInformation): Site | undefined {
  const { file, start, length = 0 } = error;
  return file && start !== undefined ? siteBetween(file, start, start + length) : undefined;
}

/** The compiler's message, on one line and without its final stop. */
export function messageOf(error: ts.DiagnosticRelatedInformation): string {
  return ts.flattenDiagnosticMessageText(error.messageText, " ").replace(/\.$/, "");
}

/** A declaration's name, or its first word if it has none. */
export function nameNodeOf(declaration: ts.Declaration): ts.Node {
  return (
    ts.getNameOfDeclaration(declaration) ??
    declaration.getChildren().find((child) => child.kind === ts.SyntaxKind.ClassKeyword) ??
    declaration
  );
}

/** A node's text on one line, cut to fit in a message. */
export function quote(node: ts.Node): string {
  const text = node.getText().replace(/\s+/g, " ");
  return `\`${text.length > 60 ? `${text.slice(0, 57)}...` : text}\``;
}

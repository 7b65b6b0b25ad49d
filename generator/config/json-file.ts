import jsonc, { type Node, type ParseError } from "jsonc-parser";
import type { Diagnostic, Site } from "../diagnostics/diagnostic.js";
import { setupError, type SetupCode } from "../diagnostics/setup-codes.js";
import { splitLines } from "../text.js";

type Span = Pick<Node, "offset" | "length">;

const SYNTAX_FAULTS: Record<ReturnType<typeof jsonc.printParseErrorCode>, string> = {
  InvalidSymbol: "this is not JSON; keys and text need straight double quotes",
  InvalidNumberFormat: "this number is malformed",
  PropertyNameExpected: "a key in double quotes is expected",
  ValueExpected: "a value is expected",
  ColonExpected: "a colon is missing before this",
  CommaExpected: "a comma is missing before this",
  CloseBraceExpected: "a closing } is missing",
  CloseBracketExpected: "a closing ] is missing",
  EndOfFileExpected: "there is more after the end of the settings",
  InvalidCommentToken: "this comment is not allowed",
  UnexpectedEndOfComment: "this comment is never closed",
  UnexpectedEndOfString: "this text has no closing quote",
  UnexpectedEndOfNumber: "this number is cut short",
  InvalidUnicode: "a backslash starts an escape; write paths with forward slashes",
  InvalidEscapeCharacter: "a backslash starts an escape; write paths with forward slashes",
  InvalidCharacter: "this text holds a control character",
  "<unknown ParseErrorCode>": "this is not JSON",
};

/** A configuration file, which may have comments and trailing commas, and the faults found in it. */
export class JsonFile {
  readonly diagnostics: Diagnostic[] = [];

  constructor(
    readonly file: string,
    private readonly text: string,
  ) {}

  /** Only the first fault of syntax is reported, since later ones mostly follow from it. */
  parse(): Node | undefined {
    const errors: ParseError[] = [];
    let tree: Node | undefined;
    try {
      tree = this.parseTree(errors);
    } catch (error) {
      // The parser recurses, and so overflows the stack.
      if (!(error instanceof RangeError)) throw error;
      const message = "The configuration is nested too deeply";
      this.report("RF002", { offset: 0, length: 0 }, message, "Check that this is the right file.");
      return undefined;
    }
    const [error] = errors;
    if (tree?.type === "object" && !error) return this.isLegible(tree) ? tree : undefined;

    const conflict = /^<{7}.*/m.exec(this.text);
    if (conflict) {
      const span = { offset: conflict.index, length: conflict[0].length };
      this.report("RF002", span, "The configuration has a merge conflict", "Resolve the conflict.");
    } else if (error) {
      const fault = SYNTAX_FAULTS[jsonc.printParseErrorCode(error.error)];
      const remedy = "Correct the syntax. Comments and trailing commas are allowed.";
      this.report("RF002", error, `The configuration is not valid JSON: ${fault}`, remedy);
    } else {
      const message = `The configuration is ${tree ? "not an object" : "empty"}`;
      const remedy = 'Write an object, such as { "out": "generated" }, or delete the file.';
      this.report("RF002", tree ?? { offset: 0, length: 0 }, message, remedy);
    }
    return undefined;
  }

  report(code: SetupCode, span: Span, message: string, remedy: string): Diagnostic {
    const diagnostic = setupError(code, message, remedy, this.siteOf(span));
    this.diagnostics.push(diagnostic);
    return diagnostic;
  }

  siteOf({ offset, length }: Span): Site {
    const [line, column] = this.positionOf(offset);
    const [endLine, endColumn] = this.positionOf(offset + length);
    return { file: this.file, line, column, endLine, endColumn };
  }

  /** Which legacy encoding a file has cannot be told, and a guess would name the wrong folder. */
  private isLegible(node: Node): boolean {
    if (node.type === "string" && node.value.includes("\ufffd")) {
      this.report("RF002", node, "The configuration is not UTF-8", "Save the file as UTF-8.");
      return false;
    }
    return (node.children ?? []).every((child) => this.isLegible(child));
  }

  private parseTree(errors: ParseError[]): Node | undefined {
    // Text pasted from a web page is often indented with no-break spaces.
    const text = this.text.replace(/("(?:[^"\\\n]|\\.)*")|\p{Zs}/gu, (_, quoted) => quoted ?? " ");
    return jsonc.parseTree(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  }

  private positionOf(offset: number): [line: number, column: number] {
    const lines = splitLines(this.text.slice(0, offset));
    return [lines.length, (lines.at(-1) ?? "").length + 1];
  }
}

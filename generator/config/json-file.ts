import path from "node:path";
import jsonc, { type Node, type ParseError } from "jsonc-parser";
import type { Diagnostic, Site } from "../diagnostics/diagnostic.js";
import { setupError, type SetupCode } from "../diagnostics/setup-codes.js";
import { didYouMean } from "../suggest.js";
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

const TYPE_NAMES: Record<Node["type"], string> = {
  object: "an object",
  array: "a list",
  property: "a property",
  string: "a string",
  number: "a number",
  boolean: "a boolean",
  null: "null",
};

type Given<Key extends string = string> = Partial<Record<Key, Node>>;

/** A path from the configuration, as it is meant. */
export function tidyPath(written: string): string {
  return written.trim().replaceAll("\\", "/");
}

/** A configuration file. It may have comments and trailing commas. Wrong values are reported and left out. */
export class ConfigFile {
  readonly diagnostics: Diagnostic[] = [];

  constructor(
    readonly file: string,
    private readonly text: string,
  ) {}

  /** Only the first fault of syntax is reported, since later ones mostly follow from it. */
  parse(): Node | undefined {
    const errors: ParseError[] = [];
    // Text pasted from a web page is often indented with no-break spaces.
    const text = this.text.replace(/("(?:[^"\\\n]|\\.)*")|\p{Zs}/gu, (_, quoted) => quoted ?? " ");
    let tree: Node | undefined;
    try {
      tree = jsonc.parseTree(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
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

  /** The values of an object by key, with unknown and repeated keys reported. */
  readEntries<Key extends string>(object: Node, known: readonly Key[]): Given<Key> {
    const values: Given<Key> = {};
    for (const property of object.children ?? []) {
      const [name, value] = property.children as [Node, Node];
      const key = known.find((candidate) => candidate === name.value);
      const first = key && values[key]?.parent?.children?.[0];
      if (key === undefined) {
        const message = `The configuration has an unknown key, ${JSON.stringify(name.value)}`;
        const advice = didYouMean(name.value.trim(), known) ?? "Remove it.";
        this.report("RF003", name, message, `${advice} The keys are ${known.join(", ")}.`);
      } else if (first) {
        const twice = this.report("RF004", name, `"${key}" is set twice`, "Keep one of the two.");
        twice.related = [{ site: this.siteOf(first), label: "first set here" }];
      } else {
        values[key] = value;
      }
    }
    return values;
  }

  /** Reports a value that is not what `subject` should be. `example` is JSON. */
  reportType(node: Node, subject: string, expected: string, example: string): undefined {
    const found = node.type === "string" ? JSON.stringify(node.value) : TYPE_NAMES[node.type];
    const message = `${subject} must be ${expected}, but it is ${found}`;
    this.report("RF005", node, message, `Write a value such as ${example}, or remove it.`);
    return undefined;
  }

  /** The setting `key`, which must be one of `choices` if it is given. */
  readChoice<Value>(given: Given, key: string, choices: readonly Value[]): Value | undefined {
    const node = given[key];
    if (!node || choices.includes(node.value)) return node?.value;
    const names = choices.map((choice) => JSON.stringify(choice));
    const expected = `${names.slice(0, -1).join(", ")} or ${names.at(-1)}`;
    return this.reportType(node, `"${key}"`, expected, names[0]!);
  }

  /** Text without white space, as ids and module specifiers are. */
  readWord(node: Node, subject: string, example: string): string | undefined {
    if (node.type === "string" && /^[^\s\p{Cc}]+$/u.test(node.value)) return node.value;
    return this.reportType(node, subject, "a name without spaces", `"${example}"`);
  }

  /** An absolute path, from one that is relative to the file and has either kind of slash. */
  readPath(node: Node, key: string, example: string): string | undefined {
    // A control character is what a lone backslash leaves behind, as in "src\types".
    if (node.type !== "string" || !node.value.trim() || /\p{Cc}/u.test(node.value)) {
      return this.reportType(node, `"${key}"`, "a path, with forward slashes", `"${example}"`);
    }
    return path.resolve(path.dirname(this.file), tidyPath(node.value));
  }

  /** The items of a list. `example` is one of them. */
  readList(node: Node, key: string, items: string, example: string): Node[] {
    if (node.type === "array") return node.children!;
    return this.reportType(node, `"${key}"`, `a list of ${items}`, `["${example}"]`) ?? [];
  }

  report(code: SetupCode, span: Span, message: string, remedy: string): Diagnostic {
    const diagnostic = setupError(code, message, remedy, this.siteOf(span));
    this.diagnostics.push(diagnostic);
    return diagnostic;
  }

  private siteOf({ offset, length }: Span): Site {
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

  private positionOf(offset: number): [line: number, column: number] {
    const lines = splitLines(this.text.slice(0, offset));
    return [lines.length, (lines.at(-1) ?? "").length + 1];
  }
}

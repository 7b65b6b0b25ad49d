import { ts } from "@ts-morph/common";
import type { Scanner } from "../scanner.js";
import { Literals, NotConstant, type Entry } from "./literals.js";
import { isFromLibrary, symbolOf } from "./symbols.js";

const { SyntaxKind } = ts;

const KEYWORDS = new Map<ts.SyntaxKind, unknown>([
  [SyntaxKind.TrueKeyword, true],
  [SyntaxKind.FalseKeyword, false],
  [SyntaxKind.NullKeyword, null],
]);

// The operands are typed as numbers, but JavaScript's own rules apply to whatever they are.
const UNARY: Partial<Record<ts.SyntaxKind, (a: number) => unknown>> = {
  [SyntaxKind.PlusToken]: Number,
  [SyntaxKind.MinusToken]: (a) => -a,
  [SyntaxKind.TildeToken]: (a) => ~a,
  [SyntaxKind.ExclamationToken]: (a) => !a,
};

const BINARY: Partial<Record<ts.SyntaxKind, (a: number, b: number) => unknown>> = {
  [SyntaxKind.PlusToken]: (a, b) => a + b,
  [SyntaxKind.MinusToken]: (a, b) => a - b,
  [SyntaxKind.AsteriskToken]: (a, b) => a * b,
  [SyntaxKind.SlashToken]: (a, b) => a / b,
  [SyntaxKind.PercentToken]: (a, b) => a % b,
  [SyntaxKind.AsteriskAsteriskToken]: (a, b) => a ** b,
  [SyntaxKind.LessThanLessThanToken]: (a, b) => a << b,
  [SyntaxKind.GreaterThanGreaterThanToken]: (a, b) => a >> b,
  [SyntaxKind.GreaterThanGreaterThanGreaterThanToken]: (a, b) => a >>> b,
  [SyntaxKind.AmpersandToken]: (a, b) => a & b,
  [SyntaxKind.BarToken]: (a, b) => a | b,
  [SyntaxKind.CaretToken]: (a, b) => a ^ b,
  [SyntaxKind.AmpersandAmpersandToken]: (a, b) => a && b,
  [SyntaxKind.BarBarToken]: (a, b) => a || b,
  [SyntaxKind.QuestionQuestionToken]: (a, b) => a ?? b,
};

/** The functions of `Math` whose results are the same in every engine. */
const EXACT = new Set<unknown>(
  "abs ceil floor fround max min pow round sign sqrt trunc"
    .split(" ")
    .map((name) => Reflect.get(Math, name)),
);

const GLOBALS = new Map<string, unknown>(Object.entries({ Infinity, NaN, Math, Number }));

/** The value of a constant expression, or a `NotConstant`. Objects and functions come back as `{}`. */
export function constantOf(scanner: Scanner, node: ts.Node): unknown {
  return attempt(() => new Evaluator(scanner).evaluate(node));
}

/** The properties of a constant object, whose values are not yet evaluated. */
export function entriesOf(scanner: Scanner, node: ts.Node): Entry[] | NotConstant {
  return attempt(() => new Evaluator(scanner).literals.entriesOf(node));
}

/** The items of an array that is known to be constant. `undefined` for any other constant. */
export function itemsOf(scanner: Scanner, node: ts.Node): ts.Node[] | undefined {
  const { literals } = new Evaluator(scanner);
  return literals.itemsOf(literals.follow(node));
}

function attempt<Result>(work: () => Result): Result | NotConstant {
  try {
    return work();
  } catch (error) {
    if (error instanceof NotConstant) return error;
    throw error;
  }
}

class Evaluator {
  readonly literals: Literals;

  constructor(private readonly scanner: Scanner) {
    this.literals = new Literals(scanner.checker, (node) => this.evaluate(node));
  }

  evaluate(written: ts.Node): unknown {
    const node = this.literals.follow(written);
    if (ts.isStringLiteralLike(node)) return node.text;
    if (ts.isNumericLiteral(node)) return Number(node.text);
    if (ts.isBigIntLiteral(node)) return BigInt(node.text.slice(0, -1));
    if (KEYWORDS.has(node.kind)) return KEYWORDS.get(node.kind);
    if (ts.isIdentifier(node) && node.text === "undefined") return undefined;
    if (ts.isObjectLiteralExpression(node) || ts.isFunctionLike(node)) return {};
    if (ts.isConditionalExpression(node)) {
      return this.evaluate(this.evaluate(node.condition) ? node.whenTrue : node.whenFalse);
    }
    if (ts.isTemplateExpression(node)) {
      const spans = node.templateSpans.map(
        (span) => `${this.operand(span.expression)}${span.literal.text}`,
      );
      return node.head.text + spans.join("");
    }
    const value =
      this.literals.itemsOf(node)?.map((item) => this.evaluate(item)) ?? this.compute(node);
    if (value === undefined) throw new NotConstant(node);
    return value;
  }

  private compute(node: ts.Node): unknown {
    if (ts.isEnumMember(node)) return this.scanner.checker.getConstantValue(node);
    if (ts.isPrefixUnaryExpression(node)) return UNARY[node.operator]?.(this.operand(node.operand));
    if (ts.isBinaryExpression(node)) {
      const [left, right] = [this.operand(node.left), this.operand(node.right)];
      if (typeof left === "bigint" || typeof right === "bigint") return undefined;
      return BINARY[node.operatorToken.kind]?.(left, right);
    }
    if (ts.isCallExpression(node)) {
      const callee = this.global(this.literals.follow(node.expression));
      if (typeof callee !== "function" || !EXACT.has(callee)) return undefined;
      return callee(...node.arguments.map((argument) => Number(this.operand(argument))));
    }
    const value = this.global(node);
    return typeof value === "number" ? value : undefined;
  }

  private operand(node: ts.Node): number {
    const value = this.evaluate(node);
    if (typeof value === "object" && value !== null) throw new NotConstant(node);
    return value as number;
  }

  private global(node: ts.Node): unknown {
    if (ts.isPropertyAccessExpression(node)) {
      const owner = this.global(this.literals.follow(node.expression));
      return owner && Reflect.get(Object(owner), node.name.text);
    }
    if (!ts.isIdentifier(node)) return undefined;
    const isGlobal = isFromLibrary(this.scanner, symbolOf(this.scanner.checker, node));
    return isGlobal ? GLOBALS.get(node.text) : undefined;
  }
}

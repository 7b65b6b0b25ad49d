// Reads and spells the literals of source code.
import { ts } from "@ts-morph/common";
import type { Scalar } from "./code.js";

const WORDS = new Map<string, Scalar>(
  [true, false, null, undefined, NaN, Infinity].map((value) => [String(value), value]),
);

/** The value of a literal, with any sign. Other expressions give nothing. */
export function literalOf(node: ts.Node): { value: Scalar } | undefined {
  if (ts.isStringLiteralLike(node)) return { value: node.text };
  if (ts.isNumericLiteral(node)) return { value: Number(node.text) };
  if (ts.isBigIntLiteral(node)) return { value: BigInt(node.text.slice(0, -1)) };
  if (ts.isPrefixUnaryExpression(node)) {
    const value = literalOf(node.operand)?.value;
    if (typeof value !== "number" && typeof value !== "bigint") return undefined;
    if (node.operator === ts.SyntaxKind.MinusToken) return { value: -value };
    return node.operator === ts.SyntaxKind.PlusToken ? { value } : undefined;
  }
  const text = node.getText();
  return WORDS.has(text) ? { value: WORDS.get(text) } : undefined;
}

/** The quote of a file's first string. */
export function quoteOf(tree: ts.SourceFile): string {
  const find = (node: ts.Node): string | undefined =>
    ts.isStringLiteral(node) ? node.getText()[0] : ts.forEachChild(node, find);
  return find(tree) ?? '"';
}

/** A string literal on one line. Characters that an editor would hide or act on are escaped. */
export function quoted(text: string, quote: string): string {
  const inner = JSON.stringify(text)
    .slice(1, -1)
    .replace(/\\.|['`]|\$(?=\{)/g, (part) => {
      if (part === '\\"') return quote === '"' ? part : '"';
      return part === quote || (part === "$" && quote === "`") ? `\\${part}` : part;
    })
    .replace(
      /[\u007f-\u009f\u2028-\u202e\u2066-\u2069\ufeff]/g,
      (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
    );
  return quote + inner + quote;
}

const BASES: Record<string, number> = { x: 16, o: 8, b: 2 };

/** A literal in the manner of the text `like`: with its quote, or its base, width and case. */
export function spell(value: Scalar, like: string, quote: string): string {
  if (typeof value === "string") return quoted(value, /^["'`]/.exec(like)?.[0] ?? quote);
  if (Object.is(value, -0)) return "-0";
  const suffix = typeof value === "bigint" ? "n" : "";
  const [, base, digits] = /^[-+]?0([xob])([\da-f_]+)n?$/i.exec(like) ?? [];
  if (!base || !(suffix || Number.isSafeInteger(value))) return String(value) + suffix;
  const [, sign, own] = /(-?)(.*)/.exec((value as number).toString(BASES[base.toLowerCase()]))!;
  const padded = own!.padStart(digits!.replaceAll("_", "").length, "0");
  return `${sign}0${base}${/[A-F]/.test(digits!) ? padded.toUpperCase() : padded}${suffix}`;
}

// Evaluates a field's initializer, without running it.
import { ts } from "@ts-morph/common";
import { TYPED_ARRAYS } from "../../model/shape.js";
import { findAdapters, findShipped } from "../packages/lookup.js";
import type { Scanner } from "../scanner.js";
import { constantOf } from "../syntax/constants.js";
import { Literals, NotConstant } from "../syntax/literals.js";
import { isFromLibrary, symbolOf } from "../syntax/symbols.js";
import { headerOf } from "./header.js";

const BUILT_IN = ["Set", "Map", "Date", ...Object.keys(TYPED_ARRAYS)];

/** `new type(...parts)`, or with `member` that static constant of a value type. */
export interface Made {
  form: "global" | "value" | "struct";
  /** A global's name, or else an id. */
  type: string;
  parts: Initial[];
  member?: string;
}

type Scalar = string | number | boolean | bigint | null | undefined;

/** A `Map` stands for an object literal. */
export type Initial = Scalar | Initial[] | Map<string, Initial> | Made;

/** What `use` makes of an initializer's value, unless that is no constant or `use` calls `unknown`. */
export function fromInitializer<Result>(
  scanner: Scanner,
  initializer: ts.Node,
  use: (initial: Initial, unknown: () => never) => Result,
): Result | undefined {
  const unknown = (): never => {
    throw new NotConstant(initializer);
  };
  const scalar = (node: ts.Node): Scalar => {
    const value = constantOf(scanner, node);
    return typeof value === "object" && value !== null ? unknown() : (value as Scalar);
  };
  const literals = new Literals(scanner.checker, scalar);

  const evaluate = (written: ts.Node): Initial => {
    const isClone = ts.isCallExpression(written) && written.arguments.length === 0;
    if (isClone && ts.isPropertyAccessExpression(written.expression)) {
      if (written.expression.name.text === "clone") return evaluate(written.expression.expression);
    }
    const owner = ts.isPropertyAccessExpression(written) && classOf(scanner, written.expression);
    if (owner && owner.form === "value") return { ...owner, parts: [], member: written.name.text };
    const node = literals.follow(written);
    if (node !== written) return evaluate(node);
    const items = literals.itemsOf(node);
    if (items) return items.map(evaluate);
    if (ts.isObjectLiteralExpression(node) || ts.isTypeLiteralNode(node)) {
      const last = new Map(literals.entriesOf(node).map(({ name, value }) => [name, value]));
      return new Map([...last].map(([name, value]) => [name, evaluate(value)]));
    }
    if (!ts.isNewExpression(node)) return scalar(node);
    const made = classOf(scanner, node.expression);
    const parts = [...(node.arguments ?? [])].map(evaluate);
    // `new Date()` is the present.
    const isNow = made?.form === "global" && made.type === "Date" && parts.length === 0;
    return made && !isNow ? { ...made, parts } : unknown();
  };

  try {
    return use(evaluate(initializer), unknown);
  } catch (error) {
    if (error instanceof NotConstant) return undefined;
    throw error;
  }
}

/** The value type, struct or built-in container that has this name in source. */
function classOf(scanner: Scanner, name: ts.Expression): Pick<Made, "form" | "type"> | undefined {
  const symbol = symbolOf(scanner.checker, name);
  const node = symbol?.valueDeclaration;
  if (!node) return undefined;
  if (BUILT_IN.includes(symbol.name) && isFromLibrary(scanner, symbol)) {
    return { form: "global", type: symbol.name };
  }
  if (!ts.isClassLike(node)) return undefined;
  const own = scanner.definitions.get(symbol);
  const shipped =
    findShipped(scanner, node, (model) => model.valueTypes) ??
    findAdapters(scanner, node, (model) => model.valueTypes)[0];
  const valueType = own ? own.form === "value" && own.id?.text : shipped?.entry.id;
  if (valueType) return { form: "value", type: valueType };
  const marked =
    findShipped(scanner, node, (model) => model.classes)?.entry ?? headerOf(scanner, node);
  return marked?.kind === "struct" ? { form: "struct", type: marked.id } : undefined;
}

// Restates a field's initializer, so that the inspector can reset the field without building its class.
import { ts } from "@ts-morph/common";
import { call, entries, literal } from "../../emit/syntax.js";
import type { ClassModel } from "../../model/model.js";
import { TYPED_ARRAYS } from "../../model/shape.js";
import { definedOnly } from "../collections.js";
import type { Builds } from "../effects/index.js";
import { findAdapters, findShipped } from "../packages/lookup.js";
import type { Scanner } from "../scanner.js";
import { constantOf } from "../syntax/constants.js";
import { startingValueOf } from "../syntax/javascript.js";
import { Literals, NotConstant } from "../syntax/literals.js";
import { isFromLibrary, symbolOf } from "../syntax/symbols.js";
import type { FieldDraft } from "./drafts.js";
import { headerOf } from "./header.js";

const BUILT_IN = ["Set", "Map", "Date", ...Object.keys(TYPED_ARRAYS)];

/** What each field was read from. Only later is it known whether its class needs initial values. */
export const fieldDrafts = new WeakMap<object, FieldDraft>();

/** By class and key, the `initial`s that are needed only if a class of another file has side effects. */
export type Initials = [id: string, byKey: [key: string, initial: string][]][];

/** Adds `initial` to the fields of a class that the inspector may not build, or else readies it. */
export function addInitials(
  scanner: Scanner,
  model: ClassModel,
  { builds, initials }: { builds: Builds; initials: Initials },
): void {
  const { id, sideEffects, builtByGame, needsContext, createArguments } = model;
  const isNeeded = sideEffects || builtByGame || needsContext || createArguments === 2;
  if (!isNeeded && !builds.some(([builder]) => builder === id)) return;
  const byKey: Initials[0][1] = [];
  for (const field of model.fields) {
    const initial = initialValueOf(scanner, fieldDrafts.get(field)!);
    if (initial && isNeeded) field.initial = initial;
    else if (initial) byKey.push([field.key, initial]);
  }
  if (!isNeeded) initials.push([id, byKey]);
}

/** The classes, where those that turned out to have side effects get the `initial`s readied for them. */
export function withInitials(classes: ClassModel[], scans: { initials: Initials }[]): ClassModel[] {
  const byClass = new Map(scans.flatMap(({ initials }) => initials));
  return classes.map((model) => {
    if (!model.sideEffects || !byClass.has(model.id)) return model;
    const byKey = new Map(byClass.get(model.id));
    const fields = model.fields.map((field) => ({
      ...field,
      ...definedOnly({ initial: byKey.get(field.key) }),
    }));
    return { ...model, fields };
  });
}

/** The code of a row's `initial` function, unless only running the game could tell the value. */
function initialValueOf(scanner: Scanner, draft: FieldDraft): string | undefined {
  const initializer = draft.origin && startingValueOf(draft.origin);
  if (!initializer) return draft.initial;
  const { checker } = scanner;
  let parameter = "";

  const scalar = (node: ts.Node): unknown => {
    const value = constantOf(scanner, node);
    if (typeof value === "object" && value !== null) throw new NotConstant(node);
    return value;
  };
  const literals = new Literals(checker, scalar);

  const restate = (written: ts.Node): string => {
    const isClone = ts.isCallExpression(written) && written.arguments.length === 0;
    if (isClone && ts.isPropertyAccessExpression(written.expression)) {
      if (written.expression.name.text === "clone") return restate(written.expression.expression);
    }
    const owner = ts.isPropertyAccessExpression(written) && classOf(scanner, written.expression);
    if (owner && owner.isValueType) {
      parameter = "v";
      return call("v.constant", owner.code, literal(written.name.text));
    }
    const node = literals.follow(written);
    if (node !== written) return restate(node);
    const items = literals.itemsOf(node);
    if (items) return `[${items.map(restate).join(", ")}]`;
    if (ts.isObjectLiteralExpression(node) || ts.isTypeLiteralNode(node)) {
      const last = new Map(literals.entriesOf(node).map(({ name, value }) => [name, value]));
      return entries([...last].map(([name, value]) => [name, restate(value)]));
    }
    if (ts.isNewExpression(node)) {
      const type = classOf(scanner, node.expression);
      const parts = [...(node.arguments ?? [])].map(restate);
      // `new Date()` is the present.
      if (!type || (type.code === "globalThis.Date" && !parts[0])) throw new NotConstant(node);
      parameter = "v";
      return call("v.create", type.code, ...parts);
    }
    const value = scalar(node);
    if (value === null || value === undefined) return String(value);
    return typeof value === "bigint" ? `${value}n` : literal(value as string | number | boolean);
  };

  try {
    const code = restate(initializer);
    return `(${parameter}) => ${code.startsWith("{") ? `(${code})` : code}`;
  } catch (error) {
    if (error instanceof NotConstant) return undefined;
    throw error;
  }
}

/** How generated code names a value type, a struct or a built-in container, given its name in source. */
function classOf(
  scanner: Scanner,
  name: ts.Expression,
): { code: string; isValueType: boolean } | undefined {
  const symbol = symbolOf(scanner.checker, name);
  const node = symbol?.valueDeclaration;
  if (!node) return undefined;
  if (BUILT_IN.includes(symbol.name) && isFromLibrary(scanner, symbol)) {
    return { code: `globalThis.${symbol.name}`, isValueType: false };
  }
  if (!ts.isClassLike(node)) return undefined;
  const own = scanner.definitions.get(symbol);
  const shipped =
    findShipped(scanner, node, (model) => model.valueTypes) ??
    findAdapters(scanner, node, (model) => model.valueTypes)[0];
  const valueType = own ? own.form === "value" && own.id?.text : shipped?.entry.id;
  if (valueType) return { code: literal(valueType), isValueType: true };
  const marked =
    findShipped(scanner, node, (model) => model.classes)?.entry ?? headerOf(scanner, node);
  return marked?.kind === "struct" ? { code: literal(marked.id), isValueType: false } : undefined;
}

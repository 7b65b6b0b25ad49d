// What is known of code whose source the scanner does not read.
import { ts } from "@ts-morph/common";
import { findAdapters, findShipped } from "../packages/lookup.js";
import type { Scanner } from "../scanner.js";
import { hasModifier, isFromLibrary } from "../syntax/symbols.js";

/** What a call or a `new` may change, and what it gives. */
export interface KnownCall {
  changesReceiver?: boolean;
  /** How many of its arguments, from the first. */
  changesArguments?: number;
  /** A copy holds the receiver's items. Without this, the result may be the receiver or an item. */
  result?: "new" | "copy" | "unknown";
}

const CLASSES =
  /^(?:Readonly|Weak)?(?:\w*Array|ArrayBuffer|Map|Set|String|Number|Boolean|BigInt|Symbol|Date|RegExp|Math|JSON|Object|\w*Error)(?:Constructor)?$/;
const FUNCTIONS = /^(?:parseInt|parseFloat|isNaN|isFinite|structuredClone|bind)$/;
const CHANGES_RECEIVER =
  /^(?:push|pop|shift|unshift|splice|sort|reverse|fill|copyWithin|add|delete|clear|resize|(?:set|define|transfer|getOrInsert)\w*)$/;
const COPIES = /^(?:map|filter|slice|concat|flat\w*|to\w+|split)$/;

/** Describes a function, class or method of the language's library or of a value type, or a package's class. */
export function knownCall(scanner: Scanner, symbol: ts.Symbol): KnownCall | undefined {
  const { name, valueDeclaration: node } = symbol;
  if (!node) return undefined;
  const { parent } = node;
  if (isFromLibrary(scanner, symbol)) {
    const owner = ts.isInterfaceDeclaration(parent) ? parent.name.text : name;
    if (!CLASSES.test(owner) && !FUNCTIONS.test(name)) return undefined;
    if (/^(?:assign|freeze|seal|preventExtensions)$/.test(name)) return { changesArguments: 1 };
    if (CHANGES_RECEIVER.test(name)) return { changesReceiver: true };
    if (owner === name || owner.endsWith("Constructor")) return { result: "new" };
    return COPIES.test(name) ? { result: "copy" } : {};
  }
  if (ts.isClassLike(node)) {
    if (isValueClass(scanner, node)) return { result: "new" };
    const shipped = findShipped(scanner, node, (model) => model.classes)?.entry;
    return shipped && !shipped.sideEffects ? { result: "unknown" } : undefined;
  }
  if (!ts.isClassLike(parent) || !isValueClass(scanner, parent)) return undefined;
  if (name === "clone") return { result: "new" };
  // A declaration does not show which argument takes the result, as one of `lerpToRef` does.
  const changesArguments = /^copy(?:From)?$/.test(name) ? 0 : Infinity;
  const isStatic = hasModifier(node, ts.ModifierFlags.Static);
  return isStatic
    ? { changesArguments, result: "new" }
    : { changesArguments, changesReceiver: true };
}

function isValueClass(scanner: Scanner, node: ts.ClassLikeDeclaration): boolean {
  return (
    [...scanner.definitions.values()].some((it) => it.target === node && it.form === "value") ||
    findShipped(scanner, node, (model) => model.valueTypes) !== undefined ||
    findAdapters(scanner, node, (model) => model.valueTypes).length > 0
  );
}

// Writes the `defineValueType` that an unmarked class, such as an engine's vector, is in need of.
import { ts } from "@ts-morph/common";
import { isHidden } from "../classes/instances.js";
import type { Scanner } from "../scanner.js";
import { isAbstractClass } from "../syntax/javascript.js";
import { spellClass } from "../syntax/spelling.js";
import { declaredName, hasModifier } from "../syntax/symbols.js";
import { isCallable } from "./kinds.js";

const { TypeFlags, SymbolFlags } = ts;
const PRIMITIVE = TypeFlags.NumberLike | TypeFlags.StringLike | TypeFlags.BooleanLike;

/** The properties that make up a value, and the arguments of `new` in terms of them. */
interface Recipe {
  keys: string[];
  /** Absent if the properties are assigned afterwards. */
  parts?: string[];
}

/** Completes "adapt it", with code to paste into the file of `use` where the class's state is plain. */
export function spellValueType(
  scanner: Scanner,
  type: ts.Type,
  node: ts.ClassLikeDeclaration,
  use: ts.Node,
): string {
  // The summaries do not foresee a look at the members of a field's class.
  scanner.reach.needsAll = true;
  const id = declaredName(node);
  const recipe = isAbstractClass(node) ? undefined : recipeFor(scanner.checker, type);
  const spelled = recipe && spellClass(scanner, node, use);
  if (!spelled) {
    const isOwn = scanner.own.has(node.getSourceFile());
    const group = isOwn
      ? ""
      : " If it holds marked objects, as an engine's group does, add `fill`.";
    return `: \`export const adapter = defineValueType(${id}, { id, toData, fromData })\`.${group}`;
  }
  const { name, imports, has } = spelled;
  const { keys, parts } = recipe;
  // The inspector labels a list of numbers x, y, z and w, so any other parts keep their names.
  const isVector = parts && keys.every((key, index) => key === "xyzw"[index]);
  const stored = isVector
    ? `[${keys.map((key) => `v.${key}`).join(", ")}]`
    : `({ ${keys.map((key) => `${key}: v.${key}`).join(", ")} })`;
  const data = isVector ? `[${keys.join(", ")}]` : `{ ${keys.join(", ")} }`;
  return [
    ", once for the project, and add any state that this leaves out:",
    ...(has("defineValueType") ? [] : ['import { defineValueType } from "reflectory";']),
    ...imports,
    `export const ${id[0]!.toLowerCase()}${id.slice(1)}Type = defineValueType(${name}, {`,
    `  id: "${id}",`,
    // An engine may hand out a subclass where its types say the class.
    ...(scanner.own.has(node.getSourceFile()) ? [] : ["  subclasses: true,"]),
    `  toData: (v) => ${stored},`,
    parts
      ? `  fromData: (${data}) => new ${name}(${parts.join(", ")}),`
      : `  fromData: (data) => Object.assign(new ${name}(), data),`,
    "});",
  ].join("\n");
}

function recipeFor(checker: ts.TypeChecker, type: ts.Type): Recipe | undefined {
  const state = type.getProperties().filter((property) => {
    const isPublic = /^[a-z]\w*$/i.test(property.name) && !isHidden(property.valueDeclaration);
    return isPublic && !isCallable(checker.getTypeOfSymbol(property));
  });
  const plain = state.filter((property) =>
    membersOf(checker.getTypeOfSymbol(property)).every(({ flags }) => flags & PRIMITIVE),
  );
  const recipes = checker
    .getTypeOfSymbol(type.getSymbol()!)
    .getConstructSignatures()
    .filter(({ declaration }) => !isHidden(declaration))
    .flatMap((call) => {
      const recipe = byArguments(checker, call, plain);
      if (recipe?.keys.length) return recipe;
      const keys = plain.filter(isWritable).map(({ name }) => name);
      const isFree = recipe?.parts?.length === 0;
      return isFree && keys.length > 0 && plain.length === state.length ? { keys } : [];
    });
  return recipes.toSorted((a, b) => b.keys.length - a.keys.length)[0];
}

/** Gives each parameter the property of its name, as far as there is one. */
function byArguments(
  checker: ts.TypeChecker,
  call: ts.Signature,
  plain: ts.Symbol[],
): Recipe | undefined {
  const [keys, parts]: [string[], string[]] = [[], []];
  for (const parameter of call.parameters) {
    const type = checker.getTypeOfSymbol(parameter);
    const fitting = plain.filter((property) =>
      checker.isTypeAssignableTo(checker.getTypeOfSymbol(property), type),
    );
    // As in `leftOrOptions`.
    const wanted = parameter.name.replace(/^_|Or[A-Z].*/g, "");
    const key = fitting.find(({ name }) => name === wanted)?.name;
    const isList = call.parameters.length === 1 && takesNumbers(checker, type);
    const numbers = plain.filter((each) => checker.getTypeOfSymbol(each).flags & TypeFlags.Number);
    if (key) {
      keys.push(key);
      parts.push(key);
    } else if (isList) {
      keys.push(...numbers.map(({ name }) => name));
      parts.push(`[${keys.join(", ")}]`);
    } else if (checker.isOptionalParameter(parameter.valueDeclaration as ts.ParameterDeclaration)) {
      break;
    } else {
      const listener = idleListener(checker, type);
      if (!listener) return undefined;
      parts.push(listener);
    }
  }
  return { keys, parts };
}

/** An object that does nothing, for a parameter such as the observer of Pixi's `ObservablePoint`. */
function idleListener(checker: ts.TypeChecker, type: ts.Type): string | undefined {
  const methods = type.getProperties();
  const isIdle = (method: ts.Symbol): boolean => {
    const [call] = checker.getTypeOfSymbol(method).getCallSignatures();
    return call !== undefined && (call.getReturnType().flags & TypeFlags.Void) !== 0;
  };
  const fits = methods.length > 0 && methods.every(isIdle) && !type.isClass();
  return fits ? `{ ${methods.map(({ name }) => `${name}() {}`).join(", ")} }` : undefined;
}

function membersOf(type: ts.Type): ts.Type[] {
  return type.isUnion() ? type.types : [type];
}

function takesNumbers(checker: ts.TypeChecker, type: ts.Type): boolean {
  return membersOf(type).some(
    (part) => checker.isArrayType(part) && part.getNumberIndexType()!.flags & TypeFlags.Number,
  );
}

function isWritable({ flags, valueDeclaration: node }: ts.Symbol): boolean {
  if (flags & SymbolFlags.Accessor) return (flags & SymbolFlags.SetAccessor) !== 0;
  return !node || !hasModifier(node, ts.ModifierFlags.Readonly);
}

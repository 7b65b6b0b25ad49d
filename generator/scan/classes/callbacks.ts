import { ts } from "@ts-morph/common";
import {
  CALLBACK_NAMES,
  type CallbackModel,
  type CallbackName,
  type FieldModel,
} from "../../model/model.js";
import { isAssignable, report, type Scanner } from "../scanner.js";
import { didYouMean } from "../../suggest.js";
import { declaredHere, isFromLibrary, requiredArguments } from "../syntax/symbols.js";
import type { FieldDraft } from "./drafts.js";
import { isHidden } from "./instances.js";

const CONDITION = "a field, a getter, or a method that returns a result";

/** What each option may name. */
export const CALLBACKS: Record<CallbackName, string> = {
  showIf: CONDITION,
  enableIf: CONDITION,
  validate: "a getter or a method that gives a message, or `false`, while the value is wrong",
  onChange: "a method",
};

type Fit = CallbackModel["use"] | { misfit: string };

/**
 * Finds the members that a field's options name, in the class that finally has the field. A cvar
 * has no `fields` beside it, and its `instance` is the type of the class itself.
 */
export function resolveCallbacks(
  scanner: Scanner,
  instance: ts.Type,
  field: Pick<FieldDraft, "key" | "options" | "sites" | "callbacks">,
  fields?: ReadonlyMap<string, FieldDraft>,
): FieldModel["callbacks"] {
  const callbacks: FieldModel["callbacks"] = {};
  for (const option of CALLBACK_NAMES) {
    const [key, site] = [field.options[option], field.sites[option]];
    if (!site && field.callbacks[option]) callbacks[option] = field.callbacks[option];
    if (key === undefined || !site) continue;

    const wanted = `Name ${CALLBACKS[option]}.`;
    const member = instance.getProperty(key);
    if (!member) {
      const names = instance.getProperties().filter((other) => !isFromLibrary(scanner, other));
      const remedy = key.startsWith("#")
        ? "Generated code cannot reach a `#private` member. Make it `private` or `protected`."
        : (didYouMean(
            key,
            names.map(({ name }) => name).filter((name) => name !== field.key && name[0] !== "#"),
          ) ?? `${wanted} It may be private, but ${fields ? "not" : "must be"} static.`);
      const message = `The \`${option}\` of \`${field.key}\` names \`${key}\`, which the class does not have${fields ? "" : " as a static member"}`;
      report(scanner, "unknownCallback", site, { message, remedy });
      continue;
    }
    const value = instance.getProperty(field.key);
    const use = fitOf(scanner, option, member, value, fields?.has(key) ?? false);
    if (typeof use === "string") {
      callbacks[option] = { key, hidden: isHidden(member.valueDeclaration), use };
      continue;
    }
    report(scanner, "misfitCallback", site, {
      message: `The \`${option}\` of \`${field.key}\` names \`${key}\`, which ${use.misfit}`,
      remedy: `${wanted} A method may take the field's value, and nothing else.`,
      related: declaredHere(scanner, member.valueDeclaration),
    });
  }
  return callbacks;
}

function fitOf(
  scanner: Scanner,
  option: CallbackName,
  member: ts.Symbol,
  field: ts.Symbol | undefined,
  isField: boolean,
): Fit {
  const { checker } = scanner;
  const { SymbolFlags, TypeFlags } = ts;
  const type = checker.getTypeOfSymbol(member);
  const signatures = checker.getNonNullableType(type).getCallSignatures();
  const isGetter = (member.flags & SymbolFlags.GetAccessor) !== 0;
  if (member.flags & SymbolFlags.SetAccessor && !isGetter) return { misfit: "has no getter" };
  if (signatures.length === 0) {
    const declaration = member.valueDeclaration;
    if (!isField && isHidden(declaration) && declaration?.getSourceFile().isDeclarationFile) {
      return { misfit: "is private to a package" };
    }
    const fits = option === "validate" ? isGetter : option !== "onChange";
    return fits ? "read" : { misfit: isGetter ? "is a getter" : "is a field" };
  }
  if (type !== checker.getNonNullableType(type)) return { misfit: "may be missing" };

  const uses = signatures.map((signature): Fit => {
    const needed = requiredArguments(checker, signature);
    if (needed > 1) return { misfit: `needs ${needed} arguments` };
    if (option !== "onChange") {
      // An inferred return type comes from the body, which may mention anything.
      if (!signature.declaration?.type) scanner.reach.needsAll = true;
      const result = signature.getReturnType();
      if (result.flags & TypeFlags.Void) return { misfit: "returns nothing" };
      if (result.getSymbol()?.name === "Promise") return { misfit: "is asynchronous" };
    }
    if (!field || signature.parameters.length === 0) return "call";
    const parameter = signature.getTypeParameterAtPosition(0);
    const value = checker.getTypeOfSymbol(field);
    if (signature.typeParameters || isAssignable(scanner, value, parameter)) return "callWithValue";
    return needed === 0 ? "call" : { misfit: `does not take a \`${checker.typeToString(value)}\`` };
  });
  return uses.find((use) => typeof use === "string") ?? (uses[0] as Fit);
}

import { literals, type Choice } from "../bindings/choice.js";
import { refuse } from "../error.js";
import type { DeclareOptions } from "./cvar.js";
import type { CvarDetails, CvarField, CvarValue } from "./declaration.js";
import { cvarFaults } from "./faults.js";
import { nameFault } from "./names.js";
import { convert, inferRule, Refusal, type Rule } from "./values.js";

/** The rule of a declaration. A fault here is the programmer's, so it throws. */
export function checkedRule(
  name: string,
  type: CvarField["type"],
  value: unknown,
  details: CvarDetails,
): Rule {
  for (const each of [name, ...(details.was ?? [])]) {
    const fault = nameFault(each);
    if (fault) refuse("", fault);
  }
  const kind = typeof type === "string" ? { type } : { type: "choice" as const, choice: type };
  const rule: Rule = { ...kind, default: value as CvarValue, details };
  if (rule.choice?.saved.some((option) => /[\r\n]/.test(String(option)))) {
    refuse("", cvarFaults.multilineOption(name));
  }
  const checked = convert(rule, value);
  if (checked instanceof Refusal) refuse("", cvarFaults.invalidDefault(name, checked.cause));
  return { ...rule, default: checked };
}

/** The rule of a cvar that is declared at run time. */
export function declaredRule(name: string, value: CvarValue, given: DeclareOptions): Rule {
  const { integer, options, was = [], ...rest } = given;
  if (!["string", "number", "boolean"].includes(typeof value)) {
    refuse("", cvarFaults.invalidCvarType(name, value));
  }
  const scalar = integer ? "int" : (inferRule(value).type as Exclude<CvarField["type"], Choice>);
  const type = options ? literals(...options) : scalar;
  return checkedRule(name, type, value, { ...rest, was: [was].flat() });
}

import { inWords } from "../bindings/field.js";
import { refuse } from "../error.js";
import type { CvarField, CvarValue } from "./declaration.js";
import { cvarFaults } from "./faults.js";
import { checkedRule } from "./rules.js";
import { Variable } from "./variable.js";

/** By its getter, the variable behind a field. A field has one, however many registries have it. */
const backing = new WeakMap<object, Variable>();

/**
 * Engines store a property in one way for all objects of a shape. So numbers are read from a copy
 * in a shape of their own, where they need no unboxing and no check: a read costs half as much.
 */
function getterOf(variable: Variable): () => CvarValue {
  const start = variable.current as number;
  if (variable.type === "float") {
    const cell = { cvarFloat: start };
    variable.copy = (value) => (cell.cvarFloat = value as number);
    return () => cell.cvarFloat;
  }
  if (variable.type === "int") {
    const cell = { cvarInt: start };
    variable.copy = (value) => (cell.cvarInt = value as number);
    return () => cell.cvarInt;
  }
  return () => variable.current;
}

/** Puts an accessor in the place of a static field, whose value until now becomes the default. */
export function backField({ name, owner, key, type, details }: CvarField): Variable {
  const before = Object.getOwnPropertyDescriptor(owner, key);
  const known = before?.get && backing.get(before.get);
  if (known) return known;
  if (!before) {
    refuse(name, cvarFaults.missingStaticField(key));
  }
  if (!before.configurable) refuse(name, cvarFaults.frozenClass(key));

  const rule = checkedRule(name, type, Reflect.get(owner, key), {
    label: inWords(key),
    ...details,
  });
  const variable = new Variable(name, rule, true);
  const get = getterOf(variable);
  const set = (value: CvarValue): void => void (variable.value = value);
  Object.defineProperty(owner, key, { get, set, enumerable: true, configurable: true });
  backing.set(get, variable);
  return variable;
}

import { describeValue } from "../data/describe.js";
import { attempt, ReflectError, refuse, type Problem } from "../error.js";
import { expected } from "../problems/core-faults.js";
import {
  formOf,
  genericFaults,
  REFERENCES,
  type Form,
  type GenericParameter,
  type ObjectNumbers,
} from "./generic-forms.js";
import type { Parameter } from "./parameter.js";

/** Runs `convert` on each item, and refuses with the problems of them all. */
function convertAll<From, To>(
  items: readonly From[],
  convert: (item: From, index: number) => To,
): To[] {
  const problems: Problem[] = [];
  const collect = (error: ReflectError): unknown => problems.push(...error.problems);
  const results = items.map((item, index) => attempt(() => convert(item, index), collect));
  if (problems.length > 0) throw new ReflectError(problems);
  return results as To[];
}

/**
 * Makes the entries of a choice in Limon's flat form: the selected text, and then each option.
 * `selected` is an option's text or its index. Anything else selects the empty string.
 * @example
 * ```ts
 * const entries = buildMultiSelect("Team", ["Red", "Blue"], 1);
 * entries.map(({ value }) => value); // gives ["Blue", "Red", "Blue"]
 * ```
 */
export function buildMultiSelect(
  description: string,
  options: readonly string[],
  selected: number | string = 0,
): GenericParameter[] {
  const text = options[typeof selected === "number" ? selected : options.indexOf(selected)] ?? "";
  return [text, ...options].map((value) => ({
    requestType: "MULTI_SELECT",
    description,
    valueType: "STRING",
    value,
    isSet: true,
  }));
}

/**
 * Converts parameters to the flat form of the Limon engine. `null` and `undefined` become unset
 * entries. `numbers` gives the ids of the objects that fields refer to.
 * @throws {ReflectError} naming each parameter that Limon cannot hold.
 * @example
 * ```ts
 * const flat = toGenericParameters(getParameters(registry, hero));
 * flat.map(({ value }) => value); // gives [100, 500]
 * ```
 */
export function toGenericParameters(
  parameters: readonly Parameter[],
  numbers?: ObjectNumbers,
): GenericParameter[] {
  const choices = new Set<string>();
  return convertAll(parameters, (parameter) => {
    const { key, description, options } = parameter;
    if (choices.has(description)) {
      refuse(key, genericFaults.labelOfChoice(description));
    }
    const { requestType, valueType, zero, to } = formOf(parameter, numbers);
    const isSet = parameter.isSet && parameter.value !== null && parameter.value !== undefined;
    const value = isSet ? to(parameter.value as never) : zero;
    const entry = { requestType, description, valueType, value, isSet };
    if (requestType !== "MULTI_SELECT") return [entry];
    choices.add(description);
    return [entry, ...buildMultiSelect(description, options ?? []).slice(1)];
  }).flat();
}

/** Value types of one sort can stand for each other, as a whole number can for a decimal. */
export function sortOf(valueType: string): string {
  return valueType.replace(/^(LONG|DOUBLE|FLOAT)/, "NUMBER");
}

/** Whether `value` is of the same sort as `zero`. Only arrays with a count vary in length. */
function fits(value: unknown, { zero, valueType }: Form): boolean {
  if (!Array.isArray(zero))
    return typeof value === typeof zero || (zero === 0 && typeof value === "bigint");
  if (!Array.isArray(value) || !value.every((item) => typeof item === "number")) return false;
  return valueType.endsWith("ARRAY") || value.length === zero.length;
}

/**
 * Returns `parameters` with the values of a list in Limon's flat form, ready for `setParameters`.
 * Entries are matched by position, and parameters past the end of the list keep their values. An id
 * that names no object gives an unset, stale parameter.
 * @throws {ReflectError} naming each entry that does not fit.
 * @example
 * ```ts
 * const flat = toGenericParameters(getParameters(registry, hero));
 * flat[0].value = 75;
 * setParameters(registry, hero, fromGenericParameters(flat, getParameters(registry, hero)));
 * hero.hp; // gives 75
 * ```
 */
export function fromGenericParameters(
  flat: readonly GenericParameter[],
  parameters: readonly Parameter[],
  numbers?: ObjectNumbers,
): Parameter[] {
  // A choice's options need not follow it directly.
  const choices = new Set<string>();
  const entries = flat.filter(({ requestType, description }) => {
    if (requestType !== "MULTI_SELECT") return true;
    return !choices.has(description) && choices.add(description);
  });
  const converted = convertAll(entries, (entry, index): Parameter => {
    const { stale: _, ...parameter } =
      parameters[index] ??
      refuse(["", flat.indexOf(entry)], genericFaults.surplusEntry(entry.description));
    const form = formOf(parameter, numbers);
    if (REFERENCES.includes(entry.requestType) || REFERENCES.includes(form.requestType)) {
      if (entry.requestType !== form.requestType) {
        refuse(parameter.key, expected(`a ${form.requestType}`, `a ${entry.requestType}`));
      }
    }
    if (!entry.isSet) {
      if (parameter.nullable) return { ...parameter, value: null, isSet: true };
      return { ...parameter, value: undefined, isSet: parameter.optional ?? false };
    }
    if (!fits(entry.value, form)) {
      refuse(parameter.key, expected(`a ${form.valueType}`, describeValue(entry.value)));
    }
    // A vector would otherwise pass for an array with its count, and the other way round.
    if (Array.isArray(entry.value) && sortOf(entry.valueType) !== sortOf(form.valueType)) {
      refuse(parameter.key, expected(`a ${form.valueType}`, `a ${entry.valueType}`));
    }
    const value = form.from(entry.value as never);
    return {
      ...parameter,
      value,
      isSet: value !== undefined,
      ...(value === undefined && { stale: true }),
    };
  });
  return [...converted, ...parameters.slice(converted.length)];
}

import { openView } from "../bindings/binding.js";
import type { Choice } from "../bindings/choice.js";
import { inSourceOrder, type Field } from "../bindings/field.js";
import type { Registry } from "../bindings/registry.js";
import { Copier } from "../copy/copier.js";
import { explain } from "../copy/explain.js";
import { escapeKey, sameData, type DataObject, type Fields } from "../data/data.js";
import { anyOf, describeValue, quote } from "../data/describe.js";
import { keptFields } from "../data/kept.js";
import { problemAt, refuse, type Problem } from "../error.js";
import { Builder, type ContextOption } from "../load/builder.js";
import { runAfterLoad } from "../load/hooks.js";
import { expected } from "../problems/core-faults.js";
import { defineFaults, type Fault } from "../problems/fault.js";
import { Writer } from "../save/writer.js";
import { assignData, liveData } from "./assign.js";
import type { Parameter, ParameterEdit } from "./parameter.js";

/** The faults of `setParameters`, beyond those of a load. */
const faults = /* @__PURE__ */ defineFaults({
  unknownParameter: (id: string, key: string) =>
    `The class ${quote(id)} has no parameter ${quote(key)}`,
  repeatedParameter: "This parameter is given twice",
  missingValue: "This parameter has no value",
});

function isSet({ descriptor }: Field, value: unknown): boolean {
  if (value === undefined || value === "") {
    return !descriptor.required || (value === "" && descriptor.requestType !== "ASSET");
  }
  return descriptor.requestType !== "TRIGGER" || (value as Fields | null)?.volume !== null;
}

/** Whether this is a value all the same, as a trigger that has an event but no volume is. */
function isBlank(field: Field, value: unknown): boolean {
  return value !== undefined && !isSet(field, value);
}

/** The value of an option's text. A former text will do, as in a file. */
function optionOf({ options, fromData }: Choice, text: unknown): unknown {
  return typeof text === "string" ? (options.get(text) ?? fromData.get(text)) : undefined;
}

function staleFields(registry: Registry, object: object): Field[] {
  const kept = keptFields.get(object);
  // Writing forgets the stand-ins of fields that have been assigned.
  if (kept) liveData(registry, object);
  return kept?.standIns.map(({ field }) => field) ?? [];
}

/** An entry of a generated vector. `value` is the field's, already copied. */
export function parameter(field: Field, value: unknown): Parameter {
  const { descriptor, choice } = field;
  const text = choice && value !== null && value !== undefined;
  const entry: Parameter = {
    ...descriptor,
    value: text ? String(choice.toData.get(value) ?? value) : value,
    isSet: isSet(field, value),
  };
  if (descriptor.options) entry.options = [...descriptor.options];
  if (descriptor.types) entry.types = [...descriptor.types];
  return entry;
}

const vectorOf: Copier["parameters"] = (fields, values) =>
  inSourceOrder(Object.values(fields)).map((each) => parameter(each, (values as Fields)[each.key]));

/**
 * Lists an object's marked fields, those of base classes first. Each entry has the field's
 * description and a copy of its value.
 * @example
 * ```ts
 * const [range] = getParameters(registry, turret);
 * [range.key, range.value, range.min]; // gives ["range", 12, 0]
 * ```
 */
export function getParameters(
  registry: Registry,
  object: object,
  { context }: ContextOption = {},
): Parameter[] {
  const binding = registry.require(object);
  const copier = new Copier(registry, new Builder(registry, context));
  copier.parameters = vectorOf;
  let parameters: Parameter[];
  try {
    parameters = binding.getParameters(openView(binding, object), copier);
  } catch (error) {
    explain(registry, [object], error);
  }
  copier.builder.setters?.finish([], undefined, () => {});
  copier.kept.finish();
  runAfterLoad(copier.created, copier.builder);

  for (const field of staleFields(registry, object)) {
    const stale = parameters.find(({ key }) => key === field.key)!;
    stale.stale = true;
    if (stale.valueType === "REFERENCE") stale.isSet = false;
  }
  return parameters;
}

/**
 * Gives an object's fields new values, after checking them. Either all are applied, or none. A key
 * may be a field's former name. Each value is copied, and a field that already has the value is
 * left alone.
 * @throws {ReflectError} for an unknown key, a wrong type or a value beyond `min` or `max`.
 * @example
 * ```ts
 * setParameters(registry, turret, [{ key: "team", value: "Blue" }]);
 * turret.team; // gives "Blue"
 * ```
 */
export function setParameters(
  registry: Registry,
  object: object,
  parameters: readonly ParameterEdit[],
  { context }: ContextOption = {},
): void {
  const binding = registry.require(object);
  if (!Array.isArray(parameters as unknown)) {
    refuse(binding.id, expected("a list of parameters", describeValue(parameters)));
  }
  const view = openView(binding, object);
  const stale = staleFields(registry, object);
  const problems: Problem[] = [];
  const draft: Fields = Object.create(null);
  const given = new Set<string>();
  const edits = new Map<Field, ParameterEdit>();
  for (const edit of parameters) {
    const written = String(edit?.key);
    const field =
      binding.fields.find((candidate) => candidate.key === written) ??
      binding.fields.find(({ was }) => was.includes(escapeKey(written)));
    const key = field?.key ?? written;
    const fail = (fault: Fault): number => problems.push(problemAt([binding.id, written], fault));
    if (!field) fail(faults.unknownParameter(binding.id, key));
    else if (given.has(key)) fail(faults.repeatedParameter);
    else if (edit.isSet === false && !isBlank(field, edit.value)) {
      const held = isSet(field, view[key]) || stale.includes(field);
      if (field.descriptor.required && held && !edit.stale) edits.set(field, edit);
    } else if (
      edit.value === undefined &&
      !field.descriptor.optional &&
      !field.descriptor.required
    ) {
      fail(faults.missingValue);
    } else if (!field.choice || edit.value === null || edit.value === undefined) {
      draft[key] = edit.value;
      edits.set(field, edit);
    } else if ((draft[key] = optionOf(field.choice, edit.value)) !== undefined) {
      edits.set(field, edit);
    } else {
      const options = anyOf([...field.choice.options.keys()]);
      fail(expected(`the text ${options}`, describeValue(edit.value)));
    }
    given.add(key);
  }

  // Going through data checks every type and limit, and copies, with the code that saves and loads.
  const wanted = binding.toData(draft, new Writer(registry));
  const now = binding.toData(view, new Writer(registry));
  const changes: DataObject = {};
  for (const [field, edit] of edits) {
    // A stale reference is handed out unset, so one that comes back set was given on purpose.
    const deliberate = !edit.stale || field.descriptor.valueType === "REFERENCE";
    const value = wanted[field.name]!;
    if ((deliberate && stale.includes(field)) || !sameData(value, now[field.name])) {
      changes[field.name] = value;
    }
  }
  assignData(registry, object, changes, { problems, context });
}

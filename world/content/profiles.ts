// What the profiles "build" and "save" leave out of a document.
import type { Registry } from "../../runtime/index.js";
import {
  fieldNamed,
  isPlain,
  leaveOut,
  mapChildren,
  put,
  sameData,
  type Data,
  type DataObject,
} from "../../runtime/internal.js";
import { underTodaysNames } from "./references.js";

/** `data` without the `editorOnly` fields of the objects and structs in it. */
export function withoutEditorOnly<Whole extends Data>(registry: Registry, data: Whole): Whole {
  if (typeof data !== "object" || data === null) return data;
  const copy = mapChildren<Data, Data>(data, (child) => withoutEditorOnly(registry, child));
  const binding = isPlain(copy) ? registry.find(copy.$type as string) : undefined;
  if (binding) leaveOut(binding, copy as DataObject);
  return copy as Whole;
}

/** Whether both are the data of one class, so that their fields answer to each other. */
function isSameClass(
  registry: Registry,
  a: Data | undefined,
  b: Data | undefined,
): a is DataObject {
  if (!isPlain(a) || !isPlain(b) || typeof a.$type !== "string") return false;
  const binding = registry.find(a.$type);
  return binding !== undefined && binding === registry.find(b.$type as string);
}

/** The names of the `constant` fields that the data of a class has. */
function constantsOf(registry: Registry, data: DataObject): string[] {
  const binding = registry.find(data.$type as string);
  return Object.keys(data).filter((name) => fieldNamed(binding, name)?.descriptor.constant);
}

/**
 * `data` without the `constant` fields that `supplied` has, and likewise for a struct that is a field's
 * whole value. Within a collection no item answers to another, so those keep theirs.
 */
export function withoutConstants<Whole extends Data>(
  registry: Registry,
  data: Whole,
  supplied: Data | undefined,
): Whole {
  if (!isSameClass(registry, data, supplied)) return data;
  const binding = registry.find(data.$type as string);
  const authored = underTodaysNames(binding, supplied as DataObject);
  // A struct with other constants is not the one that was supplied: the game has assigned another.
  const differs = (name: string): boolean =>
    name in authored && !sameData(data[name], authored[name]);
  if (!("$id" in data) && constantsOf(registry, data).some(differs)) return data;
  const rest: DataObject = {};
  for (const [name, value] of Object.entries(data))
    put(rest, name, withoutConstants(registry, value, authored[name]));
  leaveOut(binding!, rest, true);
  return rest as Whole;
}

/** The reverse: saved state over what is supplied today, which alone gives `constant` fields. */
export function overSupplied<Whole extends Data>(
  registry: Registry,
  data: Whole,
  supplied: Data | undefined,
): Whole {
  if (!isSameClass(registry, data, supplied)) return data;
  const binding = registry.find(data.$type as string);
  if (!("$id" in data) && constantsOf(registry, data).length > 0) return data;
  const whole = { ...underTodaysNames(binding, supplied as DataObject) };
  for (const [name, value] of Object.entries(underTodaysNames(binding, data))) {
    if (fieldNamed(binding, name)?.descriptor.constant) continue;
    put(whole, name, overSupplied(registry, value, whole[name]));
  }
  return whole as Whole;
}

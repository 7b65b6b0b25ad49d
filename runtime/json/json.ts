import type { Registry } from "../bindings/registry.js";
import { checkDocument } from "../data/document.js";
import type { LoadOptions } from "../load/load-document.js";
import { loadDocument } from "../load/load.js";
import { idGap } from "../save/id-gap.js";
import type { SaveOptions } from "../save/object-table.js";
import { saveDocument } from "../save/save-document.js";
import type { Class } from "../value-type.js";
import { parseJson } from "./parse.js";
import { printDocument } from "./print.js";

export interface JsonOptions extends SaveOptions {
  /** Leaves out all white space. */
  compact?: boolean | undefined;
}

/**
 * Saves an object, or a list of objects, with all that it refers to.
 * @throws {ReflectError} if a value does not have its field's type.
 */
export function toJson(registry: Registry, value: object, options: JsonOptions = {}): string {
  return printDocument(saveDocument(registry, value, options, idGap), options.compact);
}

/**
 * Loads what `toJson` saved. What this build does not know is kept aside and saved again.
 * @throws {ReflectError} with every problem, if the text is no document or is wrongly typed.
 */
export function fromJson<Root>(
  registry: Registry,
  text: string,
  options: LoadOptions<Root> & { as: readonly [Class<Root>] },
): Root[];
export function fromJson<Roots extends readonly object[] | []>(
  registry: Registry,
  text: string,
  options: LoadOptions & { into: Roots },
): Roots;
export function fromJson<Root = unknown>(
  registry: Registry,
  text: string,
  options?: LoadOptions<Root>,
): Root;
export function fromJson(registry: Registry, text: string, options: LoadOptions = {}): unknown {
  return loadDocument(registry, checkDocument(parseJson(text)), options);
}

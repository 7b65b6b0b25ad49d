import type { Registry } from "../bindings/registry.js";
import { checkDocument } from "../data/document.js";
import { openLiveGraph, type OpenLiveGraph } from "../load/into.js";
import type { LoadOptions } from "../load/load-document.js";
import { loadDocument } from "../load/load.js";
import { idGap } from "../save/id-gap.js";
import type { SaveOptions } from "../save/object-table.js";
import { saveDocument } from "../save/save-document.js";
import type { Class } from "../value-type.js";
import { parseJson } from "./parse.js";
import { printDocument } from "./print.js";

/** The options of `toJson`. */
export interface JsonOptions extends SaveOptions {
  /** Leaves out all white space. */
  compact?: boolean | undefined;
}

/**
 * Saves an object, or a list of objects, as JSON text, together with every object that it refers
 * to.
 * @throws {ReflectError} if a value does not have its field's type.
 * @example
 * ```ts
 * localStorage.setItem("turret", toJson(registry, turret));
 * ```
 */
export function toJson(registry: Registry, value: object, options: JsonOptions = {}): string {
  return printDocument(saveDocument(registry, value, options, idGap), options.compact);
}

/**
 * Loads the text that `toJson` saved. With `as` it checks the class of the result, and with `into`
 * it fills objects that you already have. Fields and classes that this build does not know are
 * kept, and are written again by the next save.
 * @throws {ReflectError} with every problem, if the text is not a document or a value has the wrong
 * type.
 * @example
 * ```ts
 * const text = toJson(registry, turret);
 *
 * const loaded = fromJson(registry, text, { as: Turret });
 * loaded.range; // gives 12
 *
 * fromJson(registry, text, { into: turret });
 * ```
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
export function fromJson(registry: Registry, text: string, options?: LoadOptions): unknown {
  return loadJson(registry, text, options, openLiveGraph);
}

/** `fromJson`, which brings no code for `into` unless it is given `open`. */
export function loadJson(
  registry: Registry,
  text: string,
  options: LoadOptions = {},
  open?: OpenLiveGraph,
): unknown {
  return loadDocument(registry, checkDocument(parseJson(text)), options, open);
}

// Only the bindings of a class that inherits fields import this.
import type { FieldOptions } from "../options.js";
import type { Binding } from "./binding.js";
import { describe, type Field, type FieldSpec } from "./field.js";

/** `false` takes back what a base states. */
type Stated = { [Name in keyof FieldSpec]?: FieldSpec[Name] | false };

/** What a class without a table of fields, such as an abstract one, says of the fields that it passes on. */
export type Hints = Record<string, Stated>;

/** The hints, in the order that a parameter has them. A new option does not compile until it is here. */
const NO_HINTS = {
  label: false,
  group: false,
  min: false,
  max: false,
  softMin: false,
  softMax: false,
  step: false,
  unit: false,
  widget: false,
  hidden: false,
  readOnly: false,
  editorOnly: false,
  constant: false,
  required: false,
  tooltip: false,
  showIf: false,
  enableIf: false,
  validate: false,
  onChange: false,
  inline: false,
} satisfies Record<
  Exclude<keyof FieldOptions, "was" | "untyped" | "flags"> | "required" | "tooltip",
  false
>;

function statedBy(base: Binding | Hints, key: string): Stated | undefined {
  if (base.binds === "class") return base.fields.find((field) => field.key === key)?.spec;
  return Object.hasOwn(base, key) ? (base as Hints)[key] : undefined;
}

/** Like `describe`, with each field's hints laid over those of `bases`, of which the first is the most basic. */
export function inherit<Key extends string | number>(
  bases: (Binding | Hints)[],
  specs: Record<Key, Stated>,
): Record<Key, Field> {
  const merged = Object.entries<Stated>(specs).map(([key, own]) => {
    const layers = [...bases.map((base) => statedBy(base, key)), own];
    const all = Object.assign({}, ...layers, { required: own.required });
    const hints = Object.fromEntries(Object.keys(NO_HINTS).map((name) => [name, all[name]]));
    const was = [...new Set(layers.flatMap((layer) => layer?.was || []))];
    const entries = Object.entries({ ...hints, ...own, was });
    return [key, Object.fromEntries(entries.filter(([, value]) => (value ?? false) !== false))];
  });
  return describe<Key>(Object.fromEntries(merged));
}

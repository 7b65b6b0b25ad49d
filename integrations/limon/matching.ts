import type { GenericParameter, Parameter } from "../../runtime/index.js";
import type { LimonParameter } from "./model.js";

/** A field of a class, and its index and entry in a list. */
export interface Match {
  field: Parameter;
  index: number;
  entry: LimonParameter | undefined;
  /** The entries that hold a choice's options, and the empty places where more of them belong. */
  options: LimonParameter[];
  optionGaps: number[];
}

interface Matches {
  matches: Match[];
  /** Entries for which no field is left. */
  surplus: LimonParameter[];
}

/**
 * Matches fields to entries in order. A choice counts once, wherever its options are and however
 * many were saved, so an enum that gains a member does not shift the fields after it.
 */
export function matchByIndex(
  entries: ReadonlyMap<number, LimonParameter>,
  fields: readonly Parameter[],
): Matches {
  const matches: Match[] = [];
  const surplus: LimonParameter[] = [];
  const choices = new Map<string, LimonParameter[]>();
  const optionsOf = (entry: LimonParameter | undefined): LimonParameter[] | undefined =>
    entry?.requestType === "MULTI_SELECT" ? choices.get(entry.description) : undefined;

  let index = 0;
  for (let optionsToCome = 0; matches.length < fields.length; index++) {
    const entry = entries.get(index);
    const group = optionsOf(entry);
    if (group || (!entry && optionsToCome > 0)) {
      if (group) group.push(entry!);
      else matches.at(-1)!.optionGaps.push(index);
      optionsToCome--;
      continue;
    }
    const field = fields[matches.length]!;
    const options: LimonParameter[] = [];
    const { requestType, description } = entry ?? field;
    if (requestType === "MULTI_SELECT") choices.set(description, options);
    optionsToCome = requestType === "MULTI_SELECT" ? (field.options?.length ?? 0) : 0;
    matches.push({ field, index, entry, options, optionGaps: [] });
  }

  for (const [at, entry] of [...entries].sort(([a], [b]) => a - b)) {
    if (at >= index) (optionsOf(entry) ?? surplus).push(entry);
  }
  // The loop ends before the last field's options. They get indices only if the field has no entry.
  const last = matches.at(-1);
  for (let left = last && !last.entry ? (last.field.options?.length ?? 0) : 0; left > 0; left--) {
    if (!entries.has(index)) last!.optionGaps.push(index);
    index++;
  }
  return { matches, surplus };
}

/** Matches options by a field's key, or else its description. The last duplicate wins. */
export function matchByName(
  entries: ReadonlyMap<number, LimonParameter>,
  fields: readonly Parameter[],
): Matches {
  const named = new Map([...entries.values()].map((entry) => [entry.description, entry]));
  let next = [...entries.values()].reduce((most, { index }) => Math.max(most, index + 1), 0);
  const matches = fields.map((field): Match => {
    const entry = named.get(field.key) ?? named.get(field.description);
    return { field, index: entry?.index ?? next++, entry, options: [], optionGaps: [] };
  });
  // A class need not cover all of the engine's options.
  return { matches, surplus: [] };
}

/** In the flat form an array starts with its count. */
export function toFlat(entry: LimonParameter): GenericParameter {
  const { valueType, value } = entry;
  const counted = valueType.endsWith("ARRAY") && Array.isArray(value);
  return { ...entry, value: (counted ? [value.length + 1, ...value] : value) as number[] };
}

export function fromFlat(flat: GenericParameter, index: number): LimonParameter {
  const { requestType, description, valueType, isSet, value } = flat;
  const items = valueType.endsWith("ARRAY") ? (value as number[]).slice(1) : value;
  return { index, requestType, description, valueType, isSet, value: items } as LimonParameter;
}

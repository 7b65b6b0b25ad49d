// Restates a field's initializer, so that the inspector can reset the field without building its class.
import { call, entries, literal } from "../../emit/syntax.js";
import type { ClassModel } from "../../model/model.js";
import { definedOnly } from "../collections.js";
import type { Builds } from "../effects/index.js";
import type { Scanner } from "../scanner.js";
import { startingValueOf } from "../syntax/javascript.js";
import type { FieldDraft } from "./drafts.js";
import { fromInitializer, type Initial } from "./initializer.js";

/** What each field was read from. Only later is it known whether its class needs initial values. */
export const fieldDrafts = new WeakMap<object, FieldDraft>();

/** By class and key, the `initial`s that are needed only if a class of another file has side effects. */
export type Initials = [id: string, byKey: [key: string, initial: string][]][];

/** Adds `initial` to the fields of a class that the inspector may not build, or else readies it. */
export function addInitials(
  scanner: Scanner,
  model: ClassModel,
  { builds, initials }: { builds: Builds; initials: Initials },
): void {
  const { id, sideEffects, builtByGame, needsContext, createArguments } = model;
  const isNeeded = sideEffects || builtByGame || needsContext || createArguments === 2;
  if (!isNeeded && !builds.some(([builder]) => builder === id)) return;
  const byKey: Initials[0][1] = [];
  for (const field of model.fields) {
    const initial = initialValueOf(scanner, fieldDrafts.get(field)!);
    if (initial && isNeeded) field.initial = initial;
    else if (initial) byKey.push([field.key, initial]);
  }
  if (!isNeeded) initials.push([id, byKey]);
}

/** The classes, where those that turned out to have side effects get the `initial`s readied for them. */
export function withInitials(classes: ClassModel[], scans: { initials: Initials }[]): ClassModel[] {
  const byClass = new Map(scans.flatMap(({ initials }) => initials));
  return classes.map((model) => {
    if (!model.sideEffects || !byClass.has(model.id)) return model;
    const byKey = new Map(byClass.get(model.id));
    const fields = model.fields.map((field) => ({
      ...field,
      ...definedOnly({ initial: byKey.get(field.key) }),
    }));
    return { ...model, fields };
  });
}

/** The code of a row's `initial` function, unless only running the game could tell the value. */
function initialValueOf(scanner: Scanner, draft: FieldDraft): string | undefined {
  const initializer = draft.origin && startingValueOf(draft.origin);
  if (!initializer) return draft.initial;
  let parameter = "";
  const restate = (value: Initial): string => {
    if (value === null || value === undefined) return String(value);
    if (typeof value !== "object") return typeof value === "bigint" ? `${value}n` : literal(value);
    if (Array.isArray(value)) return `[${value.map(restate).join(", ")}]`;
    if (value instanceof Map) return entries([...value].map(([key, each]) => [key, restate(each)]));
    parameter = "v";
    const type = value.form === "global" ? `globalThis.${value.type}` : literal(value.type);
    return value.member === undefined
      ? call("v.create", type, ...value.parts.map(restate))
      : call("v.constant", type, literal(value.member));
  };
  const code = fromInitializer(scanner, initializer, restate);
  return code && `(${parameter}) => ${code.startsWith("{") ? `(${code})` : code}`;
}

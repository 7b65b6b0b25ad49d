// The list that `inspector.changes()` gives, and the field or cvar that each entry names.
import {
  didYouMean,
  Stop,
  type ClassModel,
  type CvarModel,
  type FieldModel,
  type Model,
  type SoundProject,
} from "../../generator/internal.js";
import { isPlain } from "../../runtime/internal.js";
import type { Code } from "./code.js";

/** A new value as saved data. With `file` and `at` it is for the object at that place of a data file. */
export type Change =
  | { class: string; field: string; value: unknown; file?: string; at?: (string | number)[] }
  | { cvar: string; value: unknown };

/** What a change is for. A cvar has no `owner`. */
export interface Target {
  /** Such as `Hero.jump`, or a cvar's name. */
  name: string;
  field: FieldModel | CvarModel;
  owner?: ClassModel;
  /** The project's model, or that of a package. */
  model: Model;
}

/** A change that has been checked against its field. */
export interface Job {
  change: Change;
  target: Target;
  code: Code;
  /** The initializer's value, if the scanner could tell it. */
  before: Code | undefined;
}

const FORM =
  'A change is `{ "class": "Hero", "field": "jump", "value": 520 }` or `{ "cvar": "fov", "value": 90 }`, as `inspector.changes()` gives them.';

/** Ends the command for a fault in its list. */
export function refuse(message: string, remedy: string): never {
  throw new Stop("RF813", message, remedy);
}

/** @throws {Stop} unless `data` is a list of changes. */
export function readChanges(data: unknown): Change[] {
  if (!Array.isArray(data)) refuse("The changes are not a list", FORM);
  for (const [index, entry] of data.entries()) {
    const fault = faultOf(entry);
    if (fault) refuse(`Change ${index + 1} ${fault}`, FORM);
  }
  return data as Change[];
}

function faultOf(entry: unknown): string | undefined {
  if (!isPlain(entry)) return "is not an object";
  const names = "cvar" in entry ? ["cvar"] : ["class", "field"];
  const known = [...names, "value", ...("cvar" in entry ? [] : ["file", "at"])];
  const other = Object.keys(entry).find((key) => !known.includes(key));
  if (other !== undefined) return `has the unknown key ${JSON.stringify(other)}`;
  if ("file" in entry || "at" in entry) {
    const { at } = entry;
    const isStep = (step: unknown): boolean => typeof step === "string" || Number.isInteger(step);
    if (!Array.isArray(at) || !at.every(isStep)) return "needs a list of keys and indexes as `at`";
    names.push("file");
  }
  const missing = names.find((key) => typeof entry[key] !== "string");
  if (missing) return `needs a text as \`${missing}\``;
  return "value" in entry ? undefined : "has no `value`";
}

/** @throws {Stop} if neither the project nor a package has it, under that name or a former one. */
export function targetOf(sound: SoundProject, change: Change): Target {
  const models = [sound.model, ...sound.packages];
  if ("cvar" in change) {
    const cvars = models.flatMap((model) =>
      (model.cvars ?? []).map((field) => ({ name: field.name, was: field.was, field, model })),
    );
    return find(cvars, change.cvar, "There is no cvar");
  }
  const classes = models.flatMap((model) =>
    model.classes.map((owner) => ({ name: owner.id, was: owner.was, owner, model })),
  );
  const { owner, model } = find(classes, change.class, "There is no class with the id");
  const fields = owner.fields.map((field) => ({ name: field.key, was: field.was, field }));
  const { field } = find(fields, change.field, `\`${owner.id}\` has no marked field`);
  return { name: `${owner.id}.${field.key}`, field, owner, model };
}

function find<Entry extends { name: string; was: string[] }>(
  entries: Entry[],
  wanted: string,
  lack: string,
): Entry {
  const found =
    entries.find(({ name }) => name === wanted) ?? entries.find(({ was }) => was.includes(wanted));
  if (found) return found;
  const names = entries.map(({ name }) => name);
  return refuse(
    `${lack} \`${wanted}\``,
    didYouMean(wanted, names) ?? "Correct the change, or remove it from the list.",
  );
}

// The edits that `check` has to stop.
import { choicesIn, isLeaf, isNumber, ofCvars, renames, take, valueTypesIn } from "./edits.js";
import type { Field } from "./model.js";
import { ofField, STEPS, type ClassEdit } from "./steps.js";

const remove = ofField((field, holder) => take(holder.fields, field));

function retype(field: Field): void {
  Object.assign(field, { type: { is: "boolean" }, initial: true, max: 0 });
}

/** Changes that the source does not explain. The game's `check` sees those of its package too. */
export const UNEXPLAINED: Record<string, ClassEdit> = {
  ...renames(false),
  "remove a field unsaid": remove,
  "remove a cvar unsaid": ofCvars(remove),
  "remove a class unsaid": (holder, game) => isLeaf(holder, game) && take(game.holders, holder),
  "give a class a kind of another place": (holder, game) =>
    isLeaf(holder, game) && (holder.kind = "trigger"),
  "retype without a step": ofField(retype, isNumber),
  "retype a cvar": ofCvars(ofField(retype, ({ type }) => type.is !== "boolean")),
  "swap a value type without a step": ofField(
    (field) => (valueTypesIn(field)[0]!.id += "r"),
    (field) => valueTypesIn(field).length,
  ),
  "forget a was": ofField(
    (field) => (field.was = []),
    ({ was }) => was.length,
  ),
};

/** A step that makes a new number of one field by `code`, which is wrong for some or all of its values. */
function wrongStep(fits: (field: Field) => unknown, code: (field: Field) => string): ClassEdit {
  return ofField((field, holder, game) => {
    const made = game.field(holder, { is: "number" });
    holder.fields.push(made);
    holder.steps.push({ makes: [[made.name, code(field)]], removes: [] });
  }, fits);
}

export const WRONG_STEPS: Record<string, ClassEdit> = {
  "retype with an empty step": ofField((field, holder) => {
    retype(field);
    holder.steps.push({ makes: [], removes: [] });
  }, isNumber),
  "leave a removed field behind": (holder, game) =>
    !holder.isTyped &&
    STEPS["replace a field"]!(holder, game) !== false &&
    (holder.steps.at(-1)!.removes = []),
  "misspell a field": wrongStep(isNumber, ({ name }) => `old.${name}typo ?? 0`),
  "make NaN": wrongStep(
    ({ type }) => type.is === "holder" || type.is === "enum",
    ({ name }) => `old.${name} * 2`,
  ),
  "forget the empty list": wrongStep(
    // A list whose default has numbers is taken for a vector, and is not tried empty.
    ({ type, initial }) => "form" in type && type.form === "array" && !/^\d/.test(`${initial}`),
    ({ name }) => `old.${name}.map(() => 1).reduce((a, b) => a + b)`,
  ),
  "forget null": wrongStep(
    ({ type }) => type.is === "orNone",
    ({ name }) => `old.${name}.toString().length`,
  ),
  "forget a member": wrongStep(
    ({ type }) => "members" in type,
    (field) => {
      const names = choicesIn(field)[0]!.members.map(({ name }) => `${name}: 1`);
      return `({ ${names.slice(0, -1)} })[old.${field.name}]`;
    },
  ),
};

// The edits that need a new version. Each writes its step, and does the same to the model's saves.
import { make, readField } from "./formulas.js";
import type { Game } from "./game.js";
import { fieldsOf, type Field, type Holder, type Member, type Type, type Value } from "./model.js";

/** Changes a class, or gives `false` if it has nothing to change in that way. */
export type ClassEdit = (holder: Holder, game: Game) => unknown;

/** A step that makes the fields `made` from `read`, and removes `gone`. */
function convert(holder: Holder, game: Game, read: Field[], made: Field[], gone: Field[]): void {
  const readings = read.map((field) => readField(field, game.dice));
  const makers = made.map((field) => ({ field, ...make(field.type, game.dice, game.stepFollows) }));
  const number = `(${readings.map(({ code }) => code("old")).join(" + ")})`;
  holder.steps.push({
    makes: makers.map(({ field, code }) => [field.name, code(number)]),
    removes: gone.map(({ name }) => name).filter((name) => !made.some((f) => f.name === name)),
  });
  for (const instance of game.instancesOf(holder)) {
    const n = readings.reduce((sum, { apply }) => sum + apply(instance), 0);
    for (const field of gone) instance.values.delete(field);
    for (const { field, apply } of makers) instance.values.set(field, apply(n));
  }
  holder.fields = [...new Set([...holder.fields.filter((each) => !gone.includes(each)), ...made])];
}

/** Replaces `from` of the class's own fields by `to` new ones. */
function replace(from: number, to: number): ClassEdit {
  return (holder, game) => {
    const old = game.dice.some(holder.fields, from);
    const made = Array.from({ length: to }, () => game.field(holder));
    return old.length === from && convert(holder, game, old, made, old);
  };
}

export function ofField(
  change: (field: Field, holder: Holder, game: Game) => unknown,
  fits: (field: Field) => unknown = () => true,
): ClassEdit {
  return (holder, game) => {
    const fields = holder.fields.filter(fits);
    return fields.length > 0 && change(game.dice.pick(fields), holder, game);
  };
}

/** Gives a field the type that `typeFor` names, or else any. */
function retype(
  fits?: (field: Field) => unknown,
  typeFor?: (old: Type, game: Game) => Type,
): ClassEdit {
  return ofField((field, holder, game) => {
    const { type, initial } = game.field(holder, typeFor?.(field.type, game));
    convert(holder, game, [field], [{ ...field, type, initial, max: 0 }], [field]);
  }, fits);
}

/** Removes the first member of a choice. Its values become the last, which may be a new one. */
function replaceMember(is: Type["is"]): ClassEdit {
  return ofField(
    (field, holder, game) => {
      const { members } = field.type as { members: Member[] };
      const gone = members.shift()!;
      if (is === "literals") members.push(game.member());
      const heir = members.at(-1)!;
      const change = (value: Value) => (value === gone ? heir : value);
      const old = `old.${field.name}`;
      const code = `${old} === "${gone.name}" ? "${heir.name}" : ${old}`;
      holder.steps.push({ makes: [[field.name, code]], removes: [] });
      for (const { values } of game.instancesOf(holder))
        values.set(field, change(values.get(field) ?? field.initial));
      field.initial = change(field.initial);
    },
    ({ type }) => type.is === is && "members" in type && type.members.length > 2,
  );
}

export const STEPS: Record<string, ClassEdit> = {
  "replace a field": replace(1, 1),
  "split a field": replace(1, 2),
  "merge two fields": replace(2, 1),
  "remove a field by a step": replace(1, 0),
  "retype a field": retype(),
  "narrow a field": retype(
    ({ type }) => type.is === "number" || type.is === "orNone",
    (old) => ("of" in old ? old.of : { is: "Int" }),
  ),
  "give a field another value type": retype(
    ({ type }) => type.is === "value",
    (_, game) => game.valueType(),
  ),
  "change a field's meaning": ofField((field, holder, game) =>
    convert(holder, game, [field], [field], []),
  ),
  "derive a field from others, also inherited ones"(holder, game) {
    const read = game.dice.some(fieldsOf(holder), 3);
    return read.length > 0 && convert(holder, game, read, [game.field(holder)], []);
  },
  "remove a member": replaceMember("enum"),
  "rename a literal": replaceMember("literals"),
};

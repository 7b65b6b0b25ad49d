// The edits that need no new version.
import type { Game } from "./game.js";
import { fieldsOf, isA, typesIn, type Field, type Holder, type Named } from "./model.js";
import { ofField, type ClassEdit } from "./steps.js";

export const isNumber = ({ type }: Field) => type.is === "Int" || type.is === "number";
export const choicesIn = ({ type }: Field) => typesIn(type).filter((each) => "members" in each);
export const valueTypesIn = ({ type }: Field) => typesIn(type).filter((each) => "id" in each);
const enumsIn = (field: Field) => choicesIn(field).filter(({ is }) => is === "enum");
const interfacesIn = ({ type }: Field) =>
  typesIn(type).flatMap((each) =>
    each.is === "holder" && each.holder.kind === "interface" ? [each.holder] : [],
  );
const subclasses = (holder: Holder, game: Game) => game.holders.filter((h) => h.base === holder);

/** Whether a class stands on an entity, and no other needs it. */
export const isLeaf = (holder: Holder, game: Game) =>
  game.onEntities.includes(holder) && subclasses(holder, game).length === 0;

export function take<Item>(items: Item[], item: Item): Item {
  return items.splice(items.indexOf(item), 1)[0]!;
}

/** The same edit, of the class that has the cvars. */
export function ofCvars(edit: ClassEdit): ClassEdit {
  return (_, game) => edit(game.cvars, game);
}

/** The renames, with their `was` or without. */
export function renames(isDeclared: boolean): Record<string, ClassEdit> {
  const how = isDeclared ? "with was" : "without was";
  const rename = (item: Named, _: unknown, game: Game): void => {
    if (isDeclared) item.was = [...item.was, item.name];
    item.name = game.name(`${item.name}_`);
  };
  const renameMember = ofField(
    (field, _, game) => rename(game.dice.pick(game.dice.pick(enumsIn(field)).members), _, game),
    (field) => enumsIn(field).length,
  );
  return {
    [`rename a field ${how}`]: ofField(rename),
    [`rename a class ${how}`]: (holder, game) =>
      (isDeclared || !holder.isAbstract) && rename(holder, holder, game),
    [`rename a member ${how}`]: renameMember,
    [`rename a property ${how}`]: ofField(
      (field, _, game) => rename(game.dice.pick(interfacesIn(field)[0]!.fields), _, game),
      (field) => interfacesIn(field).length,
    ),
    [`rename a cvar ${how}`]: ofCvars(ofField(rename)),
    [`rename a cvar's member ${how}`]: ofCvars(renameMember),
  };
}

const retireField = ofField((field, holder, game) => {
  holder.retired.push(take(holder.fields, field).name, ...field.was);
  for (const { values } of game.instancesOf(holder)) values.delete(field);
});

const retireClass: ClassEdit = (holder, game) => {
  if (!isLeaf(holder, game) || game.onEntities.length < 2) return false;
  game.retired.push(take(game.holders, holder).name, ...holder.was);
  for (const save of game.saves)
    save.splice(0, Infinity, ...save.filter((each) => each.holder !== holder));
  return true;
};

const addField: ClassEdit = (holder, game) => holder.fields.unshift(game.field(holder));

/** Whether a field can move up: all that it names is declared earlier, and no other class had its name. */
function suitsBase(field: Field, holder: Holder, game: Game): boolean {
  const { base } = holder;
  const isEarlier = (each: Holder) => game.holders.indexOf(each) < game.holders.indexOf(base!);
  return (
    base !== undefined &&
    !base.isShipped &&
    !field.isCopied &&
    typesIn(field.type).every((each) => each.is !== "holder" || isEarlier(each.holder))
  );
}

export const SAFE: Record<string, ClassEdit> = {
  ...renames(true),
  "add a field": addField,
  "add a member": ofField(
    (field, _, game) => choicesIn(field)[0]!.members.unshift(game.member()),
    (field) => choicesIn(field).length,
  ),
  "add a class": (holder, game) =>
    holder.kind === "component" && game.declare("component", { base: holder }),
  "reorder fields and members"(holder) {
    holder.fields.reverse();
    for (const { members } of holder.fields.flatMap(choicesIn)) members.reverse();
  },
  "reorder classes": (holder, game) =>
    isLeaf(holder, game) && game.holders.push(take(game.holders, holder)),
  "move a file": (_, game) => (game.module = game.name(`${game.prefix}/`)),
  "widen a type": ofField(
    (field) => {
      const { type } = field;
      field.type = type.is === "Int" ? { is: "number" } : { is: "orNone", none: null, of: type };
    },
    ({ type, max }) => type.is !== "orNone" && !max,
  ),
  "change a limit": ofField((field) => (field.max = (field.max || 1000) + 1), isNumber),
  "change a default": ofField((field, _, game) => {
    field.initial = game.value(field.type, true);
  }),
  "retire a field": retireField,
  "retire a class": retireClass,
  "give a class a kind of the same place": (holder, game) =>
    isLeaf(holder, game) && (holder.kind = holder.kind === "actor" ? "component" : "actor"),
  "give a class another kind and a new id": (holder, game) =>
    retireClass(holder, game) && game.declare("trigger", { fields: holder.fields }),
  "rename a value type": ofField(
    (field) => (valueTypesIn(field)[0]!.name += "r"),
    (field) => valueTypesIn(field).length,
  ),
  "retire a cvar": ofCvars(retireField),
  "retype a cvar under a new name": ofCvars(
    (...of) => retireField(...of) !== false && addField(...of),
  ),
  "move a field to the base": ofField(
    (field, holder, game) =>
      suitsBase(field, holder, game) && holder.base!.fields.push(take(holder.fields, field)),
  ),
  "move a field to all subclasses": ofField((field, holder, game) => {
    const [first, ...others] = subclasses(holder, game);
    if (!holder.isAbstract || holder.isShipped || !first) return false;
    // Copies go their own ways, so they must not share an enum.
    if (others.length > 0 && Object.keys(field.type).length > 1) return false;
    for (const other of others) {
      const copied = { ...Object.assign(field, { isCopied: true }) };
      other.fields.push(copied);
      for (const { values } of game.instancesOf(other))
        if (values.has(field)) values.set(copied, values.get(field)!).delete(field);
    }
    return first.fields.push(take(holder.fields, field));
  }),
  "move a field to a new base": ofField((field, holder, game) => {
    if (holder.isShipped) return false;
    const rest = { isAbstract: true, base: holder.base, fields: [take(holder.fields, field)] };
    return (holder.base = game.declare(holder.kind, rest, holder));
  }),
  "gain a base"(holder, game) {
    const bases = game.holders
      .slice(0, game.holders.indexOf(holder))
      .filter((each) => each.kind === "component" && (!holder.base || isA(each.base, holder.base)))
      .filter((each) => !fieldsOf(each).some(({ isCopied }) => isCopied));
    return holder.kind === "component" && bases.length > 0 && (holder.base = game.dice.pick(bases));
  },
};

import type { FieldModel, PropertyModel } from "../model/model.js";
import type { Shape } from "../model/shape.js";
import { copy } from "./copy.js";
import { descriptor } from "./descriptor.js";
import { fromData } from "./from-data.js";
import type { FieldContext, Shared } from "./shared.js";
import { constants, literal, member, options, propertyName } from "./syntax.js";
import { toData } from "./to-data.js";

/** One field or property as the pieces of its lines, each already code. */
export interface FieldView {
  key: string;
  descriptor: string;
  /** Its entry in the table of fields. */
  field: string;
  /** The member of `toData`'s result. */
  toData: string;
  /** What `self`'s field is assigned through. */
  target: string;
  fromData: string;
  /** Empty, or the condition under which it is copied. */
  copyIf: string;
  copyTarget: string;
  copy: string;
  /** A copy of `self`'s field. */
  value: string;
  usesCopier: boolean;
}

function savedName(key: string): string {
  return propertyName(key.startsWith("$") ? `$${key}` : key);
}

function mayBeUndefined(shape: Shape): boolean {
  return shape.shape === "optional" && shape.undefined;
}

/** A required field is `undefined` until it is given, whatever its type says. */
function heldShape({ shape, required }: FieldModel): Shape {
  if (!required) return shape;
  if (shape.shape === "optional") return { ...shape, undefined: true };
  return { shape: "optional", null: false, undefined: true, of: shape };
}

export function fieldView(field: FieldModel, shared: Shared): FieldView {
  const { key, hidden } = field;
  const shape = heldShape(field);
  const context: FieldContext = { shared, hint: key, inline: field.options.inline ?? false };
  const get = (object: string): string => member(object, key, hidden);
  const set = (object: string): string =>
    field.readonly
      ? member(`${shared.scope.codegen("writable")}(${object})`, key, true)
      : get(object);
  const optional = mayBeUndefined(shape);
  const copied = copy(shape, get("from"), context) ?? (optional && `c.optional(${get("from")})`);
  return {
    key: propertyName(key),
    descriptor: descriptor(field, context),
    field: member("fields", key),
    toData: `${savedName(key)}: ${toData(shape, get("self"), context)}`,
    target: set("self"),
    fromData: fromData(shape, context),
    copyIf: optional ? `c.either(${get("from")}, ${get("to")})` : "",
    copyTarget: set("to"),
    copy: copied || get("from"),
    value: copy(shape, get("self"), context) ?? get("self"),
    usesCopier: Boolean(copied),
  };
}

export function propertyView(property: PropertyModel, table: string, shared: Shared): FieldView {
  const { key, shape, savedAs, was } = property;
  const context: FieldContext = { shared, hint: tagHint(property), inline: false };
  const get = (object: string): string => member(object, key);
  const saved = `${savedName(savedAs ?? key)}: ${toData(shape, get("self"), context)}`;
  const copied = copy(shape, get("from"), context);
  const nullable = shape.shape === "optional" && shape.null;
  const spec = constants({ savedAs, optional: mayBeUndefined(shape), nullable, was });
  return {
    key: propertyName(key),
    descriptor: options(spec) ?? "{}",
    field: member(table, key),
    toData: property.optional ? `...(${literal(key)} in self && { ${saved} })` : saved,
    target: get("self"),
    fromData: fromData(shape, context),
    copyIf: property.optional ? `${literal(key)} in from` : "",
    copyTarget: get("to"),
    copy: copied ?? get("from"),
    value: "",
    usesCopier: Boolean(copied),
  };
}

/** Every variant of a union has the same tag key, so their choices are told apart by value. */
function tagHint({ key, shape }: PropertyModel): string {
  const only = shape.shape === "choice" && shape.members.length === 1 && shape.members[0]!.name;
  return only ? `${key} ${only}` : key;
}

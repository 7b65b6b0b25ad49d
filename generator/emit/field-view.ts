import type { FieldModel, PropertyModel, StatedHints } from "../model/model.js";
import type { Shape } from "../model/shape.js";
import { escapeKey } from "../text.js";
import { copy } from "./copy.js";
import { descriptor } from "./descriptor.js";
import { fromData, toData } from "./serializer-calls.js";
import { shapeCode } from "./shape.js";
import type { FieldContext, Shared } from "./shared.js";
import { call, constants, literal, member, options, propertyName } from "./syntax.js";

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
  /** A copy of `self`'s field, in which a reference is the object itself. */
  value: string;
  usesCopier: boolean;
}

function savedName(key: string): string {
  return propertyName(escapeKey(key));
}

/** Whether every object seems to have this key, as with `toString`. */
function isInherited(key: string): boolean {
  return key in Object.prototype;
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

/** Whether JavaScript would reorder a table of these members, whose entries then state their places. */
export function isReordered(members: { key: string }[]): boolean {
  const keys = Object.keys(Object.fromEntries(members.map(({ key }) => [key, 0])));
  return members.some(({ key }, index) => key !== keys[index]);
}

/** `stated` is given in a class that inherits: the hints that the class itself states. */
export function fieldView(
  field: FieldModel,
  place: number | false,
  shared: Shared,
  stated?: StatedHints,
): FieldView {
  const { key, hidden } = field;
  const shape = heldShape(field);
  const references = field.options.inline ? "inline" : "reference";
  const context: FieldContext = { shared, hint: key, references };
  const optional = mayBeUndefined(shape);
  const on = (object: string): string => member(object, key, hidden);
  const get = (object: string): string =>
    optional && isInherited(key) ? call(shared.scope.codegen("held"), on(object)) : on(object);
  const through = field.inPlace ? "inPlace" : field.readonly && "writable";
  const set = (object: string): string =>
    through ? member(`${shared.scope.codegen(through)}(${object})`, key, true) : on(object);
  const copied = copy(shape, get("from"), context) ?? (optional && `c.optional(${get("from")})`);
  return {
    key: propertyName(key),
    descriptor: options({ ...descriptor(field, context, stated), ...constants({ place }) })!,
    field: member(shared.scope.table, key),
    toData: `${savedName(key)}: ${toData(shape, get("self"), context)}`,
    target: set("self"),
    fromData: fromData(shape, context),
    copyIf: optional ? `c.either(${get("from")}, ${get("to")})` : "",
    copyTarget: set("to"),
    copy: copied || get("from"),
    value: copy(shape, get("self"), { shared, hint: key }) ?? get("self"),
    usesCopier: Boolean(copied),
  };
}

/** `owner` has the constants of its object type: the codec, the table, and the tooltip if that is one. */
export function propertyView(
  property: PropertyModel,
  place: number | false,
  owner: { name: string; table: string; tooltip: string | undefined },
  shared: Shared,
): FieldView {
  const { key, shape, savedAs, was } = property;
  const context: FieldContext = { shared, hint: `${owner.name} ${key}`, references: "reference" };
  // A file may lack a property that is `T | undefined`, which then loads as absent.
  const mayInherit = !property.optional && mayBeUndefined(shape) && isInherited(key);
  const get = (object: string): string =>
    mayInherit ? call(shared.scope.codegen("held"), member(object, key)) : member(object, key);
  const has = (object: string): string =>
    isInherited(key)
      ? call(shared.scope.codegen("hasOwn"), object, literal(key))
      : `${literal(key)} in ${object}`;
  const saved = `${savedName(savedAs ?? key)}: ${toData(shape, get("self"), context)}`;
  const copied = copy(shape, get("from"), context);
  const spec = {
    shape: shapeCode(shape, context),
    ...constants({ savedAs, absent: property.optional, tooltip: property.doc, was, place }),
    ...(owner.tooltip && { tooltip: owner.tooltip }),
  };
  return {
    key: propertyName(key),
    descriptor: options(spec)!,
    field: member(owner.table, key),
    toData: property.optional ? `...(${has("self")} && { ${saved} })` : saved,
    target: member("self", key),
    fromData: fromData(shape, context),
    copyIf: property.optional ? has("from") : "",
    copyTarget: member("to", key),
    copy: copied ?? get("from"),
    value: "",
    usesCopier: Boolean(copied),
  };
}

/**
 * What the `serializer` template needs, for a class or an object type. Parameters that a body does
 * not use are left out, for projects with `noUnusedParameters`.
 */
export function serializerView(markers: string[], fields: FieldView[]): object {
  const [some, usesId] = [fields.length > 0, markers.length > 1];
  const copier = fields.some((field) => field.usesCopier) ? ", c" : "";
  return {
    markers,
    fields,
    toDataParameters: some ? "self, w" : usesId ? "_, w" : "",
    copyParameters: `from, to${copier}`,
  };
}

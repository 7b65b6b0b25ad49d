/**
 * The decorators that mark classes, and the functions that save, load, copy and edit their objects.
 * This is the part that every game ships. It needs neither a DOM nor Node.
 * @module
 */

export { Curve, type CurveKey } from "./builtins/curve.js";
export { TriggerRef, Volume, type TriggerEvent } from "./builtins/trigger-ref.js";
export { Color, Quat, Transform, Vec2, Vec3, Vec4 } from "./builtins/vectors.js";
export {
  actor,
  button,
  cameraRig,
  component,
  cvar,
  defineKind,
  definition,
  material,
  persistent,
  playerExtension,
  postProcess,
  renderMethod,
  struct,
  trigger,
  type Kind,
} from "./markers.js";
export { defineMigrations } from "./migrations.js";
export type { ButtonOptions, ClassOptions, FieldOptions, Migrations } from "./options.js";
export type { Asset, Float32, Int } from "./scalars.js";
export { defineValueType, type ValueType } from "./value-type.js";

export { fromBinary, toBinary } from "./binary/binary.js";
export type { Registry } from "./bindings/registry.js";
export { clone } from "./copy/clone.js";
export { ReflectError, type Problem } from "./error.js";
export { defineHandWrittenType } from "./hand-written/define.js";
export { fromJson, toJson } from "./json/json.js";
export type { Parameter } from "./parameters/parameter.js";
export { getParameters, setParameters } from "./parameters/parameters.js";
export { fromPlain } from "./plain/from-plain.js";
export { toPlain } from "./plain/to-plain.js";
export type { GenericParameter, ObjectNumbers } from "./parameters/generic-forms.js";
export {
  buildMultiSelect,
  fromGenericParameters,
  toGenericParameters,
} from "./parameters/generic.js";

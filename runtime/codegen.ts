/**
 * What generated code calls, and nothing else should. Generated indexes state the version of this
 * contract that they need, and every later release serves it.
 */
import type { Fields } from "./data/data.js";

export {
  defineClass,
  defineUnion,
  type Binding,
  type Codec,
  type Union,
} from "./bindings/binding.js";
export { enumeration, literals, type Choice } from "./bindings/choice.js";
export {
  defineRows,
  joinWidgets,
  memberWidgets,
  objectRows,
  variantRows,
  type ClassRows,
} from "./bindings/class-rows.js";
export { defineValue, field } from "./bindings/contract-1.js";
export { describe } from "./bindings/field.js";
export { inPlace } from "./bindings/in-place.js";
export { inherit, type Hints } from "./bindings/inherit.js";
export { withItems } from "./bindings/items.js";
export { lazyUnion } from "./bindings/lazy-union.js";
export { defineOneOf, type OneOf } from "./bindings/one-of.js";
export { withPorts } from "./bindings/ports.js";
export { defineRegistry, type Registry } from "./bindings/registry.js";
export { refusingFrozen } from "./bindings/self-freezing.js";
export { binding as colorBinding } from "./builtins/generated/Color.bindings.js";
export { binding as quatBinding } from "./builtins/generated/Quat.bindings.js";
export { binding as vec2Binding } from "./builtins/generated/Vec2.bindings.js";
export { binding as vec3Binding } from "./builtins/generated/Vec3.bindings.js";
export { binding as vec4Binding } from "./builtins/generated/Vec4.bindings.js";
export { cvarField, type CvarField } from "./cvars/declaration.js";
export { hasOwn, held } from "./data/data.js";
export { defineHistory, type History } from "./load/history.js";
export { pastMember } from "./load/past-unions.js";
export { createRegistry } from "./features/all.js";
export { bigintSupport } from "./features/bigint.js";
export { dateSupport } from "./features/date.js";
export { flagsSupport } from "./features/flags.js";
export { float32Support } from "./features/float32.js";
export { indexedSupport } from "./features/indexed.js";
export { inlineSupport } from "./features/inline.js";
export { mapSupport } from "./features/map.js";
export { migrationSupport } from "./features/migrations.js";
export { defineObject } from "./features/object.js";
export { oneOfSupport } from "./features/one-of.js";
export { recordSupport } from "./features/record.js";
export { setSupport } from "./features/set.js";
export { sideEffectSupport } from "./features/side-effects.js";
export { tupleSupport } from "./features/tuple.js";
export { typedArraySupport } from "./features/typed-array.js";
export { unionSupport } from "./features/union.js";
export type { MigrationStep } from "./migrations.js";
export { untypedSupport } from "./features/untyped.js";
export { parameter } from "./parameters/parameters.js";
export {
  collectWidgets,
  defineWidgets,
  type RowOptions,
  type Rows,
  type TypeWidgets,
  type ValueWidgets,
  type WidgetBuilder,
  type Widgets,
} from "./widgets.js";

/** Lets loading assign a `readonly` field, as a constructor may. */
export function writable(self: object): Fields {
  return self as Fields;
}
/** @internal For the modules that the Vite plugin makes of data files. */
export { openLiveFile } from "./plain/live-file.js";

import type { FieldSpec } from "../../runtime/internal.js";
import {
  allHints,
  type CallbackModel,
  type FieldModel,
  type MemberModel,
  type StatedHints,
} from "../model/model.js";
import { shapeCode } from "./shape.js";
import type { FieldContext } from "./shared.js";
import { constants, member, type Constant, type Properties } from "./syntax.js";

/** A new option of `@persistent` does not compile until `FieldSpec` and `statedCode` have it. `untyped` is a shape. */
type Hints = Record<
  keyof Pick<FieldSpec, Exclude<keyof StatedHints, "untyped"> | "required">,
  Constant | undefined
>;

/**
 * Hints in one fixed order, so that reordering them in source changes nothing. With `keepsFalse`, an
 * option that takes back a base's is kept.
 */
export function statedCode(stated: StatedHints, keepsFalse: boolean, required = false): Properties {
  const { label, group, min, max, softMin, softMax, step, unit, widget, hidden, readOnly } = stated;
  const { editorOnly, constant, tooltip, showIf, enableIf, validate, onChange, inline } = stated;
  const was = stated.was ? [stated.was].flat() : undefined;
  const hints: Hints = {
    label,
    group,
    min,
    max,
    softMin,
    softMax,
    step,
    unit,
    widget,
    hidden,
    readOnly,
    editorOnly,
    constant,
    required: required || undefined,
    tooltip,
    showIf,
    enableIf,
    validate,
    onChange,
    inline,
    was,
  };
  const code: Properties = {};
  for (const name in hints) {
    const value = hints[name as keyof Hints];
    if (value === undefined) continue;
    code[name] = keepsFalse && value === false ? "false" : constants({ value })["value"];
  }
  return code;
}

/** The expression that reads or calls a callback of `field`. Both are members of `owner`. */
export function callbackCode(owner: string, callback: CallbackModel, field: MemberModel): string {
  const [target, value] = [callback, field].map(({ key, hidden }) => member(owner, key, hidden));
  return { read: target!, call: `${target}()`, callWithValue: `${target}(${value})` }[callback.use];
}

/** A field's `FieldSpec`: its shape, and what does not follow from that or from a base. */
export function descriptor(
  field: FieldModel,
  context: FieldContext,
  stated: StatedHints | undefined,
): Properties {
  const present = field.shape.shape === "optional" ? field.shape.of : field.shape;
  const requestType = "types" in present ? present.requestType : undefined;
  return {
    shape: shapeCode(field.shape, context, true),
    ...constants({ requestType }),
    ...statedCode(stated ?? allHints(field), stated !== undefined, field.required),
    ...constants({ accessor: field.accessor, shared: field.shared }),
  };
}

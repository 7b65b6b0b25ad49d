import type { FieldSpec, RowOptions } from "../../runtime/internal.js";
import {
  CALLBACK_NAMES,
  type CallbackModel,
  type FieldModel,
  type MemberModel,
} from "../model/model.js";
import { shapeCode } from "./shape.js";
import type { FieldContext } from "./shared.js";
import { constants, member, type Constant, type Properties } from "./syntax.js";

/** `inline` is a widget of its own in a row, and `untyped` a shape. Every other option goes to both the field and its row. */
type Hint = Exclude<keyof FieldModel["options"], "inline" | "untyped">;

/** A new option of `@persistent` does not compile until `FieldSpec`, `RowOptions` and `hintsOf` have it. */
type Hints = Record<
  keyof (Pick<FieldSpec, Hint> | Pick<RowOptions<unknown>, Hint>),
  Constant | undefined
>;

/** A field's own options in one fixed order, so that reordering them in source changes nothing. */
export function hintsOf(field: FieldModel): Properties {
  const { label, group, min, max, softMin, softMax, step, unit, widget } = field.options;
  const { hidden, readOnly, editorOnly, constant } = field.options;
  const numeric = { min, max, softMin, softMax, step, unit };
  const hints: Hints = { label, group, ...numeric, widget, hidden, readOnly, editorOnly, constant };
  return constants({ ...hints, required: field.required, tooltip: field.doc });
}

/** The expression that reads or calls a callback of `field`. Both are members of `owner`. */
export function callbackCode(owner: string, callback: CallbackModel, field: MemberModel): string {
  const [target, value] = [callback, field].map(({ key, hidden }) => member(owner, key, hidden));
  return { read: target!, call: `${target}()`, callWithValue: `${target}(${value})` }[callback.use];
}

/** A field's `FieldSpec`: its shape, and what does not follow from that. */
export function descriptor(field: FieldModel, context: FieldContext): Properties {
  const present = field.shape.shape === "optional" ? field.shape.of : field.shape;
  const requestType = "types" in present ? present.requestType : undefined;
  const callbacks = CALLBACK_NAMES.map((name) => [name, field.callbacks[name]?.key]);
  return {
    shape: shapeCode(field.shape, context, true),
    ...constants({ requestType }),
    ...hintsOf(field),
    ...constants(Object.fromEntries(callbacks)),
    ...constants({ inline: field.options.inline, accessor: field.accessor, was: field.was }),
    ...constants({ shared: field.shared }),
  };
}

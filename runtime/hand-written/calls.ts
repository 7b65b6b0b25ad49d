import type { ValueReader, ValueWriter } from "../bindings/calls.js";
import { dispatch } from "../bindings/shape.js";
import type { Copier } from "../copy/copier.js";
import type { WidgetBuilder } from "../widgets.js";
import type { VectorShape } from "./shapes.js";

/** For one parameter of a hand-written vector, the calls that the generator would have written. */
export interface Calls {
  toData(value: unknown, w: ValueWriter): unknown;
  fromData(r: ValueReader): unknown;
  copy(value: unknown, c: Copier): unknown;
  widget(ui: WidgetBuilder): unknown;
}

function scalar(name: Extract<VectorShape, string>): Calls {
  return {
    toData: (value, w) => w[name](value),
    fromData: (r) => r[name](),
    copy: (value) => value,
    widget: (ui) => ui[name](),
  };
}

function container(name: "nullable" | "list", of: Calls): Calls {
  return {
    toData: (value, w) => w[name](value, (item) => of.toData(item, w)),
    fromData: (r) => r[name](() => of.fromData(r)),
    copy: (value, c) => c[name === "list" ? name : "optional"](value, (item) => of.copy(item, c)),
    widget: (ui) => ui[name](of.widget(ui)),
  };
}

function byId(name: "struct" | "reference" | "value", types: string[]): Calls {
  const ids = types as [string];
  return {
    toData: (value, w) => w[name](value, ...ids),
    fromData: (r) => r[name](...ids),
    copy: (value, c) => c[name](value, ...ids),
    widget: (ui) => ui[name](...ids),
  };
}

export const callsFor: (shape: VectorShape) => Calls = /* @__PURE__ */ dispatch<VectorShape, Calls>(
  {
    scalar: ([name]) => scalar(name),
    asset: ([type]) => ({ ...scalar("string"), widget: (ui) => ui.asset(type) }),
    choice: ([choice]) => ({
      toData: (value, w) => w.choice(value, choice),
      fromData: (r) => r.choice(choice),
      copy: (value) => value,
      widget: (ui) => ui.choice(...choice.options.keys()),
    }),
    nullable: ([of]) => container("nullable", callsFor(of)),
    list: ([of]) => container("list", callsFor(of)),
    tuple: ([items]) => ({
      toData: (value, w) => w.numbers(value, items.length),
      fromData: (r) => r.numbers(items.length),
      copy: (value, c) => c.list(value),
      widget: (ui) => ui.tuple(items.map(() => ui.number())),
    }),
    struct: (types) => byId("struct", types),
    reference: (types) => byId("reference", types),
    value: (types) => byId("value", types),
  },
);

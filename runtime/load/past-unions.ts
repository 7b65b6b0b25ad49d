// Tells which member of a union some data was on a step's day, by the rules of a load. Only a history
// that has such a union imports this.
import { defineObject } from "../bindings/binding.js";
import { literals, type Literal } from "../bindings/choice.js";
import { describe, type FieldSpec } from "../bindings/field.js";
import { isTagged } from "../bindings/members.js";
import { defineOneOf, type OneOf } from "../bindings/one-of.js";
import type { Registry } from "../bindings/registry.js";
import type { FieldShape } from "../bindings/shape.js";
import { mapChildren, memo, type Data } from "../data/data.js";
import type { PastMember, PastShape } from "./history.js";

function shapeOf(past: PastShape): FieldShape {
  if (typeof past === "string") return past;
  const [name, ...parts] = past;
  const shapes = (): FieldShape[] => (parts as PastShape[]).map(shapeOf);
  if (name === "choice") return [name, literals(...(parts as Literal[]))];
  if (name === "tuple") return [name, past[1].map(shapeOf), past[2]];
  if (name === "record") return [name, "string", shapes()[0]!];
  if (name === "oneOf") {
    const oneOf = defineOneOf(shapes);
    return [name, () => oneOf];
  }
  if (name !== "object") return [name, ...shapes()] as FieldShape;
  const [, properties, others] = past;
  const specOf = ([shape, ...was]: (typeof properties)[string]): FieldSpec => ({
    shape: shapeOf(shape),
    was,
  });
  const specs = mapChildren<unknown, unknown>(properties, specOf as never);
  const codec = defineObject(describe(specs as Record<string, FieldSpec>), {});
  return others ? ["indexed", () => codec, "string", shapeOf(others)] : [name, () => codec];
}

const known = /* @__PURE__ */ new WeakMap<PastMember[], OneOf>();

export function pastMember(
  registry: Registry,
  members: PastMember[],
  data: Data,
): PastMember | undefined {
  if (isTagged(data)) return members.find(({ as }) => as === data.$as);
  const oneOf = memo(known, members, () => defineOneOf(() => members.map(({ is }) => shapeOf(is))));
  return members[oneOf.members.indexOf(oneOf.memberOfData(registry, data)!)];
}

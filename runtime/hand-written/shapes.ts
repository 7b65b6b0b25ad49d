import type { Choice } from "../bindings/choice.js";
import type { FieldSpec } from "../bindings/field.js";
import { Vec3 } from "../builtins/vectors.js";
import { quote } from "../data/describe.js";
import { refuse } from "../error.js";
import type { Parameter } from "../parameters/parameter.js";
import { defineFaults } from "../problems/fault.js";
import type { Path } from "../problems/path.js";

/** The faults of a hand-written type's parameters. */
export const handWrittenFaults = /* @__PURE__ */ defineFaults({
  missingOptions: "A MULTI_SELECT needs its options",
  unsupportedValueType: (type: string, known: string) =>
    `The value type ${quote(type)} is not one of ${known}`,
  unusableKey: "Each parameter needs a key of its own",
  undeclaredParameter: "A fresh instance lacks this parameter, so it cannot be saved",
});

/** The members of `FieldShape` that a parameter of a hand-written vector can have. */
export type VectorShape =
  | "boolean"
  | "string"
  | "number"
  | "int"
  | "bigint"
  | ["asset", assetType: string]
  | ["choice", choice: Choice]
  | ["nullable", of: VectorShape]
  | ["list", of: "number" | "int"]
  | ["tuple", items: "number"[]]
  | ["struct", ...types: string[]]
  | ["reference", ...types: string[]]
  | ["value", type: string];

/** The shape that a parameter of a fresh instance describes. */
export function shapeOf(entry: Parameter, spec: FieldSpec, path: Path): VectorShape {
  const { requestType, value } = entry;
  const types = entry.types ?? [];
  const { choice, nullable } = spec;
  if (nullable) return ["nullable", shapeOf(entry, { ...spec, nullable: false }, path)];
  if (requestType === "MULTI_SELECT") {
    if (!choice?.saved.length) refuse(path, handWrittenFaults.missingOptions);
    return ["choice", choice];
  }
  if (requestType === "TRIGGER") return ["struct", "reflectory:TriggerRef"];
  const valueType = (builtIn: string): VectorShape => [
    "value",
    types[0] ?? `reflectory:${builtIn}`,
  ];
  // Sixteen numbers, column by column. Unlike a `Transform`, they hold any matrix.
  const matrix: VectorShape = ["tuple", Array.from({ length: 16 }, () => "number" as const)];
  const shapes = new Map<string, VectorShape>([
    ["BOOLEAN", "boolean"],
    ["STRING", requestType === "ASSET" ? ["asset", entry.assetType ?? "*"] : "string"],
    ["DOUBLE", "number"],
    ["LONG", entry.bigint || typeof value === "bigint" ? "bigint" : "int"],
    ["LONG_ARRAY", ["list", "int"]],
    ["FLOAT_ARRAY", ["list", "number"]],
    [
      "VEC4",
      valueType(requestType === "COLOR" ? "Color" : value instanceof Vec3 ? "Vec3" : "Vec4"),
    ],
    ["MAT4", Array.isArray(value) ? matrix : valueType("Transform")],
    ["VEC2", valueType("Vec2")],
    ["REFERENCE", ["reference", ...types]],
    ["STRUCT", ["struct", ...types]],
  ]);
  const known = [...shapes.keys()].join(", ");
  return (
    shapes.get(entry.valueType) ??
    refuse(path, handWrittenFaults.unsupportedValueType(String(entry.valueType), known))
  );
}

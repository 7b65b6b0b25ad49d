// Which of the built-in types a model needs. Most need a vector or two, and a game ships no others.
import type { Model } from "../model/model.js";
import type { Shape } from "../model/shape.js";

/** The registry of all built-in types. */
const WHOLE = "reflectory/bindings";

/** By id, the export of `reflectory/codegen` for each value type that has its own. */
const SINGLES = new Map([
  ["reflectory:Color", "colorBinding"],
  ["reflectory:Quat", "quatBinding"],
  ["reflectory:Vec2", "vec2Binding"],
  ["reflectory:Vec3", "vec3Binding"],
  ["reflectory:Vec4", "vec4Binding"],
]);

/** The id of a built-in type. */
export type BuiltIn = `reflectory:${string}`;

export function isBuiltIn(id: string): id is BuiltIn {
  return id.startsWith("reflectory:");
}

/** The built-in types that a shape may hold, other than through its parts. */
export function builtInsOf(shape: Shape): BuiltIn[] {
  if (shape.shape === "untyped") return ["reflectory:TriggerRef"];
  if (shape.shape === "value") return [shape.type].filter(isBuiltIn);
  if (shape.shape !== "struct" && shape.shape !== "reference") return [];
  return shape.types.length > 0 ? shape.types.filter(isBuiltIn) : ["reflectory:TriggerRef"];
}

/** The exports that can stand in for the whole registry, for a model that needs the types `ids`. */
export function singleBuiltIns(model: Model, ids: BuiltIn[]): string[] | undefined {
  // Another package brings the whole registry anyway. Only running a hand-written type tells its fields.
  const needsWhole =
    model.package ||
    model.uses.some(({ bindings }) => bindings !== WHOLE) ||
    model.handWritten.length > 0 ||
    model.namesTriggerRef ||
    !ids.every((id) => SINGLES.has(id));
  return needsWhole
    ? undefined
    : [...SINGLES].flatMap(([id, name]) => (ids.includes(id as BuiltIn) ? name : []));
}

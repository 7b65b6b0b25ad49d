import type { LockedFields, LockedType } from "./lock.js";

const numbers = (length: number): LockedType => ({ tuple: Array.from({ length }, () => "number") });

const TYPES: Record<string, LockedType> = {
  Vec2: numbers(2),
  Vec3: numbers(3),
  Vec4: numbers(4),
  Quat: numbers(4),
  Color: numbers(4),
  Transform: { object: "TransformData" },
  Curve: { list: { object: "CurveKey" } },
};

const OBJECTS: Record<string, LockedFields> = {
  TransformData: {
    position: { type: numbers(3) },
    rotation: { type: numbers(4) },
    scale: { type: numbers(3) },
  },
  CurveKey: {
    time: { type: "number" },
    value: { type: "number" },
    inSlope: { type: { optional: "number" } },
    outSlope: { type: { optional: "number" } },
  },
};

/** By id, what the built-in value types are saved as. That never changes, so no lock records it. */
export const STORED_FORMS: Map<string, { type: LockedType; objects: typeof OBJECTS }> = new Map(
  Object.entries(TYPES).map(([name, type]) => [`reflectory:${name}`, { type, objects: OBJECTS }]),
);

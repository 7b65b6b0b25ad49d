// Where a built-in type means the same, the saved form is the same too.
import { Color, Euler, Matrix3, Matrix4, Quaternion, Vector2, Vector3, Vector4 } from "three";
import { defineValueType } from "../../../runtime/index.js";

export const vector2 = defineValueType(Vector2, {
  id: "three.Vector2",
  widget: "coordinate",
  requestType: "VECTOR",
  valueType: "VEC2",
  toData: (v) => [v.x, v.y],
  fromData: (data) => new Vector2(...data),
});

export const vector3 = defineValueType(Vector3, {
  id: "three.Vector3",
  widget: "coordinate",
  requestType: "COORDINATE",
  valueType: "VEC4",
  toData: (v) => [v.x, v.y, v.z],
  fromData: (data) => new Vector3(...data),
});

/** This type has no widget hint, since the coordinate widget leaves out w. */
export const vector4 = defineValueType(Vector4, {
  id: "three.Vector4",
  requestType: "COORDINATE",
  valueType: "VEC4",
  toData: (v) => [v.x, v.y, v.z, v.w],
  fromData: (data) => new Vector4(...data),
});

export const quaternion = defineValueType(Quaternion, {
  id: "three.Quaternion",
  widget: "rotation",
  requestType: "ROTATION",
  valueType: "VEC4",
  toData: (q) => [q.x, q.y, q.z, q.w],
  fromData: (data) => new Quaternion(...data),
});

/** Spelled out, so that the choices do not depend on the version of three.js's types. */
type Order = "XYZ" | "XZY" | "YXZ" | "YZX" | "ZXY" | "ZYX";

export const euler = defineValueType(Euler, {
  id: "three.Euler",
  toData: (e): { radians: Vector3; order: Order } => ({
    radians: new Vector3(e.x, e.y, e.z),
    order: e.order,
  }),
  fromData: ({ radians, order }) => new Euler().setFromVector3(radians, order),
});

/** By columns, each of which is edited as a vector. */
export const matrix3 = defineValueType(Matrix3, {
  id: "three.Matrix3",
  toData: ({ elements }) => ({
    x: new Vector3().fromArray(elements, 0),
    y: new Vector3().fromArray(elements, 3),
    z: new Vector3().fromArray(elements, 6),
  }),
  fromData: ({ x, y, z }) => new Matrix3().fromArray([...x, ...y, ...z]),
});

/** By columns, and not as position, rotation and scale, which would lose shear and projection. */
export const matrix4 = defineValueType(Matrix4, {
  id: "three.Matrix4",
  toData: ({ elements }) => ({
    x: new Vector4().fromArray(elements, 0),
    y: new Vector4().fromArray(elements, 4),
    z: new Vector4().fromArray(elements, 8),
    w: new Vector4().fromArray(elements, 12),
  }),
  fromData: ({ x, y, z, w }) => new Matrix4().fromArray([...x, ...y, ...z, ...w]),
});

/** As sRGB, which is what a colour picker shows. three.js holds linear channels. */
export const color = defineValueType(Color, {
  id: "three.Color",
  widget: "color",
  requestType: "COLOR",
  valueType: "VEC4",
  toData: (c) => [encode(c.r), encode(c.g), encode(c.b)],
  fromData: ([r, g, b]) => new Color(decode(r), decode(g), decode(b)),
});

function decode(channel: number): number {
  return channel <= 0.04045 ? channel / 12.92 : ((channel + 0.055) / 1.055) ** 2.4;
}

/**
 * The inverse of `decode`, rounded so that loading and saving changes no digit. The conversions of
 * three.js are not each other's inverse: with them a colour would drift at every save.
 */
function encode(linear: number): number {
  const channel = linear <= 0.04045 / 12.92 ? linear * 12.92 : 1.055 * linear ** (1 / 2.4) - 0.055;
  for (let digits = 1; digits <= 17; digits++) {
    const short = Number(channel.toPrecision(digits));
    if (decode(short) === linear) return short;
  }
  return Number(channel.toPrecision(12));
}

import { defineValueType } from "../value-type.js";
import { Curve } from "./curve.js";
import { Color, Quat, Transform, Vec2, Vec3, Vec4 } from "./vectors.js";

export const vec2 = /* @__PURE__ */ defineValueType(Vec2, {
  id: "Vec2",
  widget: "coordinate",
  requestType: "VECTOR",
  valueType: "VEC2",
  toData: (v) => [v.x, v.y],
  fromData: (data) => new Vec2(data[0], data[1]),
});

export const vec3 = /* @__PURE__ */ defineValueType(Vec3, {
  id: "Vec3",
  widget: "coordinate",
  requestType: "COORDINATE",
  valueType: "VEC4",
  toData: (v) => [v.x, v.y, v.z],
  fromData: (data) => new Vec3(data[0], data[1], data[2]),
});

export const vec4 = /* @__PURE__ */ defineValueType(Vec4, {
  id: "Vec4",
  widget: "coordinate",
  requestType: "COORDINATE",
  valueType: "VEC4",
  toData: (v) => [v.x, v.y, v.z, v.w],
  fromData: (data) => new Vec4(...data),
});

export const quat = /* @__PURE__ */ defineValueType(Quat, {
  id: "Quat",
  widget: "rotation",
  requestType: "ROTATION",
  valueType: "VEC4",
  toData: (q) => [q.x, q.y, q.z, q.w],
  fromData: (data) => new Quat(...data),
});

export const color = /* @__PURE__ */ defineValueType(Color, {
  id: "Color",
  widget: "color",
  requestType: "COLOR",
  valueType: "VEC4",
  toData: (c) => [c.r, c.g, c.b, c.a],
  fromData: (data) => new Color(...data),
});

export const transform = /* @__PURE__ */ defineValueType(Transform, {
  id: "Transform",
  widget: "transform",
  requestType: "TRANSFORM",
  valueType: "MAT4",
  toData: (t) => ({ position: t.position, rotation: t.rotation, scale: t.scale }),
  fromData: (data) => new Transform(data.position, data.rotation, data.scale),
});

export const curve = /* @__PURE__ */ defineValueType(Curve, {
  id: "Curve",
  widget: "curve",
  requestType: "CURVE",
  valueType: "CURVE",
  toData: (c) => c.keys,
  fromData: (keys) => new Curve(keys),
});

import { Quat, Transform, Vec3 } from "../runtime/index.js";

function add(a: Vec3, b: Vec3): Vec3 {
  return new Vec3(a.x + b.x, a.y + b.y, a.z + b.z);
}

export function subtract(a: Vec3, b: Vec3): Vec3 {
  return new Vec3(a.x - b.x, a.y - b.y, a.z - b.z);
}

function times(a: Vec3, b: Vec3): Vec3 {
  return new Vec3(a.x * b.x, a.y * b.y, a.z * b.z);
}

export function lengthOf({ x, y, z }: Vec3): number {
  return Math.sqrt(x * x + y * y + z * z);
}

export function rotate(q: Quat, v: Vec3): Vec3 {
  const x = 2 * (q.y * v.z - q.z * v.y);
  const y = 2 * (q.z * v.x - q.x * v.z);
  const z = 2 * (q.x * v.y - q.y * v.x);
  return new Vec3(
    v.x + q.w * x + q.y * z - q.z * y,
    v.y + q.w * y + q.z * x - q.x * z,
    v.z + q.w * z + q.x * y - q.y * x,
  );
}

/** The rotation `b`, then `a`. */
function multiply(a: Quat, b: Quat): Quat {
  return new Quat(
    a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
    a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
    a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w,
    a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z,
  );
}

export function inverse({ x, y, z, w }: Quat): Quat {
  return new Quat(-x, -y, -z, w);
}

/** A rotation as it looks through a scale, whose negative axes mirror it. */
export function mirror({ x, y, z, w }: Quat, scale: Vec3): Quat {
  const [a, b, c] = [scale.x < 0, scale.y < 0, scale.z < 0];
  return new Quat(b === c ? x : -x, a === c ? y : -y, a === b ? z : -z, w);
}

/** Converts `inner` from the local space of `outer` to its parent's, as it is drawn. Shear is lost. */
export function nest(outer: Transform, inner: Transform): Transform {
  const whole = compose(outer, inner);
  const { scale } = outer;
  if (scale.x === scale.y && scale.y === scale.z) return whole;
  // Each axis of `inner` is stretched by what `outer` has in the direction that it is turned to.
  const stretch = (axis: Vec3, own: number): number =>
    lengthOf(times(scale, rotate(inner.rotation, axis))) * (own < 0 ? -1 : 1);
  const x = stretch(new Vec3(1, 0, 0), scale.x);
  const y = stretch(new Vec3(0, 1, 0), scale.y);
  const z = stretch(new Vec3(0, 0, 1), scale.z);
  const rotation = multiply(outer.rotation, mirror(inner.rotation, scale));
  return new Transform(whole.position, rotation, times(new Vec3(x, y, z), inner.scale));
}

/** Moves `outer` by `inner`, as an animation does. Each scale stays on its own axis as that turns. */
export function compose(outer: Transform, inner: Transform): Transform {
  return new Transform(
    add(outer.position, rotate(outer.rotation, times(outer.scale, inner.position))),
    multiply(outer.rotation, inner.rotation),
    times(outer.scale, inner.scale),
  );
}

/** The `outer` for which `compose(outer, inner)` is `whole`. */
export function decompose(whole: Transform, inner: Transform): Transform {
  const { x, y, z } = inner.scale;
  const scale = times(whole.scale, new Vec3(1 / (x || 1), 1 / (y || 1), 1 / (z || 1)));
  const rotation = multiply(whole.rotation, inverse(inner.rotation));
  const position = subtract(whole.position, rotate(rotation, times(scale, inner.position)));
  return new Transform(position, rotation, scale);
}

/** Converts a point to a transform's local space. */
export function toLocal({ position, rotation, scale }: Transform, point: Vec3): Vec3 {
  const turned = rotate(inverse(rotation), subtract(point, position));
  return new Vec3(turned.x / scale.x, turned.y / scale.y, turned.z / scale.z);
}

function lerp(a: Vec3, b: Vec3, t: number): Vec3 {
  return new Vec3(a.x + (b.x - a.x) * t, a.y + (b.y - a.y) * t, a.z + (b.z - a.z) * t);
}

/** Interpolates two rotations along the shorter arc. */
function slerp(a: Quat, b: Quat, t: number): Quat {
  const dot = a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
  const angle = Math.acos(Math.min(1, Math.abs(dot)));
  const sine = Math.sin(angle);
  const from = sine < 1e-6 ? 1 - t : Math.sin((1 - t) * angle) / sine;
  const to = (sine < 1e-6 ? t : Math.sin(t * angle) / sine) * (dot < 0 ? -1 : 1);
  return new Quat(
    a.x * from + b.x * to,
    a.y * from + b.y * to,
    a.z * from + b.z * to,
    a.w * from + b.w * to,
  );
}

export function blend(a: Transform, b: Transform, t: number): Transform {
  return new Transform(
    lerp(a.position, b.position, t),
    slerp(a.rotation, b.rotation, t),
    lerp(a.scale, b.scale, t),
  );
}

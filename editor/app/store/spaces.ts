// Takes a transform from one parent's space to another's, so that its entity stays as it is drawn.
import { Matrix4, Quaternion, Vector3 } from "three";
import { Quat, Transform, Vec3 } from "../../../runtime/index.js";
import type { Entity } from "../../../world/index.js";

/** The space of an entity's children, as it was when `spaceOf` was called. */
export interface Space {
  /** Maps the space to the world. A matrix, since uneven scales and rotations add up to shear. */
  toWorld: Matrix4;
  /** `toWorld` with 1 for each scale of 0, so that it has an inverse. */
  invertible: Matrix4;
  /** For each axis, -1 if the entity and its ancestors mirror it an odd number of times, or else 1. */
  signs: Vector3;
}

export interface Converted {
  transform: Transform;
  /** Why no transform can give the same picture, if none can. `transform` then comes close. */
  loss: "shear" | "zeroScale" | undefined;
}

const AXES = [0, 1, 2] as const;
/** Differences below this share of a length are rounding. */
const TOLERANCE = 1e-4;

function matrixOf({ position, rotation, scale }: Transform): Matrix4 {
  const turn = new Quaternion().copy(rotation).normalize();
  return new Matrix4().compose(new Vector3().copy(position), turn, new Vector3().copy(scale));
}

function axisOf(matrix: Matrix4, axis: number): Vector3 {
  return new Vector3().setFromMatrixColumn(matrix, axis);
}

/** Without a parent, it is the world's space. */
export function spaceOf(parent: Entity | null | undefined): Space {
  const space = { toWorld: new Matrix4(), invertible: new Matrix4(), signs: new Vector3(1, 1, 1) };
  for (let at = parent; at; at = at.parent) {
    const { position, rotation, scale } = at.transform;
    const [x, y, z] = [scale.x || 1, scale.y || 1, scale.z || 1];
    space.toWorld.premultiply(matrixOf(at.transform));
    space.invertible.premultiply(matrixOf(new Transform(position, rotation, new Vec3(x, y, z))));
    space.signs.multiply(new Vector3(Math.sign(x), Math.sign(y), Math.sign(z)));
  }
  return space;
}

/** The rotation that is closest to a matrix which does not mirror: its polar decomposition's. */
function nearestRotation(matrix: Matrix4): Quaternion {
  const turn = matrix.clone().setPosition(0, 0, 0);
  for (let change = 1, round = 0; change > 1e-12 && round < 100; round++) {
    const other = turn.clone().invert().transpose().elements;
    change = Math.max(...other.map((value, at) => Math.abs(value - turn.elements[at]!)));
    turn.fromArray(other.map((value, at) => (value + turn.elements[at]!) / 2));
  }
  return new Quaternion().setFromRotationMatrix(turn).normalize();
}

/** Of a rotation's two quaternions, the one that the inspector shows as less than half a turn. */
export function shortestTurn({ x, y, z, w }: Quaternion): Quat {
  return w < -1e-9 ? new Quat(-x, -y, -z, -w) : new Quat(x, y, z, w);
}

function isSamePicture(a: Matrix4, b: Matrix4): boolean {
  return [...AXES, 3].every((axis) => {
    const [one, other] = [axisOf(a, axis), axisOf(b, axis)];
    return one.distanceTo(other) <= TOLERANCE * Math.max(one.length(), axis === 3 ? 1 : 0);
  });
}

/** The transform that shows in the space `to` what `own` shows in the space `from`. */
export function convert(own: Transform, from: Space, to: Space): Converted {
  if (from.toWorld.equals(to.toWorld)) return { transform: own, loss: undefined };
  const toLocal = to.invertible.clone().invert();
  const position = new Vector3().copy(own.position).applyMatrix4(from.toWorld);
  const { x, y, z } = position.applyMatrix4(toLocal);

  // The entity's own scale is left out until last, since it may be 0.
  const unscaled = (rotation: Quat): Matrix4 => matrixOf(new Transform(new Vec3(), rotation));
  const wanted = from.invertible.clone().multiply(unscaled(own.rotation));
  const signs = from.signs.clone().multiply(to.signs);
  const turn = nearestRotation(toLocal.multiply(wanted).scale(signs));
  const isUnturned = turn.angleTo(new Quaternion().copy(own.rotation).normalize()) < 1e-6;
  const rotation = isUnturned ? own.rotation : shortestTurn(turn);
  const got = to.invertible.clone().multiply(unscaled(rotation));
  const stretch = AXES.map((axis) => axisOf(wanted, axis).length() / axisOf(got, axis).length());
  const scale = new Vector3().fromArray(stretch).multiply(signs).multiply(own.scale);

  const transform = new Transform(new Vec3(x, y, z), rotation, new Vec3(...scale.toArray()));
  const before = from.toWorld.clone().multiply(matrixOf(own));
  if (isSamePicture(before, to.toWorld.clone().multiply(matrixOf(transform)))) {
    return { transform, loss: undefined };
  }
  const isFlat = [from, to].some(({ toWorld, invertible }) => !toWorld.equals(invertible));
  return { transform, loss: isFlat ? "zeroScale" : "shear" };
}

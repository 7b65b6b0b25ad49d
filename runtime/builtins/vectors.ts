/** A vector of two numbers. It is saved as `[x, y]`. */
export class Vec2 {
  static readonly ZERO: Vec2 = /* @__PURE__ */ Object.freeze(/* @__PURE__ */ new Vec2());

  constructor(
    public x: number = 0,
    public y: number = 0,
  ) {}
}

/**
 * A vector of three numbers. It is saved as `[x, y, z]`.
 * @example
 * ``` @component export class Gun { @persistent muzzle = new Vec3(0, 1, 0); } ```
 */
export class Vec3 {
  static readonly ZERO: Vec3 = /* @__PURE__ */ Object.freeze(/* @__PURE__ */ new Vec3());

  constructor(
    public x: number = 0,
    public y: number = 0,
    public z: number = 0,
  ) {}
}

/** A vector of four numbers. It is saved as `[x, y, z, w]`. */
export class Vec4 {
  static readonly ZERO: Vec4 = /* @__PURE__ */ Object.freeze(/* @__PURE__ */ new Vec4());

  constructor(
    public x: number = 0,
    public y: number = 0,
    public z: number = 0,
    public w: number = 0,
  ) {}
}

/** A rotation as a quaternion. The default is the identity. */
export class Quat {
  constructor(
    public x: number = 0,
    public y: number = 0,
    public z: number = 0,
    public w: number = 1,
  ) {}
}

/**
 * An sRGB colour with channels from 0 to 1. Higher values are kept. The default is white.
 * @example
 * ``` @component export class Flag { @persistent tint = new Color(1, 0.5, 0); } ```
 */
export class Color {
  constructor(
    public r: number = 1,
    public g: number = 1,
    public b: number = 1,
    public a: number = 1,
  ) {}
}

/**
 * A position, a rotation and a scale. It scales first, then rotates, and then moves.
 * @example
 * ```ts
 * const doubled = new Transform(new Vec3(0, 1, 0), new Quat(), new Vec3(2, 2, 2));
 * ```
 */
export class Transform {
  constructor(
    public position: Vec3 = new Vec3(),
    public rotation: Quat = new Quat(),
    public scale: Vec3 = new Vec3(1, 1, 1),
  ) {}
}

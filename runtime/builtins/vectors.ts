export class Vec2 {
  static readonly ZERO: Vec2 = Object.freeze(new Vec2());

  constructor(
    public x: number = 0,
    public y: number = 0,
  ) {}
}

export class Vec3 {
  static readonly ZERO: Vec3 = Object.freeze(new Vec3());

  constructor(
    public x: number = 0,
    public y: number = 0,
    public z: number = 0,
  ) {}
}

export class Vec4 {
  static readonly ZERO: Vec4 = Object.freeze(new Vec4());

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

/** An sRGB colour with channels from 0 to 1; brighter ones are kept. The default is white. */
export class Color {
  constructor(
    public r: number = 1,
    public g: number = 1,
    public b: number = 1,
    public a: number = 1,
  ) {}
}

/** Scales, then rotates, then moves. */
export class Transform {
  constructor(
    public position: Vec3 = new Vec3(),
    public rotation: Quat = new Quat(),
    public scale: Vec3 = new Vec3(1, 1, 1),
  ) {}
}

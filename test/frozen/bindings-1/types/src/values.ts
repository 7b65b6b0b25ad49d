import { Color, component, Curve, defineValueType, persistent, Quat, struct } from "reflectory";
import { Transform, TriggerRef, Vec2, Vec3, Vec4, Volume, type Int } from "reflectory";

@struct export class Bullet { @persistent damage: Int = 3; }
@struct export class Tracer extends Bullet {}
@struct export class Laser { @persistent seconds = 0.5; }

@component export class Plate extends Volume {}

interface Tree {
  /**
   * Shown on the branch.
   * @was title
   */
  readonly name: string;
  weight?: number;
  children: Tree[];
}
type Area = { kind: "circle"; radius: number } | { kind: "box" | "wall"; size: Vec2 };

export class Span {
  constructor(readonly from: Date, readonly unit: "day" | "week", readonly steps: Int[]) {}
}
export const span = defineValueType(Span, {
  id: "Span",
  widget: "calendar",
  toData: ({ from, unit, steps }) => ({ from, unit, steps }),
  fromData: ({ from, unit, steps }) => new Span(from, unit, steps),
});
export const pattern = defineValueType(RegExp, {
  id: "Pattern",
  toData: ({ source }) => source,
  fromData: (source) => new RegExp(source),
});

@component
export class Values {
  @persistent shot = new Bullet();
  @persistent ammo: (Bullet | Laser)[] = [];
  @persistent fx = { on: true, gain: 5 };
  @persistent tree: Tree = { name: "", children: [] };
  @persistent area: Area | null = null;
  @persistent uv = new Vec2();
  @persistent at = Vec3.ZERO;
  @persistent plane = new Vec4();
  @persistent turn = new Quat();
  @persistent tint = new Color();
  @persistent pose = new Transform();
  @persistent ease = new Curve();
  @persistent opens = new TriggerRef();
  @persistent season = new Span(new Date(0), "day", []);
  @persistent filter = /a/;
}

import { Color, component, persistent, Quat, Vec2, Vec3, Vec4 } from "reflectory";

@component
export class Lamp {
  @persistent size = new Vec2(1, 1);
  @persistent position = new Vec3();
  @persistent margins = new Vec4();
  @persistent rotation = new Quat();
  @persistent light = { tint: new Color() };
}

import { definition, persistent, struct, Vec2 } from "reflectory";
import { Polygon } from "./polygon.js";
import { Scripted } from "./scripted.js";

/** A shape on the floor, raised into a prism. */
@struct
export abstract class Collision {
  /** Guards see over what is lower than 1 m. */
  @persistent({ min: 0.1, softMax: 4, unit: "m" }) height = 2;
  @persistent({ min: 0, softMax: 1 }) friction = 0;
  /** How much it bounces. */
  @persistent({ min: 0, max: 1 }) restitution = 0;
}

@struct({ label: "Circle" })
export class CollisionCircle extends Collision {
  @persistent({ unit: "m" }) center = new Vec2();
  @persistent({ min: 0.01, softMax: 3, unit: "m" }) radius = 0.5;
}

@struct({ label: "Polygon" })
export class CollisionPolygon extends Collision {
  @persistent outline = Polygon.box(1, 1);
}

/** Whatever takes up room in the world. A prop needs no more than this. */
@definition
export class Displayable extends Scripted {
  @persistent collisions: (CollisionCircle | CollisionPolygon)[] = [];
}

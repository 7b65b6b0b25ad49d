import {
  component,
  Curve,
  definition,
  persistent,
  Transform,
  Vec3,
  Volume,
  type Asset,
} from "reflectory";

/** A model that stands in the world. */
@component({ requestType: "MODEL" })
export class Prop {
  @persistent name = "";
  @persistent mesh: Asset<"model"> = "";
  @persistent transform = new Transform();
}

/** A movement that can be played on a prop. */
@definition({ requestType: "ANIMATION" })
export class Motion {
  @persistent({ min: 0, unit: "s" }) duration = 1;
  @persistent travel = new Vec3();
  @persistent easing = new Curve([
    { time: 0, value: 0, outSlope: 0 },
    { time: 1, value: 1, inSlope: 0 },
  ]);
}

@component
export class PressurePlate extends Volume {
  @persistent({ min: 0, unit: "m" }) size = new Vec3(1, 0.1, 1);
}

import { persistent, postProcess, renderMethod } from "reflectory";

@renderMethod
export class Draw {}

@postProcess({ outputs: { frame: { scale: 0.5, format: "rgba8" } } })
export class Blur {}

@postProcess({ inputs: { base: {}, glow: { was: "light" } }, retired: "inputs.dirt" })
export class Combine {
  @persistent strength = 1;
}

@postProcess({ inputs: { frame: {}, depth: { kind: "depth" } } })
export class Outline {}

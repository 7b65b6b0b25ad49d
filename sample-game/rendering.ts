import {
  Color,
  material,
  persistent,
  postProcess,
  renderMethod,
  type Asset,
  type Float32,
} from "reflectory";

@material
export class Stone {
  @persistent tint = new Color(0.6, 0.6, 0.65);
  @persistent({ min: 0, max: 1 }) roughness: Float32 = 0.75;
  @persistent normalMap?: Asset<"texture">;
}

@postProcess
export class Vignette {
  @persistent({ min: 0, max: 1, step: 0.05 }) strength = 0.35;
}

@renderMethod
export class ForwardPass {
  @persistent shadows = true;
  @persistent({ enableIf: "shadows" }) shadowMapSize: 512 | 1024 | 2048 = 1024;
}

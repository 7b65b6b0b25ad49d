import { component, persistent, struct, Vec3 } from "../../runtime/index.js";
import type { AnyCameraRig } from "./any.js";

/** The lens of a camera: perspective or orthographic. */
@struct
export class Projection {
  @persistent type: "perspective" | "orthographic" = "perspective";
  /** From the bottom of the picture to its top. */
  @persistent({ min: 1, max: 179, unit: "°", showIf: "isPerspective" }) fieldOfView = 60;
  @persistent({ min: 0, unit: "m", showIf: "isOrthographic" }) halfHeight = 50;
  @persistent({ min: 0, unit: "m" }) near = 0.1;
  @persistent({ min: 0, unit: "m" }) far = 1000;

  protected get isPerspective(): boolean {
    return this.type === "perspective";
  }

  protected get isOrthographic(): boolean {
    return this.type === "orthographic";
  }
}

/** A camera at its entity, which looks along the entity's -z unless its extension moves it. */
@component({ requestType: "CAMERA_RIG" })
export class CameraRig {
  @persistent projection: Projection = new Projection();
  @persistent({ inline: true }) extension: AnyCameraRig | null = null;
}

/** The place and the projection from which the player sees, in the scene's space. */
@struct
export class CameraView {
  @persistent position: Vec3 = new Vec3();
  @persistent direction: Vec3 = new Vec3(0, 0, -1);
  @persistent up: Vec3 = new Vec3(0, 1, 0);
  @persistent projection: Projection = new Projection();
}

import { component, persistent, Vec2 } from "reflectory";
import type { Displayable } from "../definitions/displayable.js";

/** Makes its entity solid, in the shape of a definition. The entity's scale is not applied. */
@component
export class Body {
  @persistent({ constant: true }) shape!: Displayable;
  /** A fixed body goes where its entity is put. The others slide, and move their entity. */
  @persistent motion: "fixed" | "pushed" | "driven" = "fixed";
  /** How soon it comes to rest. */
  @persistent({ min: 0, softMax: 10, constant: true, showIf: "isPushed" }) drag = 5;
  @persistent({ hidden: true }) velocity = new Vec2();

  protected get isPushed(): boolean {
    return this.motion === "pushed";
  }
}

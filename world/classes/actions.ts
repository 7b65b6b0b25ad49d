import { component, persistent, Vec3, Volume } from "../../runtime/index.js";
import { worldPart, type AnyTrigger } from "./any.js";

/** Holds one `@trigger` action, and whether it is enabled. */
@worldPart({ label: "Action" })
export class ActionSlot {
  /** An action with an unset parameter cannot be enabled. */
  @persistent enabled = true;
  @persistent({ inline: true }) action!: AnyTrigger;

  constructor(action?: AnyTrigger, enabled = true) {
    if (action) this.action = action;
    this.enabled = enabled;
  }
}

/** Runs actions as entities enter and leave a region around its entity. */
@component
export class TriggerVolume extends Volume {
  @persistent shape: "box" | "sphere" = "box";
  @persistent({ min: 0, unit: "m", showIf: "isBox" }) size: Vec3 = new Vec3(1, 1, 1);
  @persistent({ min: 0, unit: "m", showIf: "isSphere" }) radius = 1;
  /** The tag of the entities that it notices. */
  @persistent tag = "player";
  /** Run on the very first entry, in place of those for entering. */
  @persistent({ inline: true }) firstEnter: ActionSlot[] = [];
  @persistent({ inline: true }) enter: ActionSlot[] = [];
  /** Run on leaving, unless an action of that entry failed. */
  @persistent({ inline: true }) exit: ActionSlot[] = [];

  protected get isBox(): boolean {
    return this.shape === "box";
  }

  protected get isSphere(): boolean {
    return this.shape === "sphere";
  }
}

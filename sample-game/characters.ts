import {
  actor,
  cameraRig,
  defineKind,
  definition,
  persistent,
  playerExtension,
  Vec3,
  type Asset,
  type Int,
} from "reflectory";

export const quest = defineKind("quest");

@definition
export class Item {
  @persistent name = "";
  @persistent image: Asset<"texture"> = "";
  /** How many of it the player can carry. */
  @persistent({ min: 1 }) maximum: Int = 1;
}

@quest
export class Errand {
  @persistent({ widget: "multiline" }) briefing = "";
  @persistent reward?: Item;
  @persistent state: "offered" | "accepted" | "done" = "offered";
}

export type PatrolStep = { kind: "walk"; to: Vec3 } | { kind: "wait"; seconds: number };

@actor
export class Guard {
  @persistent({ min: 0, max: 100 }) health: Int = 100;
  @persistent({ min: 0, softMax: 5, unit: "m/s", constant: true }) speed = 1.4;
  @persistent patrol: PatrolStep[] = [];
  @persistent({ inline: true }) errand: Errand | null = null;
  @persistent({ editorOnly: true, widget: "multiline" }) notes = "";
}

@playerExtension
export class Inventory {
  @persistent readonly items = new Map<Item, Int>();
}

@cameraRig
export class FollowCamera {
  @persistent offset = new Vec3(0, 4, 6);
  #radians = Math.PI / 3;

  @persistent({ min: 20, max: 120, unit: "°" })
  get fieldOfView(): number {
    return Math.round((this.#radians * 180) / Math.PI);
  }

  set fieldOfView(degrees: number) {
    this.#radians = (degrees * Math.PI) / 180;
  }
}

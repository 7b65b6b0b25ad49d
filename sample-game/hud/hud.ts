import { component, persistent } from "reflectory";
import { overlayOf } from "reflectory/three";
import type { Entity, GuiText, Lifecycle } from "reflectory/world";
import { lengthOf } from "../floor.js";
import { Body } from "../physics/body.js";
import { adventureOf } from "../rules/adventure.js";
import { roomOf } from "../rules/room.js";
import { Screen } from "./screen.js";

/** Shows the adventure in whichever host plays it. Without one, the game plays just the same. */
@component({ label: "HUD" })
export class Hud implements Lifecycle {
  @persistent({ constant: true }) tagline = "";
  /** What each key does, as the player is told. */
  @persistent({ constant: true }) controls = new Map<string, string>();
  @persistent({ constant: true }) victoryTitle = "You have won";
  /** Is given the name of the room that the player is in. */
  @persistent roomLabel: GuiText | null = null;
  /** The first step that the player takes switches it off. */
  @persistent showsTitle = true;

  #screen: Screen | undefined;

  onUpdate({ world }: Entity): void {
    const body = world.player?.get(Body);
    if (body && lengthOf(body.velocity) > 1) this.showsTitle = false;
    const room = world.player && roomOf(world.player);
    if (room && this.roomLabel) {
      this.roomLabel.visible = !this.showsTitle;
      this.roomLabel.text = adventureOf(world).game.translate(room.definition.name).text;
    }

    const overlay = overlayOf(world);
    if (overlay !== this.#screen?.overlay) {
      this.onDisable();
      this.#screen = overlay && new Screen(overlay);
    }
    this.#screen?.update(world, this);
  }

  onDisable(): void {
    this.#screen?.element.remove();
    this.#screen = undefined;
  }
}

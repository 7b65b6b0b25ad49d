import { component, persistent } from "reflectory";
import { mediaOf } from "reflectory/three";
import type { Entity, Lifecycle } from "reflectory/world";
import type { ActorDefinition, Pose } from "../definitions/actor.js";
import { playCue } from "./audio.js";

/** Blends its entity's model from pose to pose, as the sheets of its definition say. */
@component
export class Figure implements Lifecycle {
  @persistent({ constant: true }) definition!: ActorDefinition;
  @persistent pose: Pose = "idle";
  @persistent({ hidden: true }) private shown: Pose | null = null;

  onUpdate(entity: Entity): void {
    const { sheets, sounds } = this.definition;
    const sheet = sheets.get(this.pose);
    if (!sheet || this.pose === this.shown) return;
    const media = mediaOf(entity);
    media.setModelAnimationWithBlend(entity, sheet.clip, true, sheet.blend, { speed: sheet.speed });
    if (this.shown && sheets.get(this.shown)?.sound) media.detachSoundFromObject(entity);
    const cue = sheet.sound && sounds.get(sheet.sound);
    if (cue) playCue(cue, entity);
    this.shown = this.pose;
  }
}

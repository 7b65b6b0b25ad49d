import { cameraRig, persistent, Vec3 } from "reflectory";
import { entityOf, type CameraExtension, type CameraView, type Entity } from "reflectory/world";
import { ease } from "../floor.js";
import { roomOf } from "../rules/room.js";
import { Settings } from "../settings.js";

/** Looks down on the player, and leans towards the middle of the room to show more of it. */
@cameraRig
export class FollowCamera implements CameraExtension {
  @persistent({ unit: "m", constant: true }) offset = new Vec3(0, 13, 11);
  /** How far north of the player it looks, which brings the far wall into the picture. */
  @persistent({ unit: "m", constant: true }) lead = 1.3;
  /** At 1 it stays on the middle of the room. */
  @persistent({ min: 0, max: 1, constant: true }) lean = 0.5;
  @persistent({ min: 0, softMax: 1000, unit: "ms", constant: true }) lag = 350;
  @persistent({ hidden: true }) private focus: Vec3 | null = null;

  updateCamera({ world }: Entity, camera: CameraView, elapsed: number): void {
    const { player } = world;
    if (!player) return;
    const room = roomOf(player);
    const middle = (room ? entityOf(room)! : player).worldTransform().position;
    const goal = mix(player.worldTransform().position, middle, this.lean);
    this.focus = mix(this.focus ?? goal, goal, ease(elapsed, this.lag));

    const { x, y, z } = this.offset;
    const far = Settings.cameraDistance;
    const length = Math.hypot(x, y, z) || 1;
    camera.position = new Vec3(
      this.focus.x + x * far,
      this.focus.y + y * far,
      this.focus.z + z * far - this.lead,
    );
    camera.direction = new Vec3(-x / length, -y / length, -z / length);
    camera.up = new Vec3(0, 1, 0);
  }
}

function mix(a: Vec3, b: Vec3, share: number): Vec3 {
  return new Vec3(a.x + (b.x - a.x) * share, a.y + (b.y - a.y) * share, a.z + (b.z - a.z) * share);
}

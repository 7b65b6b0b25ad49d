import { Decal, Flicker, Lamp } from "@acme/kit";
import { component, cvar, persistent } from "reflectory";
import type { Legacy } from "./legacy.js";

@component export class Torch extends Lamp { @persistent fuel = 10; }

@component export class Room {
  @persistent({ inline: true }) lamps: Lamp[] = [];
  @persistent sign = new Decal();
  @persistent flicker = new Flicker();
  @persistent keeper!: Legacy;
}

export class Video {
  /** The field of view. */
  @cvar("video.fov", { min: 30, max: 120 }) static fov = 60;
  @cvar("video.quality") static quality: "low" | "high" = "high";
}

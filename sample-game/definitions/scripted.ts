import { definition, persistent, struct, type Asset } from "reflectory";
import type { Step } from "./script.js";

export type GameEvent = "start" | "firstEnter" | "enter" | "bump" | "greet" | "suspect" | "catch";

@struct
export class SoundCue {
  @persistent asset: Asset<"sound"> = "";
  /** Music is heard alike everywhere, and replaces the last. An effect comes from its place. */
  @persistent kind: "music" | "effect" = "effect";
  @persistent looped = false;
  @persistent({ min: 0, max: 1 }) volume = 1;
}

/** The base of the game's class data, which is shared, frozen in play and left out of saves. */
@definition
export abstract class Scripted {
  @persistent name = "";
  @persistent({ group: "Behaviour" }) scripts = new Map<GameEvent, Step[]>();
  @persistent({ group: "Behaviour" }) sounds = new Map<string, SoundCue>();
}

// Scripts are plain data. Each union here becomes a drop-down of its variants in the inspector.
import type { Int } from "reflectory";
import type { Item } from "./game.js";

export type Step =
  /** A line of the conversation that is going on. */
  | { kind: "say"; text: string }
  /** A line across the top of the screen. */
  | { kind: "notify"; text: string }
  /** By its name among the sounds of the script's owner, or else of the game. */
  | { kind: "play"; sound: string }
  | { kind: "give"; item: Item; count: Int }
  | { kind: "take"; item: Item; count: Int }
  | { kind: "set"; flag: string }
  | { kind: "win"; video: string };

export type Condition =
  { kind: "flag"; flag: string; isSet: boolean } | { kind: "carries"; item: Item; count: Int };

import { component, persistent, type Int } from "reflectory";
import type { Figure } from "./figure.js";

/** Who the player is talking to. A game that is saved in mid-sentence goes on from there. */
@component
export class Conversation {
  @persistent({ hidden: true }) partner: Figure | null = null;
  /** What the partner has yet to say. After the last line, the player picks a topic. */
  @persistent({ hidden: true }) lines: string[] = [];
  @persistent({ hidden: true }) choice: Int = 0;
}

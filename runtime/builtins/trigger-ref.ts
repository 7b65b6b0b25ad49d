import { component, persistent, struct } from "../markers.js";

/** The base of components that mark out a region which something can enter and leave. */
@component
export abstract class Volume {}

/**
 * The events of a trigger volume. The first entry is `firstEnter` if the volume has an action for
 * it.
 */
export type TriggerEvent = "firstEnter" | "enter" | "exit";

/** One event of one volume. As a parameter, it is unset until it has its volume. */
@struct({ requestType: "TRIGGER" })
export class TriggerRef {
  @persistent volume: Volume | null;
  @persistent event: TriggerEvent;

  constructor(volume: Volume | null = null, event: TriggerEvent = "enter") {
    this.volume = volume;
    this.event = event;
  }
}

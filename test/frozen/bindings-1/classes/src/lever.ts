import { component, persistent } from "reflectory";
import { Door } from "./door.js";

@component
export class Lever {
  @persistent door?: Door;

  get wired(): boolean {
    return this.door instanceof Door;
  }
}

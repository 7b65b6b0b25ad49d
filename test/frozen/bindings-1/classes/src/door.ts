import { component, persistent, toJson } from "reflectory";
import { registry } from "../generated/index.js";
import { Lever } from "./lever.js";

@component
export class Door {
  @persistent lever?: Lever;

  wire(): this {
    this.lever = new Lever();
    this.lever.door = this;
    return this;
  }

  save(): string {
    return toJson(registry, this);
  }
}

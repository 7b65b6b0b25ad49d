import { component, persistent, Vec3 } from "reflectory";

export abstract class Track<T> {
  @persistent keys: T[] = [];
  @persistent({ min: 0, unit: "s" }) length = 1;
}

function Named<Base extends new (...args: any[]) => object>(base: Base) {
  class WithName extends base {
    @persistent name = "";
  }
  return WithName;
}

@component
export class Fade extends Track<number> {
  @persistent({ max: 10 }) override length = 2;
}

@component
export class NamedFade extends Named(Fade) {}

@component
export abstract class Motion<T> extends Track<T> {}

@component
export class Path extends Motion<Vec3> {
  @persistent next: Motion<Vec3> | Fade | null = null;
}

@component
export class Slot<T extends object = object> {
  @persistent index = 0;
  held?: T;
}

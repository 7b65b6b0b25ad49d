import { button, component, defineValueType, persistent, struct, type Asset } from "reflectory";
import type { Entity } from "reflectory/world";

export class Decal {
  constructor(
    readonly image: Asset<"texture"> = "",
    readonly on: Entity | null = null,
  ) {}
}

export const decal = defineValueType(Decal, {
  id: "Decal",
  toData: (d): [image: Asset<"texture">, on: Entity | null] => [d.image, d.on],
  fromData: (data) => new Decal(data[0], data[1]),
});

export enum Side { Back = 2, Front = 1 }

export interface Beam {
  /** How far it reaches. */
  reach?: number;
  cookie: Asset<"texture">;
  target: Entity | null;
  split: Beam[];
}

@struct export class Flicker { @persistent rate = 1; }

@component export class Lamp {
  /** How bright it is. */
  @persistent({ min: 0 }) power = 1;
  @persistent sounds: Asset<"sound">[] = [];
  @persistent beam: Beam = { cookie: "", target: null, split: [] };
  @persistent sides: Partial<Record<Side, Beam>> = {};
  @persistent marks: Record<number, Decal> = {};
  @persistent lit: Entity[] = [];
  @persistent flicker: Flicker | null = null;
  @button dim(): void { this.power /= 2; }
}

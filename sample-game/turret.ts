import { button, component, persistent, struct, Vec3, type Int } from "reflectory";

export enum Team {
  Red,
  /** @was Navy */
  Blue,
}

@struct
export class Bullet {
  @persistent({ min: 1 }) damage: Int = 3;
}

@struct
export class Laser {
  @persistent({ min: 0, step: 0.1, unit: "s" }) seconds = 0.5;
}

@component({ id: "turret" })
export class Turret {
  /** How far it sees. */
  @persistent({ min: 0, softMax: 50, unit: "m", was: "radius" }) range = 12;
  @persistent team = Team.Red;
  @persistent muzzle = new Vec3(0, 1, 0);
  @persistent private homing = false;
  @persistent({ showIf: "homing" }) turnRate = Math.PI / 2;
  @persistent ammo: Bullet | Laser = new Bullet();
  @persistent target: Turret | null = null;

  @button
  toggleHoming(): void {
    this.homing = !this.homing;
  }
}

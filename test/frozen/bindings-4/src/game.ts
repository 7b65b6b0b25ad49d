import { component, persistent, struct, Vec3, type Migrations } from "reflectory";

export const Weapon = { Axe: 0, Sword: 1, Bow: 2 } as const;
export type Weapon = (typeof Weapon)[keyof typeof Weapon];

export enum Layer {
  Ground = 1,
  Water = 2,
}

export type Json = null | boolean | number | string | Json[] | { [key: string]: Json };

@struct
export class Tally extends Map<string, number> {
  @persistent total = 0;
}

@component({ version: 2 })
export class Quest {
  static migrations: Migrations = {
    2(fields) {
      fields.worth = fields.reward.gold ?? fields.reward.gems * 10;
    },
  };

  #hp = 10;
  @persistent get hp(): number {
    return this.#hp;
  }
  set hp(value: number) {
    this.#hp = Math.min(value, this.maxHp);
  }
  @persistent maxHp = 10;
  @persistent weapon: Weapon = Weapon.Sword;
  @persistent({ flags: Layer }) mask = 0;
  @persistent tally = new Tally();
  @persistent when: string | Date = "";
  @persistent path: [Vec3, ...Vec3[]] = [new Vec3()];
  @persistent notes: Json = null;
  @persistent stats: { name: string; [stat: string]: string | number } = { name: "" };
  @persistent worth = 0;
  @persistent reward: { gold: number } | { gems: number } = { gold: 0 };
}

@struct
export class Seal {
  @persistent mark = 1;
  constructor() {
    Object.freeze(this);
  }
}

@struct
export class Gauge {
  #level = 0;
  #limit = 1;
  @persistent get level(): number {
    return this.#level;
  }
  set level(value: number) {
    this.#level = Math.min(value, this.limit);
  }
  @persistent get limit(): number {
    return this.#limit;
  }
  set limit(value: number) {
    this.#limit = value;
  }
}

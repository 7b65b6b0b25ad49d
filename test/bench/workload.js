// The objects that every serializer is given.

export const GAME = `import { component, persistent, struct, Vec3, type Int } from "reflectory";
export enum Faction { Red = "Red", Green = "Green", Blue = "Blue" }
@struct export class Stats { @persistent strength = 0; @persistent speed = 0; @persistent luck = 0; }
@component export class Creature {
  @persistent id: Int = 0;
  @persistent name = "";
  @persistent health = 0;
  @persistent mana = 0;
  @persistent heading = 0;
  @persistent alive = false;
  @persistent visible = false;
  @persistent faction = Faction.Red;
  @persistent position = new Vec3();
  @persistent slots: Int[] = [];
  @persistent stats = new Stats();
}
@component export class Herd { @persistent all: Creature[] = []; }`;

export function makeCreatures({ Creature, Vec3 }, count) {
  let seed = 1;
  const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
  const below = (limit) => Math.floor(random() * limit);
  return Array.from({ length: count }, (_, id) => {
    const creature = Object.assign(new Creature(), {
      id,
      name: JSON.parse(`"unit-${String(id).padStart(7, "0")}"`),
      health: random() * 100,
      mana: random() * 100,
      heading: random() * 360,
      alive: random() < 0.9,
      visible: random() < 0.5,
      faction: ["Red", "Green", "Blue"][below(3)],
      position: new Vec3(random() * 1000, random() * 1000, random() * 1000),
      slots: [below(100), below(100), below(1000), below(1000)],
    });
    Object.assign(creature.stats, { strength: below(100), speed: below(100), luck: below(100) });
    return creature;
  });
}

// The objects that every serializer is given: two kinds, so that no figure rests on one class.

const CREATURE = `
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
  @persistent stats = new Stats();`;

export const GAME = `import { component, persistent, struct, Vec3, type Int } from "reflectory";
export enum Faction { Red = "Red", Green = "Green", Blue = "Blue" }
@struct export class Stats { @persistent strength = 0; @persistent speed = 0; @persistent luck = 0; }
@component export class Creature {${CREATURE}
}
@struct export class Item { @persistent kind = ""; @persistent count: Int = 0; }
@component export class Unit {
  @persistent name = "";
  @persistent level: Int = 0;
  @persistent health = 0;
  @persistent speed = 0;
  @persistent alive = false;
  @persistent faction = Faction.Red;
  @persistent position = new Vec3();
  @persistent items: Item[] = [];
}
@component export class Herd { @persistent all: (Creature | Unit)[] = []; }`;

/** The next release of the game: a step converts a field of `Creature`, and `Unit` gains one. */
export const NEXT_GAME = GAME.replace(
  `@component export class Creature {${CREATURE}`,
  `@component({ version: 2 }) export class Creature {${CREATURE.replace("mana", "energy")}
  static migrations = { 2(old: any) { old.energy = old.mana * 2; delete old.mana; } };`,
).replace("@persistent level", "@persistent rank: Int = 0;\n  @persistent level");

/** An engine's objects: one enters its scene as it is built and has a setter, and one is a mesh of three.js. */
export const ENGINE_GAME = `import { component, defineValueType, persistent, Vec3 } from "reflectory";
import { BoxGeometry, Mesh, MeshBasicMaterial, Vector3 } from "three";
export const vector3 = defineValueType(Vector3, {
  id: "Vector3",
  toData: (v) => [v.x, v.y, v.z],
  fromData: ([x, y, z]) => new Vector3(x, y, z),
});
@component export class Bat {
  @persistent name = "";
  @persistent position = new Vec3();
  #health = 0;
  @persistent get health() { return this.#health; }
  set health(value: number) { this.#health = Math.max(value, 0); }
  constructor(scene: Set<Bat>) { scene.add(this); }
  static create(context: Set<Bat>) { return new Bat(context); }
}
const [BOX, WOOD] = [new BoxGeometry(), new MeshBasicMaterial()];
@component({ fields: ["name", "position", "visible"] }) export class Crate extends Mesh {
  @persistent health = 0;
  constructor() { super(BOX, WOOD); }
}
@component export class Herd { @persistent all: (Bat | Crate)[] = []; }`;

export const FACTIONS = ["Red", "Green", "Blue"];

function dice() {
  let seed = 1;
  const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
  return { random, below: (limit) => Math.floor(random() * limit) };
}

/** A string as a game has it from a file: in one piece, and not as the parts that were joined. */
const flat = (text) => JSON.parse(JSON.stringify(text));

export function makeCreatures({ Creature, Vec3 }, count) {
  const { random, below } = dice();
  return Array.from({ length: count }, (_, id) => {
    const creature = Object.assign(new Creature(), {
      id,
      name: flat(`unit-${String(id).padStart(7, "0")}`),
      health: random() * 100,
      mana: random() * 100,
      heading: random() * 360,
      alive: random() < 0.9,
      visible: random() < 0.5,
      faction: FACTIONS[below(3)],
      position: new Vec3(random() * 1000, random() * 1000, random() * 1000),
      slots: [below(100), below(100), below(1000), below(1000)],
    });
    Object.assign(creature.stats, { strength: below(100), speed: below(100), luck: below(100) });
    return creature;
  });
}

export function makeUnits({ Unit, Item, Vec3 }, count) {
  const { random, below } = dice();
  const kinds = ["sword", "bow", "potion", "rope"];
  const item = () => Object.assign(new Item(), { kind: kinds[below(4)], count: below(20) });
  return Array.from({ length: count }, (_, id) =>
    Object.assign(new Unit(), {
      name: flat(`unit-${id}`),
      level: below(100),
      health: random() * 100,
      speed: random() * 10,
      alive: random() < 0.9,
      faction: FACTIONS[below(3)],
      position: new Vec3(random() * 1000, random() * 1000, random() * 1000),
      items: Array.from({ length: 1 + below(3) }, item),
    }),
  );
}

function makeEach(create, count) {
  const { random } = dice();
  return Array.from({ length: count }, (_, id) => {
    const object = Object.assign(create(), { name: flat(`unit-${id}`), health: random() * 100 });
    Object.assign(object.position, { x: random() * 1000, y: random() * 1000, z: random() * 1000 });
    return object;
  });
}

export const makeBats = ({ Bat }, count) => makeEach(() => new Bat(new Set()), count);
export const makeCrates = ({ Crate }, count) => makeEach(() => new Crate(), count);

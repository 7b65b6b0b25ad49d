// What the peers need for each kind of object: schemas, and hand-written code for real class instances.
import { Type } from "class-transformer";
import { FACTIONS, makeCreatures, makeUnits } from "./workload.js";

function need(value, type) {
  if (typeof value !== type) throw new TypeError(`Expected a ${type}`);
  return value;
}

function whole(value) {
  if (!Number.isSafeInteger(value)) throw new TypeError("Expected a whole number");
  return value;
}

function typed(row, type) {
  if (row.$type !== type) throw new TypeError("Unknown class");
  return row;
}

function faction(name) {
  if (!FACTIONS.includes(name)) throw new TypeError("Unknown faction");
  return name;
}

const record = (name, types) => ({
  type: "record",
  name,
  fields: Object.entries(types).map(([key, type]) => ({ name: key, type })),
});
const VEC3 = record("Vec3", { x: "double", y: "double", z: "double" });
const FACTION = { type: "enum", name: "Faction", symbols: FACTIONS };

function creatures({ Creature, Stats, Vec3 }) {
  Type(() => Vec3)(Creature.prototype, "position");
  Type(() => Stats)(Creature.prototype, "stats");
  return {
    Class: Creature,
    make: makeCreatures,
    types: { Creature: { version: 1 }, Stats: { version: 1 } },
    proto: `message Stats { double strength = 1; double speed = 2; double luck = 3; }
      message Row {
        int32 id = 1; string name = 2; double health = 3; double mana = 4; double heading = 5;
        bool alive = 6; bool visible = 7; string faction = 8; Vec3 position = 9;
        repeated int32 slots = 10; Stats stats = 11;
      }`,
    avro: record("Creature", {
      id: "int",
      name: "string",
      health: "double",
      mana: "double",
      heading: "double",
      alive: "boolean",
      visible: "boolean",
      faction: FACTION,
      position: VEC3,
      slots: { type: "array", items: "int" },
      stats: record("Stats", { strength: "double", speed: "double", luck: "double" }),
    }),
    revive(plain) {
      const { position: p, stats: s } = plain;
      const c = new Creature();
      c.id = plain.id;
      c.name = plain.name;
      c.health = plain.health;
      c.mana = plain.mana;
      c.heading = plain.heading;
      c.alive = plain.alive;
      c.visible = plain.visible;
      c.faction = plain.faction;
      c.position = new Vec3(p.x, p.y, p.z);
      c.slots = plain.slots;
      c.stats = new Stats();
      c.stats.strength = s.strength;
      c.stats.speed = s.speed;
      c.stats.luck = s.luck;
      return c;
    },
    toRow(c, $id) {
      const { position: p, stats: s } = c;
      return {
        $id,
        $type: "Creature",
        id: c.id,
        name: c.name,
        health: c.health,
        mana: c.mana,
        heading: c.heading,
        alive: c.alive,
        visible: c.visible,
        faction: c.faction,
        position: [p.x, p.y, p.z],
        slots: c.slots,
        stats: { $type: "Stats", strength: s.strength, speed: s.speed, luck: s.luck },
      };
    },
    fromRow(row) {
      const p = typed(row, "Creature").position;
      const s = typed(row.stats, "Stats");
      const c = new Creature();
      c.id = whole(row.id);
      c.name = need(row.name, "string");
      c.health = need(row.health, "number");
      c.mana = need(row.mana, "number");
      c.heading = need(row.heading, "number");
      c.alive = need(row.alive, "boolean");
      c.visible = need(row.visible, "boolean");
      c.faction = faction(row.faction);
      c.position = new Vec3(need(p[0], "number"), need(p[1], "number"), need(p[2], "number"));
      c.slots = row.slots.map(whole);
      c.stats = new Stats();
      c.stats.strength = need(s.strength, "number");
      c.stats.speed = need(s.speed, "number");
      c.stats.luck = need(s.luck, "number");
      return c;
    },
  };
}

function units({ Unit, Item, Vec3 }) {
  Type(() => Vec3)(Unit.prototype, "position");
  Type(() => Item)(Unit.prototype, "items");
  const itemOf = (kind, count) => {
    const item = new Item();
    item.kind = kind;
    item.count = count;
    return item;
  };
  return {
    Class: Unit,
    make: makeUnits,
    types: { Item: { version: 1 }, Unit: { version: 1 } },
    proto: `message Item { string kind = 1; int32 count = 2; }
      message Row {
        string name = 1; int32 level = 2; double health = 3; double speed = 4; bool alive = 5;
        string faction = 6; Vec3 position = 7; repeated Item items = 8;
      }`,
    avro: record("Unit", {
      name: "string",
      level: "int",
      health: "double",
      speed: "double",
      alive: "boolean",
      faction: FACTION,
      position: VEC3,
      items: { type: "array", items: record("Item", { kind: "string", count: "int" }) },
    }),
    revive(plain) {
      const { position: p } = plain;
      const u = new Unit();
      u.name = plain.name;
      u.level = plain.level;
      u.health = plain.health;
      u.speed = plain.speed;
      u.alive = plain.alive;
      u.faction = plain.faction;
      u.position = new Vec3(p.x, p.y, p.z);
      u.items = plain.items.map((item) => itemOf(item.kind, item.count));
      return u;
    },
    toRow: (u, $id) => ({
      $id,
      $type: "Unit",
      name: u.name,
      level: u.level,
      health: u.health,
      speed: u.speed,
      alive: u.alive,
      faction: u.faction,
      position: [u.position.x, u.position.y, u.position.z],
      items: u.items.map(({ kind, count }) => ({ $type: "Item", kind, count })),
    }),
    fromRow(row) {
      const p = typed(row, "Unit").position;
      const u = new Unit();
      u.name = need(row.name, "string");
      u.level = whole(row.level);
      u.health = need(row.health, "number");
      u.speed = need(row.speed, "number");
      u.alive = need(row.alive, "boolean");
      u.faction = faction(row.faction);
      u.position = new Vec3(need(p[0], "number"), need(p[1], "number"), need(p[2], "number"));
      u.items = row.items.map((item) =>
        itemOf(need(typed(item, "Item").kind, "string"), whole(item.count)),
      );
      return u;
    },
  };
}

export function peerTypes(game) {
  return { Creatures: creatures(game), Units: units(game) };
}

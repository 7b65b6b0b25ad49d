// Each contender's way to encode a list of creatures, and to decode one into real class instances.
import "reflect-metadata";
import { instanceToPlain, plainToInstance, Type } from "class-transformer";
import { Packr } from "msgpackr";
import protobuf from "protobufjs";

const FACTIONS = ["Red", "Green", "Blue"];

const PROTO = `syntax = "proto3";
  message Vec3 { double x = 1; double y = 2; double z = 3; }
  message Stats { double strength = 1; double speed = 2; double luck = 3; }
  message Creature {
    int32 id = 1; string name = 2; double health = 3; double mana = 4; double heading = 5;
    bool alive = 6; bool visible = 7; string faction = 8; Vec3 position = 9;
    repeated int32 slots = 10; Stats stats = 11;
  }
  message List { repeated Creature items = 1; }`;

function need(value, type) {
  if (typeof value !== type) throw new TypeError(`Expected a ${type}`);
  return value;
}

function whole(value) {
  if (!Number.isSafeInteger(value)) throw new TypeError("Expected a whole number");
  return value;
}

/** Writes and reads the very text that Reflectory does, checking types as it reads. */
function byHand({ Creature, Stats, Vec3 }) {
  return {
    encode(creatures) {
      const ids = new Map();
      const root = creatures.map((creature) => {
        if (!ids.has(creature)) ids.set(creature, String(ids.size + 1));
        return { $ref: ids.get(creature) };
      });
      const objects = [];
      for (const [c, $id] of ids) {
        const { position: p, stats: s } = c;
        objects.push({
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
        });
      }
      const types = { Creature: { version: 1 }, Stats: { version: 1 } };
      return JSON.stringify({ reflectory: 1, profile: "authoring", types, root, objects });
    },
    decode(text) {
      const { root, objects } = JSON.parse(text);
      const byId = new Map();
      for (const row of objects) {
        const { position: p, stats: s } = row;
        if (row.$type !== "Creature" || s.$type !== "Stats" || !FACTIONS.includes(row.faction)) {
          throw new TypeError("Unknown class or faction");
        }
        const c = new Creature();
        c.id = whole(row.id);
        c.name = need(row.name, "string");
        c.health = need(row.health, "number");
        c.mana = need(row.mana, "number");
        c.heading = need(row.heading, "number");
        c.alive = need(row.alive, "boolean");
        c.visible = need(row.visible, "boolean");
        c.faction = row.faction;
        c.position = new Vec3(need(p[0], "number"), need(p[1], "number"), need(p[2], "number"));
        c.slots = row.slots.map(whole);
        c.stats = new Stats();
        c.stats.strength = need(s.strength, "number");
        c.stats.speed = need(s.speed, "number");
        c.stats.luck = need(s.luck, "number");
        byId.set(row.$id, c);
      }
      return root.map(({ $ref }) => byId.get($ref));
    },
  };
}

export function contenders(game) {
  const { Creature, Stats, Vec3, registry } = game;
  const revive = (plain) => {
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
  };
  Type(() => Vec3)(Creature.prototype, "position");
  Type(() => Stats)(Creature.prototype, "stats");
  const List = protobuf.parse(PROTO).root.lookupType("List");
  const packr = new Packr({ useRecords: true });

  return {
    "Reflectory binary": {
      encode: (creatures) => game.toBinary(registry, creatures),
      decode: (bytes) => game.fromBinary(registry, bytes),
    },
    protobufjs: {
      encode: (items) => List.encode({ items }).finish(),
      decode: (bytes) => List.decode(bytes).items.map(revive),
    },
    "msgpackr, with records": {
      encode: (creatures) => packr.pack(creatures),
      decode: (bytes) => packr.unpack(bytes).map(revive),
    },
    "Reflectory compact JSON": {
      encode: (creatures) => game.toJson(registry, creatures, { compact: true }),
      decode: (text) => game.fromJson(registry, text),
    },
    "Hand-written, the same text": byHand(game),
    "class-transformer": {
      encode: (creatures) => JSON.stringify(instanceToPlain(creatures)),
      decode: (text) => plainToInstance(Creature, JSON.parse(text)),
    },
  };
}

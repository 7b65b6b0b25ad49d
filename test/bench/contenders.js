// Each contender's way to encode a list of objects, and to decode one into real class instances.
import "reflect-metadata";
import avro from "avsc";
import { instanceToPlain, plainToInstance } from "class-transformer";
import { Packr } from "msgpackr";
import protobuf from "protobufjs";

export const BINARY = "Reflectory binary";
export const COMPACT = "Reflectory compact JSON";
export const BY_HAND = "Hand-written, the same text";
export const BINARY_PEERS = ["avsc", "protobufjs", "msgpackr, with records"];

/** Writes and reads the very text that Reflectory does, checking types as it reads. */
function byHand({ types, toRow, fromRow }) {
  return {
    encode(list) {
      const ids = new Map();
      const root = list.map((each) => {
        if (!ids.has(each)) ids.set(each, String(ids.size + 1));
        return { $ref: ids.get(each) };
      });
      const objects = [];
      for (const [each, id] of ids) objects.push(toRow(each, id));
      return JSON.stringify({ reflectory: 1, profile: "authoring", types, root, objects });
    },
    decode(text) {
      const { root, objects } = JSON.parse(text);
      const byId = new Map();
      for (const row of objects) byId.set(row.$id, fromRow(row));
      return root.map(({ $ref }) => byId.get($ref));
    },
  };
}

/** `type` is one of `peerTypes`. */
export function contenders(game, type) {
  const { registry } = game;
  const { revive } = type;
  const List = protobuf
    .parse(
      `syntax = "proto3"; message Vec3 { double x = 1; double y = 2; double z = 3; }
      ${type.proto} message List { repeated Row items = 1; }`,
    )
    .root.lookupType("List");
  const array = avro.Type.forSchema({ type: "array", items: type.avro });
  const packr = new Packr({ useRecords: true });

  return {
    [BINARY]: {
      encode: (list) => game.toBinary(registry, list),
      decode: (bytes) => game.fromBinary(registry, bytes),
    },
    avsc: {
      encode: (list) => array.toBuffer(list),
      decode: (bytes) => array.fromBuffer(bytes).map(revive),
    },
    protobufjs: {
      encode: (items) => List.encode({ items }).finish(),
      decode: (bytes) => List.decode(bytes).items.map(revive),
    },
    "msgpackr, with records": {
      encode: (list) => packr.pack(list),
      decode: (bytes) => packr.unpack(bytes).map(revive),
    },
    [COMPACT]: {
      encode: (list) => game.toJson(registry, list, { compact: true }),
      decode: (text) => game.fromJson(registry, text),
    },
    [BY_HAND]: byHand(type),
    "class-transformer": {
      encode: (list) => JSON.stringify(instanceToPlain(list)),
      decode: (text) => plainToInstance(type.Class, JSON.parse(text)),
    },
  };
}

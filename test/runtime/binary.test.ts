import zlib from "node:zlib";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { edit, loadGame, make } from "./game.js";

const game = await loadGame("saving");
const { Bag, Branch, Ghost, Paint, Squad, Team, Unit } = game;
const { pack, unpack, save, load, problems } = game;

const leader = make(Ghost, { hp: 64, team: Team.Blue, loot: ["é", "漢\ud800", "x".repeat(200)] });
const bag = make(Bag, {
  numbers: [NaN, -0],
  big: -(2n ** 70n),
  single: 0.1,
  scores: { $a: 1 },
  bytes: new Uint8Array([9, 8, 7, 6]).subarray(1, 3),
  prices: new Map([["a", 1]]),
  flags: new Set([Team.Blue]),
});
const world = [make(Squad, { leader, members: [leader, new Unit()] }), bag, new Branch()];
const bytes = pack(world);

/** Makes the length and the checksum right again, so that the readers themselves are tried. */
function reseal(file) {
  const copy = Buffer.from(file);
  copy.writeUInt32LE(copy.length, 8);
  copy.writeUInt32LE(zlib.crc32(copy.subarray(8)), 4);
  return copy;
}

/** The file with some text of its header replaced by other text of the same length. */
function withHeader(file, from, to) {
  const text = Buffer.from(file).toString("latin1");
  expect([text.includes(from), to.length]).toEqual([true, from.length]);
  return reseal(Buffer.from(text.replace(from, to), "latin1"));
}

test("a file starts with its mark, the standard CRC-32, its length and its format", () => {
  expect(Buffer.from(bytes.subarray(0, 4)).toString()).toBe("RFLB");
  expect(new Uint8Array(reseal(bytes))).toEqual(bytes);
  expect(bytes[12]).toBe(1);
});

test("both ways of reading give what JSON gives, and afterLoad runs once", () => {
  const described = withHeader(bytes, `["single",`, `["simple",`);
  const [direct, plain] = [unpack(bytes), unpack(described, { onWarning() {} })];
  expect(direct).toStrictEqual(load(save(world)));
  expect(JSON.parse(save(plain))).toEqual(
    JSON.parse(save(world).replace(`"single": 0.1`, `"simple": 0.1, "single": 0`)),
  );
  expect([direct[0].loads, plain[0].loads]).toEqual([1, 1]);
});

test("a file is read from any view of its bytes, and shares no memory with it", () => {
  const padded = Buffer.concat([Buffer.alloc(3), bytes, Buffer.alloc(2)]).subarray(3, -2);
  const loaded = unpack(padded);
  padded.fill(0);
  expect([...loaded[1].bytes]).toEqual([8, 7]);
  expect(save(unpack(bytes.slice().buffer))).toBe(save(world));
});

test("a later save leaves an earlier one's bytes alone", () => {
  const before = bytes.slice();
  pack(new Unit());
  expect(bytes).toEqual(before);
});

test("whole numbers come back exactly at every size", () => {
  const integers = fc.oneof(
    fc.maxSafeInteger(),
    fc.integer({ min: -200, max: 200 }),
    fc.constant(-0),
  );
  const property = fc.property(integers, (hp) => {
    expect(unpack(pack(make(Unit, { hp })), { onWarning() {} }).hp).toBe(hp);
  });
  fc.assert(property, { seed: 7 });
});

test("ids and references into other documents survive", () => {
  const paint = new Paint();
  const paints = unpack(pack([paint], { document: "paints" }));
  const text = save(make(Unit, { paint, next: new Unit() })).replaceAll(`"$id": "2"`, `"$id": "k"`);
  const renamed = edit(text, (row) => (row.next.$ref = "k"));
  const resolve = () => paints[0];
  const level = pack(load(renamed, { resolve }));
  expect(unpack(level, { resolve }).paint).toBe(paints[0]);
  expect(save(unpack(level, { resolve }), { compact: true })).toBe(renamed);
  expect(save(unpack(level, { onWarning() {} }), { compact: true })).toBe(renamed);
});

test("a value out of range gets its warning, and a wrong root its error", () => {
  const heard = [];
  expect(unpack(pack(make(Unit, { hp: 120 })), { onWarning: (w) => heard.push(w) }).hp).toBe(120);
  expect(heard).toEqual([{ path: "Unit#1.hp", message: "120 is above the maximum of 100" }]);
  expect(problems(() => unpack(pack(new Unit()), { as: Bag }))).toEqual([
    `root: Expected a "Bag", but found a "Unit"`,
  ]);
});

test("saving names a wrong value as JSON does", () => {
  const unit = make(Unit, { hp: 1.5, team: 3, loot: [1] });
  expect(problems(() => pack(unit))).toEqual(problems(() => save(unit)));
});

describe("loading refuses", () => {
  test("every truncation", () => {
    for (let length = 1; length < bytes.length; length++) {
      expect(problems(() => unpack(bytes.subarray(0, length)))).toEqual([
        `byte ${length}: The file is cut short`,
      ]);
    }
  });

  test("every flipped bit and byte", () => {
    for (let at = 0; at < bytes.length; at++) {
      for (const mask of [1 << (at % 8), 255]) {
        expect(problems(() => unpack(bytes.with(at, bytes[at] ^ mask)))).toHaveLength(1);
      }
    }
  });

  test.each([
    [new Uint8Array(), ": The file is empty"],
    ["text", `: Expected bytes, but found the text "text"`],
    [Buffer.from(save(new Unit())), ": This is not a Reflectory binary file: it looks like JSON"],
    [Buffer.concat([bytes, bytes]), /goes on past its end/],
    [reseal(bytes.with(12, 2)), /binary format 2, which is newer than 1/],
    [withHeader(bytes, `"Bag":{"version":1}`, `"Bag":{"version":2}`), /version 2 of "Bag"/],
    [reseal([...pack([]).subarray(0, -1), 255, 255, 255, 255, 15]), /exceeds the bytes left/],
  ])("with its cause %#", (file, cause) => {
    expect(problems(() => unpack(file))).toEqual([
      cause instanceof RegExp ? expect.stringMatching(cause) : cause,
    ]);
  });

  test("or loads something that saves, where damage comes with a right checksum", () => {
    const change = fc.tuple(fc.integer({ min: 13, max: bytes.length - 1 }), fc.nat(255));
    const property = fc.property(fc.array(change, { minLength: 1, maxLength: 3 }), (changes) => {
      const file = reseal(changes.reduce((all, [at, byte]) => all.with(at, byte), bytes));
      let loaded;
      try {
        loaded = unpack(file, { onWarning() {} });
      } catch (error) {
        expect(error).toBeInstanceOf(game.ReflectError);
        return;
      }
      expect(save(unpack(pack(loaded), { onWarning() {} }))).toBe(save(loaded));
    });
    fc.assert(property, { seed: 11, numRuns: 3000 });
  });
});

import fs from "node:fs";
import { describe, expect, test } from "vitest";
import { parseBinary } from "../../runtime/binary/binary.js";
import { edit, loadGame, make } from "./game.js";

const game = await loadGame("saving");
const { Bag, Branch, Ghost, Paint, Squad, Stowaway, Team, Unit, Vec3 } = game;
const { save, load, open, copy, problems } = game;

describe.each(["JSON", "compact JSON", "binary"])("a round trip through %s", (form) => {
  const options = { compact: form === "compact JSON" };
  const again = (value) =>
    form === "binary" ? game.unpack(game.pack(value)) : load(save(value, options));

  test("gives back false, 0 and the empty string", () => {
    const fx = { on: false, gain: 0, tag: "" };
    expect(again(make(Bag, { fx })).fx).toEqual(fx);
  });

  test("gives back what JSON lacks, from valid JSON", () => {
    const bag = make(Bag, { numbers: [Infinity, -Infinity, NaN, -0], big: 2n ** 63n + 1n });
    expect(JSON.parse(save(bag, options)).objects[0].big).toEqual({
      $bigint: "9223372036854775809",
    });
    expect(again(bag)).toStrictEqual(bag);
  });

  test("keeps null and undefined apart from a default", () => {
    expect(again(make(Bag, { maybe: null })).maybe).toBe(null);
    expect(again(make(Bag, { maybe: undefined })).maybe).toBe(undefined);
  });

  test("treats any key of a record as text", () => {
    const scores = JSON.parse(`{ "__proto__": 1, "constructor": 2, "$ref": 3, "$$x": 4 }`);
    const loaded = again(make(Bag, { scores })).scores;
    expect(Object.entries(loaded)).toEqual(Object.entries(scores));
    expect(Object.getPrototypeOf(loaded)).toBe(Object.prototype);
  });

  test("closes a cycle of references", () => {
    const a = new Unit();
    a.next = make(Unit, { next: a });
    const loaded = again(a);
    expect(loaded.next).not.toBe(loaded);
    expect(loaded.next.next).toBe(loaded);
  });

  test("follows a chain of 100,000 references", () => {
    let head = null;
    for (let index = 0; index < 100_000; index++) head = make(Unit, { next: head });
    let length = 0;
    for (let unit = again(head); unit; unit = unit.next) length++;
    expect(length).toBe(100_000);
  });

  test("keeps a subclass that adds no field", () => {
    expect(again(make(Unit, { next: new Ghost() })).next.constructor).toBe(Ghost);
  });

  test("takes a list of objects and structs, with its sharing", () => {
    const unit = new Unit();
    const loaded = again([unit, new Branch(), unit]);
    expect(loaded).toStrictEqual([unit, new Branch(), unit]);
    expect(loaded[0]).toBe(loaded[2]);
    expect(again([])).toEqual([]);
  });
});

test("the authoring form has one field a line, every field, and enums by name", () => {
  const unit = make(Unit, { team: Team.Blue, next: new Ghost() });
  expect(save(unit)).toMatchInlineSnapshot(`
    "{
      "reflectory": 1,
      "profile": "authoring",
      "types": {
        "Ghost": { "version": 1, "bases": { "Unit": 1 } },
        "Unit": { "version": 1 }
      },
      "root": { "$ref": "1" },
      "objects": [
        {
          "$id": "1",
          "$type": "Unit",
          "hp": 10,
          "team": "Blue",
          "offset": [0, 0, 0],
          "loot": ["key"],
          "next": { "$ref": "2" },
          "paint": null
        },
        {
          "$id": "2",
          "$type": "Ghost",
          "hp": 10,
          "team": "Red",
          "offset": [0, 0, 0],
          "loot": ["key"],
          "next": null,
          "paint": null
        }
      ]
    }
    "
  `);
});

test("a Float32 is saved short, and loads with single precision", () => {
  const text = save(make(Bag, { single: Math.fround(0.1) }));
  expect(text).toContain(`"single": 0.1,`);
  expect(load(text).single).toBe(Math.fround(0.1));
});

test("two objects from one source share no list with it, each other or the defaults", () => {
  const source = new Unit();
  const text = save(source);
  for (const [first, second] of [
    [load(text), load(text)],
    [copy(source), copy(source)],
  ]) {
    first.loot.push("gem");
    expect([second.loot, source.loot, new Unit().loot]).toEqual([["key"], ["key"], ["key"]]);
  }
});

test("loading replaces a value and never changes it in place", () => {
  expect(load(save(make(Unit, { offset: new Vec3(1, 2, 3) }))).offset).toEqual(new Vec3(1, 2, 3));
  expect(Vec3.ZERO).toEqual(new Vec3());
});

test("afterLoad runs once, when every object is filled", () => {
  const squad = load(save(make(Squad, { leader: make(Unit, { hp: 42 }) })));
  expect([squad.loads, squad.leaderHp]).toEqual([1, 42]);
  const text = save(make(Squad, { leader: make(Unit, { hp: 13 }) }));
  expect(problems(() => load(text))).toEqual(["Squad#1: afterLoad threw: unlucky"]);
});

describe("saving refuses", () => {
  test("an unmarked subclass, as a root and in a field", () => {
    for (const action of [save, game.pack, copy]) {
      expect(problems(() => action(new Stowaway()))[0]).toMatch(/Stowaway, which extends "Unit"/);
    }
    expect(problems(() => save(make(Unit, { next: new Stowaway() })))[0]).toMatch(
      /^Unit#1\.next: .*Stowaway.*Mark it/,
    );
  });

  test("a cycle through values, with its path", () => {
    const bag = new Bag();
    bag.tree.children = [new Branch(), make(Branch, { next: bag.tree, children: [bag.tree] })];
    for (const action of [save, game.pack, copy]) {
      expect(problems(() => action(bag))).toEqual([
        expect.stringMatching(/^Bag(#1)?\.tree\.children\[1]\.children\[0]: This value contains/),
        expect.stringMatching(/^Bag(#1)?\.tree\.children\[1]\.next: This value contains itself/),
      ]);
    }
  });

  test("every value that lacks its field's type, in one error", () => {
    const unit = make(Unit, { hp: 1.5, team: 3, offset: { x: 1 }, loot: [1], next: new Paint() });
    expect(problems(() => save(unit))).toMatchInlineSnapshot(`
      [
        "Unit#1.hp: Expected a whole number of at most 2^53 - 1, but found 1.5",
        "Unit#1.team: Expected one of "Red", "Blue", but found 3",
        "Unit#1.offset: Expected exactly a "reflectory:Vec3", but found a plain object",
        "Unit#1.loot[0]: Expected text, but found 1",
        "Unit#1.next: Expected a "Unit", but found a "Paint"",
      ]
    `);
  });

  test("values nested over 256 deep, and loading agrees", () => {
    const nest = (depth) => {
      let tree = null;
      for (let level = 0; level < depth; level++) tree = make(Branch, { next: tree });
      return make(Bag, { tree });
    };
    // The innermost branch's list of children is one level more.
    expect(load(save(nest(255)))).toStrictEqual(nest(255));
    expect(game.unpack(game.pack(nest(255)))).toStrictEqual(nest(255));
    expect(problems(() => game.pack(nest(256)))[0]).toMatch(/nested more than 256 deep/);
    expect(problems(() => save(nest(256)))[0]).toMatch(/nested more than 256 deep/);
    const deeper = edit(save(nest(255)), (row) => (row.tree = { next: row.tree }));
    expect(problems(() => load(deeper))[0]).toMatch(/nested more than 256 deep/);
    const abyss = save(new Unit()).replace(
      `"hp"`,
      `"x": ${"[".repeat(1e5)}${"]".repeat(1e5)}, "hp"`,
    );
    expect(problems(() => load(abyss))).toEqual(["Unit#1.x: Values are nested more than 256 deep"]);
  });
});

describe("ids", () => {
  const ids = (text) => JSON.parse(text).objects.map((row) => `${row.$id}=${row.hp}`);
  const chain = (...hps) => hps.reduceRight((next, hp) => make(Unit, { hp, next }), null);

  test("survive load and save, and are not used again", () => {
    const first = load(save(chain(1, 2, 3)));
    first.next.next = null;
    expect(ids(save(make(Unit, { hp: 9, next: first })))).toEqual(["1=1", "2=2", "4=9"]);
    expect(ids(save(load(save(chain(1)).replaceAll(`"1"`, `"k3f"`))))).toEqual(["k3f=1"]);
  });

  test("of two documents are kept apart", () => {
    const [a, b] = load(save([load(save(chain(1, 2))), load(save(chain(3, 4)))]));
    expect([a.hp, a.next.hp, b.hp, b.next.hp]).toEqual([1, 2, 3, 4]);
  });

  test("lead into a named document, whose objects are not copied", () => {
    const paint = make(Paint, { gloss: 1 });
    const paints = save([new Paint(), paint], { document: "paints" });
    const level = save(make(Unit, { paint }));
    expect(JSON.parse(level).objects).toEqual([
      expect.objectContaining({ paint: { $ref: "2", $document: "paints" } }),
    ]);

    const loaded = load(paints);
    expect(save(loaded)).toBe(paints);
    const resolve = ({ document, id }) => (document === "paints" ? loaded[id - 1] : undefined);
    expect(load(level, { resolve }).paint).toBe(loaded[1]);
    expect(save(load(level, { resolve }))).toBe(level);

    const [alone, warnings] = open(level);
    expect([alone.paint, warnings.length, save(alone)]).toEqual([null, 1, level]);
  });
});

describe.each([
  ["JSON", save, load],
  ["binary", game.pack, game.unpack],
])("in %s", (_, write, read) => {
  const squad = (...hps) => make(Squad, { members: hps.map((hp) => make(Unit, { hp })) });
  const dataOf = (file) => (typeof file === "string" ? JSON.parse(file) : parseBinary(file));
  /** The id of each unit in the file, by its hp. */
  const idsIn = (file) =>
    Object.fromEntries(dataOf(file).objects.flatMap(({ hp, $id }) => (hp ? [[hp, $id]] : [])));
  const hpsIn = (file) => Object.keys(idsIn(file)).map(Number);

  test.each([
    ["an object", () => squad(1, 2), (root) => root.members, undefined],
    ["a named object", () => squad(1, 2), (root) => root.members, "level"],
    ["a list that is emptied", () => squad(1).members, (root) => root, undefined],
  ])("%s never uses an id again, over loads or without", (_, first, listOf, document) => {
    for (const reloads of [true, false]) {
      let file = write(first(), { document });
      let root = read(file);
      const used = Object.values(idsIn(file));
      for (let round = 0; round < 4; round++) {
        listOf(root).pop();
        file = write(root);
        if (reloads) root = read(file);
        expect(write(root)).toEqual(file);
        listOf(root).push(make(Unit, { hp: 9 }));
        file = write(root);
        if (reloads) root = read(file);
        expect(dataOf(file)).not.toHaveProperty("highestId");
        used.push(idsIn(file)[9]);
      }
      expect(new Set(used).size).toBe(used.length);
    }
  });

  test("a new object keeps its id from save to save, and one graph gives one file", () => {
    const [one, other] = [0, 1].map(() => read(write(squad(1))));
    for (const root of [one, other]) root.members.push(make(Unit, { hp: 2 }));
    const before = write(one);
    expect(write(other)).toEqual(before);
    one.members.unshift(make(Unit, { hp: 3 }));
    expect(idsIn(write(one))).toMatchObject(idsIn(before));
  });

  test("an object from another file takes no id that this one has or had", () => {
    const root = read(write(squad(1, 2)));
    root.members.splice(0, 1, ...read(write(squad(7, 8))).members);
    const ids = idsIn(write(root));
    expect([ids[2], ids[7] > 3, ids[8] > 3]).toEqual(["3", true, true]);
  });

  test.each([
    ["roof", "cellar"],
    ["cellar", "roof"],
  ])(
    "what moves between inline lists is in its new document alone, saved as %s, %s",
    (...order) => {
      const live = {
        roof: read(write(squad(1, 2), { document: "roof" })),
        cellar: read(write(squad(3, 4), { document: "cellar" })),
      };
      const saveBoth = () => Object.fromEntries(order.map((name) => [name, write(live[name])]));
      const item = live.cellar.members.pop();
      live.roof.members.push(item);
      live.roof.leader = item;
      item.next = live.cellar.members[0];
      const { roof, cellar } = saveBoth();
      expect([hpsIn(roof), hpsIn(cellar), idsIn(roof)[2]]).toEqual([[1, 2, 4], [3], "3"]);
      const resolve = () => live.cellar.members[0];
      const again = read(roof, { resolve });
      expect([again.leader === again.members[2], again.leader.next.hp]).toEqual([true, 3]);
      const [{ enemy }] = dataOf(write(make(Squad, { enemy: item }))).objects;
      expect(enemy).toEqual({ $ref: idsIn(roof)[4], $document: "roof" });

      live.cellar.members.push(live.roof.members.pop());
      live.roof.leader = undefined;
      const back = saveBoth();
      expect([hpsIn(back.roof), idsIn(back.cellar)]).toEqual([[1, 2], { 3: "2", 4: "3" }]);
    },
  );

  test("a move takes along what the object owns, also into a struct's map of a new document", () => {
    const [moved] = read(write([squad(5)], { document: "cellar" }));
    const pocket = make(game.Pocket, { squads: new Map([["a", moved]]) });
    const file = write(make(game.Camp, { pockets: [pocket] }), { document: "camp" });
    expect(read(file).pockets[0].squads.get("a").members[0].hp).toBe(5);
  });

  test("a struct that is the root takes in what it owns", () => {
    const [moved] = read(write([squad(5)], { document: "cellar" }));
    expect(hpsIn(write(make(game.Pocket, { squads: new Map([["a", moved]]) })))).toEqual([5]);
  });

  test("an object that its document was saved without goes to the next that refers to it", () => {
    const cellar = read(write(squad(3, 4), { document: "cellar" }));
    const roof = make(Squad, { enemy: cellar.members.pop() });
    expect([hpsIn(write(cellar)), hpsIn(write(roof, { document: "roof" }))]).toEqual([[3], [4]]);
  });

  test("an item moves between two documents that are lists", () => {
    const [a, b] = [1, 2].map((hp) =>
      read(write(squad(hp, hp + 2).members, { document: `d${hp}` })),
    );
    a.unshift(b.pop());
    const [first, second] = [write(a), write(b)];
    expect([dataOf(first).document, idsIn(first), hpsIn(second)]).toEqual([
      "d1",
      { 1: "1", 3: "2", 4: expect.stringMatching(/^([3-9]|\d\d+)$/) },
      [2],
    ]);
  });

  test("a frozen object stays in its document", () => {
    const constant = Object.freeze(read(write(make(Unit, { hp: 5 }), { document: "shared" })));
    expect(hpsIn(write(make(Squad, { members: [constant] }), { document: "level" }))).toEqual([]);
  });

  test("every slot has all of a game that is saved to several", () => {
    const hero = squad(1);
    write(hero, { document: "slot1" });
    hero.members.push(make(Unit, { hp: 2 }));
    hero.enemy = make(Unit, { hp: 3 });
    const files = ["slot2", "slot3", "slot1", "slot2"].map((document) => write(hero, { document }));
    expect(hpsIn(files[0])).toEqual([1, 2, 3]);
    for (const file of files) expect(idsIn(file)).toEqual(idsIn(files[0]));
  });
});

test("two branches give their new objects different ids, even like ones in different places", () => {
  const text = save([new Unit(), new Unit()]);
  const ids = [
    [0, 1],
    [0, 2],
    [1, 1],
  ].map(([at, hp]) => {
    const units = load(text);
    units[at].next = make(Unit, { hp });
    return JSON.parse(save(units)).objects[2].$id;
  });
  expect(new Set(ids).size).toBe(3);
});

test("a `highestId` that is no whole number is refused", () => {
  const text = edit(save(new Unit()), (_, document) => (document.highestId = "7"));
  expect(problems(() => load(text))).toEqual([
    expect.stringMatching(/^highestId: Expected a whole/),
  ]);
});

test.each(["used-ids.json", "used-ids.bin"])(
  "the frozen %s remembers an id that has gone",
  (name) => {
    const bytes = fs.readFileSync(new URL(`../frozen/used-ids-1/${name}`, import.meta.url));
    const root = name.endsWith(".json") ? load(String(bytes)) : game.unpack(bytes);
    expect(root.members.map(({ hp }) => hp)).toEqual([1]);
    root.members.push(new Unit());
    expect(parseBinary(game.pack(root)).objects.map(({ $id }) => $id)).toEqual(["1", "2", "4"]);
  },
);

describe("clone", () => {
  test("gives the copy its own child and the same outsider", () => {
    const [child, enemy] = [make(Unit, { hp: 4 }), new Unit()];
    child.next = enemy;
    const twin = copy(make(Squad, { leader: child, members: [child], enemy }));
    expect(twin.members[0]).not.toBe(child);
    expect(twin.leader).toBe(twin.members[0]);
    expect(twin.enemy).toBe(enemy);
    expect(twin.leader.next).toBe(enemy);
    expect([twin.loads, twin.leaderHp]).toEqual([1, 4]);
  });

  test("remaps references among the members of a list", () => {
    const a = new Unit();
    a.next = make(Ghost, { next: a });
    const [x, y] = copy([a, a.next]);
    expect([x === a, x.next === y, y.next === x, y.constructor]).toEqual([
      false,
      true,
      true,
      Ghost,
    ]);
    expect(copy(a).next).toBe(a.next);
  });

  test("shares no memory with a Buffer", () => {
    const bag = make(Bag, { bytes: Buffer.from([1, 2]) });
    copy(bag).bytes[0] = 9;
    expect(bag.bytes[0]).toBe(1);
  });
});

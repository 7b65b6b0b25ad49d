import { describe, expect, test, vi } from "vitest";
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

describe("loading", () => {
  const text = save(make(Unit, { hp: 7 }));

  test("takes a BOM, CRLF, comments and trailing commas", () => {
    const typed = `\uFEFF// A unit\n${text}`
      .replace(`"hp": 7,`, `"hp": /* was 9 */ 7, // "tuned"`)
      .replace(`["key"]`, `["key",]`)
      .replace(`"paint": null`, `"paint": null,`)
      .replaceAll("\n", "\r\n");
    expect(save(load(typed))).toBe(text);
  });

  test("refuses every cut of a file, with its place", () => {
    for (let length = 1; length < text.trimEnd().length; length++) {
      expect(problems(() => load(text.slice(0, length)))).toEqual([
        expect.stringMatching(/^line \d+, column \d+: The text is cut short/),
      ]);
    }
  });

  test.each([
    ["", ": The text is empty"],
    [" \n", ": The text is empty"],
    ["null", /not a Reflectory document/],
    [`{ "hp": 1 }`, /not a Reflectory document/],
    [`{\n  "a": 'b'\n}`, `line 2, column 8: Expected a value, but found "'b'"`],
    [`{ "a": 1 "b": 2 }`, /^line 1, column 10: Expected a comma or }/],
    [`{ "a": "c:\\dir" }`, /^line 1, column 11: Expected an escape/],
    [`{ "a": True }`, /^line 1, column 8: Expected a value/],
    [`{ "a": nuLL }`, /^line 1, column 8: Expected a value/],
    [`{\n<<<<<<< HEAD\n}`, "line 2, column 1: The text has an unresolved merge conflict"],
    [Buffer.from(text, "utf16le").toString(), /UTF-16/],
    [Buffer.from(text), /Expected JSON text, but found an instance of Buffer/],
    [edit(text, (_, all) => (all.reflectory = 2)), /format 2, which is newer/],
    [edit(text, (_, all) => (all.types.Unit.version = 2)), /version 2 of "Unit", which is newer/],
    [edit(text, (_, all) => delete all.objects), "objects: Expected a list, but found nothing"],
    [edit(text, (row) => delete row.$type), /^objects\[0]\.\$type: Expected a class id/],
    [edit(text, (row, all) => all.objects.push(row)), "Unit#1: Unit#1 has the same id"],
    [edit(text, (row) => (row.$type = "Elf")), /^root: The class "Elf" is unknown, so there is/],
  ])("names the cause for bad text %#", (bad, cause) => {
    expect(problems(() => load(bad))).toEqual([
      cause instanceof RegExp ? expect.stringMatching(cause) : cause,
    ]);
  });

  test("lists every wrongly typed value", () => {
    const bad = edit(save(make(Bag, { prices: new Map([["a", 1]]) })), (row) => {
      Object.assign(row, { numbers: [1, "2"], big: 1.5, when: "2030-02-30", bytes: [256] });
      Object.assign(row, { flags: [0], tree: { $ref: "1" }, scores: [] });
      row.fx.on = null;
      row.prices.push(["a", 2]);
    });
    expect(problems(() => load(bad))).toMatchInlineSnapshot(`
      [
        "Bag#1.fx.on: Expected true or false, but found null",
        "Bag#1.numbers[1]: Expected a number, but found the text "2"",
        "Bag#1.big: Expected a bigint, such as { "$bigint": "12" }, but found 1.5",
        "Bag#1.scores: Expected an object, but found a list of 0",
        "Bag#1.when: Expected a date, such as "2030-01-31T12:00:00Z", but found the text "2030-02-30"",
        "Bag#1.bytes[0]: Expected a number that fits in a Uint8Array, but found 256",
        "Bag#1.prices[1]: The map has this key already",
        "Bag#1.flags[0]: Expected one of "Red", "Blue", but found 0",
        "Bag#1.tree: Expected a "Branch", with its "$type", but found a reference",
      ]
    `);
  });

  test("checks the root against `as`", () => {
    expect(load(save(new Ghost()), { as: Unit })).toBeInstanceOf(Ghost);
    expect(load(save([new Ghost()]), { as: [Unit] })).toHaveLength(1);
    expect(problems(() => load(text, { as: Bag }))).toEqual([
      `root: Expected a "Bag", but found a "Unit"`,
    ]);
    expect(problems(() => load(text, { as: [Unit] }))[0]).toMatch(/Expected a list/);
  });

  test("keeps a value that is out of range, and says so", () => {
    const [unit, warnings] = open(edit(text, (row) => (row.hp = 120)));
    expect(unit.hp).toBe(120);
    expect(warnings).toEqual([{ path: "Unit#1.hp", message: "120 is above the maximum of 100" }]);
  });

  test("warns on the console where nobody listens", () => {
    const warn = vi.spyOn(console, "warn").mockImplementation(() => {});
    load(edit(text, (row) => (row.hp = -1)));
    expect(warn.mock.calls).toEqual([["Reflectory: Unit#1.hp: -1 is below the minimum of 0"]]);
    warn.mockRestore();
  });

  test("leaves a field that was not saved at its default", () => {
    expect(open(edit(text, (row) => delete row.hp))).toEqual([new Unit(), []]);
    const partial = edit(save(new Bag()), (row) => (row.fx = { gain: 1 }));
    expect(open(partial)).toEqual([make(Bag, { fx: { on: true, gain: 1, tag: "a" } }), []]);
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

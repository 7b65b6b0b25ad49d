import { describe, expect, test } from "vitest";
import { compile } from "../support/compile.js";
import { createKit, ENTRY } from "../world/support.js";
import { edit, loadGame, make } from "./game.js";

const entry = `${ENTRY}
  export { effect, isReactive, reactive, readonly } from "@vue/reactivity";
  export { autorun, isObservable, runInAction } from "mobx";`;
const game = await loadGame("collections", { "entry.ts": entry }, ["@vue/reactivity", "mobx"]);
const { Basket, Camp, Foe, Fruit, Gang, Party, Plain, Route, Store, Tally, Vec3 } = game;
const { copy, load, pack, problems, reactive, save, unpack } = game;

const strictly = { onWarning: (warning) => expect.fail(JSON.stringify(warning)) };
const rowsOf = (text) => JSON.parse(text).objects;

test("the bindings compile", () => {
  game.project.remove("entry.ts");
  expect(compile(game.project)).toBe("");
});

describe("a marked subclass of a collection", () => {
  function camp() {
    const self = new Camp();
    self.tally.set("a", 2).set("a", 3).set("b", 1);
    self.basket.add(Fruit.Pear).capacity = 2;
    self.routes.push(Object.assign(Route.of(new Vec3(1, 2, 3)), { loops: true }));
    self.gang = Object.assign(Gang.of(make(Foe, { name: "Al" }), new Foe()), { title: "Red" });
    return self;
  }

  test("has its items in a field of the file", () => {
    expect(rowsOf(save(camp()))[0]).toMatchObject({
      tally: {
        $type: "Tally",
        "[items]": [
          ["a", 5],
          ["b", 1],
        ],
        total: 6,
      },
      basket: { $type: "Basket", "[items]": ["Pear"], capacity: 2 },
    });
  });

  test.each(
    Object.entries({
      JSON: (value) => load(save(value), { ...strictly, as: value.constructor }),
      binary: (value) => unpack(pack(value), { ...strictly, as: value.constructor }),
      "JSON into": (value, into) => load(save(value), { ...strictly, into }),
      "binary into": (value, into) => unpack(pack(value), { ...strictly, into }),
      "into a proxy": (value, into) => load(save(value), { into: reactive(into) }) && into,
      clone: (value) => copy(value),
      parameters: (value, into) => game.set(into, game.get(value)) ?? into,
    }),
  )("comes back with its items and its fields by %s, also as the root", (_, bring) => {
    const parts = (self) => [self, self.tally, self.basket, self.routes[0], self.gang];
    parts(camp()).forEach((value, at) => {
      const other = camp();
      other.tally.set("c", 9);
      other.basket.add(Fruit.Apple);
      other.routes[0].push(new Vec3());
      other.gang.push(new Foe());
      const result = bring(value, parts(other)[at]);
      expect(result).not.toBe(value);
      expect(result.constructor).toBe(value.constructor);
      expect(result).toEqual(value);
      expect(save(result)).toBe(save(value));
    });
  });

  test("takes options for its items", () => {
    const { gang } = camp();
    expect(copy(gang)[0]).not.toBe(gang[0]);
    expect([gang, new Tally()].map((each) => game.get(each)[0])).toMatchObject([
      { key: "[items]", description: "Members", requestType: "LIST" },
      { key: "[items]", description: "Items", requestType: "MAP" },
    ]);
  });

  test("keeps an item that this build does not know, also once it has changed", () => {
    const text = save(make(Basket).add(Fruit.Pear)).replace(`"Pear"`, `"Pear", "Plum"`);
    const [basket] = game.open(text);
    expect(JSON.parse(save(basket.add(Fruit.Apple))).root["[items]"]).toEqual([
      "Pear",
      "Plum",
      "Apple",
    ]);
  });

  test("is as it was after a load that fails", () => {
    const into = [camp(), new game.Scores()];
    const before = save(into);
    const cheat = new game.Scores();
    cheat.best.set("cheat", 1);
    expect(() => load(save([new Camp(), cheat]), { into })).toThrow("afterLoad threw");
    expect(save(into)).toBe(before);
  });

  test("is a component in a world, and loses an item that is destroyed", () => {
    const kit = createKit(game);
    const foe = make(Foe, { name: "Al" });
    const drafts = kit.level(kit.entity("camp", camp()), kit.entity("gang", new Gang()));
    drafts.create("foe", make(game.Prefab, { root: kit.entity("foe", foe, camp()) }));
    const { world, game: running, heard } = kit.play(drafts);
    const spawned = world.spawn("foe");
    expect(spawned.get(Camp)).toEqual(camp());
    world.find("gang").get(Gang).push(new Foe());
    world.find("camp").get(Camp).watch.add(spawned.get(Foe));
    world.destroy(spawned);
    world.step(16);
    expect(world.find("camp").get(Camp).watch.size).toBe(0);
    const restored = running.restore(running.save());
    expect(restored.find("gang").get(Gang)).toHaveLength(1);
    expect(restored.find("camp").get(Camp)).toEqual(camp());
    expect(heard).toEqual([]);
  });
});

describe("what would not come back", () => {
  const refusals = (value, ways) => ways.map((way) => problems(() => way(value)).join());

  test.each([
    ["map", class Odd extends Map {}, "a Map"],
    ["set", class Odd extends Set {}, "a Set"],
    ["list", class Odd extends Array {}, "a list"],
    ["pair", class Odd extends Array {}, "a list of 2"],
    ["date", class Odd extends Date {}, "a Date"],
    ["bytes", class Odd extends Uint8Array {}, "a Uint8Array"],
  ])("a subclass in the field %s is refused", (key, Odd, wanted) => {
    const value = make(Plain, { [key]: key === "pair" ? Odd.of(1, "") : new Odd() });
    const message = `${key}: Expected ${wanted}, but found an instance of Odd`;
    expect(refusals(value, [save, pack, copy, game.get])).toEqual(
      ["Plain#1", "Plain#1", "Plain", "Plain"].map((start) => `${start}.${message}`),
    );
  });

  test("a marked one is too, and Node's Buffer is not", () => {
    expect(() => save(make(Plain, { map: new Tally() }))).toThrow("an instance of Tally");
    const value = make(Plain, { bytes: Buffer.from([1, 2]) });
    for (const result of [load(save(value)), unpack(pack(value)), copy(value)]) {
      expect([...result.bytes]).toEqual([1, 2]);
    }
  });

  test("an empty slot is refused by a save, and stays one in a copy", () => {
    const list = Object.assign([], { 0: undefined, 2: 1 });
    const value = make(Plain, { list });
    const message = "Plain#1.list[1]: Expected an item, but found an empty slot";
    expect(refusals(value, [save, pack])).toEqual([message, message]);
    expect(copy(value).list).toStrictEqual(list);
    expect(() => save(Object.assign(new Gang(), { length: 1 }))).toThrow("an empty slot");
  });

  test("keys that are one Float32 are refused, and those that are two numbers are not", () => {
    const keys = [0.1 + 0.2, 0.3];
    const weights = new Map(keys.map((key) => [key, 1]));
    const value = make(Plain, { weights, marks: new Set([null, 0, -1e-60]), set: new Set(keys) });
    const message = [
      "Plain#1.weights[1][0]: 0.30000000000000004 and 0.3 are the same Float32, so only one of them would load",
      "Plain#1.marks[2]: 0 and -1e-60 are the same Float32, so only one of them would load",
    ].join();
    expect(refusals(value, [save, pack])).toEqual([message, message]);
    expect(copy(value)).toEqual(value);
  });

  test("an object that its constructor freezes is refused", () => {
    const message = `price.amount: A "Money" is frozen as it is built, so no load could assign this. Freeze it in afterLoad instead`;
    expect(refusals(new game.Shop(), [save, pack, copy])).toEqual(
      ["Shop#1", "Shop#1", "Shop"].map((start) => `${start}.${message}`),
    );
  });
});

test("a property that the file lacks, or cannot give, is a copy of its default", () => {
  const { DEFAULTS, Profile } = game;
  const text = edit(save(new Profile()), (row) => (row.settings = { volume: 5, fruit: ["Plum"] }));
  for (const into of [undefined, new Profile()]) {
    const [profile] = game.open(text, { into });
    expect(profile.settings).toStrictEqual({ ...DEFAULTS, volume: 5 });
    const partsOf = ({ keys, offset, purse, seen, fruit }) => [
      keys,
      keys.jump,
      offset,
      purse,
      seen,
      seen.get("intro"),
      fruit,
    ];
    expect(partsOf(profile.settings).filter((part) => partsOf(DEFAULTS).includes(part))).toEqual(
      [],
    );
    expect(rowsOf(save(profile))[0].settings.fruit).toEqual(["Plum"]);
  }
});

describe.each([
  ["Vue", Party, reactive, game.effect, (work) => work()],
  ["MobX", Store, (self) => self, game.autorun, game.runInAction],
])("an object that %s observes", (_, Type, observe, watch, act) => {
  /** With ids of its own, and data that this build does not know in every place that keeps some. */
  const FILE = {
    reflectory: 1,
    note: "kept",
    profile: "authoring",
    highestId: 99,
    types: { Foe: { version: 1 }, Purse: { version: 1 }, [Type.name]: { version: 1 } },
    root: { $ref: "7" },
    objects: [
      {
        $id: "7",
        $type: Type.name,
        name: "Ann",
        mood: "glad",
        foes: [{ $ref: "20" }, { $ref: "30" }],
        target: { $ref: "30" },
        byName: [
          ["Al", { $ref: "20" }],
          ["Gone", { $ref: "40" }],
        ],
        fruits: ["Pear", "Plum", "Apple"],
        tags: ["b", "a"],
        stats: { level: 3, luck: 2 },
        purse: { $type: "Purse", coins: 5, gems: 1 },
      },
      { $id: "20", $type: "Foe", name: "Al", age: 9 },
      { $id: "30", $type: "Foe", name: "Bo" },
    ],
  };
  const TEXT = JSON.stringify(FILE);
  const quietly = { onWarning() {} };
  const opened = () => observe(load(TEXT, quietly));

  test("is saved with its ids and its kept data", () => {
    const self = opened();
    expect(JSON.parse(save(self))).toEqual(FILE);
    expect(JSON.parse(save(unpack(pack(self), quietly)))).toEqual(FILE);
    act(() => self.fruits.unshift(Fruit.Apple));
    expect(rowsOf(save(self))[0].fruits).toEqual(["Apple", "Pear", "Plum", "Apple"]);
  });

  test("is saved without kept data by the fast path too", () => {
    const self = make(Type, { foes: [new Foe()], tags: new Set(["a"]) });
    const bytes = pack(observe(self));
    expect(Buffer.from(bytes).includes("objects")).toBe(false);
    expect(save(unpack(bytes, strictly))).toBe(save(self));
  });

  test("is cloned with its kept data, and with references that follow the copies", () => {
    const self = opened();
    const twin = copy(self);
    const { fruits, stats, mood, purse } = FILE.objects[0];
    expect(rowsOf(save(twin))).toMatchObject([{ fruits, stats, mood, purse }, { age: 9 }, {}]);
    expect(twin.target).toBe(twin.foes[1]);
    expect(observe(twin).target).not.toBe(self.target);
  });

  test("is unchanged by its own parameters, and its observers hear of an edit", () => {
    const self = opened();
    const seen = [];
    watch(() => seen.push([...self.tags].join()));
    act(() => game.set(self, game.get(self)));
    expect(JSON.parse(save(self))).toEqual(FILE);
    act(() => game.set(self, [{ key: "tags", value: new Set(["c"]) }]));
    expect(seen).toEqual(["b,a", "c"]);
  });

  test.each(["JSON", "binary"])("is filled from %s, and stays reactive", (format) => {
    const self = opened();
    const [al, bo] = self.foes;
    let seen;
    watch(
      () =>
        (seen = [
          self.name,
          [...self.byName.keys()],
          [...self.tags],
          self.fruits.length,
          self.stats.level,
        ]),
    );
    act(() => {
      self.foes.reverse();
      Object.assign(self, { name: "", target: null, fruits: [], stats: { level: 0 } });
      self.byName.clear();
      self.tags.delete("b");
    });
    const warnings = [];
    const options = {
      into: self,
      onWarning: ({ code }) => warnings.push(code),
      onDrop: () => expect.fail(),
    };
    const bytes = pack(opened());
    act(() => (format === "JSON" ? load(TEXT, options) : unpack(bytes, options)));
    expect(warnings).not.toContain("changedValue");
    expect(seen).toEqual(["Ann", ["Al"], ["b", "a"], 2, 3]);
    expect([self.foes[0] === al, self.target === bo]).toEqual([true, true]);
    expect(JSON.parse(save(self))).toEqual(FILE);
    act(() => self.byName.set("Bo", bo));
    expect(seen[1]).toEqual(["Al", "Bo"]);
  });

  test("is watched through a save", () => {
    const self = opened();
    let text;
    watch(() => (text = save(self)));
    act(() => self.stats.level++);
    expect(rowsOf(text)[0].stats).toEqual({ level: 4, luck: 2 });
  });
});

test("an object that is reached both raw and through a proxy is one object", () => {
  const foe = new Foe();
  const party = make(Party, { foes: [reactive(foe)], target: foe });
  party.byName.set("a", game.readonly(reactive(foe)));
  for (const value of [party, reactive(party)]) {
    for (const result of [load(save(value)), unpack(pack(value)), copy(value)]) {
      expect(new Set([result.foes[0], result.target, result.byName.get("a"), foe]).size).toBe(2);
    }
  }
});

test("a load into a proxy builds a struct with setters, beside a setter with side effects", () => {
  const [into, saved] = [reactive(new game.Leader()), new game.Leader()];
  into.camp = new Camp();
  saved.camp = new Camp();
  saved.camp.routes.push(Route.of(new Vec3(1, 2, 3)));
  expect(save(load(save(saved), { ...strictly, into }))).toBe(save(saved));
});

test("an observable map in a plain field is refilled, and not replaced", () => {
  const [scores, other] = [new game.Scores(), new game.Scores()];
  const { best } = scores;
  const seen = [];
  game.autorun(() => seen.push(best.get("a")));
  other.best.set("a", 1);
  game.runInAction(() => unpack(pack(other), { into: scores }));
  expect(seen).toEqual([undefined, 1]);
  game.runInAction(() => other.rivals.add(new Foe()) && other.rounds.push(3));
  for (const result of [load(save(other)), unpack(pack(other)), copy(other)]) {
    expect(Object.values(result).map((each) => game.isObservable(each))).toEqual([
      true,
      true,
      true,
    ]);
    expect(save(result)).toBe(save(other));
  }
});

test("a getter that only looks at a collection's items does not take their place", () => {
  const hand = new game.Hand([["sword", 1]]);
  for (const each of [load(save(hand), strictly), unpack(pack(hand), strictly), copy(hand)]) {
    expect([...each]).toEqual([["sword", 1]]);
  }
});

test("an observable collection is replaced where a union holds another kind", () => {
  const shelf = new game.Shelf();
  game.runInAction(() => (shelf.goods = ["a", "a"]));
  for (const each of [load(save(shelf), strictly), unpack(pack(shelf), strictly), copy(shelf)]) {
    expect([...each.goods]).toEqual(["a", "a"]);
  }
});

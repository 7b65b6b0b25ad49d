import { beforeAll, beforeEach, describe, expect, test } from "vitest";
import { edit, loadGame, make } from "./game.js";

let game;
let stage;
beforeAll(async () => {
  game = await loadGame("engine");
});
beforeEach(() => {
  stage = new game.Stage();
  game.faulty.call = "";
});

const quietly = { onWarning() {} };
const unit = (name, fields = {}) => make(game.Unit, { name, ...fields });
const door = (name, open = false) => Object.assign(new game.Door(name), { open });
const bat = (fields = {}) => Object.assign(new game.Bat(new game.Stage()), fields);
const spark = (fields = {}) => Object.assign(new game.Spark(new game.Stage()), fields);
const expectSame = (found, wanted) =>
  expect(found.map((each) => wanted.indexOf(each))).toEqual(wanted.map((_, at) => at));

function thrownBy(action) {
  game.calls.length = 0;
  try {
    action();
  } catch (error) {
    expect(error).toBeInstanceOf(game.ReflectError);
    return error;
  }
  throw new Error("Nothing was thrown");
}

describe.each([
  ["JSON", "save", "load"],
  ["binary", "pack", "unpack"],
])("%s", (_, saves, loads) => {
  const save = (value, options?) => game[saves](value, options);
  const load = (file, options?) => {
    game.calls.length = 0;
    return game[loads](file, options);
  };

  describe("a context", () => {
    test("reaches the factory, with the saved fields, and afterLoad", () => {
      const loaded = load(save(bat({ size: game.Size.Large, speed: 3 })), { context: stage });
      expectSame(stage.children, [loaded]);
      expect(loaded.woke).toBe(stage);
      const saved = { size: "Large", speed: 3, heading: 0, aura: null, prey: null, alpha: 1 };
      expect(loaded.saved).toEqual(saved);
    });

    test("that is missing is named, and nothing is built", () => {
      const file = save([unit("a"), spark({ aura: new game.Aura() })]);
      expect(thrownBy(() => load(file)).message).toBe(
        'Spark#2: A "Spark" needs a context. Pass it as "context"',
      );
      expect(game.calls).toEqual([]);
    });

    test("is needed by a live object only for its afterLoad", () => {
      const into = spark();
      expect(load(save(spark({ speed: 4 })), { into }).speed).toBe(4);
      expect(thrownBy(() => load(save(bat()), { into: bat() })).problems[0].code).toBe(
        "missingContext",
      );
    });
  });

  describe("side effects", () => {
    test.each([
      ["a value that its type refuses", () => [spark(), spark({ heading: new game.Angle(400) })]],
      ["an object that only the game may build", () => [spark(), door("a")]],
      ["a root of the wrong class", () => [spark(), unit("a")], () => ({ as: [game.Spark] })],
    ])("a load that fails on %s builds nothing", (_, value, options = () => ({})) => {
      const file = save([spark({ aura: new game.Aura() }), ...value()]);
      const error = thrownBy(() => load(file, { context: stage, ...options() }));
      expect([game.calls, stage.children, error.built]).toEqual([[], [], []]);
    });

    test("each constructor runs once, also where a late value deserves a warning", () => {
      for (const speed of [5, 50]) {
        const file = save([spark({ aura: new game.Aura() }), spark({ speed })]);
        const loaded = load(file, { context: (stage = new game.Stage()), ...quietly });
        expectSame(stage.children, loaded);
        expect(game.calls.toSorted()).toEqual(["create 0", "create 1", "new Aura"]);
      }
    });

    test("a factory that throws hands over what was built before it", () => {
      const file = save([spark(), spark(), spark(), spark()]);
      game.faulty.call = "create 2";
      const error = thrownBy(() => load(file, { context: stage }));
      expect(error.message).toBe('Spark#3: Creating a "Spark" threw: Out of order');
      expect(error.cause.message).toBe("Out of order");
      expect(stage.children).toHaveLength(2);
      expectSame(error.built, stage.children);
    });

    test("a struct's constructor that throws is found in its owner", () => {
      const file = save(spark({ aura: new game.Aura() }));
      game.faulty.call = "new Aura";
      const error = thrownBy(() => load(file, { context: stage }));
      expect(error.message).toMatch(/^Spark#1(\.aura)?: Creating a "Aura" threw: Out of order$/);
      expectSame(error.built, stage.children);
    });
  });

  describe("a value type with `fill`", () => {
    const squadOf = (...names) => {
      const squad = new game.Squad();
      squad.units.members.push(...names.map((name) => unit(name)));
      return Object.assign(squad, { leader: squad.units.members.at(-1) ?? null });
    };
    const namesIn = ({ units }) => units.members.map(({ name }) => name);

    test("leaves a new object the one that its constructor made", () => {
      for (const squad of [load(save(squadOf("a", "b"))), game.copy(squadOf("a", "b"))]) {
        expect([namesIn(squad), squad.units.stage]).toEqual([["a", "b"], new game.Stage()]);
      }
    });

    test("gives a clone copies of its objects", () => {
      const squad = squadOf("a", "b");
      const copy = game.copy(squad);
      expect(copy.units.members.filter((each) => squad.units.members.includes(each))).toEqual([]);
      expect(copy.leader).toBe(copy.units.members[1]);
    });

    test.each([
      [undefined, /^Squad#1\.units: The setter threw: it has no object to fill/],
      [{ members: null }, /^Squad#1\.units: The setter threw: /],
    ])("is refused with its path where the live object is %j", (state, message) => {
      const units = state && make(game.Group, state);
      const into = make(game.Squad, { units });
      expect(thrownBy(() => load(save(squadOf("a")), { into })).message).toMatch(message);
      expect([into.units, into.leader]).toEqual([units, null]);
    });

    test("has its objects matched, built and dropped as in a list", () => {
      const into = squadOf("a", "b");
      const [{ units }, [a, b], dropped] = [into, into.units.members, []];
      const options = { into, onDrop: (each) => dropped.push(each) };
      load(save(squadOf("x", "y", "z")), options);
      expect(namesIn(into)).toEqual(["x", "y", "z"]);
      const c = units.members[2];
      expectSame([into.units, ...units.members.slice(0, 2), into.leader], [units, a, b, c]);

      const file = save(into);
      units.members.shift();
      load(file, options);
      expect(units.members.map((each) => [a, b, c].indexOf(each))).toEqual([-1, 1, 2]);
      load(save(squadOf()), options);
      expect([units.members, dropped.map(({ name }) => name)]).toEqual([[], ["x", "y", "z"]]);
    });

    test("is filled again with what it had, if the load fails", () => {
      const into = squadOf("a", "b");
      const [{ units }, members] = [into, [...into.units.members]];
      thrownBy(() => load(save(squadOf("x", "y", "traitor")), { into }));
      expectSame([into.units, ...units.members], [units, ...members]);
      expect(namesIn(into)).toEqual(["a", "b"]);
    });
  });

  describe("into", () => {
    test("fills objects and structs, and leaves their unmarked state", () => {
      const hero = unit("hero", { onHit: () => {} });
      const { stats, onHit } = hero;
      const level = make(game.Level, { hero, units: [hero] });
      const file = save([hero, level]);
      Object.assign(hero, { name: "hurt", note: "ouch" });
      Object.assign(stats, { strength: 0, cache: "warm" });
      expectSame(load(file, { into: [hero, level] }), [hero, level]);
      expectSame([level.hero, hero.stats, hero.onHit], [hero, stats, onHit]);
      expect([hero.name, hero.note, { ...stats }]).toEqual([
        "hero",
        undefined,
        { strength: 1, cache: "warm" },
      ]);
    });

    test("builds what has no match, and reports what the file no longer holds", () => {
      const level = make(game.Level, { bats: [bat(), bat({ speed: 2 })] });
      const [long, short] = [save(level), save(make(game.Level, { bats: [bat({ speed: 7 })] }))];
      const [first, second] = level.bats;
      const dropped = [];
      const options = { into: level, context: stage, onDrop: (each) => dropped.push(each) };
      load(short, options);
      expectSame([...level.bats, ...dropped], [first, second]);
      expect([first.speed, first.woke, stage.children]).toEqual([7, stage, []]);
      load(long, options);
      expectSame(level.bats, [first, ...stage.children]);
      expect([level.bats[1].speed, dropped.length]).toEqual([2, 1]);
    });

    test("matches by id what was loaded from the document", () => {
      const file = save(make(game.Level, { units: [unit("a"), unit("b"), unit("c")] }));
      const level = load(file);
      const [a, b, c] = level.units;
      const spawned = unit("d");
      level.units = [c, spawned, a];
      const dropped = [];
      load(file, { into: level, onDrop: (each) => dropped.push(each) });
      expect(level.units.map(({ name }) => name)).toEqual(["a", "b", "c"]);
      // The new unit has no id, and takes the place of the one that is gone.
      expectSame(level.units, [a, spawned, c]);
      expect([dropped, level.units.includes(b)]).toEqual([[], false]);
    });

    test("finds by id an object that only an earlier field held", () => {
      const file = save(make(game.Level, { units: [unit("a")] }));
      const level = load(file);
      const moved = (level.hero = level.units.pop());
      load(file, { into: level });
      expect(level.hero).toBeNull();
      expectSame(level.units, [moved]);
    });

    test("does not take another save's ids for this one's", () => {
      const [left, right] = [door("left"), door("right")];
      const level = make(game.Level, { left, right });
      const slot = (hero) =>
        save(make(game.Level, { hero, left: door("left", true), right: door("right") }));
      for (const file of [slot(null), slot(unit("a")), slot(null)]) {
        load(file, { into: level });
        expectSame([level.left, level.right], [left, right]);
        expect([left.open, right.open]).toEqual([true, false]);
      }
    });

    test("matches by key in records and maps", () => {
      const [a, b, small, large] = ["a", "b", "small", "large"].map((name) => unit(name));
      const { Small, Large } = game.Size;
      const level = make(game.Level, { byName: { a, b } });
      level.bySize.set(Small, small).set(Large, large);
      const file = save(level);
      level.byName = { b, a };
      level.bySize = new Map([...level.bySize].toReversed());
      load(file, { into: level });
      const { byName, bySize } = level;
      expectSame([byName.a, byName.b, bySize.get(Small), bySize.get(Large)], [a, b, small, large]);
    });

    test("matches by key in maps that are nested, or whose keys are saved in another form", () => {
      const { Small, Large } = game.Size;
      const pairs = [
        [Small, Large],
        [Small, Large],
        [Math.fround(0.1), NaN],
        [1n, 2n],
      ];
      const maps = pairs.map((keys) => new Map(keys.map((key) => [key, unit(String(key))])));
      const holding = ([floor, bySize, byWeight, byPay]) => ({
        floors: [floor],
        annex: { bySize },
        byWeight,
        byPay,
      });
      const file = save(make(game.Barracks, holding(maps)));
      const into = make(game.Barracks, holding(maps.map((map) => new Map([...map].toReversed()))));
      const { floors, annex, byWeight, byPay } = load(file, { into });
      const unitsIn = (all) => all.flatMap((map) => [...map.values()]);
      expectSame(unitsIn([floors[0], annex.bySize, byWeight, byPay]), unitsIn(maps));
    });

    test("what a factory does to live objects gives way to the file", () => {
      const [bees, idle] = [1, 2].map((pollen) => [make(game.Bee, { pollen })]);
      const [saved, hive] = [make(game.Hive, { bees, idle, hatched: 7 }), new game.Hive()];
      load(save(saved), { into: hive, context: hive });
      expect([hive, game.calls.length]).toEqual([saved, 2]);
    });

    test("what a factory does to live objects is undone if the load fails", () => {
      const [old, hive] = [new game.Bee(), new game.Hive()];
      hive.idle.push(old);
      const { stats } = hive;
      const bees = [1, 13].map((pollen) => make(game.Bee, { pollen }));
      const file = save(make(game.Hive, { bees, hatched: 7 }));
      expect(thrownBy(() => load(file, { into: hive, context: hive })).built).toHaveLength(2);
      expectSame([hive.stats, ...hive.bees, ...hive.idle], [stats, old]);
      expect([hive.hatched, stats.strength]).toEqual([0, 1]);
    });

    test("drops what has been spawned since the load, and builds what has died", () => {
      const level = load(save(make(game.Level, { units: [unit("a"), unit("b"), unit("c")] })));
      const file = save(level);
      const [a, b, c] = level.units;
      const spawned = unit("d");
      level.units = [spawned, a, c];
      const dropped = [];
      load(file, { into: level, onDrop: (each) => dropped.push(each) });
      expect(level.units.map(({ name }) => name)).toEqual(["a", "b", "c"]);
      expect(level.units.map((each) => [a, b, c, spawned].indexOf(each))).toEqual([0, -1, 2]);
      expectSame(dropped, [spawned]);
    });

    test("does not drop an object that a factory has taken from a pool", () => {
      const [spent, other] = [new game.Dart(), new game.Dart()];
      const quiver = make(game.Quiver, { spare: [spent, other] });
      const file = save(make(game.Quiver, { flying: [make(game.Dart, { range: 3 })] }));
      const dropped = [];
      load(file, { into: quiver, context: [spent], onDrop: (each) => dropped.push(each) });
      expectSame([...quiver.flying, ...dropped], [spent, other]);
      expect(spent.range).toBe(3);
    });

    test("drops an object whose getter throws, as a destroyed one's may", () => {
      const [kept, destroyed] = [unit("kept"), unit("destroyed")];
      Object.defineProperty(destroyed, "target", { get: () => undefined.body });
      const level = make(game.Level, { units: [kept, destroyed] });
      const dropped = [];
      const file = save(make(game.Level, { units: [unit("a")] }));
      load(file, { into: level, onDrop: (each) => dropped.push(each) });
      expectSame([...level.units, ...dropped], [kept, destroyed]);
    });

    test.each(["name", "target"])(
      "names an object that stays, whose getter of %s throws",
      (key) => {
        const level = () => make(game.Level, { units: [unit("a"), unit("b")] });
        const [file, into] = [save(level()), level()];
        into.units[0].name = "changed";
        into.units.push(unit("c"));
        Object.defineProperty(into.units[1], key, { get: () => undefined.body });
        const { message, cause } = thrownBy(() => load(file, { into }));
        expect(message).toMatch(/^Unit#3: A getter threw: .*body/);
        expect(cause).toBeInstanceOf(TypeError);
        expect([into.units.length, into.units[0].name]).toEqual([3, "changed"]);
      },
    );

    test.each([{}, { onDrop() {} }])(
      "fills the one in place of two objects with one id",
      (options) => {
        const [hero, door] = [unit("hero"), unit("guard")];
        const file = save(make(game.Level, { hero, units: [door] }), { document: "cave" });
        const [into, other] = [load(file), load(file)];
        const [own, twin] = [into.units[0], other.units[0]];
        // The first is met before the one in place, and the second after it.
        into.hero = twin;
        into.byName = { last: load(file).units[0] };
        own.name = twin.name = "changed";
        load(file, { ...options, into });
        expectSame(into.units, [own]);
        expect([own.name, twin.name]).toEqual(["guard", "changed"]);
      },
    );

    test("gives each text, whether or not the live one starts alike", () => {
      const names = [
        "",
        "a",
        "ab",
        "ac",
        "\u00e9",
        "\u0161",
        "a\u0161",
        "x".repeat(63),
        "x".repeat(64),
      ];
      for (const name of names) {
        const into = names.map((live) => unit(live));
        load(save(names.map(() => unit(name))), { into });
        expect(into.map((each) => each.name)).toEqual(names.map(() => name));
      }
    });

    test("objects keep their ids through a load that fails, and have the file's after one that does not", () => {
      const meters = (most) => [1, 2].map(() => make(game.Meter, { most }));
      const into = load(save(meters(5))).toReversed();
      const before = game.save(into);
      thrownBy(() => load(save(meters(3), { document: "other" }), { into }));
      expect(game.save(into)).toBe(before);
      const file = meters(6);
      load(save(file, { document: "other" }), { into });
      expect(game.save(into)).toBe(game.save(file));
    });

    test.each([null, 0, 1])("goes by an object's own place, not a target's (%s)", (aimed) => {
      const doors = [door("a"), door("b", true)];
      const [left, right] = [door("left"), door("right", true)];
      for (const [all, fields] of [
        [doors, { doors }],
        [[left, right], { left, right }],
      ]) {
        const hero = unit("hero", { target: all[1] });
        const level = make(game.Level, { hero, ...fields });
        const file = save([hero, level]);
        hero.target = all[aimed] ?? null;
        load(file, { into: [hero, level] });
        expectSame([...level.doors, level.left, level.right].filter(Boolean), all);
        expect([hero.target, all.map(({ open }) => open)]).toEqual([all[1], [false, true]]);
      }
    });

    test("never changes a constant, or a struct that two objects share", () => {
      const [shared, frozen] = [new game.Stats(), Object.freeze(new game.Stats())];
      const constants = [shared, shared, frozen, game.Stats.NONE];
      const strong = (strength) => make(game.Stats, { strength });
      const at = new game.Vec3(1, 2, 3);
      const saved = constants.map((_, n) =>
        unit("", { at, stats: strong(n + 2), weakness: strong(9) }),
      );
      for (const some of [[0, 1], [2], [3]]) {
        const into = some.map((n) => unit("", { stats: constants[n] }));
        load(save(some.map((n) => saved[n])), { into });
        expect(into.map((each) => each.stats.strength)).toEqual(some.map((n) => n + 2));
        expect([into[0].weakness.strength, into[0].at]).toEqual([9, at]);
      }
      expect([...constants, game.WEAK].map(({ strength }) => strength)).toEqual([1, 1, 1, 1, 1]);
      expect(game.ORIGIN).toEqual(new game.Vec3());
    });

    test("neither fills nor drops the objects of another document", () => {
      const shared = unit("shared");
      save(shared, { document: "cast" });
      const into = unit("a", { target: shared });
      const onDrop = () => expect.fail();
      load(save(unit("a", { target: unit("own") })), { into, onDrop });
      expect([into.target.name, shared.name]).toEqual(["own", "shared"]);
    });

    test("replaces a frozen object, and fills the others", () => {
      const frozen = Object.freeze(unit("constant"));
      const into = unit("a", { target: frozen });
      load(save(unit("b", { target: unit("own") })), { into });
      expect([into.name, into.target.name, frozen.name]).toEqual(["b", "own", "constant"]);
    });

    test("a getter that saves does not confuse the save or the load around it", () => {
      const [a, b] = [unit("a"), unit("b")];
      Object.assign(a, { target: b });
      Object.assign(b, { target: a });
      const file = save([a, b]);
      let name = "a";
      const get = () => save(unit("other", { target: make(game.Unit) })) && name;
      const set = (value) => (name = value);
      Object.defineProperty(a, "name", { get, set });
      expect(save([a, b])).toEqual(file);
      b.target = null;
      expect(load(file, { into: [a, b] })[1].target).toBe(a);
    });

    test("fills sealed objects", () => {
      const into = Object.seal(unit("a", { stats: Object.seal(new game.Stats()) }));
      const { stats } = into;
      load(save(unit("b", { stats: make(game.Stats, { strength: 5 }) })), { into });
      expect([into.name, stats.strength]).toEqual(["b", 5]);
    });

    test.each([
      [
        () => unit("a"),
        () => door("a"),
        'root: The file has an object of class "Unit" here, but "into" has an instance of Door',
      ],
      [
        () => [unit("a")],
        () => unit("a"),
        'root: The file has a list of 1 here, but "into" has an instance of Unit',
      ],
      [
        () => unit("a"),
        () => [unit("a")],
        'root: The file has an object of class "Unit" here, but "into" has a list of 1',
      ],
      [
        () => [unit("a"), unit("b")],
        () => [unit("c")],
        'root: The file has a list of 2 here, but "into" has a list of 1',
      ],
      [
        () => [unit("a"), unit("b")],
        () => [unit("c"), null],
        'root[1]: The file has an object of class "Unit" here, but "into" has null',
      ],
      [
        () => unit("a"),
        () => null,
        'root: The file has an object of class "Unit" here, but "into" has null',
      ],
      [
        () => [unit("a"), unit("b")],
        () => Array(2).fill(unit("c")),
        'root[1]: Either the file or "into" has this object twice',
      ],
    ])("refuses the wrong roots (%#)", (saved, live, message) => {
      const into = live();
      const before = JSON.stringify(into);
      expect(thrownBy(() => load(save(saved()), { into })).message).toBe(message);
      expect(JSON.stringify(into)).toBe(before);
    });

    test("refuses to build what only the game may, and changes nothing", () => {
      const level = make(game.Level, { doors: [door("a")], hero: unit("live") });
      const file = save(
        make(game.Level, { doors: [door("a", true), door("b")], hero: unit("saved") }),
      );
      expect(thrownBy(() => load(file, { into: level })).message).toBe(
        'Door#4: Only the game may build a "Door", and "into" has too few. If they come and go, give the class a static create in place of construct: false',
      );
      expect([level.doors[0].open, level.hero.name]).toEqual([false, "live"]);
    });

    test("runs no setter for a file that it refuses", () => {
      const into = [bat(), bat()];
      const file = save([bat({ alpha: 0.5 }), bat({ heading: new game.Angle(400) })]);
      expect(thrownBy(() => load(file, { into, context: stage })).problems[0].path).toBe(
        "Bat#2.heading",
      );
      expect(game.calls).toEqual([]);
    });

    test("runs no setter for a file that it refuses, also where no class has side effects", () => {
      const into = [new game.Gauge(), new game.Gauge()];
      const wrong = make(game.Gauge, { heading: new game.Angle(400) });
      const file = save([make(game.Gauge, { level: 5 }), wrong]);
      expect(thrownBy(() => load(file, { into })).problems[0].path).toBe("Gauge#2.heading");
      expect(into.map(({ level, writes }) => [level, writes])).toEqual([
        [0, 0],
        [0, 0],
      ]);
    });

    test("runs each setter once, though a struct that is held twice makes it start again", () => {
      const needle = new game.Needle();
      const into = [make(game.Gauge, { needle }), make(game.Gauge, { needle })];
      const saved = (length) =>
        make(game.Gauge, { level: length, needle: make(game.Needle, { length }) });
      load(save([saved(2), saved(3)]), { into });
      expect(into.map((each) => [each.level, each.needle.length, each.writes])).toEqual([
        [2, 2, 2],
        [3, 3, 2],
      ]);
      expect(needle.length).toBe(1);
    });

    test("puts back a value that another field's setter limits", () => {
      const into = make(game.Meter, { most: 20, level: 15 });
      thrownBy(() => load(save(make(game.Meter, { most: 3, level: 2 })), { into }));
      expect([into.most, into.level]).toEqual([20, 15]);
    });

    test.each([
      ["alpha 0.25", "Bat#2.alpha: The setter threw: Out of order"],
      ["afterLoad 3", "Bat#2: afterLoad threw: Out of order"],
    ])("puts every field back where %s throws", (call, message) => {
      const into = [bat(), bat()];
      const before = game.save(into);
      const file = save([bat({ alpha: 0.5, speed: 2 }), bat({ alpha: 0.25, speed: 3 })]);
      game.faulty.call = call;
      const onDrop = () => expect.fail();
      expect(thrownBy(() => load(file, { into, context: stage, onDrop })).message).toBe(message);
      expect(game.save(into)).toBe(before);
    });

    test("an onDrop that throws still hears of every object", () => {
      const into = make(game.Level, { units: [unit("a"), unit("b")] });
      const onDrop = ({ name }) => expect.fail(name);
      const error = thrownBy(() => load(save(new game.Level()), { into, onDrop }));
      expect(error.problems.map(({ message }) => message)).toEqual([
        "onDrop threw: a",
        "onDrop threw: b",
      ]);
      expect(into.units).toEqual([]);
    });
  });
});

describe("files of other builds", () => {
  test("a factory gets a renamed field under today's name", () => {
    const text = game.save(bat({ size: game.Size.Large })).replace('"size"', '"sort"');
    expect(game.load(text, { context: stage }).saved.size).toBe("Large");
  });

  test("a field that the file lacks keeps its live value, and what it holds is not dropped", () => {
    const text = edit(game.save(new game.Level()), (row) => delete row.units);
    const into = make(game.Level, { units: [unit("a")] });
    game.load(text, { into, onDrop: () => expect.fail() });
    expect(into.units).toHaveLength(1);
  });

  test("a reference whose id is an object is refused, also with into", () => {
    const into = unit("a", { target: unit("b") });
    const text = edit(game.save(into), (row) => (row.target = { $ref: { toString: 1 } }));
    expect(thrownBy(() => game.load(text, { into })).problems[0].path).toBe("Unit#1.target");
  });

  test("a live object keeps the unknown fields of its last file alone", () => {
    const into = unit("a");
    const plain = game.save(into);
    game.load(
      edit(plain, (row) => (row.mood = "calm")),
      { into, ...quietly },
    );
    expect(game.save(into)).toContain("calm");
    const wrong = edit(plain, (row) => (row.name = 1));
    expect(() => game.load(wrong, { into })).toThrow("Expected text");
    expect(game.save(into)).toContain("calm");
    game.load(plain, { into });
    expect(game.save(into)).toBe(plain);
  });

  test.each([
    ["an unknown field", (row) => ([row.rival, row.twin] = [row.twin, null])],
    ["nothing", (row) => (row.twin = null)],
  ])("an object that only %s leads to is kept, and not built", (_, change) => {
    const text = edit(game.save(spark({ twin: spark({ speed: 7, tail: spark() }) })), change);
    const loaded = game.load(text, { context: stage, ...quietly });
    expectSame(stage.children, [loaded]);
    expect(JSON.parse(game.save(loaded))).toEqual(JSON.parse(text));
  });
});

describe("clone", () => {
  test("gives the context and the saved fields", () => {
    const copy = game.clone(game.registry, bat({ size: game.Size.Large }), { context: stage });
    expectSame([...stage.children, copy.woke], [copy, stage]);
    expect(copy.saved.size).toBe("Large");
  });

  test("builds each object once, also where a reference comes before its owner", () => {
    const late = spark();
    const original = spark({ aura: new game.Aura(), twin: late, tail: spark({ tail: late }) });
    game.calls.length = 0;
    const copy = game.clone(game.registry, original, { context: stage });
    expect(copy.twin).toBe(copy.tail.tail);
    expect(game.calls.toSorted()).toEqual(["create 0", "create 1", "create 2", "new Aura"]);
  });

  test.each([
    [() => [spark(), door("a")], () => stage, /^Door: Only the game may build/],
    [() => [spark(), spark({ heading: 3 })], () => stage, /^Spark.heading: Expected exactly/],
    [() => spark(), () => undefined, /^Spark: A "Spark" needs a context/],
  ])("builds nothing where it must fail (%#)", (value, context, message) => {
    const original = value();
    const error = thrownBy(() => game.clone(game.registry, original, { context: context() }));
    expect(error.message).toMatch(message);
    expect(game.calls).toEqual([]);
  });

  test.each(["create Large", "alpha 0.5"])("hands over what it built before %s threw", (call) => {
    const original = [bat(), bat({ size: game.Size.Large, alpha: 0.5 })];
    game.faulty.call = call;
    const error = thrownBy(() => game.clone(game.registry, original, { context: stage }));
    expect(stage.children).not.toEqual([]);
    expectSame(error.built, stage.children);
  });
});

test("setParameters builds a struct once, and none for a vector that it refuses", () => {
  const [live, aura] = [spark(), make(game.Aura, { radius: 3 })];
  const edits = (speed) => [
    { key: "aura", value: aura },
    { key: "speed", value: speed },
  ];
  thrownBy(() => game.set(live, edits(50)));
  expect(game.calls).toEqual([]);
  game.set(live, edits(5));
  expect([game.calls, live.aura.radius]).toEqual([["new Aura"], 3]);
});

import { expect, test } from "vitest";
import { loadGame, make } from "./game.js";

const game = await loadGame("plain");
const { Beak, Bird, BrokenWing, Diet, Duck, Eagle, Mallard, Nest, Vec3, Wing } = game;
const { registry, problems } = game;
const to = (value, options?) => game.toPlain(registry, value, options);
const from = (data, options) => game.fromPlain(registry, data, options);

test("an object is its fields, with a $type only where the place does not name the class", () => {
  const bird = make(Bird, {
    diet: Diet.Insects,
    wings: [new Wing(), new BrokenWing()],
    song: { notes: 2, wing: new Wing() },
    nest: make(Nest, { eggs: 3 }),
  });
  const data = {
    speed: 30,
    at: [0, 1, 0],
    diet: "Insects",
    wings: [{ span: 1 }, { $type: "BrokenWing", span: 1, days: 0 }],
    song: { notes: 2, wing: { span: 1 } },
    nest: { eggs: 3 },
    mate: null,
  };
  expect(to(bird)).toStrictEqual(data);
  expect(from(data, { as: Bird })).toStrictEqual(bird);
  expect(to(new Wing())).toStrictEqual({ span: 1 });
  expect(from({ span: 2 }, { as: Wing })).toStrictEqual(make(Wing, { span: 2 }));
});

test("lists and records hold subclasses, and keys of any name", () => {
  const birds = [new Bird(), new Eagle()];
  expect(to(birds, { as: [Bird] }).map(({ $type }) => $type)).toEqual([undefined, "Eagle"]);
  expect(from(to(birds), { as: [Bird] })).toStrictEqual(birds);
  const named = Object.fromEntries(
    ["$schema", "__proto__", "$type"].map((key) => [key, new Bird()]),
  );
  expect(Object.entries(from(to(named), { as: { record: Bird } }))).toStrictEqual(
    Object.entries(named),
  );
  expect(from({ $schema: "birds.schema.json" }, { as: { record: Bird } })).toEqual({});
});

test("text loads as people save it, with former names, a context and warnings", () => {
  const warnings = [];
  const text = `\uFEFF[\r\n// Slow\r\n{ "pace": -1, "diet": "Bugs", "legs": 2, },\r\n]`;
  const onWarning = ({ path, message }) => warnings.push(`${path}: ${message}`);
  const [bird] = from(text, { as: [Bird], context: "sky", onWarning });
  expect(bird).toMatchObject({ speed: -1, diet: Diet.Insects, loadedWith: "sky" });
  expect(warnings).toEqual([expect.stringMatching(/^\[0\].pace: -1 is below the minimum/)]);
});

test.each([
  [{ sped: 1 }, `sped: The class "Bird" has no field "sped". Did you mean "speed"?`],
  [
    { wings: [{ sapn: 1 }] },
    `wings[0].sapn: The class "Wing" has no field "sapn". Did you mean "span"?`,
  ],
  [
    { song: { note: 1, notes: 1 } },
    `song.note: This type has no field "note". Did you mean "notes"?`,
  ],
  [{ nest: { eggs: "3" } }, `nest.eggs: Expected a number`],
  [{ $type: "Egale" }, `$type: The class "Egale" is unknown. Did you mean "Eagle"?`],
  [{ $type: "Nest" }, `$type: Expected a "Bird", but found a "Nest"`],
  [{ $id: "7" }, `$id: The class "Bird" has no field "$id"`],
  [{ mate: {} }, "mate: Plain data cannot refer to an object"],
  [{ nest: { $ref: "1" } }, "nest: Plain data cannot refer to an object"],
  [{ $version: 2 }, "$version: The data was saved by version 2"],
  [{ $version: "1" }, "$version: Expected a version"],
  [[], ": Expected an object, but found"],
])("%j is refused at its place", (data, message) => {
  expect(problems(() => from(data, { as: Bird }))).toEqual([expect.stringContaining(message)]);
});

test("what has no plain form is refused", () => {
  const nest = new Nest();
  expect(problems(() => to(make(Bird, { mate: new Bird() })))[0]).toMatch(
    /^mate: Plain data cannot/,
  );
  expect(problems(() => to([make(Bird, { nest }), make(Bird, { nest })]))[0]).toMatch(
    /^\[1\].nest: This object is held twice/,
  );
  expect(problems(() => to({ a: make(Bird, { speed: "1" }) }))[0]).toMatch(
    /^a.speed: Expected a number/,
  );
  expect(problems(() => from({}, { as: Date }))[0]).toMatch(/^as: Expected a marked class/);
  expect(problems(() => from([null], { as: [Bird] }))[0]).toMatch(/^\[0\]: Expected a "Bird"/);
  const cycle = {};
  cycle.other = cycle;
  expect(problems(() => from(cycle, { as: Bird }))[0]).toMatch(/nested more than/);
});

test("a class with migrations states its version, and each object is migrated from its own", () => {
  expect(to(new Duck())).toStrictEqual({
    $version: 2,
    beak: { $type: "Beak", $version: 2, length: 0 },
    home: null,
  });
  expect(to(new Mallard()).$version).toEqual({ Duck: 2, Mallard: 1 });
  const old = { $version: 1, beak: { $version: 1, length: 3 }, pond: { eggs: 2 } };
  const fields = { beak: make(Beak, { length: 30 }), home: make(Nest, { eggs: 2 }) };
  const [duck, mallard] = [make(Duck, fields), make(Mallard, fields)];
  const all = [old, to(duck), { ...old, $type: "Mallard" }, to(mallard, { as: Duck })];
  expect(from(all, { as: [Duck] })).toStrictEqual([duck, duck, mallard, mallard]);
  expect(problems(() => from([{}], { as: [Duck] }))[0]).toMatch(/^\[0\]: .*needs a "\$version": 2/);
});

test("into fills the live objects, and a list or a record follows the data", () => {
  const as = { record: Bird };
  const birds = from({ a: { nest: { eggs: 1 } }, b: {}, c: {} }, { as });
  const { a, b } = birds;
  const { nest } = a;
  const next = { d: { speed: 4 }, b: { $type: "Eagle" }, a: { speed: 1, nest: { eggs: 2 } } };
  expect(from(next, { as, into: birds })).toBe(birds);
  expect(Object.keys(birds)).toEqual(["d", "b", "a"]);
  expect([birds.a === a, a.nest === nest, birds.b === b]).toEqual([true, true, false]);
  expect([a.speed, nest.eggs, birds.d.speed]).toEqual([1, 2, 4]);

  const wings = [new Wing()];
  const [first] = wings;
  from([{ span: 5 }, { span: 6 }], { as: [Wing], into: wings });
  expect([wings[0] === first, first.span, wings[1].span]).toEqual([true, 5, 6]);
  expect(from([], { as: [Wing], into: wings })).toEqual([]);
});

test("a refused load changes nothing, and no load changes an id", () => {
  const text = game.save([make(Bird, { nest: new Nest() }), new Bird()], { document: "birds" });
  const birds = game.load(text);
  const { nest } = birds[0];
  problems(() => from({ speed: 1, at: [1, 2, 3], sped: 2 }, { into: birds[1] }));
  expect(birds[1].at).toEqual(new Vec3(0, 1, 0));
  from(to(birds[0]), { into: birds[0] });
  expect(birds[0].nest).toBe(nest);
  expect(game.save(birds)).toBe(text);
  expect(game.save(from({}, { as: Bird }))).toBe(game.save(new Bird()));
});

test("setParameters takes a field's former name, but not beside today's", () => {
  const bird = new Bird();
  game.set(bird, [{ key: "pace", value: 7 }]);
  expect(bird.speed).toBe(7);
  const twice = ["speed", "pace"].map((key) => ({ key, value: 1 }));
  expect(problems(() => game.set(bird, twice))).toEqual([
    "Bird.pace: This parameter is given twice",
  ]);
});

test.each([
  ["JSON", game.save, game.load],
  ["binary", game.pack, game.unpack],
])("a save game in %s does not undo a balance patch", (_, save, load) => {
  const stats = (maximum, now) => make(game.Stats, { maximum, now });
  const played = { jump: 1, note: "old", marker: new Nest(), coins: 7 };
  const hero = make(game.Hero, { ...played, stats: stats(1, 2), bag: [stats(1, 3)] });
  const saved = save(hero, { profile: "save" });
  const onWarning = () => expect.unreachable();
  const state = { coins: 7, stats: stats(10, 2), bag: [stats(10, 3)] };
  expect(load(saved, { onWarning })).toStrictEqual(make(game.Hero, state));

  const live = make(game.Hero, { jump: 600, note: "new", stats: stats(20, 0) });
  load(saved, { into: live, onWarning });
  expect(live).toMatchObject({ ...state, jump: 600, note: "new", stats: stats(20, 2) });
  expect(load(save(hero))).toStrictEqual(hero);
  expect(JSON.parse(game.save(hero, { profile: "save" }))).toMatchObject({
    profile: "save",
    objects: [{ $type: "Hero" }],
  });
});

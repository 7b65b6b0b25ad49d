import { describe, expect, onTestFinished, test } from "vitest";
import { game, inspect } from "./store.js";

const { Harness, Knight, Party, STANDARD, Vec3, buff } = game;
const party = (fields = {}) => Object.assign(new Party(), fields);
const levels = ({ buffs }) => buffs.map(({ name, level }) => `${name} ${level}`);

describe("an undo takes back only the edit", () => {
  test("of an item, a map's value and an Add, after the game has added entries", () => {
    const a = party();
    const { store, set, change } = inspect([a]);
    set(["words", 0], "x");
    set(["prices", 0, "value"], 4);
    change(["words"], (list) => list.push("mine"));
    a.words.push("d", "e", "f");
    a.prices.set("club", 1);
    while (store.undo());
    expect([a.words.join(), [...a.prices].join()]).toEqual(["a,b,c,d,e,f", "axe,3,bow,5,club,1"]);
    while (store.redo());
    expect([a.words.join(), [...a.prices].join()]).toEqual([
      "x,b,c,mine,d,e,f",
      "axe,4,bow,5,club,1",
    ]);
  });

  test.each([
    ["in place", (a) => a.buffs.shift()],
    ["in a new list", (a) => (a.buffs = a.buffs.slice(1))],
    ["among copies", (a) => (a.buffs = [Object.assign(buff("shield", 9), { heat: 2 })])],
  ])("of an entry that the game has dropped %s", (_, drop) => {
    const a = party();
    const { store, set } = inspect([a]);
    set(["buffs", 0, "level"], 5);
    drop(a);
    store.undo();
    expect(levels(a)).toEqual(["shield 9"]);
  });

  test("in a list whose items the game copies in every frame", () => {
    const a = party();
    const { store, set, look } = inspect([a]);
    const frame = () => {
      a.buffs = a.buffs.map((each) => Object.assign(buff(""), each, { heat: each.heat + 1 }));
      look();
    };
    set(["buffs", 1, "level"], 5);
    frame();
    a.buffs.unshift(buff("rage", 5));
    frame();
    store.undo();
    expect([levels(a), a.buffs[2].heat]).toEqual([["rage 5", "haste 1", "shield 9"], 2]);
  });

  test.each([
    ["changes others in place", [1, 5, 1, 0], [1, 0, 1, 0]],
    ["shifts and pushes", [5, 0, 0, 7], [0, 0, 0, 7]],
    ["adds equal items", [0, 0, 5, 0, 0, 0], [0, 0, 0, 0, 0, 0]],
    ["puts another in its place", [0, 6, 0, 0], [0, 6, 0, 0]],
  ])("among equal numbers, where the game %s", (_, changed, wanted) => {
    const a = party({ counts: [0, 0, 0, 0] });
    const { store, set } = inspect([a]);
    set(["counts", 1], 5);
    a.counts = changed;
    store.undo();
    expect(a.counts).toEqual(wanted);
  });

  test("in nested lists that the game has reordered", () => {
    const a = party({
      grid: [
        [1, 2],
        [3, 4],
      ],
    });
    const { store, set, change } = inspect([a]);
    set(["grid", 0, 1], 9);
    change(["buffs", 0, "marks"], (list) => list.push(1));
    a.grid.reverse()[1].unshift(0);
    a.buffs.reverse()[1].marks.push(2);
    while (store.undo());
    expect([a.grid, a.buffs[1].marks]).toEqual([
      [
        [3, 4],
        [0, 1, 2],
      ],
      [2],
    ]);
  });

  test("where the game has taken a key since", () => {
    const a = party();
    const { store, set, change } = inspect([a]);
    set(["prices", 0, "key"], "adze");
    change(["prices"], (list) => list.pop());
    a.prices.set("axe", 1).set("bow", 2);
    while (store.undo());
    expect([[...a.prices].join(), store.errors.size]).toEqual(["adze,3,axe,1,bow,2", 0]);
  });

  test("where the game has put in another struct, or another variant", () => {
    const [a, knight] = [party({ orders: [{ kind: "walk", pace: 1 }] }), new Knight()];
    const [first, second] = [inspect([a]), inspect([knight])];
    first.set(["orders", 0, "pace"], 2);
    second.set(["own", "plates"], 2);
    a.orders[0] = { kind: "wait", delay: 3 };
    knight.own = Object.assign(new Harness(), { plates: 4 });
    expect([first.store.undo(), second.store.undo()]).toEqual([true, true]);
    expect([a.orders, knight.own.plates]).toEqual([[{ kind: "wait", delay: 3 }], 4]);
  });

  test("of a gesture on a whole list, as a custom widget makes it", () => {
    const a = party({ counts: [1, 2] });
    const handle = inspect([a]).at("counts");
    handle.preview((old) => old.with(0, 10));
    a.counts.push(3);
    handle.preview((old) => old.with(0, 20));
    expect(a.counts).toEqual([20, 2, 3]);
    handle.cancel();
    expect(a.counts).toEqual([1, 2, 3]);
  });
});

describe("an edit within a struct", () => {
  test("leaves it, its list and its neighbours the objects that they are", () => {
    const a = party({ path: [new Vec3(1), new Vec3(2)] });
    const [{ buffs }, [haste, shield], [start, end]] = [a, a.buffs, a.path];
    const { marks } = haste;
    haste.ticks = shield.ticks = 7;
    const { store, set } = inspect([a]);
    set(["buffs", 0, "level"], 5);
    set(["path", 0, 0], 5);
    const kept = () => [
      a.buffs === buffs,
      buffs[0] === haste,
      buffs[1] === shield,
      haste.marks === marks,
      a.path[1] === end,
    ];
    expect([kept(), haste.level, haste.ticks, start.x]).toEqual([Array(5).fill(true), 5, 7, 1]);
    while (store.undo());
    expect([kept(), haste.level, shield.ticks]).toEqual([Array(5).fill(true), 1, 7]);
  });

  test("runs its afterLoad, and a refused one changes nothing", () => {
    const knight = new Knight();
    const { own } = knight;
    own.hits = 3;
    const { set } = inspect([knight]);
    expect([set(["own", "plates"], 2), set(["own", "charm", "level"], 1e7)]).toEqual([true, false]);
    expect([knight.own === own, own.weight, own.hits, own.charm.level]).toEqual([true, 20, 3, 1]);
  });

  test("runs the setter of its field, which may refuse, copy or refill", () => {
    const knight = new Knight();
    const [{ worn }, [rope]] = [knight, knight.bag];
    const { store, set, edits } = inspect([knight]);
    expect([set(["worn", "plates"], 2), set(["worn", "plates"], 9)]).toEqual([true, false]);
    expect([knight.worn === worn, worn.plates, knight.heard[0]]).toEqual([true, 2, 2]);
    expect(edits.changes().map(({ field }) => field)).toEqual(["worn"]);
    set(["lent", "level"], 3);
    knight.heard.length = 0;
    set(["bag", 0, "level"], 4);
    expect([knight.lent.level, knight.bag[0] === rope, rope.level, knight.heard]).toEqual([
      3,
      true,
      4,
      [1],
    ]);
    while (store.undo());
    expect([worn.plates, knight.lent.level, rope.level, knight.heard.at(-1)]).toEqual([1, 1, 1, 1]);
  });

  test.each([
    ["that an initializer names", "issued", () => STANDARD],
    ["that is static", "own", () => Harness.NONE],
    ["that is frozen", "own", () => Object.freeze(new Harness())],
    ["that another object holds too", "own", (other) => other.own],
  ])("replaces a constant %s, and an undo brings that back", (_, field, find) => {
    const [knight, other] = [new Knight(), new Knight()];
    const constant = (knight[field] = find(other));
    const { store, set } = inspect([knight], { objects: () => [knight, other] });
    set([field, "offset", 0], 2);
    const copy = knight[field];
    set([field, "charm", "level"], 3);
    expect([knight[field] === copy, copy.offset.x, copy.charm.level]).toEqual([true, 2, 3]);
    expect([constant.offset === Vec3.ZERO, Vec3.ZERO.x, constant.charm.level]).toEqual([
      true,
      0,
      1,
    ]);
    while (store.undo());
    expect([knight[field] === constant, constant.charm.level]).toEqual([true, 1]);
    while (store.redo());
    expect([knight[field].charm.level, constant.charm.level]).toEqual([3, 1]);
  });

  test("replaces a constant that bindings do not mark, since a fresh instance has it too", () => {
    const field = game.registry.find("Recruit").fields[0];
    onTestFinished(() => void (field.shared = true));
    field.shared = false;
    const recruit = new game.Recruit();
    inspect([recruit]).set(["issued", "plates"], 2);
    expect([recruit.issued.plates, STANDARD.plates]).toEqual([2, 1]);
  });

  test("is not how a reset of its list turns it into another entry", () => {
    const rage = buff("rage");
    const a = party({ buffs: [rage] });
    const { store, at } = inspect([a]);
    at("buffs").reset();
    expect([levels(a), rage.name]).toEqual([["haste 1", "shield 9"], "rage"]);
    store.undo();
    expect([a.buffs.length, a.buffs[0] === rage]).toEqual([1, true]);
  });

  test("replaces a value type that holds it", () => {
    const knight = new Knight();
    const { glow } = knight;
    const { store, at } = inspect([knight]);
    at("glow").edit((old) => ({ ...old, level: 2 }));
    expect([knight.glow.source.level, glow.source.level, store.errors.size]).toEqual([2, 1, 0]);
  });

  test("makes no struct where the game has cleared the field", () => {
    const knight = Object.assign(new Knight(), { spare: new Harness() });
    const handle = inspect([knight]).at("spare", "plates");
    knight.spare = null;
    handle.edit(() => 2);
    expect(knight.spare).toBe(null);
  });
});

describe("the list of changes", () => {
  test("leaves out the game's entries, and a revert leaves them in", () => {
    const a = party();
    const { edits, set, change } = inspect([a]);
    set(["words", 1], "x");
    a.words.unshift("game");
    change(["words"], (list) => list.push("mine"));
    expect(edits.changes()[0].value).toEqual(["a", "x", "c", "mine"]);
    edits.revert(edits.all()[0]);
    expect([a.words, edits.changes()]).toEqual([["game", "a", "b", "c"], []]);
  });

  test.each(["undone", "reverted"])("has an edit of the game's entry, until it is %s", (how) => {
    const a = party();
    const { store, edits, set } = inspect([a]);
    set(["words", 0], "x");
    a.words.push("game");
    set(["words", 3], "y");
    expect(edits.changes()[0].value).toEqual(["x", "b", "c", "y"]);
    if (how === "undone") while (store.undo());
    else edits.revert(edits.all()[0]);
    expect([a.words, edits.changes()]).toEqual([["a", "b", "c", "game"], []]);
  });
});

describe("a stored edit", () => {
  function tuned(edit) {
    let text;
    const persist = { read: () => text, write: (written) => (text = written) };
    edit(inspect([party()], { persist }));
    return (a) => inspect([a], { persist });
  }

  test("finds its entry where the source has moved it, and fills that struct", () => {
    const reload = tuned(({ set }) => {
      set(["buffs", 0, "level"], 5);
      set(["prices", 0, "value"], 4);
    });
    const haste = buff("haste", 1);
    const a = party({
      buffs: [buff("rage"), buff("shield", 8), haste],
      prices: new Map([
        ["bow", 6],
        ["axe", 3],
      ]),
    });
    const { edits } = reload(a);
    expect([levels(a), haste.level, [...a.prices].join()]).toEqual([
      ["rage 1", "shield 8", "haste 5"],
      5,
      "bow,6,axe,4",
    ]);
    for (const edit of edits.all()) edits.revert(edit);
    expect([levels(a), [...a.prices].join()]).toEqual([
      ["rage 1", "shield 8", "haste 1"],
      "bow,6,axe,3",
    ]);
  });

  test("waits for an entry that is not there", () => {
    const reload = tuned(({ set }) => set(["buffs", 0, "level"], 5));
    const a = party({ buffs: [buff("shield", 9)] });
    const { stored, look } = reload(a);
    expect([levels(a), stored.unapplied.size]).toEqual([["shield 9"], 1]);
    a.buffs.push(buff("haste", 1));
    look();
    expect([levels(a), stored.unapplied.size]).toEqual([["shield 9", "haste 5"], 0]);
  });

  test("does not add an item again that a save game has brought", () => {
    const reload = tuned(({ change }) => change(["words"], (list) => list.push("mine")));
    const a = party({ words: ["a", "b", "c", "mine", "game"] });
    reload(a);
    expect(a.words).toEqual(["a", "b", "c", "mine", "game"]);
  });
});

test("a duplicate is what clone makes, with the data of fields and classes that are unknown", () => {
  const { registry, clone, fromJson, toJson } = game;
  const objects = [
    { $id: "1", $type: "Squire", pages: [{ $ref: "2" }] },
    {
      $id: "2",
      $type: "Squire",
      pay: 5,
      motto: "go",
      pages: [{ $ref: "3" }, { $ref: "4" }],
      master: { $ref: "1" },
    },
    { $id: "3", $type: "Squire", harness: { plates: 3, rust: 1 }, master: { $ref: "2" } },
    { $id: "4", $type: "Ghost", haunts: { $ref: "3" } },
  ];
  const text = JSON.stringify({
    reflectory: 1,
    profile: "authoring",
    types: {},
    root: { $ref: "1" },
    objects,
  });
  const [mine, theirs] = [0, 1].map(() => fromJson(registry, text, { onWarning() {} }));
  const { store, at, change } = inspect([mine]);
  const { node } = at("pages", 0);
  change(["pages"], (list) => list.push(game.duplicate(node, list[0], store.schema)));
  theirs.pages.push(clone(registry, theirs.pages[0]));
  expect(toJson(registry, mine)).toBe(toJson(registry, theirs));
  const [, copy] = mine.pages;
  expect([
    copy.loads,
    copy.pay,
    copy.pages[0].master === copy,
    copy.pages[0].harness.weight,
  ]).toEqual([1, 5, true, 30]);
});

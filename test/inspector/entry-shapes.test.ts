// Entries keep their identity in sets, tuples, unions and nested collections, and across several targets.
import { describe, expect, test } from "vitest";
import { game, inspect } from "./store.js";

const { Caravan, Knight, Party, Squire, buff } = game;
const caravan = (fields = {}) => Object.assign(new Caravan(), fields);
const party = (fields = {}) => Object.assign(new Party(), fields);
const levels = (buffs) => [...buffs].map(({ name, level }) => `${name} ${level}`).join();
const move = (from, to) => (list) => list.splice(to, 0, ...list.splice(from, 1));

describe("an undo and a redo leave the game's changes", () => {
  test("in a set, where the game has added the former item again", () => {
    const a = caravan();
    const { store, set } = inspect([a]);
    set(["seals", 0], "x");
    a.seals.add("a");
    store.undo();
    expect([[...a.seals].join(), store.errors.size]).toEqual(["x,b,a", 0]);
  });

  test("in a set, where the game has taken out the edited item and put in another", () => {
    const a = caravan();
    const { store, set } = inspect([a]);
    set(["seals", 1], "x");
    a.seals.delete("x");
    a.seals.add("y");
    store.undo();
    expect([...a.seals].join()).toBe("a,y");
  });

  test("in a tuple's struct, list and number", () => {
    const a = caravan();
    const [ring] = a.slot;
    const { store, set } = inspect([a]);
    set(["slot", 0, "level"], 5);
    set(["slot", 1, 1], 9);
    a.slot[1].unshift(0);
    a.slot[2] = ring.heat = 7;
    while (store.undo());
    expect([a.slot[0] === ring, ring.level, ring.heat, ...a.slot.slice(1)]).toEqual([
      true,
      1,
      7,
      [0, 1, 2],
      7,
    ]);
    while (store.redo());
    expect([a.slot[0] === ring, ring.level, ...a.slot.slice(1)]).toEqual([true, 5, [0, 1, 9], 7]);
  });

  test("in a list that is a union's member", () => {
    const a = caravan();
    const { store, set } = inspect([a]);
    set(["load", 1], 9);
    a.load.unshift(0);
    store.undo();
    expect(a.load).toEqual([0, 1, 2]);
  });

  test("in a union's list that the edit had emptied or filled", () => {
    const a = caravan({ load: [1] });
    const { store, change } = inspect([a]);
    change(["load"], (list) => list.pop());
    a.load.push(5);
    store.undo();
    expect([a.load, store.errors.size]).toEqual([[1, 5], 0]);
  });

  test.each([
    ["a struct", () => buff("rage")],
    ["a list of another type", () => ["p", "q"]],
  ])("where a union's list has become %s", (_, make) => {
    const a = caravan();
    const { store, set } = inspect([a]);
    set(["load", 1], 9);
    a.load = make();
    store.undo();
    expect([a.load, store.errors.size]).toEqual([make(), 0]);
  });

  test("in a map's lists", () => {
    const a = caravan({
      routes: new Map([
        ["north", [1, 2]],
        ["south", [3]],
      ]),
    });
    const { store, set } = inspect([a]);
    set(["routes", 0, "value", 1], 9);
    a.routes = new Map([
      ["east", [9]],
      ["south", [3, 4]],
      ["north", [0, 1, 9]],
    ]);
    store.undo();
    expect([...a.routes].join(" ")).toBe("east,9 south,3,4 north,0,1,2");
  });

  test("in a map whose keys are structs", () => {
    const [haste, rage] = [buff("haste"), buff("rage")];
    const a = caravan({ byBuff: new Map([[haste, 1]]) });
    const { store, set } = inspect([a]);
    set(["byBuff", 0, "key", "level"], 5);
    set(["byBuff", 0, "value"], 2);
    expect([haste.level, a.byBuff.get(haste)]).toEqual([5, 2]);
    a.byBuff = new Map([[rage, 2], ...a.byBuff]);
    while (store.undo());
    expect([haste.level, a.byBuff.get(haste), a.byBuff.get(rage)]).toEqual([1, 1, 2]);
  });

  test("in a plain object that has gained an optional property", () => {
    const a = caravan();
    const { store, set, look } = inspect([a]);
    set(["camp", "fires"], 2);
    a.camp = { ...a.camp, name: "ford" };
    look();
    store.undo();
    expect(a.camp).toEqual({ guards: [], fires: 0, name: "ford" });
  });

  test.each([
    [{ kind: "rest" }, { kind: "wait", delay: 3 }],
    [{ kind: "walk", pace: 2 }, { kind: "rest" }],
  ])("where the edit made %o, and the game has put in %o", (edited, changed) => {
    const a = caravan();
    const { store, set } = inspect([a]);
    set(["order"], edited);
    a.order = { ...changed };
    store.undo();
    store.redo();
    expect([a.order, store.errors.size]).toEqual([changed, 0]);
  });

  test("in data without a schema", () => {
    const [first, second] = [{ hp: 1 }, { hp: 2 }];
    const a = caravan({ notes: { foes: [first, second] } });
    const { store, at } = inspect([a]);
    at("notes").edit((old) => ({ ...old, foes: old.foes.with(0, { hp: 9 }) }));
    a.notes.foes.unshift({ hp: 0 });
    a.notes.seen = true;
    store.undo();
    expect(a.notes).toEqual({ foes: [{ hp: 0 }, first, second], seen: true });
    expect(a.notes.foes[2]).toBe(second);
  });

  test("and take away an added list that the game has changed within", () => {
    const a = caravan();
    const { store, set, change } = inspect([a]);
    change(["rows"], (list) => list.push([1, 2]));
    set(["rows", 0, 0], 9);
    a.rows[0][1] = 3;
    store.undo();
    expect(a.rows).toEqual([[1, 3]]);
    store.undo();
    expect(a.rows).toEqual([]);
  });

  test("in a curve, whose keys stay in order of time", () => {
    const a = party();
    const { store, change } = inspect([a]);
    change(["fade"], (keys) => keys.pop());
    a.fade.keys.push({ time: 0.5, value: 3 });
    store.undo();
    expect(a.fade.keys.map(({ time }) => time)).toEqual([0, 0.5, 1]);
  });

  test("in a list of dates", () => {
    const a = caravan({ dates: [new Date(1000), new Date(2000)] });
    const { store, at, set } = inspect([a]);
    set(["dates", 0], at("dates", 1).value);
    a.dates.unshift(new Date(0));
    store.undo();
    expect(a.dates.map(Number)).toEqual([0, 1000, 2000]);
  });

  test("among empty slots", () => {
    const haste = buff("haste");
    const a = caravan({ slots: [null, haste, null] });
    const { store, change } = inspect([a]);
    change(["slots"], move(1, 0));
    a.slots.push(buff("rage"));
    store.undo();
    expect(a.slots.map((each) => each?.name)).toEqual([undefined, "haste", undefined, "rage"]);
  });

  test("around an item that was moved", () => {
    const a = party({ words: ["a", "b", "c", "d"] });
    const { store, change } = inspect([a]);
    change(["words"], move(0, 3));
    a.words.splice(1, 1, "game");
    store.undo();
    expect(a.words.join()).toBe("a,b,game,d");
    a.words.shift();
    store.redo();
    expect(a.words.join()).toBe("b,game,d");
  });

  test("in a queue of equal length, whose edited item has left it", () => {
    const a = party({ counts: [1, 2, 3] });
    const { store, set } = inspect([a]);
    set(["counts", 0], 9);
    a.counts.shift();
    a.counts.push(4);
    store.undo();
    store.redo();
    expect(a.counts).toEqual([2, 3, 4]);
  });

  test("in a list of inline objects", () => {
    const [first, second, third] = [new Squire(), new Squire(), new Squire()];
    const a = Object.assign(new Squire(), { pages: [first, second] });
    const { store, set, change } = inspect([a]);
    set(["pages", 1, "pay"], 5);
    change(["pages"], (list) => list.shift());
    a.pages.push(third);
    while (store.undo());
    expect([a.pages.map((page) => [first, second, third].indexOf(page)), second.pay]).toEqual([
      [0, 1, 2],
      1,
    ]);
  });

  test("where the game has set a list anew that a reset had replaced", () => {
    const a = party({ words: ["p", "q"] });
    const { store, at } = inspect([a]);
    at("words").reset();
    a.words.push("game");
    store.undo();
    expect(a.words.join()).toBe("p,q,game");
  });
});

describe("several targets", () => {
  test("each get back their own entry, wherever the game has moved it", () => {
    const [a, b] = [party(), party({ buffs: [buff("rage", 3)] })];
    const { store, set } = inspect([a, b]);
    set(["buffs", 0, "level"], 5);
    a.buffs.reverse();
    b.buffs.unshift(buff("calm", 5));
    store.undo();
    expect([levels(a.buffs), levels(b.buffs)]).toEqual(["shield 9,haste 1", "calm 5,rage 3"]);
    b.buffs.pop();
    store.redo();
    expect([levels(a.buffs), levels(b.buffs)]).toEqual(["shield 9,haste 5", "calm 5"]);
  });

  test("are edited where they still have the entry", () => {
    const [a, b] = [party(), party()];
    const handle = inspect([a, b]).at("words", 1);
    b.words.splice(1, 1);
    handle.edit(() => "x");
    expect([a.words.join(), b.words.join()]).toEqual(["a,x,c", "a,c"]);
  });

  test("have their sets paired by item", () => {
    const [a, b] = [caravan(), caravan({ seals: new Set(["z", "b", "a"]) })];
    inspect([a, b]).set(["seals", 0], "x");
    expect([[...a.seals].join(), [...b.seals].join()]).toEqual(["x,b", "z,b,x"]);
  });

  test("share no struct after one is given to them all", () => {
    const [a, b] = [new Knight(), new Knight()];
    const { at } = inspect([a, b]);
    const { own } = b;
    at("own").commit({ ...at("own").values[0], plates: 3 });
    expect([a.own.plates, b.own.plates, b.own === own, a.own.charm === b.own.charm]).toEqual([
      3,
      3,
      true,
      false,
    ]);
  });

  test("get back a list that they shared", () => {
    const buffs = [buff("haste")];
    const [a, b] = [party({ buffs }), party({ buffs })];
    const { store, set } = inspect([a, b]);
    set(["buffs", 0, "level"], 5);
    expect([a.buffs, b.buffs, buffs].map(levels)).toEqual(["haste 5", "haste 5", "haste 1"]);
    store.undo();
    expect([a.buffs, b.buffs].map(levels)).toEqual(["haste 1", "haste 1"]);
  });
});

describe("a stored edit, and the list of changes", () => {
  function tuned(target, edit) {
    let text;
    const persist = { read: () => text, write: (written) => (text = written) };
    edit(inspect([target], { persist }));
    return (a) => inspect([a], { persist });
  }

  test("of a set leave out the game's items", () => {
    const first = caravan();
    const reload = tuned(first, ({ set, change }) => {
      set(["seals", 0], "x");
      first.seals.add("game");
      change(["seals"], (list) => list.push("mine"));
    });
    const a = caravan({ seals: new Set(["new", "b", "a"]) });
    const { edits } = reload(a);
    expect([...a.seals].sort().join()).toBe("b,mine,new,x");
    edits.revert(edits.all()[0]);
    expect([...a.seals].join()).toBe("new,b,a");
  });

  test("of a move keep each struct whole", () => {
    const reload = tuned(party(), ({ change }) => change(["buffs"], move(0, 1)));
    const a = party();
    const [haste, shield] = a.buffs;
    reload(a);
    expect([levels(a.buffs), a.buffs[0] === shield, a.buffs[1] === haste]).toEqual([
      "shield 9,haste 1",
      true,
      true,
    ]);
  });

  test("of a move and an edit keep each struct whole", () => {
    const reload = tuned(party(), ({ change, set }) => {
      change(["buffs"], move(0, 1));
      set(["buffs", 1, "level"], 5);
    });
    const a = party({ buffs: [buff("haste", 1), buff("shield", 8)] });
    reload(a);
    expect(levels(a.buffs)).toBe("shield 8,haste 5");
  });

  test("of a removal take no other item", () => {
    const reload = tuned(party(), ({ change }) => change(["words"], (list) => list.shift()));
    const a = party({ words: ["z", "b", "c"] });
    reload(a);
    expect(a.words.join()).toBe("z,b,c");
  });

  test("of a removal and an addition take no other struct's values", () => {
    const reload = tuned(party(), ({ change }) => {
      change(["buffs"], (list) => list.shift());
      change(["buffs"], (list) => list.push({ $type: "Buff", name: "rage" }));
    });
    const a = party();
    reload(a);
    expect(levels(a.buffs)).toBe("shield 9,rage 1");
  });

  test("of a nested list find their row", () => {
    const reload = tuned(
      caravan({
        rows: [
          [1, 2],
          [3, 4],
        ],
      }),
      ({ set }) => set(["rows", 1, 0], 9),
    );
    const a = caravan({ rows: [[0], [1, 2], [3, 4]] });
    reload(a);
    expect(a.rows).toEqual([[0], [1, 2], [9, 4]]);
  });

  test("of a curve and a record find their keys", () => {
    const reload = tuned(party(), ({ set }) => {
      set(["fade", 1, "value"], 7);
      set(["loot", 0, "key"], 20);
    });
    const a = party({ loot: { 0: 1, 1: 10, 5: 55, 9: 90 } });
    a.fade = new game.Curve(a.fade.keys.toSpliced(1, 0, { time: 0.5, value: 3 }));
    reload(a);
    expect([a.fade.keys.map(({ value }) => value), a.loot]).toEqual([
      [0, 3, 7],
      { 0: 1, 5: 55, 9: 90, 20: 10 },
    ]);
  });

  test("follow an undo and a redo, without the game's entries", () => {
    const a = party();
    const { store, edits, set } = inspect([a]);
    set(["prices", 1, "value"], 6);
    a.prices.set("club", 1).set("axe", 4);
    store.undo();
    expect(edits.changes()).toEqual([]);
    store.redo();
    expect(edits.changes().map(({ value }) => `${value}`)).toEqual(["axe,3,bow,6"]);
  });

  test("keep an earlier edit when the game drops an entry and another is edited", () => {
    const a = party();
    const { edits, set } = inspect([a]);
    set(["words", 0], "x");
    a.words.shift();
    set(["words", 0], "y");
    expect(edits.changes()[0].value).toEqual(["x", "y", "c"]);
  });
});

// Edits, drags, undos and redos, interleaved with a game's own changes, against a model that knows each entry.
import fc from "fast-check";
import { expect, test } from "vitest";
import { game, inspect } from "./store.js";

const { Caravan, Party, Curve, Vec3, buff } = game;
const same = (item) => item;

/**
 * How the game and the user reach each field. An entry of the model is `{ key, level, heat }`, less what its
 * field has no place for. The user edits `key` and `level`. `isStable` entries stay the same objects when edited.
 */
const list = (make, read, path, more) => ({
  make,
  read,
  path,
  items: same,
  build: same,
  data: make,
  ...more,
});
const map = (make, read, path, more) => ({
  make: (entry) => [entry.key, make(entry)],
  read: ([key, value]) => ({ key, ...read(value) }),
  data: (entry) => [entry.key, (more.data ?? make)(entry)],
  path: ["value", ...path],
  keyPath: ["key"],
  items: (whole) => [...whole],
  build: (pairs) => new Map(pairs),
  ...more.kind,
});
const number = [({ level }) => level, (level) => ({ level }), []];
const pick = ({ level, heat }) => ({ level, heat });
const struct = [({ level, heat }) => Object.assign(buff("", level), { heat }), pick, ["level"]];
const structData = (entry) => ({ $type: "Buff", ...pick(entry) });
const structs = { data: structData, heat: "heat", objectOf: same, isStable: true };
const pair = [({ level, heat }) => [level, heat], ([level, heat]) => ({ level, heat }), [0]];
const curveKey = ({ key, level, heat }) => ({ time: key, value: level, outSlope: heat });

const FIELDS = {
  counts: list(...number, { isPlain: true }),
  "counts, many of them equal": list(...number, { isPlain: true, hasZeros: true }),
  buffs: list(...struct, structs),
  waves: list(pick, pick, ["level"], { heat: "heat", objectOf: same }),
  path: list(
    ({ level, heat }) => new Vec3(level, heat),
    ({ x, y }) => ({ level: x, heat: y }),
    [0],
    {
      data: ({ level, heat }) => [level, heat, 0],
      heat: "y",
      objectOf: same,
    },
  ),
  tags: list(...number, { items: (set) => [...set], build: (items) => new Set(items) }),
  prices: map(...number, { kind: { name: String } }),
  gear: map(...struct, {
    data: structData,
    kind: { name: String, heat: "heat", objectOf: ([, value]) => value, isStable: true },
  }),
  loot: map(...number, {
    kind: {
      items: (record) => Object.entries(record).map(([key, value]) => [Number(key), value]),
      build: Object.fromEntries,
      isSorted: true,
    },
  }),
  fade: list(
    curveKey,
    ({ time, value, outSlope }) => ({ key: time, level: value, heat: outSlope }),
    ["value"],
    {
      keyPath: ["time"],
      items: (curve) => curve.keys,
      build: (keys) => new Curve(keys),
      heat: "outSlope",
      objectOf: same,
      isSorted: true,
    },
  ),
  auras: list(...struct, { ...structs, items: (set) => [...set], build: (all) => new Set(all) }),
  cargo: list(...struct, structs),
  slots: list(...struct, structs),
  spans: list(...pair, { heat: 1, objectOf: same }),
  rows: list(...pair, { heat: 1, objectOf: same }),
  orders: list(
    ({ level }) => ({ kind: "walk", pace: level }),
    ({ pace }) => ({ level: pace }),
    ["pace"],
    { objectOf: same },
  ),
  samples: list(...number, {
    isPlain: true,
    items: (array) => [...array],
    build: (all) => new Float32Array(all),
  }),
  byName: map(...struct, {
    data: structData,
    kind: {
      name: (key) => `k${key}`,
      items: Object.entries,
      build: Object.fromEntries,
      heat: "heat",
      objectOf: ([, value]) => value,
      isStable: true,
    },
  }),
};

const USER = [
  "type",
  "rename",
  "add",
  "remove",
  "move",
  "focus",
  "drag",
  "undo",
  "undo",
  "undo",
  "redo",
  "redo",
];
const GAME = ["insert", "drop", "tick", "swap", "copy"];

function play(title, moves) {
  const [field] = title.split(",");
  const kind = FIELDS[title];
  const party = field in new Party() ? new Party() : new Caravan();
  let serial = 0;
  const newKey = () => (kind.name ?? same)((++serial * 7919) % 10007);
  const create = () => kind.read(kind.make({ key: newKey(), level: 100 + ++serial, heat: 0 }));
  let model = [create(), create(), create(), create()];
  if (kind.hasZeros) model = [...model, create()].map(() => ({ level: 0 }));
  const sort = () => kind.isSorted && model.sort((a, b) => a.key - b.key);
  sort();
  party[field] = kind.build(model.map(kind.make));
  const items = () => kind.items(party[field]);
  const objects = new Map();
  const { store, at, look, change } = inspect([party]);
  look();

  /** The model is whole and in order. Only `placed` may be anywhere, and only `edited` may be a new object. */
  function check({ placed, edited } = {}) {
    const found = items().map(kind.read);
    if (model.includes(placed)) {
      model = model.filter((entry) => entry !== placed);
      model.splice(
        found.findIndex(({ level }) => level === placed.level),
        0,
        placed,
      );
    }
    sort();
    expect([found, [...store.errors.values()]]).toEqual([model, []]);
    if (!kind.objectOf) return;
    for (const entry of kind.isStable ? [] : [edited, placed]) objects.delete(entry);
    items()
      .map(kind.objectOf)
      .forEach((object, index) => {
        expect(object).toBe(objects.get(model[index]) ?? object);
        objects.set(model[index], object);
      });
  }

  function gameMove(name, a, b) {
    const [all, index] = [items(), a % model.length];
    const both = (update) => [all, model].forEach(update);
    const isPlainZero = (at) => model[at]?.level === 0;
    if (name === "insert") {
      const [entry, to] = [create(), a % (model.length + 1)];
      const place = kind.isSorted ? model.filter(({ key }) => key < entry.key).length : to;
      all.splice(place, 0, kind.make(entry));
      model.splice(place, 0, entry);
    } else if (model.length === 0) return;
    // Nothing could tell which of several equal neighbours has gone or moved.
    else if (name === "drop" && !isPlainZero(index)) both((each) => each.splice(index, 1));
    else if (name === "swap" && !kind.isSorted && !kind.hasZeros) {
      both((each) => each.splice(b % each.length, 0, ...each.splice(index, 1)));
    } else if (name === "tick" && kind.heat) {
      kind.objectOf(all[index])[kind.heat] = model[index].heat = ++serial;
    } else if (name === "tick" && kind.isPlain) all[index] = model[index].level = 100 + ++serial;
    if (name === "copy" || all !== items()) party[field] = kind.build([...all]);
    // Objects are known again after any number of changes, and the rest if each is seen.
    if (!kind.isStable || b % 2) look();
    check();
  }

  const [done, undone] = [[], []];
  const record = (step) => done.push(step) && (undone.length = 0);
  const handleOf = (index, part) =>
    at(field, index, ...(part === "key" ? kind.keyPath : kind.path));

  /** Sets a part of an entry in the model, as a step. */
  function setPart(entry, part, value) {
    if (!model.includes(entry)) return check();
    record({ entry, part, values: [entry[part], value] });
    entry[part] = value;
    check({ edited: entry });
  }

  function replay(step, side) {
    const { entry, part, values, present } = step;
    const isThere = model.includes(entry);
    // A number that the game has written over is the game's.
    const isOverwritten = kind.isPlain && entry.level !== (values?.[1 - side] ?? step.level);
    if (part && isThere && !isOverwritten) entry[part] = values[side];
    if (present?.[side] === false && isThere && !isOverwritten)
      model.splice(model.indexOf(entry), 1);
    if (present?.[side] && !isThere) model.push(Object.assign(entry, step.saved));
    const isPlaced = step.isMove || (present?.[side] && !isThere);
    check({ edited: entry, placed: isPlaced ? entry : undefined });
  }

  let focus;
  for (const [name, a, b] of moves) {
    const index = a % model.length;
    const entry = model[index];
    if (GAME.includes(name)) gameMove(name, a, b);
    else if (name === "undo" || name === "redo") {
      const [from, to] = name === "undo" ? [done, undone] : [undone, done];
      expect(store[name]()).toBe(from.length > 0);
      if (from.length > 0) replay(to[to.push(from.pop()) - 1], Number(name === "redo"));
    } else if (name === "add") {
      const added = create();
      change([field], (rows) => rows.push(kind.data(added)));
      model.push(added);
      record({ entry: added, present: [false, true], level: added.level, saved: { ...added } });
      check();
    } else if (!entry) continue;
    else if (name === "focus") focus = [entry, handleOf(index)];
    else if (name === "type") {
      const [typed, handle] = focus ?? [entry, handleOf(index)];
      const value = 100 + ++serial;
      handle.edit(() => value);
      setPart(typed, "level", value);
      focus = undefined;
    } else if (name === "rename" && kind.keyPath) {
      // The focus stays in the row, as after Tab.
      focus = [entry, handleOf(index)];
      const key = newKey();
      handleOf(index, "key").edit(() => key);
      setPart(entry, "key", key);
    } else if (name === "remove" && !kind.hasZeros) {
      change([field], (rows) => rows.splice(index, 1));
      model.splice(index, 1);
      record({ entry, present: [true, false], level: entry.level, saved: { ...entry } });
      check();
    } else if (name === "move" && !kind.isSorted && !kind.hasZeros) {
      // Of two neighbours that change places, either may be taken for the one that moved.
      const to = b % model.length;
      if (Math.abs(to - index) < 2) continue;
      const move = (rows) => rows.splice(to, 0, ...rows.splice(index, 1));
      change([field], move);
      move(model);
      record({ entry, isMove: true });
      check();
    } else if (name === "drag") {
      const [handle, start] = [handleOf(index), entry.level];
      for (const during of [GAME[b % 5], GAME[(b >> 3) % 5]]) {
        const value = 100 + ++serial;
        handle.preview(value);
        if (model.includes(entry)) entry.level = value;
        check({ edited: entry });
        gameMove(during === "tick" && kind.isPlain ? "insert" : during, a + value, 1);
      }
      const end = entry.level;
      if (a % 2) {
        handle.commit();
        record({ entry, part: "level", values: [start, end] });
      } else {
        handle.cancel();
        entry.level = start;
      }
      check({ edited: entry });
    }
  }
}

const move = fc.tuple(fc.constantFrom(...USER, ...GAME), fc.nat(99), fc.nat(99));

test.each(Object.keys(FIELDS))("%s: nothing but the edited entry ever changes", (title) => {
  const moves = fc.array(move, { minLength: 1, maxLength: 40, size: "max" });
  fc.assert(
    fc.property(moves, (all) => play(title, all)),
    { seed: 21, numRuns: 15 },
  );
});

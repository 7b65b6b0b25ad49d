// Random edits, each made to the model and with a tool.
import { stacks, type Level } from "./model.js";

/** Entities that are never removed, so that a tuple always has something to hold. */
const ANCHORS = ["left", "right"];

let counter = 0;

export function restartValues(): void {
  counter = 1;
  stacks.clear();
}

export function createEdits(level: Level, tool, random: () => number, hasPrefab: boolean) {
  const pick = (items) => items[Math.floor(random() * items.length)];
  const names = () => Object.keys(level).filter(Boolean);
  const isInstance = (name) => name.startsWith("tower");
  const geared = () => names().filter((name) => !name.includes("/"));
  const plain = () => geared().filter((name) => !isInstance(name));
  const below = (name) => [name, ...level[name].children.flatMap(below)];
  const detach = (name) => {
    for (const each of Object.values(level))
      each.children = each.children.filter((other) => other !== name);
  };
  const set = (name, field, value) => {
    level[name].values[field] = value;
    tool.set(name, field, value);
  };
  const change = (field, make, name = pick(plain())) =>
    set(name, field, make(structuredClone(level[name].values[field])));
  const stack = (item, count, id = ++counter) => (
    stacks.set(`${item} ${count}`, id),
    { item, count }
  );
  const enter = (name, parent) => {
    const values = {
      tag: "",
      hp: 1,
      armour: 1,
      target: null,
      pair: null,
      friends: [],
      stock: {},
      loot: [],
    };
    level[name] = { children: [], values };
    level[parent].children.push(name);
  };
  const anyParent = () => (random() < 0.5 ? "" : pick(names()));

  const edits = {
    add(name = `e${++counter}`, parent = anyParent()) {
      enter(name, parent);
      tool.add(name, parent);
      for (const field of ["hp", "armour"]) set(name, field, ++counter);
      set(
        name,
        "pair",
        ANCHORS.map((anchor) => (level[anchor] ? anchor : name)),
      );
      set(name, "stock", { gold: ++counter, wood: ++counter });
      set(name, "loot", [stack("sword", ++counter), stack("potion", ++counter)]);
    },
    instantiate(name = `tower${++counter}`, parent = anyParent()) {
      if (!hasPrefab) return edits.add();
      enter(name, parent);
      level[name].children.push(`${name}/flag`);
      level[`${name}/flag`] = { children: [], values: { tag: "" } };
      tool.instantiate(name, parent);
      if (random() < 0.5) set(name, "hp", ++counter);
    },
    remove() {
      const name = pick(
        names().filter((each) => !below(each).some((one) => ANCHORS.includes(one))),
      );
      if (!name) return;
      const gone = below(name);
      for (const other of geared().filter((each) => !gone.includes(each))) {
        const { target, pair, friends } = level[other].values;
        if (gone.includes(target)) set(other, "target", null);
        if (pair?.some((each) => gone.includes(each)))
          set(
            other,
            "pair",
            pair.map((each, at) => (gone.includes(each) ? ANCHORS[at] : each)),
          );
        if (friends.some((each) => gone.includes(each)))
          set(
            other,
            "friends",
            friends.filter((each) => !gone.includes(each)),
          );
      }
      tool.remove(name);
      detach(name);
      for (const each of gone) delete level[each];
    },
    move() {
      const name = pick(geared());
      const parent = anyParent();
      if (below(name).includes(parent)) return;
      detach(name);
      const { children } = level[parent];
      const before = pick([undefined, ...children.filter((each) => !each.includes("/"))]);
      children.splice(before ? children.indexOf(before) : children.length, 0, name);
      tool.move(name, parent, before);
    },
    tag: () => set(pick(names()), "tag", `t${++counter}`),
    hp: () => set(pick(geared()), "hp", ++counter),
    armour: () => set(pick(geared()), "armour", ++counter),
    target: () => set(pick(geared()), "target", pick(names())),
    override() {
      const [name, field] = [pick(geared().filter(isInstance)), pick(["hp", "armour"])];
      if (!name) return;
      if (level[name].values[field] === 1 || random() < 0.6) return set(name, field, ++counter);
      level[name].values[field] = 1;
      tool.revert(name, field);
    },
    // The edits of collections keep to few objects, so that two branches often meet in one.
    pair: () =>
      change(
        "pair",
        (pair) => (random() < 0.2 ? pair.toReversed() : pair.with(pick([0, 1]), pick(names()))),
        "right",
      ),
    friends() {
      const other = pick(names());
      change(
        "friends",
        (all) => (all.includes(other) ? all.filter((each) => each !== other) : [...all, other]),
        "right",
      );
    },
    stock() {
      const key = pick(["gold", "wood", "iron", "salt"]);
      const drop = (stock) =>
        Object.fromEntries(Object.entries(stock).filter(([each]) => each !== key));
      change(
        "stock",
        (stock) => (random() < 0.3 ? drop(stock) : { ...stock, [key]: ++counter }),
        "right",
      );
    },
    loot() {
      const loot = [...level.right.values.loot];
      const at = Math.floor(random() * loot.length);
      const { item, count } = loot[at] ?? {};
      const [id, how] = [stacks.get(`${item} ${count}`), item ? random() : 1];
      if (how < 0.35) loot[at] = stack(item, ++counter, id);
      else if (how < 0.5) loot[at] = stack(`item${++counter}`, count, id);
      else if (how < 0.9) loot.splice(at, 1);
      if (how > 0.6) loot.splice(pick([at, loot.length]), 0, stack(`item${++counter}`, count ?? 1));
      set("right", "loot", loot);
    },
  };
  return {
    ...edits,
    any: () => edits[pick(["add", ...Object.keys(edits)])](),
    start() {
      for (const anchor of ANCHORS) edits.add(anchor, "");
      for (let index = 0; index < 4; index++) edits.add();
      for (let index = 0; index < 2; index++) edits.instantiate();
      for (const kind of ["friends", "friends", "target"]) edits[kind]();
    },
  };
}

import { beforeEach, describe, expect, test, vi } from "vitest";
import { createKit, ENTRY, idOf, tamper } from "../world/support.js";
import { edit, loadGame, make } from "./game.js";

const game = await loadGame("order", { "entry.ts": ENTRY });
const { Board, Branch, Chain, Dancer, Gun, Hero, Holder, Part, Socket, Soldier, Tidy } = game;
const { calls, save, pack } = game;
const kit = createKit(game);

beforeEach(() => void calls.splice(0));

const strictly = { onWarning: (warning) => expect.fail(JSON.stringify(warning)) };
const blank = (value) => (Array.isArray(value) ? value.map(blank) : new value.constructor());
/** With a key that no class knows, a binary file takes the way through plain data. */
const packSlowly = (value) =>
  pack(game.open(edit(save(value), (_, document) => (document.note = 1)))[0]);

const WAYS = {
  JSON: (value) => game.load(save(value), strictly),
  binary: (value) => game.unpack(pack(value), strictly),
  "binary, through plain data": (value) => game.unpack(packSlowly(value), strictly),
  "JSON into": (value) => game.load(save(value), { ...strictly, into: blank(value) }),
  "binary into": (value) => game.unpack(pack(value), { ...strictly, into: blank(value) }),
  clone: (value) => game.copy(value),
};

const hero = () => make(Hero, { maxHp: 200, hp: 180 });
const chain = () => make(Chain, { c: 9, b: 8, a: 7 });
const gun = () => make(Gun, { damage: 100, bonus: 20, chain: chain() });
function board() {
  const self = make(Board, { size: 3, before: 1, after: 2, cells: [4, 5], note: undefined });
  self.stats.power = self.centre.x = 6;
  return self;
}
const valuesOf = ({ a, b, c }) => [a, b, c];

describe.each(Object.entries(WAYS))("%s", (_, bring) => {
  test("a setter sees a field that is declared after it", () => {
    expect(bring(hero()).hp).toBe(180);
  });

  test("setters that clamp to later ones, or throw, get their values, also in a base and a struct", () => {
    expect(valuesOf(bring(chain()))).toEqual([7, 8, 9]);
    const holder = bring(make(Holder, { chains: [chain()], summary: new game.Summary(chain()) }));
    expect([valuesOf(holder.chains[0]), holder.summary.a]).toEqual([[7, 8, 9], 7]);
  });

  test("a setter runs once, after a later one whose value it reads", () => {
    const tank = make(game.Tank, { max: 8, value: 2 });
    expect(bring(tank).ratio).toBe(0.25);
    expect(calls.slice(-4)).toEqual(["max 8", "value 2", "max 8", "value 2"]);
  });

  test("a setter sees the fields, setters and structs of the object that it is given", () => {
    const soldier = make(Soldier, { gun: gun() });
    expect(bring([soldier, soldier.gun])[0].power).toBe(127);
    expect(bring([soldier.gun, soldier])[1].power).toBe(127);
  });

  test("setters in a cycle see each other's values, and run once", () => {
    const [a, b] = [make(Dancer, { level: 1 }), make(Dancer, { level: 2 })];
    [a.partner, b.partner] = [b, a];
    const dancers = bring([a, b]);
    expect(dancers.map(({ partnerLevel }) => partnerLevel)).toEqual([2, 1]);
    const [text, bytes] = [save([a, b]), pack([a, b])];
    for (const load of [() => game.load(text), () => game.unpack(bytes), () => game.copy([a, b])]) {
      calls.length = 0;
      load();
      expect(calls.toSorted()).toEqual(["level 1", "level 2", "partner", "partner"]);
    }
  });

  test("what a setter overwrites, or changes in place, is as it was saved", () => {
    expect(JSON.parse(save(bring(board()))).objects).toEqual(JSON.parse(save(board())).objects);
  });

  test("so is what it changes in another object, along a chain of any direction", () => {
    const branches = [];
    for (let depth = 1; depth <= 30; depth++) {
      branches.push(make(Branch, { parent: branches.at(-1) ?? null, depth }));
    }
    for (const list of [branches, branches.toReversed()]) {
      const shape = ({ depth, children }) => [depth, children.length];
      expect(bring(list).map(shape)).toEqual(list.map(shape));
    }
  });

  test("parts have their afterLoad before their owners", () => {
    const part = (name, fields) => make(Part, { name, ...fields });
    const socket = make(Socket, { part: part("plug") });
    const parts = [part("child", { parts: [part("grandchild")] }), part("sibling")];
    const roots = [part("owner", { parts, socket }), part("friend")];
    roots[0].friend = roots[1];
    bring(roots);
    expect(calls.slice(-7)).toEqual("plug socket grandchild child sibling owner friend".split(" "));
  });
});

test("a field that the file lacks has what a setter gave it", () => {
  const text = edit(save(board()), (row) => {
    delete row.after;
    delete row.stats.power;
  });
  const { before, after, stats } = game.load(text, strictly);
  expect([before, after, stats.power]).toEqual([1, 3, 3]);
});

describe("a value that does not read back", () => {
  const MESSAGE = "This was loaded as 180, but a setter has made it 50";

  test("is reported with its path and both values by each loader", () => {
    const value = Object.assign(hero(), { maxHp: 50 });
    const warnings = [];
    const onWarning = (warning) => warnings.push({ ...warning, code: warning.code });
    for (const into of [undefined, new Hero()]) {
      expect(game.load(save(value), { onWarning, into }).hp).toBe(50);
      expect(game.unpack(pack(value), { onWarning, into }).hp).toBe(50);
    }
    expect(warnings).toEqual(
      Array(4).fill({ path: "Hero#1.hp", message: MESSAGE, code: "changedValue" }),
    );

    const warn = vi.spyOn(console, "warn").mockImplementation(() => {});
    game.copy(value);
    expect(warn.mock.calls).toEqual([[`Reflectory: Hero.hp: ${MESSAGE}`]]);
    warn.mockRestore();
  });

  test("is found within lists and structs, and a change of units is none", () => {
    const tidy = { tags: ["b", "a"], stats: { $type: "Stats", power: 11 }, degrees: 30 };
    const text = edit(
      save([new Tidy(), make(Holder, { chains: [chain()] })]),
      (row, { objects }) => {
        Object.assign(row, tidy);
        objects[1].chains[0].a = 20;
      },
    );
    expect(game.open(text)[1].map(({ path, message }) => `${path}: ${message}`)).toEqual([
      'Tidy#1.tags[0]: This was loaded as the text "b", but a setter has made it the text "a"',
      "Tidy#1.stats.power: This was loaded as 11, but a setter has made it 10",
      "Holder#2.chains[0].a: This was loaded as 20, but a setter has made it 8",
    ]);
  });
});

test("a setter that never takes its value fails the load, and live objects are as they were", () => {
  const into = [hero(), board(), make(Holder, { chains: [chain()] })];
  const before = save(into);
  const other = [
    make(Hero, { maxHp: 5, hp: 5 }),
    new Board(),
    make(Holder, { chains: [new Chain()] }),
  ];
  const text = edit(save(other), (_, { objects }) => (objects[2].chains[0].b = 20));
  expect(game.problems(() => game.load(text, { into }))).toEqual([
    "Holder#3.chains[0].b: The setter threw: beyond c",
  ]);
  expect(save(into)).toBe(before);
});

describe("setParameters", () => {
  test("gives several values in whatever order lets them hold", () => {
    for (const self of [hero(), chain(), make(Holder, { chains: [chain()] })]) {
      const fresh = blank(self);
      game.set(fresh, game.get(self));
      expect(save(fresh)).toBe(save(self));
    }
  });

  test("lets a setter clamp its value, and change the fields that were not given", () => {
    const [self, other] = [hero(), board()];
    game.set(self, [{ key: "hp", value: 999 }]);
    game.set(other, [
      { key: "size", value: 8 },
      { key: "before", value: 7 },
    ]);
    expect([self.hp, other.before, other.after]).toEqual([200, 7, 8]);
  });

  test("puts all back if a setter throws", () => {
    const self = chain();
    const edits = Object.entries({ a: 1, b: 30, c: 2 }).map(([key, value]) => ({ key, value }));
    expect(game.problems(() => game.set(self, edits))).toEqual([
      "Chain.b: The setter threw: beyond c",
    ]);
    expect(valuesOf(self)).toEqual([7, 8, 9]);
  });
});

describe("in a world", () => {
  function content() {
    const drafts = kit.edit();
    const weapon = gun();
    drafts.create("weapon", weapon);
    const unit = (name) => {
      const part = make(Part, { name, parts: [make(Part, { name: `${name}'s part` })] });
      return kit.entity(name, hero(), make(Soldier, { gun: weapon }), board(), part);
    };
    // Its name sorts before the weapon's, so it is read first.
    drafts.create("army", make(game.Prefab, { root: unit("spawned") }));
    drafts.create("captain", make(Soldier, { gun: weapon }));
    drafts.create("level", make(game.Scene, { entities: [unit("placed")] }));
    return drafts;
  }
  const stateOf = (entity) => [
    entity.get(Hero).hp,
    entity.get(Soldier).power,
    entity.get(Board).cells,
  ];

  test("scenes, spawns, save games and other documents give what was saved", () => {
    const { world, game: running, content: opened, heard } = kit.play(content());
    expect(opened.get("captain").power).toBe(127);
    const entities = [world.find("placed"), world.spawn("army")];
    expect(calls).toEqual(["placed's part", "placed", "spawned's part", "spawned"]);
    expect(entities.map(stateOf)).toEqual(Array(2).fill([180, 127, [4, 5]]));

    for (const entity of entities) Object.assign(entity.get(Hero), { maxHp: 400, hp: 300 });
    const restored = running.restore(running.save());
    const again = ["placed", "spawned"].map((name) => restored.find(name));
    expect(again.map(stateOf)).toEqual(Array(2).fill([300, 127, [4, 5]]));
    expect(heard).toEqual([]);
  });

  test("a changed value is reported, and an edit beside it writes it as it was", () => {
    const tidy = { tags: ["b", "a"], stats: { $type: "Stats", power: 11 }, degrees: 30 };
    const level = kit.level(kit.entity("unit", hero(), new Tidy()));
    const files = tamper(level.files(), "level.json", (_, row) => {
      row("Hero").maxHp = 50;
      Object.assign(row("Tidy"), tidy);
    });
    expect(kit.play(files).heard).toHaveLength(3);

    const drafts = kit.edit(files);
    drafts.set("level", idOf(drafts, "level", "unit"), "name", "renamed");
    expect(drafts.files()["level.json"]).toContain("renamed");
    tamper(drafts.files(), "level.json", (_, row) => {
      expect(row("Hero")).toMatchObject({ hp: 180, maxHp: 50 });
      expect(row("Tidy")).toMatchObject(tidy);
    });
  });
});

import { expect, onTestFinished, test } from "vitest";
import { make } from "../runtime/game.js";
import { compile } from "../support/compile.js";
import { idOf, seeded, useKit } from "./support.js";

const k = await useKit();

const spy = (label) => make(k.Spy, { label });

test("the generated game compiles", () => {
  expect(compile(k.project)).toBe("");
});

test("a component goes through its lifecycle", () => {
  const { world, game } = k.play(k.level(k.entity("top", k.entity("inner", spy("a")))));
  expect(k.log.splice(0)).toEqual(["a attach", "a enable"]);
  world.step();
  world.step(5);
  expect(k.log.splice(0)).toEqual(["a start", "a update 16", "a update 5"]);
  world.find("top").active = false;
  world.step();
  expect(world.all(k.Spy)).toEqual([]);
  world.find("top").active = true;
  expect(k.log.splice(0)).toEqual(["a disable", "a enable"]);
  game.unload();
  expect(k.log).toEqual(["a disable", "a detach from level"]);
  expect(k.problems(() => world.step())).toEqual(["level: This world has been unloaded"]);
});

test("one that is inactive starts when it is first active", () => {
  const { world } = k.play(k.level(k.entity("late", spy("a"), { active: false })));
  world.step();
  expect(k.log.splice(0)).toEqual(["a attach"]);
  world.find("late").active = true;
  world.step();
  expect(k.log).toEqual(["a enable", "a start", "a update 16"]);
});

test("components and entities come and go while it runs", () => {
  const { world } = k.play(k.level(k.entity("a"), k.entity("b")));
  const [a, b] = world.entities;
  const part = a.add(spy("s"));
  expect(k.entityOf(part)).toBe(a);
  b.addChild(a);
  expect(world.entities.map(({ name }) => name)).toEqual(["b", "a"]);
  expect(k.problems(() => a.addChild(b))).toEqual([
    'b: An entity cannot be inside itself: "b" > "a" > "b"',
  ]);
  expect(k.problems(() => b.add(part))).toEqual(["b: This component has an entity already"]);
  expect(k.problems(() => b.add(new k.Item()))[0]).toContain("this is a definition");
  world.destroy(b);
  expect([a.alive, b.alive, world.entities]).toEqual([false, false, []]);
  world.step();
  expect(k.log).toEqual(["s attach", "s enable", "s disable", "s detach from level"]);
});

test("transforms compose down the tree", () => {
  const turn = new k.Quat(0, Math.SQRT1_2, 0, Math.SQRT1_2);
  const child = k.entity("child", { position: new k.Vec3(1, 0, 0) });
  const top = { position: new k.Vec3(0, 5, 0), rotation: turn, scale: new k.Vec3(2, 2, 2) };
  const { world } = k.play(k.level(k.entity("top", top, child)));
  const { position, scale } = world.find("child").worldTransform();
  expect([position.x, position.y, position.z, scale.x]).toEqual(
    [0, 5, -2, 2].map((n) => expect.closeTo(n)),
  );
});

test("what is destroyed leaves every saved field, and collections keep their identity", () => {
  const { world } = k.play(k.level(k.entity("keeper"), k.entity("doomed", new k.TriggerVolume())));
  const [keeper, doomed] = world.entities;
  const links = keeper.add(
    make(k.Links, {
      base: doomed,
      maybe: doomed,
      set: new Set([doomed, keeper]),
      byName: { doomed, keeper },
      scores: new Map([
        [doomed, 1],
        [keeper, 2],
      ]),
      pairs: [
        [doomed, 1],
        [keeper, 2],
      ],
      orders: [
        { kind: "follow", who: doomed },
        { kind: "wait", near: doomed },
      ],
      when: new k.TriggerRef(doomed.get(k.TriggerVolume)),
    }),
  );
  const { pairs } = links;
  world.destroy(doomed);
  world.step();
  expect([links.base, links.maybe, links.when.volume]).toEqual([undefined, undefined, null]);
  expect([...links.set, ...Object.keys(links.byName), ...links.scores.values()]).toEqual([
    keeper,
    "keeper",
    2,
  ]);
  expect(links.pairs).toBe(pairs);
  expect(pairs).toEqual([[keeper, 2]]);
  expect(links.orders).toEqual([{ kind: "wait", near: null }]);
});

test("variants that share a property's name each lose a destroyed object in their own way", () => {
  const { world, game } = k.play(k.level(k.entity("keeper"), k.entity("doomed")));
  const [keeper, who] = world.entities;
  const all = [
    { kind: "watch", who },
    { kind: "chase", who },
    { kind: "guard", who, radius: 3 },
  ];
  keeper.add(make(k.Duties, { all }));
  world.destroy(who);
  expect(game.restore(game.save()).all(k.Duties)[0].all).toEqual([
    { kind: "watch", who: null },
    { kind: "guard", radius: 3 },
  ]);
});

test("a destroyed object leaves properties that an enum names, or that are named like a shape", () => {
  const { world } = k.play(k.level(k.entity("keeper"), k.entity("doomed")));
  const [keeper, doomed] = world.entities;
  const [flanks, vote] = [{ 0: doomed, 1: keeper }, { choice: doomed }];
  keeper.add(make(k.Duties, { flanks, vote }));
  world.destroy(doomed);
  world.step();
  expect([flanks[k.Side.Left], flanks[k.Side.Right], vote.choice]).toEqual([null, keeper, null]);
});

test("a value type loses a destroyed object, or goes if it cannot do without", () => {
  const { world, game } = k.play(k.level(k.entity("a"), k.entity("b"), k.entity("doomed")));
  const [a, b, doomed] = world.entities;
  const squads = [
    [a, b],
    [a, doomed, b],
    [a, doomed],
  ].map((members) => new k.Squad(members));
  const army = a.add(make(k.Army, { squads: [...squads] }));
  world.destroy(doomed);
  world.step();
  const names = (each) => each.squads.map(({ members }) => members.map(({ name }) => name).join());
  expect(names(army)).toEqual(["a,b", "a,b"]);
  expect(army.squads[0]).toBe(squads[0]);
  expect(names(game.restore(game.save()).all(k.Army)[0])).toEqual(["a,b", "a,b"]);
});

test("a component that moves to another entity is not lost", () => {
  const { world } = k.play(k.level(k.entity("a", new k.Turret()), k.entity("b", new k.Turret())));
  const [a, b] = world.entities;
  const moving = a.get(k.Turret);
  b.get(k.Turret).friends.push(moving);
  a.remove(moving);
  b.add(moving);
  world.destroy(a);
  world.step();
  expect(b.get(k.Turret).friends).toEqual([moving]);
});

test("a reference whose target has gone reads as unset and is reported, and its id is not reused", () => {
  const victim = k.entity("victim");
  const drafts = k.level(k.entity("a", make(k.Turret, { target: victim })), victim);
  const id = idOf(drafts, "level", "victim");
  drafts.remove("level", [id]);
  expect(drafts.add("level", k.entity("newcomer"))).not.toBe(id);
  const { world, heard } = k.play(drafts);
  const turret = world.all(k.Turret)[0];
  expect(turret.target).toBe(null);
  expect(k.getParameters(k.registry, turret).find(({ key }) => key === "target").isSet).toBe(false);
  expect(heard).toEqual([
    expect.stringMatching(`^level: Turret#\\w+.target: The object "${id}" was not found`),
  ]);
});

test("the built-in classes are the targets of Limon's reference types", () => {
  const types = [new k.Targets(), new k.OpenDoor()].flatMap((action) =>
    k.getParameters(k.registry, action).map(({ requestType }) => requestType),
  );
  expect(types).toEqual([
    "LIGHT",
    "SOUND",
    "GUI_TEXT",
    "CAMERA_RIG",
    "MODEL",
    "ANIMATION",
    "TRIGGER",
  ]);
});

test("a tree 20,000 deep loads, steps and saves", () => {
  let top = k.entity("leaf", spy("deep"));
  for (let depth = 0; depth < 20_000; depth++) top = k.entity("link", top);
  const { world, game } = k.play({
    "level.json": k.toJson(k.registry, make(k.Scene, { entities: [top] })),
  });
  world.step();
  expect(game.restore(game.save()).entities).toHaveLength(20_001);
});

const withHooks = (hooks, ...entities) => {
  k.Script.hooks = hooks;
  onTestFinished(() => void (k.Script.hooks = {}));
  return k.play(k.level(...entities));
};

test("a hook can save a child from its parent's end, but not add to what is going", () => {
  const onDetach = (horse) => {
    horse.world.add(horse.find("rider"));
    horse.addChild(k.entity("drop"));
  };
  const { world, game, heard } = withHooks(
    { onDetach },
    k.entity("horse", new k.Script(), k.entity("rider", spy("r"))),
  );
  world.destroy(world.find("horse"));
  expect(heard).toEqual([expect.stringContaining('Its new parent "horse" is destroyed')]);
  world.step();
  expect(k.log).toEqual(["r attach", "r enable", "r start", "r update 16"]);
  expect(game.restore(game.save()).entities.map(({ name }) => name)).toEqual(["rider"]);
});

test("a component hears nothing of a world that it was never attached to, or has left", () => {
  const onAttach = ({ world }) => world.destroy(world.find("early"));
  const onUpdate = ({ world }) => world.find("late").remove(world.all(k.Spy)[0]);
  const entities = [
    k.entity("a", new k.Script()),
    k.entity("early", spy("e")),
    k.entity("late", spy("l")),
  ];
  const { world } = withHooks({ onAttach, onUpdate }, ...entities);
  world.schedule(0, world.all(k.Spy)[0], "ring");
  world.step();
  expect(k.log).toEqual(["l attach", "l enable", "l start", "l disable", "l detach from level"]);
});

test("whatever hooks do, each component's calls come in order", () => {
  const random = seeded(1);
  const pick = (items) => items[Math.floor(random() * items.length)];
  let [count, budget] = [0, 0];
  const fresh = () => k.entity("e", new k.Script(), spy(`s${count++}`));
  const meddle = ({ world }) => {
    const [one, other] = [pick(world.entities), pick(world.entities)];
    if (!one || budget-- <= 0) return;
    const part = one.get(k.Spy);
    pick([
      () => world.destroy(one),
      () => (one.active = !one.active),
      () => one.addChild(other),
      () => one.addChild(fresh()),
      () => world.add(fresh()),
      () => part && one.remove(part) && other.add(part),
    ])();
  };
  const { world, game } = withHooks(
    { onAttach: meddle, onUpdate: meddle, onDetach: meddle },
    fresh(),
  );
  for (let step = 0; step < 300; step++) {
    budget = 4;
    world.add(fresh());
    world.step();
    expect(world.entities.every(({ alive }) => alive)).toBe(true);
  }
  game.unload();
  const histories = new Map();
  for (const [label, hook] of k.log.map((line) => line.split(" "))) {
    histories.set(label, `${histories.get(label) ?? ""}${hook} `);
  }
  const lawful = /^(attach (enable (start )?(update )*disable )*detach )+$/;
  expect([histories.size > 300, [...histories].filter(([, calls]) => !lawful.test(calls))]).toEqual(
    [true, []],
  );
});

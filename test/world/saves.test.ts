import fs from "node:fs";
import { expect, test } from "vitest";
import { make } from "../runtime/game.js";
import { idOf, seeded, stateOf, useKit } from "./support.js";

const k = await useKit();

const meadow = () => {
  const drafts = k.edit();
  drafts.create(
    "mouse",
    new k.Prefab(k.entity("mouse", { tag: "prey" }, new k.Turret(), k.entity("tail"))),
  );
  const sway = [{ time: 700, transform: new k.Transform(new k.Vec3(1), new k.Quat(0, 1, 0, 0)) }];
  drafts.create("sway", make(k.CustomAnimation, { keys: sway, smooth: true }));
  const young = drafts.open().get("mouse");
  const actions = { firstEnter: [k.say("first")], enter: [k.say("again")], exit: [k.say("bye")] };
  const entities = [
    k.entity("wolf", new k.Hunter()),
    k.entity("nest", make(k.Nest, { young })),
    k.entity("fox", make(k.Hunter, { speed: 0.002 }), { position: new k.Vec3(3) }),
    k.entity("hero", new k.Walk(), { tag: "player" }),
    k.entity(
      "zone",
      make(k.TriggerVolume, actions),
      make(k.CameraRig, { extension: new k.Trail() }),
    ),
    k.entity("sleeper", make(k.Spy, { label: "s" }), { active: false }),
  ];
  drafts.create("level", make(k.Scene, { entities }));
  drafts.instantiate("level", "mouse");
  return drafts.files();
};

test.each([1, 2, 3, 4])(
  "a world that is saved and restored ends as one that never stopped, seed %i",
  (seed) => {
    const files = meadow();
    const run = (stops) => {
      const [keys, dice] = [seeded(seed), seeded(seed + 100)];
      let { game, heard } = k.play(files);
      const all = [heard];
      for (let step = 0; step < 300; step++) {
        const { world, content } = game;
        if (step === 20) world.animate(world.find("nest"), content.get("sway"), { looped: true });
        if (step === 50)
          world.find("hero").addChild(k.entity("hat", make(k.Turret, { damage: 9 })));
        if (step === 298) world.find("sleeper").active = true;
        world.step(16, { held: new Set([keys() < 0.5 ? "left" : "right"]), pressed: new Set() });
        if (!stops || dice() > 0.1) continue;
        const save = dice() < 0.5 ? game.save() : game.saveAsJson();
        ({ game, heard } = k.game(files));
        game.restore(save);
        all.push(heard);
      }
      const calls = k.log.splice(0).filter((line) => !/attach|enable/.test(line));
      return {
        state: game.saveAsJson(),
        calls,
        heard: all.flat(),
        caught: game.variables.get("caught"),
      };
    };
    const straight = run(false);
    expect(straight.caught).toBeGreaterThan(1);
    expect(straight.calls).toEqual(expect.arrayContaining(["first hero", "s start"]));
    expect(straight.heard).toEqual([]);
    expect(run(true)).toEqual(straight);
  },
);

const camp = () => {
  const drafts = k.edit();
  drafts.create("gold", make(k.Item, { name: "gold bar", price: 10 }));
  const turret = () => make(k.Turret, { loot: drafts.open().get("gold"), notes: "secret" });
  drafts.create("tower", new k.Prefab(k.entity("tower", turret())));
  const crate = k.entity("crate");
  const entities = [
    k.entity("gun", Object.assign(turret(), { home: crate })),
    crate,
    k.entity("rock"),
  ];
  drafts.create("level", make(k.Scene, { entities }));
  return drafts;
};

test("a save has state, spawned objects and destroyed ones, and no more", () => {
  const drafts = camp();
  const { world, game } = k.play(drafts);
  world.spawn("tower");
  world.destroy(world.find("crate"));
  const text = game.saveAsJson();
  expect(text).not.toMatch(/"damage"|"limit"|"home"|secret|gold bar|"crate"/);
  expect(JSON.parse(text)).toMatchObject({ profile: "save" });
  expect(stateOf(text)).toMatchObject({
    spawned: [["/1", "tower"]],
    destroyed: [idOf(drafts, "level", "crate")],
  });
  expect(Buffer.from(game.save()).toString("latin1")).not.toContain('"objects"');
});

test("a save from before a balance patch has the patched definitions and constants", () => {
  const drafts = camp();
  const { world, game } = k.play(drafts);
  world.spawn("tower");
  world.add(k.entity("homemade", make(k.Turret, { damage: 3 })));
  for (const turret of world.all(k.Turret)) [turret.range, turret.armour.left] = [5, 4];
  world.destroy(world.find("crate"));
  const save = game.save();

  drafts.set("gold", drafts.read("gold").$id, "price", 99);
  for (const name of ["level", "tower"]) {
    const id = idOf(drafts, name, "Turret");
    drafts.set(name, id, "damage", 50);
    drafts.set(name, id, "range", 60);
    drafts.set(name, id, "armour", { limit: 70, left: 70, $type: "Armour" });
  }
  const patched = k.game(drafts);
  const seen = patched.game
    .restore(save)
    .all(k.Turret)
    .map(({ range, damage, armour, loot, home }) => [
      range,
      damage,
      armour.left,
      armour.limit,
      loot?.price,
      home,
    ]);
  expect(seen).toEqual([
    [5, 50, 4, 70, 99, null],
    [5, 50, 4, 70, 99, null],
    [5, 3, 4, 10, undefined, null],
  ]);
  expect(patched.heard).toEqual([]);
});

test("a patch may add, remove and move objects", () => {
  const drafts = camp();
  const pebble = drafts.add("level", k.entity("pebble"), {
    owner: idOf(drafts, "level", "rock"),
  });
  const { world, game } = k.play(drafts);
  world.find("pebble").position.x = 7;
  world.spawn("tower");
  world.destroy(world.find("crate"));
  const save = game.save();

  drafts.move("level", pebble, {});
  drafts.remove("level", [idOf(drafts, "level", "rock")]);
  const box = drafts.add("level", k.entity("box", make(k.Spy, { label: "new" })), {
    before: pebble,
  });
  drafts.move("level", idOf(drafts, "level", "crate"), { owner: box });
  drafts.move("level", idOf(drafts, "level", "gun"), { owner: box });
  drafts.add("tower", new k.Light());
  const patched = k.game(drafts);
  const restored = patched.game.restore(save);
  restored.step();
  expect(restored.entities.map(({ name, position }) => name + position.x).toSorted()).toEqual([
    "box0",
    "gun0",
    "pebble7",
    "tower0",
  ]);
  expect([restored.all(k.Light).length, k.log.includes("new start")]).toEqual([1, true]);
  expect(patched.heard).toEqual([expect.stringContaining("The content no longer has this object")]);
  expect(patched.game.restore(patched.game.save()).entities).toHaveLength(4);
});

test("a definition never enters a save", () => {
  const { world, game } = k.play(
    k.level(k.entity("a", make(k.Turret, { loot: make(k.Item, { name: "local" }) }))),
  );
  expect(game.saveAsJson()).not.toContain('"Item"');
  expect(Object.isFrozen(world.all(k.Turret)[0].loot)).toBe(true);
  const turret = game.restore(game.save()).all(k.Turret)[0];
  expect([turret.loot.name, Object.isFrozen(turret.loot)]).toEqual(["local", true]);
  turret.loot = new k.Item();
  expect(k.problems(() => game.save())[0]).toContain("A definition never enters a save game");
});

test("variables come back exactly, and others are refused by name", () => {
  const { game } = k.play(camp());
  const variables = new Map([
    ["$ref", "x"],
    ["n", NaN],
    ["__proto__", false],
  ]);
  for (const entry of variables) game.variables.set(...entry);
  const save = game.save();
  game.variables.set("list", []);
  expect(k.problems(() => game.save())[0]).toMatch(/^variables\.list: Expected true/);
  game.restore(save);
  expect(game.variables).toEqual(variables);
});

test("a bad save is refused, and the running world and the variables stay", () => {
  const files = camp().files();
  const { game, world } = k.play(files);
  const [bytes, text] = [game.save(), game.saveAsJson()];
  game.variables.set("coins", 1);
  const saves = [
    [bytes.slice(0, -1), "cut short"],
    [files["level.json"], "not a save game"],
    [text.replace('"document": "level"', '"document": "moon"'), 'the scene "moon"'],
    [text.replace('"range": 2', '"range": "far"'), "Expected a number"],
    [text.replace('"Turret": { "version": 1', '"Turret": { "version": 2'), "newer"],
  ];
  for (const [save, message] of saves)
    expect(k.problems(() => game.restore(save)).join()).toContain(message);
  expect([game.world, world.find("gun").alive, game.variables.size]).toEqual([world, true, 1]);
});

test("a save finds objects that have since moved into prefabs, in spawns and in builds too", () => {
  const chest = () => k.entity("chest", new k.Turret(), k.entity("coin"));
  const drafts = k.level(chest());
  drafts.create("room", new k.Prefab(k.entity("room", chest())));
  drafts.create("post", new k.Prefab(k.entity("post")));
  const post = drafts.instantiate("level", "post");
  drafts.instantiate("level", "room");
  drafts.add("level", chest(), { owner: post });
  const { world, game } = k.play(drafts);
  world.spawn("room");
  for (const turret of world.all(k.Turret)) turret.range = 0;
  for (const coin of world.entities.filter(({ name }) => name === "coin")) world.destroy(coin);
  const save = game.save();

  const first = drafts.createPrefab("level", [idOf(drafts, "level", "chest")], "chest");
  drafts.createPrefab("level", [first], "big chest");
  drafts.createPrefab("room", [idOf(drafts, "room", "chest")], "room chest");
  drafts.apply("level", post);
  k.project.write(
    Object.fromEntries(
      Object.entries(drafts.files()).map(([name, text]) => [`content/${name}`, text]),
    ),
  );
  expect(k.project.cli("build").stderr).toBe("");
  const [classes, built] = ["classes", "game"].map((name) =>
    fs.readFileSync(k.project.path(`build/${name}.bin`)),
  );
  for (const content of [drafts.open(), k.openBuild(k.registry, { classes, game: built })]) {
    const restored = k
      .createGame(content, { onProblem: ({ message }) => expect.fail(message) })
      .restore(save);
    expect([restored.all(k.Turret).map(({ range }) => range), restored.find("coin")]).toEqual([
      [0, 0, 0, 0],
      undefined,
    ]);
  }
});

test("the actions after one that saves run in the restored game too", () => {
  const firstEnter = [new k.ActionSlot(new k.Checkpoint()), k.say("open", { succeeds: false })];
  const zone = make(k.TriggerVolume, { firstEnter, exit: [k.say("bye")] });
  const { world, game } = k.play(
    k.level(k.entity("hero", { tag: "player" }), k.entity("zone", zone)),
  );
  world.step();
  const restored = game.restore(k.Checkpoint.last);
  restored.step();
  restored.player.position.x = 9;
  restored.step();
  expect(k.log).toEqual(["open hero", "open hero"]);
});

test("a struct that the game assigned keeps its own constants, and editorOnly objects stay out", () => {
  const { world, game, heard } = k.play(
    k.level(k.entity("a", new k.Turret(), make(k.Belt, { sketch: new k.Skins() }))),
  );
  world.all(k.Turret)[0].armour = make(k.Armour, { limit: 20 });
  expect(stateOf(game.saveAsJson())).toMatchObject({ held: [], destroyed: [] });
  expect([game.restore(game.save()).all(k.Turret)[0].armour.limit, heard]).toEqual([20, []]);
});

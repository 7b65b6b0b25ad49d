import { beforeEach, expect, test } from "vitest";
import { createWorldProject, idOf, loadKit, tamper } from "./support.js";

const SOURCE = `
  import { component, definition, persistent, struct } from "reflectory";
  import { Entity } from "reflectory/world";

  export class Stage { children: object[] = []; loaded: object[] = []; }
  /** Every object with side effects that was constructed. */
  export const made: object[] = [];

  @struct export class Glow { @persistent size = 1; constructor() { made.push(this); } }
  @definition export class Skin {
    @persistent file = "";
    constructor(public stage: Stage) { made.push(this); }
    static create(stage: Stage) { return new Skin(stage); }
  }
  @component export class Bat {
    @persistent kind = "small";
    @persistent speed = 3;
    @persistent glow: Glow | null = null;
    @persistent skin: Skin | null = null;
    @persistent home: Entity | null = null;
    @persistent plan: { to: "rest" } | { to: "chase"; prey: Entity } = { to: "rest" };
    constructor(public stage: Stage, public texture: string) {
      if (texture === "cursed" && made.length > 0) throw new Error("No such texture");
      stage.children.push(this);
      made.push(this);
    }
    static create(stage: Stage, saved: { kind?: string }) { return new Bat(stage, saved.kind ?? "small"); }
    afterLoad(stage: Stage) {
      if (this.kind === "sleepy") throw new Error("Not now");
      stage.loaded.push(this);
    }
  }
  @component export class Watcher { @persistent({ constant: true }) bat: Bat | null = null; }
  @component export class Tag {
    stage?: Stage;
    @persistent text = "";
    afterLoad(stage?: Stage) { this.stage = stage; }
  }
  @component({ construct: false }) export class Hero { @persistent hp = 1; constructor(_: Stage) {} }`;

const kit = await loadKit(await createWorldProject(SOURCE));
const { Bat, Glow, Hero, Prefab, Skin, Stage, Tag, Watcher, entity, made, registry } = kit;
const bat = (kind, fields = {}) => Object.assign(new Bat(new Stage(), ""), { kind, ...fields });

function createFiles() {
  const first = bat("big", { glow: new Glow() });
  const drafts = kit.level(
    entity("cave", first),
    entity("tower", bat("small"), Object.assign(new Watcher(), { bat: first })),
  );
  const swarm = entity("swarm", bat("tiny", { glow: new Glow(), skin: new Skin(new Stage()) }));
  swarm.get(Bat).home = swarm;
  drafts.create("swarm", new Prefab(swarm));
  drafts.create("sign", new Prefab(entity("sign", new Tag())));
  return drafts.files();
}
const FILES = createFiles();
const count = (type) => made.filter((each) => each instanceof type).length;

function open(files = FILES, context = new Stage()) {
  const heard = [];
  const hear = ({ message }) => heard.push(message);
  const content = kit.openContent(registry, files, { context, onWarning: hear });
  return { content, game: kit.createGame(content, { onProblem: hear }), stage: context, heard };
}

function errorOf(action) {
  try {
    action();
  } catch (error) {
    return error;
  }
}

beforeEach(() => void made.splice(0));

test("opening content builds its definitions, and nothing that a prefab only describes", () => {
  const { content, stage, heard } = open();
  expect(made).toEqual([expect.any(Skin)]);
  expect(made[0].stage).toBe(stage);
  expect(content.get("swarm").root.get(Bat)).toMatchObject({ kind: "tiny", skin: made[0] });
  expect([stage.children, stage.loaded, heard]).toEqual([[], [], []]);
});

test("a scene, a spawn and a restore build each object once, with the context and the saved fields", () => {
  const { game, stage, heard } = open();
  const world = game.load();
  const swarms = [world.spawn("swarm"), world.spawn("swarm")];
  const bats = world.all(Bat);
  expect(bats.map(({ texture }) => texture)).toEqual(["big", "small", "tiny", "tiny"]);
  expect([count(Bat), count(Glow), count(Skin)]).toEqual([4, 3, 1]);
  for (const list of [stage.children, stage.loaded]) {
    expect(list.length === 4 && bats.every((each) => list.includes(each))).toBe(true);
  }
  for (const swarm of swarms) {
    expect(swarm.get(Bat).home).toBe(swarm);
    expect(swarm.get(Bat).skin).toBe(made[0]);
  }

  bats[3].speed = 9;
  const [save, next] = [game.saveAsJson(), new Stage()];
  const restored = game.restore(save, { context: next });
  expect(game.saveAsJson()).toBe(save);
  expect(restored.all(Bat).map(({ speed }) => speed)).toEqual([3, 3, 3, 9]);
  expect([next.children.length, next.loaded.length, count(Bat), count(Glow)]).toEqual([4, 4, 8, 6]);
  expect(heard).toEqual([]);
});

test.each(["swarm", "sign"])("%s gets the context of the nearest call that has one", (prefab) => {
  const { content, stage } = open();
  const [ofGame, ofWorld, ofSpawn] = [new Stage(), new Stage(), new Stage()];
  const given = (world, options?) => world.spawn(prefab, options).components[0].stage;
  const game = kit.createGame(content, { context: ofGame });
  expect(given(kit.createGame(content).load())).toBe(stage);
  expect(given(game.load("level", { context: ofWorld }), { context: ofSpawn })).toBe(ofSpawn);
  expect(given(game.world)).toBe(ofWorld);
  expect(given(game.restore(game.save()))).toBe(ofGame);
});

test("a field that a prefab lacks has the constructor's default in a spawn", () => {
  const files = tamper(FILES, "swarm.json", (_, find) => delete find("Bat").speed);
  expect(open(files).game.load().spawn("swarm").get(Bat).speed).toBe(3);
});

test("a missing context and `construct: false` are refused at their place, with nothing built", () => {
  const needs = (id) => expect.stringMatching(`${id}.*: A "${id}" needs a context`);
  expect(kit.problems(() => kit.openContent(registry, FILES))).toEqual([needs("Skin")]);

  const bare = kit.level(entity("cave", bat("big", { glow: new Glow() })));
  bare.create("empty", new kit.Scene());
  bare.create("bat", new Prefab(entity("bat", bat("tiny"))));
  bare.create("hero", new Prefab(entity("hero", new Hero(new Stage()))));
  const game = kit.createGame(kit.openContent(registry, bare.files()));
  const save = (game.load("level", { context: new Stage() }), game.save());
  const world = game.load("empty");
  made.splice(0);
  expect(kit.problems(() => game.load("level"))).toEqual([needs("Bat")]);
  expect(kit.problems(() => game.restore(save))).toEqual([needs("Bat")]);
  expect(kit.problems(() => world.spawn("bat"))).toEqual([needs("Bat")]);
  expect(kit.problems(() => world.spawn("hero"))).toEqual([
    expect.stringMatching('Hero.*: Only the game may build a "Hero"'),
  ]);
  expect([made, world.entities]).toEqual([[], []]);
  expect(game.world).toBe(world);
});

test.each([
  ["a wrong value", (document) => (document.objects.findLast((row) => row.kind).speed = "fast")],
  ["a shared component", (_, find) => find("tower").components.push(find("cave").components[0])],
])("a scene or a save with %s builds nothing", (_, damage) => {
  const { game } = open();
  const save = (game.load(), game.saveAsJson());
  const broken = open(tamper(FILES, "level.json", damage)).game;
  made.splice(0);
  expect(() => broken.load()).toThrow(kit.ReflectError);
  expect(() => game.restore(tamper({ save }, "save", damage).save)).toThrow(kit.ReflectError);
  expect(made).toEqual([]);
});

test("content with a broken file builds no definition", () => {
  const files = tamper(FILES, "sign.json", (_, find) => (find("Tag").text = 1));
  expect(() => open(files)).toThrow(kit.ReflectError);
  expect(made).toEqual([]);
});

test.each([
  ["cursed", 1],
  ["sleepy", 2],
])("where a %s bat throws, the error hands over what was built", (kind, bats) => {
  const spoil = ({ objects }) => objects.forEach((row) => row.kind && (row.kind = kind));
  const { game, stage } = open();
  const save = (game.load(), game.saveAsJson());
  const broken = open(tamper(FILES, "level.json", spoil), stage).game;
  for (const action of [
    () => broken.load(),
    () => game.restore(tamper({ save }, "save", spoil).save),
  ]) {
    made.splice(0);
    const error = errorOf(action);
    expect(error.problems[0].path).toContain("Bat");
    expect(count(Bat)).toBe(bats);
    expect(made.filter((each) => !error.built.includes(each))).toEqual([]);
  }
});

test("what only unknown data leads to is not built, and is still saved", () => {
  const files = tamper(FILES, "level.json", (_, find) => {
    const tower = find("tower");
    tower.pet = tower.components.shift();
  });
  const { game } = open(files);
  game.load();
  expect(count(Bat)).toBe(1);
  expect(game.saveAsJson()).toContain('"kind": "small"');
});

test("a destroyed object is not built again, though a constant field names it", () => {
  const { game } = open();
  const world = game.load();
  world.destroy(world.find("cave"));
  const save = game.save();
  made.splice(0);
  const restored = game.restore(save);
  restored.step();
  expect(made).toEqual(restored.all(Bat));
  expect(restored.all(Watcher)[0].bat).toBe(null);
});

test("a field that held a destroyed entity gets its default, and no object is built for that", () => {
  const world = open().game.load();
  const hunter = world.find("tower").get(Bat);
  hunter.plan = { to: "chase", prey: world.find("cave") };
  made.splice(0);
  world.destroy(world.find("cave"));
  world.step();
  expect([hunter.plan, made]).toEqual([{ to: "rest" }, []]);
});

test("editing content builds nothing, and keeps every value", () => {
  const drafts = kit.edit(FILES);
  const id = idOf(drafts, "level", "Bat");
  drafts.set("level", id, "speed", 7);
  drafts.set("level", id, "glow", { $type: "Glow", size: 5 });
  expect(kit.problems(() => drafts.set("level", id, "speed", "fast"))).toHaveLength(1);
  drafts.move("level", id, { owner: idOf(drafts, "level", "tower") });
  const instance = drafts.instantiate("level", "swarm");
  drafts.set("level", idOf(drafts, "level", "Bat", instance), "speed", 8);
  const files = drafts.files();
  expect(made).toEqual([]);

  const { game, heard } = open(files);
  const values = game
    .load()
    .all(Bat)
    .map(({ kind, speed, glow }) => [kind, speed, glow?.size]);
  expect(values).toEqual([
    ["small", 3, undefined],
    ["big", 7, 5],
    ["tiny", 8, 1],
  ]);
  expect(heard).toEqual([]);
});

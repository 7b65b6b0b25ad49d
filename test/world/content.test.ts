import fs from "node:fs";
import { expect, test } from "vitest";
import { make } from "../runtime/game.js";
import { idOf, tamper, useKit } from "./support.js";

const k = await useKit();

const to = (drafts, document) => ({ $ref: drafts.read(document).$id, $document: document });

test("definitions are shared, may refer to each other across files, and are frozen", () => {
  const drafts = k.level(k.entity("a", new k.Turret()));
  drafts.create(
    "iron",
    make(k.Item, { name: "iron", tags: ["metal"], effects: new Map([["cut", 1]]) }),
  );
  drafts.create("steel", make(k.Item, { name: "steel" }));
  for (const [from, next] of [
    ["iron", "steel"],
    ["steel", "iron"],
  ]) {
    drafts.set(from, drafts.read(from).$id, "upgrade", to(drafts, next));
  }
  drafts.set("level", idOf(drafts, "level", "Turret"), "loot", to(drafts, "iron"));
  const { world, content } = k.play(drafts);
  const iron = world.all(k.Turret)[0].loot;
  expect(content.all(k.Item)).toEqual([iron, iron.upgrade]);
  expect(iron.upgrade.upgrade).toBe(iron);
  for (const change of [
    () => (iron.price = 2),
    () => iron.tags.push("x"),
    () => iron.effects.clear(),
  ]) {
    expect(change).toThrow(TypeError);
  }
});

test("a definition follows another, but for what it overrides", () => {
  const drafts = k.edit();
  drafts.create("sword", make(k.Item, { name: "sword", price: 5 }));
  drafts.set("rusty", drafts.createVariant("sword", "rusty"), "name", "rusty sword");
  drafts.createVariant("rusty", "cursed");
  drafts.set("sword", drafts.read("sword").$id, "price", 8);
  expect(k.game(drafts).content.get("cursed", k.Item)).toMatchObject({
    name: "rusty sword",
    price: 8,
  });
});

test("each material has its own values, and models share one", () => {
  const drafts = k.edit();
  drafts.create("red", make(k.Paint, { color: new k.Color(1, 0, 0) }));
  drafts.create("blue", make(k.Paint, { color: new k.Color(0, 0, 1) }));
  const made = drafts.open();
  const entities = ["red", "blue", "red"].map((name) =>
    k.entity(name, make(k.Model, { material: made.get(name) })),
  );
  drafts.create("level", make(k.Scene, { entities }));
  const [a, b, c] = k
    .play(drafts)
    .world.all(k.Model)
    .map(({ material }) => material);
  expect([a.color.r, b.color.r, a === c]).toEqual([1, 0, true]);
});

test("an asset is found by its id and by its name", () => {
  const drafts = k.edit();
  const assets = { a1: { name: "Coin", type: "model", location: "art/coin.glb" } };
  drafts.create("assets", make(k.AssetManifest, { assets }));
  const { content } = k.game({ ...drafts.files(), "art/table.json": "[1, 2]" });
  expect(content.asset("Coin")).toEqual({ id: "a1", ...assets.a1 });
  expect([content.asset("a1").location, content.asset("x")]).toEqual(["art/coin.glb", undefined]);
});

const nested = () => k.level(k.entity("a", k.entity("b", k.entity("c"))), k.entity("d")).files();
const link = ({ $id }) => ({ $ref: $id });

test.each([
  [
    "a cycle of parents",
    (_, row) => row("c").children.push(link(row("a"))),
    /inside itself: "a" \(\w+\) > "b" \(\w+\) > "c" \(\w+\) > "a"/,
  ],
  [
    "a cycle that nothing leads to",
    (_, row) => {
      row("c").children.push(link(row("a")));
      row("Scene").entities.shift();
    },
    /inside itself: ("\w" \(\w+\) > ){3}/,
  ],
  [
    "an entity in two places",
    (_, row) => row("d").children.push(link(row("b"))),
    /"b" \(\w+\) is in two places: under "a" \(\w+\) and under "d"/,
  ],
  [
    "a duplicate id",
    ({ objects }, row) => objects.push({ ...row("d"), $type: "Turret" }),
    /Entity#\w+: Turret#\w+ has the same id/,
  ],
  [
    "a value of the wrong type",
    (_, row) => (row("d").active = 1),
    /active: Expected true or false/,
  ],
  [
    "a malformed instance",
    ({ objects }) => objects.push({ $id: "x", $type: "reflectory:Instance" }),
    /\.of: Expected a reference to a prefab/,
  ],
])("%s fails the load, and the running world stays", (_, change, message) => {
  const broken = tamper(nested(), "level.json", (document, row) => {
    const named = (name) => document.objects.find((each) => each.name === name) ?? row(name);
    change(Object.assign(document, { document: "broken" }), named);
  });
  const { game, world } = k.play({ ...nested(), "broken.json": broken["level.json"] });
  expect(k.problems(() => game.load("broken"))).toEqual([expect.stringMatching(message)]);
  world.step();
  expect([game.world, world.entities.length, world.time]).toEqual([world, 4, 16]);
});

test("files that cannot be read, or share a name, are all named", () => {
  const { "level.json": text } = nested();
  expect(
    k.problems(() => k.game({ "a.json": text, "b.json": text, "c.json": text.slice(0, 99) })),
  ).toEqual([
    'b.json: a.json has the name "level" too. Give one of them another "document"',
    expect.stringMatching(/^c\.json: line \d+/),
  ]);
});

test("the first scene is the only one, or the one that the settings name", () => {
  const drafts = k.level();
  expect(k.game(drafts).game.load().name).toBe("level");
  drafts.create("attic", new k.Scene());
  expect(k.problems(() => k.game(drafts).game.load())[0]).toContain("set the firstScene");
  expect(k.problems(() => k.game(drafts).game.load("roof"))).toEqual([
    'roof: There is no such scene. Try "attic" or "level"',
  ]);
  drafts.create("settings", make(k.GameSettings, { firstScene: "attic" }));
  expect(k.game(drafts).game.load().name).toBe("attic");
});

test("a component of an unknown class is kept through edits, spawns and saves", () => {
  const drafts = k.level(k.entity("a", new k.Turret()));
  drafts.create("tower", new k.Prefab(k.entity("tower", make(k.Turret, { range: 77 }))));
  const alien = (_, row) => (row("Turret").$type = "Alien");
  const again = k.edit(tamper(tamper(drafts.files(), "level.json", alien), "tower.json", alien));
  again.duplicate("level", [idOf(again, "level", "a")]);
  expect(again.files()["level.json"].match(/"\$type": "Alien"/g)).toHaveLength(2);
  const { game, world } = k.play(again);
  world.spawn("tower");
  game.restore(game.save());
  expect(game.saveAsJson().match(/"\$type": "Alien"/g)).toHaveLength(3);
});

test("what a document was created from is referred to, and not copied again", () => {
  const drafts = k.edit();
  const [loot, young] = [new k.Item(), new k.Prefab(k.entity("chick"))];
  drafts.create("gold", loot);
  drafts.create("chick", young);
  const entities = [k.entity("a", make(k.Turret, { loot }), make(k.Nest, { young }))];
  drafts.create("level", make(k.Scene, { entities }));
  const { world, content } = k.play(drafts);
  expect(world.all(k.Turret)[0].loot).toBe(content.get("gold"));
  expect(world.all(k.Nest)[0].young).toBe(content.get("chick"));
  for (const name of ["../x", ".hidden", "a\\b", "GOLD", "a/"])
    k.problems(() => drafts.create(name, new k.Item()));
});

test("files may be given as bytes, assets among them", () => {
  const { "level.json": text } = nested();
  for (const bytes of [Buffer.from(text), Buffer.from(`\uFEFF${text}`, "utf16le")]) {
    expect(
      k.play({ "level.json": bytes, "a.png": Buffer.of(137, 80) }).world.entities,
    ).toHaveLength(4);
  }
});

test("a document in another encoding is refused, since an edit would save it without its accents", () => {
  const { "level.json": text } = k.level(k.entity("Café")).files();
  const line = text.split("é")[0].split("\n").length;
  const files = {
    "level.json": Buffer.from(text, "latin1"),
    "table.json": Buffer.from(`["é"]`, "latin1"),
  };
  expect(k.problems(() => k.edit(files))).toEqual([
    `level.json: line ${line}: The text is neither UTF-8 nor UTF-16. Save it as UTF-8`,
  ]);
  const meant = { "level.json": Buffer.from(text.replace("é", "\uFFFD")) };
  expect(k.play(meant).world.entities[0].name).toBe("Caf\uFFFD");
});

test("the manual's scene loads", () => {
  const manual = fs.readFileSync(new URL("../../docs/content.md", import.meta.url), "utf8");
  const { game, heard } = k.game({ "a.json": /```json\n([^]*?)```/.exec(manual)[1] });
  expect([game.load().find("Lamp").get(k.Light).intensity, heard]).toEqual([4, []]);
});

import { createHash } from "node:crypto";
import fs from "node:fs";
import { beforeAll, beforeEach, expect, test } from "vitest";
import { pack } from "../../world/authoring/pack.js";
import { registry } from "../../world/generated/index.js";
import { headlines, run } from "../evolution/commands/support.js";
import { make } from "../runtime/game.js";
import { idOf, useKit } from "./support.js";

const k = await useKit();

const { project } = k;
const [picture, mesh] = ["textures/halo.png", "models/coin.glb"].map((name) =>
  fs.readFileSync(new URL(`../../sample-game/content/assets/${name}`, import.meta.url)),
);

let files, firstBuild, built;
beforeAll(async () => {
  const drafts = k.edit();
  const texture = (name, location) => ({ name, type: "texture", location });
  const assets = {
    t1: texture("Gold", "art/gold.png"),
    t2: texture("Twin", "art/twin.PNG"),
    m1: { name: "Tower", type: "model", location: "tower.glb" },
  };
  drafts.create("assets", make(k.AssetManifest, { assets }));
  drafts.create("gold", make(k.Item, { name: "gold", icon: "t1", notes: "top secret" }));
  const turret = make(k.Turret, {
    loot: drafts.open().get("gold"),
    notes: "top secret",
    damage: 4,
  });
  drafts.create("tower", new k.Prefab(k.entity("tower", turret, make(k.Model, { asset: "m1" }))));
  drafts.create("pen", new k.Prefab(k.entity("pen", new k.Nest())));
  drafts.create("level", make(k.Scene, { onLoad: [new k.ActionSlot(new k.OpenDoor(), false)] }));
  drafts.instantiate("level", "tower");
  drafts.instantiate("level", "pen");
  drafts.set("level", idOf(drafts, "level", "Turret"), "range", 6);
  drafts.set("level", idOf(drafts, "level", "Nest"), "young", {
    $ref: drafts.read("tower").$id,
    $document: "tower",
  });
  files = drafts.files();
  resetContent();
  firstBuild = await run(project, "build");
  built = products("build");
});
beforeEach(resetContent);

function resetContent() {
  project.remove("content");
  write({ ...files, "art/gold.png": picture, "art/twin.PNG": picture, "tower.glb": mesh });
}

function write(content) {
  project.write(
    Object.fromEntries(Object.entries(content).map(([name, text]) => [`content/${name}`, text])),
  );
}

function products(folder) {
  const names = Object.keys(project.snapshot(folder));
  return Object.fromEntries(
    names.map((name) => [name, fs.readFileSync(project.path(`${folder}/${name}`))]),
  );
}

const hash = (text) => createHash("sha256").update(text).digest("hex");

test("a game boots from the build products alone", () => {
  expect(firstBuild).toEqual({
    status: 0,
    stderr: "",
    stdout: "5 documents and 2 resources built into build.\n",
  });
  expect(Object.keys(built).toSorted()).toEqual(
    [
      "classes.bin",
      "game.bin",
      `resources/${hash(picture)}.png`,
      `resources/${hash(mesh)}.glb`,
    ].toSorted(),
  );
  for (const bytes of Object.values(built))
    expect(bytes.toString("latin1")).not.toMatch(/secret|notes|"objects"/);

  const heard = [];
  const hear = (problem) => heard.push(problem);
  const content = k.openBuild(
    k.registry,
    { classes: built["classes.bin"], game: built["game.bin"] },
    { onWarning: hear },
  );
  const game = k.createGame(content, { onProblem: hear });
  const authored = k.play(files);
  game.load();
  for (const { world } of [game, authored]) for (let step = 0; step < 40; step++) world.step();
  expect(
    game.world
      .all(k.Turret)
      .map(({ range, damage }) => [range, damage])
      .slice(0, 2),
  ).toEqual([
    [6, 4],
    [2, 4],
  ]);
  expect(game.saveAsJson()).toBe(authored.game.saveAsJson());
  expect(game.restore(authored.game.save()).entities).toHaveLength(authored.world.entities.length);
  expect(built[content.asset(content.get("gold").icon).location]).toEqual(picture);
  expect(heard).toEqual([]);
  expect(
    k.problems(() =>
      k.openBuild(k.registry, {
        classes: built["classes.bin"],
        game: built["game.bin"].subarray(1),
      }),
    )[0],
  ).toMatch(/^game\.bin: /);
});

test("the products of two builds are refused together", () => {
  const frozen = (name) =>
    fs.readFileSync(new URL(`../frozen/world-1/built/${name}.bin`, import.meta.url));
  const other = pack(registry, new Map(), String);
  const [classes, game] = [built["classes.bin"], built["game.bin"]];
  for (const pair of [
    { classes, game: other.game },
    { classes: other.classes, game },
    { classes, game: frozen("game") },
    { classes: frozen("classes"), game },
  ]) {
    expect(() => k.openBuild(k.registry, pair)).toThrow("are of different builds");
  }
});

test("the same content gives the same bytes, wherever its files are", async () => {
  write({ "level.json": null, "z/moved.json": files["level.json"].replaceAll("\n", "\r\n") });
  project.write({
    "other/resources/mine.txt": "mine",
    [`other/resources/${hash("old")}.png`]: "old",
  });
  expect((await run(project, "build --out other")).status).toBe(0);
  expect(products("other")).toEqual({ ...built, "resources/mine.txt": Buffer.from("mine") });
});

test("build and check fail on all that a game would lack, and the last build stays", async () => {
  const drafts = k.edit(files);
  drafts.revert("level", idOf(drafts, "level", "Nest"));
  drafts.set("level", idOf(drafts, "level", "ActionSlot"), "enabled", true);
  const victim = drafts.add("level", k.entity("victim"));
  drafts.set("level", idOf(drafts, "level", "Turret"), "target", { $ref: victim });
  drafts.remove("level", [victim]);
  const slots = [{ picture: "t9" }, { picture: "m1" }];
  drafts.add("level", k.entity("skins", make(k.Skins, { slots, next: "moon" })));
  write({ ...drafts.files(), "tower.glb": null, "copy.json": files["gold.json"] });
  const [build, check] = await Promise.all([run(project, "build"), run(project, "check")]);
  const errors = (result) =>
    headlines(result)
      .filter((line) => line.startsWith("error"))
      .map((line) => line.replace("error[RF806]: content/", ""))
      .toSorted();
  expect(errors(build)).toEqual([
    'assets.json: Tower › Location: "tower.glb" does not exist',
    'gold.json: document: content/copy.json has the name "gold" too. Give one of them another "document"',
    "level.json: Open door › Door: This parameter is not set",
    "level.json: Open door › Motion: This parameter is not set",
    "level.json: Open door › Unlocked by: This parameter is not set",
    "level.json: pen › Nest › Young: This parameter is not set",
    'level.json: skins › Skins › Next: There is no scene "moon"',
    'level.json: skins › Skins › Slots › 0 › Picture: The manifest has no asset "t9"',
    'level.json: skins › Skins › Slots › 1 › Picture: The asset "Tower" is a model, and this takes a texture',
    "level.json: tower › Turret › Target: The object that it refers to is gone",
  ]);
  expect([build.status, check.status, errors(check)]).toEqual([1, 1, errors(build)]);
  expect(products("build")).toEqual(built);
});

test("a build that cannot be written leaves the folder as it was", async () => {
  project.write({ "taken/game.bin": "someone else's" });
  const [taken, inside] = await Promise.all([
    run(project, "build --out taken"),
    run(project, "build --out content/out"),
  ]);
  expect([taken.status, headlines(taken)[0]]).toEqual([
    2,
    expect.stringContaining("not a file that Reflectory wrote"),
  ]);
  expect(project.snapshot("taken")).toEqual({ "game.bin": "someone else's" });
  expect([inside.status, project.exists("content/out")]).toEqual([2, false]);
});

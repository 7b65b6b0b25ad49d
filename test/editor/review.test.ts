// The Problems panel's list against the real commands, and the content panels' edits, with no page.
import fs from "node:fs";
import { describe, expect, test } from "vitest";
import { ContentFolder } from "../../editor/server/content-folder.js";
import { checkFile } from "../../project/index.js";
import { headlines, run } from "../evolution/commands/support.js";
import { make } from "../runtime/game.js";
import { createFixtureProject, createKit, ENTRY, idOf, tamper } from "../world/support.js";

const project = await createFixtureProject();
const modules = ["clipboard", "documents", "editor", "entities", "problems", "resources"]
  .map((name) => `store/${name}`)
  .concat("panels/labels")
  .map((name) => `export * from "./node_modules/reflectory/dist/editor/app/${name}.js";`);
project.write({
  "store.js": `${ENTRY}${modules.join("")} export { widgets } from "./generated/editor/index.js";`,
});
const k = createKit(await project.load("store.js"));

const content = project.path("content");
const [picture, mesh, sound] = ["textures/halo.png", "models/coin.glb", "sounds/coin.wav"].map(
  (name) => fs.readFileSync(new URL(`../../sample-game/content/assets/${name}`, import.meta.url)),
);

/** A scene with a placed prefab, and the material, definitions and resources that go with them. */
function soundGame() {
  const drafts = k.edit();
  const assets = {
    m1: { name: "Tower", type: "model", location: "art/tower.glb" },
    t1: { name: "Coin", type: "texture", location: "art/coin.png" },
    s1: { name: "Chime", type: "sound", location: "art/chime.wav" },
  };
  drafts.create("assets", make(k.AssetManifest, { assets }));
  drafts.create("gold", make(k.Item, { name: "gold", icon: "Coin" }));
  drafts.create("red", new k.Paint());
  const tower = k.entity("Tower", new k.Turret(), make(k.Model, { asset: "m1" }));
  drafts.create("tower", new k.Prefab(Object.assign(tower, { scale: new k.Vec3(2, 2, 2) })));
  drafts.create("level", make(k.Scene, { entities: [k.entity("Guard", new k.Turret())] }));
  const placed = drafts.instantiate("level", "tower");
  drafts.set("level", placed, "position", [4, 0, 0]);
  drafts.set("level", idOf(drafts, "level", "Turret", placed), "range", 6);
  return {
    ...drafts.files(),
    "art/tower.glb": mesh,
    "art/coin.png": picture,
    "art/chime.wav": sound,
  };
}
const GAME = soundGame();

function write(files) {
  const entries = Object.entries(files).map(([name, text]) => [`content/${name}`, text]);
  project.write({ content: null, ...Object.fromEntries(entries) });
}

/** The editor's store on these files. */
function open(files) {
  write(files);
  const folder = new ContentFolder({ content, out: project.path("generated"), lock: "none" });
  const code = { registry: k.registry, widgets: k.widgets, extras: {} };
  const editor = new k.Editor(code, folder.list());
  const notices = [];
  editor.notices.listen(({ text }) => notices.push(text));
  const findings = () => [
    ...k.brokenFiles(editor, content),
    ...k.findProblems(editor, (record) => checkFile(content, record)),
  ];
  const plan = () => [...editor.disk.plan(editor.library).values()];
  return {
    editor,
    notices,
    findings,
    lines: () => findings().map(({ level, where, message }) => `${level}: ${where}: ${message}`),
    find: (name) => editor.tree.entities.findLast((entity) => entity.name === name),
    /** The files as a save leaves them. */
    saved: () => ({
      ...files,
      ...Object.fromEntries(plan().map(({ path, body }) => [path, body && body.text])),
    }),
  };
}

/** The game after an edit of its documents. */
function edited(change) {
  const drafts = k.edit(GAME);
  change(drafts);
  return drafts.files();
}
const changed = (file, change) => tamper(GAME, file, change);
const movedTo = (location) =>
  changed("assets.json", (_, row) => (row("AssetManifest").assets.m1.location = location));
const withoutTurret = () =>
  edited((drafts) => drafts.remove("tower", [idOf(drafts, "tower", "Turret")]));
const MODEL = `assets › Tower › Location: "art/tower.glb"`;
const INDIRECT = /^warning: assets › Tower › Location: ".*" is no plain path below the content/;

describe("Problems has an error exactly when Build fails, and what is built starts", () => {
  // prettier-ignore
  test.each([
    ["nothing wrong", () => GAME, []],
    ["a cut model", () => ({ ...GAME, "art/tower.glb": mesh.subarray(0, 900) }), [`error: ${MODEL} is cut off`]],
    ["a missing model", () => ({ ...GAME, "art/tower.glb": null }), [`error: ${MODEL} does not exist`]],
    ["a picture for a model", () => ({ ...GAME, "art/tower.glb": picture }), [`error: ${MODEL} is no model: it is a PNG picture`]],
    ["an empty picture that is used by name", () => ({ ...GAME, "art/coin.png": "" }), [`error: assets › Coin › Location: "art/coin.png" is empty`]],
    ["an empty sound that nothing uses", () => ({ ...GAME, "art/chime.wav": "" }), [`warning: assets › Chime › Location: "art/chime.wav" is empty`]],
    ["a location with //", () => movedTo("art//tower.glb"), [INDIRECT]],
    ["a location with ..", () => movedTo("../content/art/tower.glb"), [INDIRECT]],
    ["two scenes and no first", () => edited((drafts) => drafts.create("moon", new k.Scene())), [`warning: level: The game has no first scene, so a build starts in "level"`]],
    [
      "settings without a first scene",
      () => edited((drafts) => (drafts.create("moon", new k.Scene()), drafts.create("game", new k.GameSettings()))),
      [`warning: game › First scene: The game has no first scene, so a build starts in "level"`],
    ],
    ["a first scene that is gone", () => edited((drafts) => drafts.create("game", make(k.GameSettings, { firstScene: "moon" }))), [`error: game › First scene: There is no scene "moon"`]],
    ["a value of the wrong type", () => changed("level.json", (_, row) => (row("Turret").range = "far")), [`error: level › Guard › Turret › Range: Expected a number, but found the text "far"`]],
    ["a manifest that does not load", () => movedTo(5), ["error: assets › Tower › Location: Expected text, but found 5"]],
    ["a deleted prefab", () => ({ ...GAME, "tower.json": null }), [`error: level › tower: Its prefab "tower" is missing`]],
    ["an overridden part that is gone", withoutTurret, [`warning: level › Tower › Turret: "tower" no longer has this "Turret". Its override of Range is kept, and not used`]],
    [
      "a prefab whose root is another's",
      () => {
        const files = edited((drafts) => drafts.create("post", new k.Prefab(k.entity("Post"))));
        const { "post.json": copy } = tamper(files, "post.json", (document, row) => {
          const root = { ...row("Prefab").root, $document: "post" };
          Object.assign(document, { document: "copy", objects: [{ ...row("Prefab"), root }] });
        });
        return { ...files, "copy.json": copy };
      },
      ["error: copy › Root: The root of this prefab is not its own"],
    ],
    [
      "an entity in two places",
      () => tamper(edited((drafts) => drafts.add("level", k.entity("Post"))), "level.json", (_, row) => (row("Entity").children = row("Scene").entities.slice(-1))),
      [`error: level › Post: "Post" is in two places: under the top and under "Guard"`],
    ],
    [
      "a prefab within itself",
      () => changed("tower.json", (document, row) => {
        document.objects.push({ $id: "oabcdefghj", $type: "reflectory:Instance", of: { ...document.root, $document: "tower" } });
        row("Tower").children = [{ $ref: "oabcdefghj" }];
      }),
      ["level", "tower"].map((name) => `error: ${name} › tower: Its prefab "tower" contains itself`),
    ],
    [
      "a prefab within itself, through another",
      () => {
        const files = edited((drafts) => (drafts.createVariant("tower", "keep"), drafts.createVariant("keep", "fort")));
        return tamper({ ...files, "level.json": null }, "keep.json", (_, row) => (row("Instance").of = { ...JSON.parse(files["fort.json"]).root, $document: "fort" }));
      },
      [`error: fort › keep: Its prefab "keep" needs "fort", which contains itself, through "keep"`, `error: keep › fort: Its prefab "fort" needs "keep", which contains itself, through "fort"`],
    ],
    [
      "a wrong value under a record's key",
      () => tamper(edited((drafts) => drafts.add("level", k.entity("Boss", new k.Links()))), "level.json", (_, row) => (row("Links").byName = { bigBoss: 5 })),
      [/^error: level › Boss › Links › By name › bigBoss: Expected/],
    ],
    ["a file that is cut off", () => ({ ...GAME, "red.json": `{ "reflectory": 1,` }), [/^error: red.json › line 1, column \d+: /]],
  ])("%s", async (_, files, expected) => {
    const lines = open(files()).lines();
    expect(lines).toEqual(
      expected.map((line) => (typeof line === "string" ? line : expect.stringMatching(line))),
    );
    const result = await run(project, "build");
    // The command names a file where the editor names a document.
    const printed = headlines(result).map((line) => line.replace(/\[\w+\]: content\//, ": "));
    const words = (line) => line.replace(/\.json| ›|:/g, "");
    expect(printed.map(words)).toEqual(lines.map(words));
    const fails = lines.some((line) => line.startsWith("error"));
    expect(result.status).toBe(fails ? 1 : 0);
    if (fails) return;

    const read = (name) => fs.readFileSync(project.path(`build/${name}`));
    const products = { classes: read("classes.bin"), game: read("game.bin") };
    const built = k.openBuild(k.registry, products, { onWarning: expect.unreachable });
    const world = k.createGame(built, { onProblem: expect.unreachable }).load();
    world.step();
    expect(world.name).toBe("level");
    expect(read(built.asset(world.all(k.Model)[0].asset).location)).toEqual(mesh);
  });

  test("check says what build says", async () => {
    write({ ...withoutTurret(), "art/tower.glb": "" });
    const [check, build] = [await run(project, "check"), await run(project, "build")];
    expect(headlines(build)).toHaveLength(2);
    expect(headlines(check).filter((line) => !line.includes("no lock"))).toEqual(headlines(build));
    expect(check.status).toBe(1);
  });
});

test("a reference that is pasted into another scene is named, and leads to its field", () => {
  const { editor, find, findings, lines } = open(
    edited((drafts) => {
      drafts.create("moon", new k.Scene());
      drafts.create("game", make(k.GameSettings, { firstScene: "level" }));
      const target = { $ref: idOf(drafts, "level", "Tower") };
      drafts.set("level", idOf(drafts, "level", "Turret"), "target", target);
    }),
  );
  editor.select([find("Guard")]);
  const copied = k.copySelection(editor);
  k.openDocument(editor, "moon");
  k.paste(editor, copied);
  expect(lines()).toEqual([
    `error: moon › Guard › Turret › Target: It refers to "Tower" in the scene "level", and nothing can refer into a scene from outside`,
  ]);
  const { document, id, keys } = findings()[0].site;
  expect([editor.liveObjects.get(document, id), keys]).toEqual([
    find("Guard").get(k.Turret),
    ["target"],
  ]);
});

test("an override that has lost its part is dropped alone", () => {
  const { editor, find, findings, saved } = open(withoutTurret());
  const [{ site, remedy }] = findings();
  expect(editor.liveObjects.get(site.document, site.id)).toBe(find("Tower"));
  remedy.run();
  expect([findings(), find("Tower").position.x]).toEqual([[], 4]);
  expect(saved()["level.json"]).not.toContain(`"range": 6`);
  editor.restore("before");
  expect(findings()).toHaveLength(1);
});

test("an instance of a deleted prefab keeps its name, its place and its additions", () => {
  const files = edited((drafts) => {
    const placed = idOf(drafts, "level", "Tower");
    drafts.add("level", k.entity("Flag"), { owner: placed });
    drafts.create("fort", new k.Prefab(k.entity("Fort")));
    drafts.instantiate("fort", "tower");
    drafts.instantiate("level", "fort");
  });
  const before = open(files);
  k.remove(before.editor, "tower");
  for (const { editor, find, lines } of [before, open(before.saved())]) {
    expect(editor.tree.entities.map(({ name }) => name)).toEqual([
      "Guard",
      "Tower",
      "Flag",
      "Fort",
    ]);
    expect([find("Tower").position.x, find("Tower").scale.x]).toEqual([4, 2]);
    expect(lines().toSorted()).toEqual([
      `error: fort › Tower: Its prefab "tower" is missing`,
      `error: level › Fort: Its prefab "fort" needs "tower", which is missing`,
      `error: level › Tower: Its prefab "tower" is missing`,
    ]);
  }
  before.editor.restore("before");
  expect([before.lines(), before.saved()]).toEqual([[], files]);

  // The designer may also clear up.
  const { editor, find, notices, lines } = open({ ...GAME, "tower.json": null });
  editor.select([find("tower")]);
  k.deleteSelection(editor);
  expect([notices, lines()]).toEqual([[], []]);
});

test.each([
  ["no override", () => {}],
  ["an override", (drafts, id) => drafts.set("pink", id, "color", [1, 0.5, 0.5, 1])],
])("a variant with %s is still a material when its base is deleted", (_, override) => {
  const before = open(
    edited((drafts) => {
      const id = drafts.createVariant("red", "pink");
      override(drafts, id);
      const material = { $ref: id, $document: "pink" };
      drafts.set("tower", idOf(drafts, "tower", "Model"), "material", material);
    }),
  );
  k.remove(before.editor, "red");
  for (const { editor, lines } of [before, open(before.saved())]) {
    expect(k.namesOf(editor, "material")).toEqual(["pink"]);
    expect(lines()).toEqual([`error: pink: Its base "red" is missing`]);
  }
});

test("a variant whose base's file is gone is no entity, and has one problem", () => {
  const files = edited((drafts) => drafts.createVariant("red", "pink"));
  const { editor, lines } = open({ ...files, "red.json": null });
  expect(editor.rootsOf("pink")[0]).not.toBeInstanceOf(k.Entity);
  expect(lines()).toEqual([`error: pink: Its base "red" is missing`]);
});

test("a resource that is used by name has users, and they follow its new name", () => {
  // A scene's name in a field is not the resource's.
  const files = edited((drafts) => {
    drafts.create("Coin", new k.Scene());
    drafts.create("game", make(k.GameSettings, { firstScene: "Coin" }));
  });
  const { editor, lines } = open(files);
  expect(["t1", "s1"].map((id) => k.usersOfResource(editor, id))).toEqual([["gold"], []]);
  k.updateResource(editor, "t1", { name: "Medal" });
  expect([editor.rootsOf("gold")[0].icon, lines()]).toEqual(["t1", []]);
  editor.restore("before");
  expect(editor.disk.unsaved(editor.documents)).toEqual([]);
});

test.each(["../tower.glb", "art//tower.glb"])("the location %s cannot be entered", (location) => {
  const { editor, notices } = open(GAME);
  k.updateResource(editor, "m1", { location });
  expect(notices).toEqual([expect.stringContaining("a path below the content folder")]);
  expect(editor.disk.unsaved(editor.documents)).toEqual([]);
});

test("a variant of any kind is saved beside its base, also where that is new or renamed", () => {
  const drafts = k.edit(GAME);
  drafts.create("look", new k.Pipeline());
  drafts.create("post", new k.Prefab(k.entity("Post")));
  drafts.createVariant("red", "pink");
  const folders = {
    red: "paint",
    pink: "paint",
    gold: "items",
    look: "render",
    tower: "a",
    post: "b",
  };
  const files = Object.entries(drafts.files()).map(([file, body]) => {
    const folder = folders[file.replace(".json", "")];
    return [folder ? `${folder}/${file}` : file, body];
  });
  const { editor, saved } = open(Object.fromEntries(files));
  k.createDocument(editor, "ore", () => editor.drafts.create("ore", new k.Item()));
  k.rename(editor, "post", "pole");
  for (const base of ["gold", "gold 2", "look", "pole", "ore", "pink"]) {
    k.createDocument(editor, `${base} 2`, () => editor.drafts.createVariant(base, `${base} 2`));
  }
  const variants = Object.keys(saved()).filter((path) => path.endsWith(" 2.json"));
  expect(variants.toSorted()).toEqual([
    "b/pole 2.json",
    "items/gold 2 2.json",
    "items/gold 2.json",
    "items/ore 2.json",
    "paint/pink 2.json",
    "render/look 2.json",
  ]);
});

test("reverting all of a definition's variant reverts its name too", () => {
  const drafts = k.edit(GAME);
  const id = drafts.createVariant("gold", "pyrite");
  drafts.set("pyrite", id, "name", "pyrite");
  drafts.revert("pyrite", id);
  expect(drafts.read("pyrite").name).toBe("gold");
});

test("duplicates are told apart, by the same names in pickers and in Problems", () => {
  const gate = k.entity("Gate", k.entity("Hinge", new k.Nest(), new k.Nest()));
  const { editor, find, findings } = open(k.level(gate).files());
  editor.select([find("Gate")]);
  for (let count = 0; count < 2; count++) k.duplicateSelection(editor);
  const names = (objects) => objects.map((object) => k.nameOf(editor, object));
  expect(names(editor.tree.entities)).toEqual(
    [1, 2, 3].flatMap((number) => [`Gate #${number}`, `Gate #${number} / Hinge`]),
  );
  expect(names(find("Hinge").components)).toEqual([
    "Gate #3 / Hinge (Nest #1)",
    "Gate #3 / Hinge (Nest #2)",
  ]);
  for (const { site, where } of findings()) {
    const [name] = names([editor.liveObjects.get("level", site.id)]);
    expect(where).toBe(`level › ${name.replace(/ \((.*)\)/, " › $1")} › Young`);
  }
  expect(findings()).toHaveLength(6);

  editor.set("Rename", [find("Gate")], "name", "Door");
  expect(names(editor.tree.roots)).toEqual(["Gate #1", "Gate #2", "Door"]);
});

import { execFileSync, spawnSync } from "node:child_process";
import fc from "fast-check";
import { beforeAll, expect, test } from "vitest";
import { mergeDocuments } from "../../project/merge/documents.js";
import { printDocument } from "../../runtime/json/print.js";
import { commit, git } from "../evolution/commands/support.js";
import { createRepository } from "../property/branches/repository.js";
import { make } from "../runtime/game.js";
import { CLI } from "../support/project.js";
import { idOf, tamper, useKit } from "./support.js";

const k = await useKit();

let base;
beforeAll(() => {
  const drafts = k.level(
    k.entity("a", new k.Turret(), k.entity("a1")),
    k.entity("b", new k.Turret()),
    k.entity("c"),
  );
  drafts.create("tower", new k.Prefab(k.entity("tower", new k.Turret(), k.entity("flag"))));
  const tower = drafts.instantiate("level", "tower");
  drafts.set("level", idOf(drafts, "level", "Turret", tower), "range", 4);
  base = drafts.files();
});

/** The files after some edits, which name entities and their turrets. */
function branch(edit) {
  const drafts = k.edit(base);
  const id = (name) => idOf(drafts, "level", name);
  const turret = (name) => idOf(drafts, "level", "Turret", id(name));
  edit({
    id,
    turret,
    set: (target, field, value) => drafts.set("level", target, field, value),
    add: (object, place) => drafts.add("level", object, place),
    move: (name, owner, before) =>
      drafts.move("level", id(name), { owner: owner && id(owner), before: before && id(before) }),
    remove: (name) => drafts.remove("level", [id(name)]),
    prefab: (name) => drafts.createPrefab("level", [id(name)], "made"),
    revert: (target, field) => drafts.revert("level", target, field),
  });
  return drafts.files();
}

function outline(text) {
  const { world, heard } = k.play({ ...base, "level.json": text });
  const show = (entity) => {
    const { range, damage } = entity.get(k.Turret) ?? {};
    const below = entity.children.length > 0 ? `(${entity.children.map(show).join(" ")})` : "";
    return `${entity.name}${range === undefined ? "" : `:${range}/${damage}`}${below}`;
  };
  return world.scene.entities.map(show).join(" ") + (heard.length > 0 ? " !" : "");
}

function merge(...three) {
  const [ancestor, ours, theirs] = three.map((files) => JSON.parse(files["level.json"]));
  const merged = mergeDocuments({ base: ancestor, ours, theirs });
  const [first, second] = [merged.ours, merged.theirs].map((each) => printDocument(each, false));
  return { conflicts: merged.conflicts.map(({ message }) => message), first, second };
}

test.each([
  [
    "two fields of one object",
    (e) => e.set(e.turret("a"), "range", 5),
    (e) => e.set(e.turret("a"), "damage", 6),
    "a:5/6(a1) b:2/1 c tower:4/1(flag)",
  ],
  [
    "the same change",
    (e) => e.set(e.turret("a"), "range", 5),
    (e) => e.set(e.turret("a"), "range", 5),
    "a:5/1(a1) b:2/1 c tower:4/1(flag)",
  ],
  [
    "additions to one list",
    (e) => e.add(k.entity("x")),
    (e) => e.add(k.entity("y")),
    "a:2/1(a1) b:2/1 c tower:4/1(flag) x y",
  ],
  [
    "a deletion beside an addition",
    (e) => e.remove("b"),
    (e) => e.add(k.entity("y"), { before: e.id("c") }),
    "a:2/1(a1) y c tower:4/1(flag)",
  ],
  [
    "a move and an edit",
    (e) => e.move("b", "c"),
    (e) => e.set(e.turret("b"), "range", 9),
    "a:2/1(a1) c(b:9/1) tower:4/1(flag)",
  ],
  [
    "a new order and an addition",
    (e) => e.add(k.entity("x")),
    (e) => e.move("c", undefined, "a"),
    "c a:2/1(a1) b:2/1 tower:4/1(flag) x",
  ],
  [
    "a revert and another override",
    (e) => e.revert(e.turret("tower"), "range"),
    (e) => e.set(e.turret("tower"), "damage", 3),
    "a:2/1(a1) b:2/1 c tower:2/3(flag)",
  ],
  [
    "additions to one instance",
    (e) => e.add(k.entity("x"), { owner: e.id("flag") }),
    (e) => e.add(k.entity("y"), { owner: e.id("flag") }),
    "a:2/1(a1) b:2/1 c tower:4/1(flag(x y))",
  ],
])("%s merge cleanly", (_, ours, theirs, wanted) => {
  const { conflicts, first } = merge(base, branch(ours), branch(theirs));
  expect([conflicts, outline(first)]).toEqual([[], wanted]);
  // It is the file that saving would write, so the next save has no diff.
  const again = k.edit({ ...base, "level.json": first });
  again.set("level", idOf(again, "level", "c"), "name", "c");
  expect(again.files()["level.json"]).toBe(first);
});

test.each([
  [
    "one value",
    (e) => e.set(e.turret("a"), "range", 5),
    (e) => e.set(e.turret("a"), "range", 6),
    /Both sides changed/,
  ],
  [
    "a deletion and a change",
    (e) => e.remove("a"),
    (e) => e.set(e.turret("a"), "range", 6),
    /the other changed it/,
  ],
  [
    "a deletion and a new child",
    (e) => e.remove("a"),
    (e) => e.add(k.entity("y"), { owner: e.id("a1") }),
    /the other changed it/,
  ],
  [
    "a deletion and a new reference",
    (e) => e.set(e.turret("b"), "target", { $ref: e.id("a1") }),
    (e) => e.remove("a"),
    /refer to it/,
  ],
  ["a deletion and a move", (e) => e.remove("b"), (e) => e.move("b", "c"), /refer to it/],
  [
    "a removal from an instance and a new reference",
    (e) => e.set(e.turret("b"), "target", { $ref: e.id("flag") }),
    (e) => e.remove("flag"),
    /refer to it/,
  ],
  [
    "a removal from an instance and an override",
    (e) => e.set(e.id("flag"), "name", "banner"),
    (e) => e.remove("flag"),
    /Both sides changed/,
  ],
  [
    "a deletion and a move under it",
    (e) => e.move("c", "b"),
    (e) => e.remove("b"),
    /the other changed it/,
  ],
  ["two parents", (e) => e.move("c", "a"), (e) => e.move("c", "b"), /another parent/],
  ["a cycle of parents", (e) => e.move("b", "c"), (e) => e.move("c", "b"), /inside itself/],
])("%s conflict, and either side can be taken", (_, ours, theirs, message) => {
  const sides = [branch(ours), branch(theirs)];
  const { conflicts, first, second } = merge(base, ...sides);
  expect(conflicts[0]).toMatch(message);
  const shapes = [first, second].map((text) => outline(text).replace(" !", ""));
  expect(shapes).toEqual(sides.map((files) => outline(files["level.json"])));
});

test("an entity that one side made a prefab of keeps its components if the other's is taken", () => {
  const { conflicts, second } = merge(
    base,
    branch((e) => e.prefab("b")),
    branch((e) => e.set(e.id("b"), "name", "d")),
  );
  expect([conflicts.length, outline(second)]).toEqual([1, "a:2/1(a1) d:2/1 c tower:4/1(flag)"]);
});

/** A scene of these entities, from `toJson`. */
const exported = (...names) => ({
  "level.json": k.toJson(
    k.registry,
    make(k.Scene, { entities: names.map((name) => k.entity(name)) }),
  ),
});

/** The files after a script has loaded the scene, changed its entities and saved it. */
function scripted(files, change) {
  const scene = k.fromJson(k.registry, files["level.json"]);
  change(scene.entities);
  return { "level.json": k.toJson(k.registry, scene) };
}

test("a rebase moves the entity that the branch added, and not the one that main did", async () => {
  const start = exported("a");
  const lamp = scripted(start, (entities) => entities.push(k.entity("Lamp")));
  const moved = scripted(lamp, (entities) => (entities[1].position = new k.Vec3(5, 0, 0)));
  const chest = scripted(start, (entities) => entities.push(k.entity("Chest")));
  const tree = (files) => ({ "content/level.json": files["level.json"] });
  const repository = createRepository();
  repository.write(tree(start), { main: [tree(chest)], side: [lamp, moved].map(tree) });
  expect((await repository.run("side", ["rebase", "main"])).status).toBe(0);
  const { entities } = k.play(repository.content()).world.scene;
  expect(entities.map(({ name, position }) => `${name} ${position.x}`)).toEqual([
    "a 0",
    "Chest 0",
    "Lamp 5",
  ]);
});

test("two new objects with one id are a conflict, and neither is renumbered", () => {
  const { conflicts, first, second } = merge(exported("a"), exported("a", "x"), exported("a", "y"));
  expect([conflicts, outline(first), outline(second)]).toEqual([
    [expect.stringContaining("Each side gave this id")],
    "a x",
    "a y",
  ]);
});

test.each([
  ["an insertion", ["x", "a", "b"]],
  ["a removal", ["b"]],
  ["a new order", ["b", "a"]],
])("an edit is not laid over a scene that was numbered anew after %s", (_, names) => {
  const start = exported("a", "b");
  const edited = scripted(start, (entities) => (entities[0].tag = "lit"));
  expect(merge(start, exported(...names), edited).conflicts).toEqual([
    expect.stringContaining("another object"),
  ]);
});

test.each(["a script", "the editor", "a merge"])(
  "a save that destroyed the last entity gets the one that is added after %s removed it",
  (how) => {
    const start = exported("a", "last");
    const { game, world } = k.play(start);
    world.destroy(world.find("last"));
    const save = game.save();

    let removed = scripted(start, (entities) => entities.pop());
    if (how === "the editor") {
      const drafts = k.edit(start);
      drafts.remove("level", [idOf(drafts, "level", "last")]);
      removed = drafts.files();
    } else if (how === "a merge") {
      const tagged = scripted(start, (entities) => (entities[0].tag = "lit"));
      removed = { "level.json": merge(start, tagged, removed).first };
    }
    // A binary save takes the very next id.
    const scene = k.fromJson(k.registry, removed["level.json"]);
    scene.entities.push(k.entity("new"));
    const patched = k.game({ "level.bin": k.toBinary(k.registry, scene) }).game;
    patched.restore(save);
    expect(patched.world.scene.entities.map(({ name }) => name)).toEqual(["a", "new"]);
  },
);

test("an edit of a version that the other side has migrated from is a conflict", () => {
  const migrated = tamper(base, "level.json", ({ types }) => (types.Turret.version = 2));
  const edited = branch((e) => e.set(e.turret("a"), "range", 5));
  expect(merge(base, migrated, edited).conflicts).toEqual([
    expect.stringContaining("reflectory migrate"),
  ]);
  const renamed = branch((e) => e.set(e.id("c"), "name", "d"));
  expect(JSON.parse(merge(base, renamed, migrated).first).types.Turret).toEqual({ version: 2 });
});

test("whatever two sides do, both ways of settling give a scene that loads", () => {
  const name = fc.constantFrom("a", "a1", "b", "c", "tower", "flag");
  const step = fc.tuple(fc.constantFrom("move", "remove", "add", "aim", "tag"), name, name);
  const run = (steps) =>
    branch((e) => {
      for (const [verb, one, other] of steps) {
        try {
          if (verb === "add") e.add(k.entity("new", new k.Light()), { owner: e.id(one) });
          else if (verb === "aim") e.set(e.turret(one), "target", { $ref: e.id(other) });
          else if (verb === "tag") e.set(e.id(one), "tag", other);
          else e[verb](one, other);
        } catch (error) {
          // An edit of what has gone, or one that is refused, is no part of the branch.
          if (!(error instanceof k.ReflectError) && !error.message.includes("has no")) throw error;
        }
      }
    });
  const steps = fc.array(step, { maxLength: 4 });
  fc.assert(
    fc.property(steps, steps, (ours, theirs) => {
      const sides = [run(ours), run(theirs)];
      const { conflicts, first, second } = merge(base, ...sides);
      for (const text of [first, second]) outline(text);
      expect(merge(base, sides[0], base).first).toBe(sides[0]["level.json"]);
      expect(merge(base, sides[1], sides[0]).conflicts.length > 0).toBe(conflicts.length > 0);
      if (conflicts.length > 0) return;
      const { heard } = k.play({ ...base, "level.json": first });
      expect(heard.filter((line) => line.includes("Nothing leads"))).toEqual([]);
    }),
    { seed: Number(process.env.SEED ?? 1), numRuns: Number(process.env.RUNS ?? 100) },
  );
});

test("git merges two branches that edit one scene", () => {
  const { project } = k;
  const write = (files) => project.write({ "content/my level.json": files["level.json"] });
  project.write({
    ".gitattributes": "content/**/*.json merge=reflectory\n",
    "content/list.json": "[\n1,\n2,\n3,\n4\n]\n",
  });
  write(base);
  commit(project.root);
  git(
    project.root,
    "config",
    "merge.reflectory.driver",
    `"${process.execPath}" "${CLI}" merge %O %A %B %P`,
  );
  const work = (name, edit, list) => {
    git(project.root, "checkout", "-b", name, "main");
    write(branch(edit));
    if (list) project.write({ "content/list.json": list });
    git(project.root, "commit", "-am", name);
  };
  work("clash", (e) => e.set(e.turret("a"), "range", 8));
  work(
    "theirs",
    (e) => [e.set(e.turret("a"), "damage", 6), e.add(k.entity("y"))],
    "[\n0,\n2,\n3,\n4\n]\n",
  );
  work(
    "ours",
    (e) => [e.set(e.turret("a"), "range", 5), e.add(k.entity("x"))],
    "[\n1,\n2,\n3,\n5\n]\n",
  );
  git(project.root, "merge", "theirs");
  expect(outline(project.read("content/my level.json"))).toBe(
    "a:5/6(a1) b:2/1 c tower:4/1(flag) x y",
  );
  expect(JSON.parse(project.read("content/list.json"))).toEqual([0, 2, 3, 5]);

  const identity = ["-c", "user.name=Test", "-c", "user.email=test@example.com"];
  const clash = spawnSync("git", [...identity, "merge", "clash"], {
    cwd: project.root,
    encoding: "utf8",
  });
  expect(clash.stderr).toMatch(
    /^content\/my level.json: conflict: Turret#\w+\.range: Both sides changed this/,
  );
  expect(String(execFileSync("git", ["status", "--short"], { cwd: project.root }))).toContain("UU");
  const marked = project.read("content/my level.json");
  expect(marked.match(/^<{7}[^]*^>{7}.*/m)[0]).toBe(
    '<<<<<<< ours\n      "range": 5,\n=======\n      "range": 8,\n>>>>>>> theirs',
  );
});

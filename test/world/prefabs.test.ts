import { expect, test } from "vitest";
import { make } from "../runtime/game.js";
import { idOf, stateOf, tamper, useKit } from "./support.js";

const k = await useKit();

/** A level with one instance of "tower", whose turret aims at its own flag. */
const towers = () => {
  const flag = k.entity("flag");
  const drafts = k.level(k.entity("outsider"));
  drafts.create("tower", new k.Prefab(k.entity("tower", make(k.Turret, { target: flag }), flag)));
  const instance = drafts.instantiate("level", "tower");
  const [inner, outer] = ["tower", "level"].map((name) => idOf(drafts, name, "Turret"));
  return { drafts, instance, inner, outer };
};
const turrets = (drafts) => k.play(drafts).world.all(k.Turret);
const ranges = (drafts) => turrets(drafts).map(({ range }) => range);

test("an override stays until it is reverted, also after the prefab has had its value", () => {
  const { drafts, inner, outer } = towers();
  drafts.instantiate("level", "tower");
  drafts.set("level", outer, "range", 6);
  drafts.set("tower", inner, "range", 6);
  const reopened = k.edit(drafts.files());
  reopened.set("level", idOf(drafts, "level", "outsider"), "name", "saved again");
  const later = k.edit(reopened.files());
  later.set("tower", inner, "range", 3);
  expect([ranges(later), later.overrides("level", outer)]).toEqual([[6, 3], ["range"]]);
  later.revert("level", outer, "range");
  expect([ranges(later), later.overrides("level", outer)]).toEqual([[3, 3], []]);
  expect(later.files()["level.json"]).not.toContain("overrides");
});

test("a duplicate has its own child and the same outsider", () => {
  const [child, outsider] = [k.entity("child"), k.entity("outsider")];
  const drafts = k.level(
    k.entity("a", make(k.Turret, { target: child, home: outsider }), child),
    outsider,
  );
  drafts.duplicate("level", [idOf(drafts, "level", "a"), idOf(drafts, "level", "child")]);
  const { world } = k.play(drafts);
  const [original, copy, shared] = world.scene.entities;
  expect(world.entities.map(({ name }) => name)).toEqual(["a", "child", "a", "child", "outsider"]);
  for (const entity of [original, copy, k.clone(k.registry, original)]) {
    expect(entity.get(k.Turret).target).toBe(entity.children[0]);
    expect(entity.children[0].parent).toBe(entity);
    expect(entity.get(k.Turret).home).toBe(shared);
  }
});

test("a duplicate of an instance is an instance, with overrides that lead into the copy", () => {
  const { drafts, instance, inner, outer } = towers();
  drafts.set("level", outer, "home", { $ref: idOf(drafts, "level", "flag") });
  drafts.duplicate("level", [instance]);
  drafts.duplicate("level", [idOf(drafts, "level", "flag")]);
  drafts.set("tower", inner, "range", 9);
  const all = turrets(drafts);
  expect(all.map(({ range, home, target }) => [range, home === target])).toEqual([
    [9, true],
    [9, true],
  ]);
  expect(all.map((each) => k.entityOf(each).children.length)).toEqual([2, 1]);
});

test("a moved instance still follows its prefab's scale", () => {
  const { drafts, instance } = towers();
  drafts.set("level", instance, "position", [1, 2, 3]);
  drafts.set("tower", idOf(drafts, "tower", "tower"), "scale", [2, 2, 2]);
  expect(drafts.read("level", instance)).toMatchObject({ position: [1, 2, 3], scale: [2, 2, 2] });
});

test("prefabs nest, variants follow their base, and the outermost override wins", () => {
  const { drafts, inner } = towers();
  drafts.createVariant("tower", "tall");
  drafts.set("tall", idOf(drafts, "tall", "Turret"), "range", 20);
  drafts.create("fort", new k.Prefab(k.entity("fort")));
  for (const name of ["tower", "tall", "tall"]) drafts.instantiate("fort", name);
  const fort = drafts.instantiate("level", "fort");
  const last = idOf(drafts, "level", "Turret", drafts.read("level", fort).children[2].$ref);
  drafts.set("level", last, "range", 30);
  drafts.set("tower", inner, "damage", 7);
  expect(turrets(drafts).map(({ range, damage }) => [range, damage])).toEqual([
    [2, 7],
    [2, 7],
    [20, 7],
    [30, 7],
  ]);
  drafts.set("level", idOf(drafts, "level", "Turret"), "friends", [{ $ref: last }]);
  expect(drafts.files()["level.json"]).toContain(
    `{ "$ref": ${JSON.stringify(last.split("/")).replaceAll(",", ", ")} }`,
  );
  const all = turrets(drafts);
  expect(all[0].friends[0]).toBe(all[3]);
  expect(all.every((each) => each.target.parent === k.entityOf(each))).toBe(true);
});

test("a spawn is a copy of its own, with shared definitions and new ids", () => {
  const { drafts, inner } = towers();
  drafts.create("gold", make(k.Item, { name: "gold" }));
  drafts.set("tower", inner, "loot", { $ref: drafts.read("gold").$id, $document: "gold" });
  const { world, content, game } = k.play(drafts);
  const position = new k.Vec3(4);
  const a = world.spawn("tower", { position });
  const b = world.spawn(content.get("tower", k.Prefab), { parent: a });
  a.get(k.Turret).armour.left = 1;
  expect([b.parent, b.get(k.Turret).armour.left, a.position.x]).toEqual([a, 10, 4]);
  expect(a.position).not.toBe(position);
  expect(b.get(k.Turret).target).toBe(b.children[0]);
  expect(b.get(k.Turret).loot).toBe(content.get("gold"));
  world.destroy(a);
  game.restore(game.save()).spawn("tower");
  expect(stateOf(game.saveAsJson()).spawned).toEqual([["/3", "tower"]]);
  expect(k.problems(() => game.world.spawn("nope"))).toEqual([
    "nope: The content has no such prefab",
  ]);
});

test("an instance adds and removes objects, and apply moves all of that into the prefab", () => {
  const { drafts, instance, outer } = towers();
  drafts.instantiate("level", "tower");
  const lamp = drafts.add("level", k.entity("lamp", new k.Light()), { owner: instance });
  drafts.set("level", outer, "target", { $ref: lamp });
  drafts.set("level", instance, "position", [5, 0, 0]);
  drafts.remove("level", [idOf(drafts, "level", "flag")]);
  const watcher = drafts.add("level", new k.Turret(), {
    owner: idOf(drafts, "level", "outsider"),
  });
  drafts.set("level", watcher, "target", { $ref: lamp });
  const names = () => k.play(drafts).world.entities.map(({ name, position }) => name + position.x);
  expect(names()).toEqual(["outsider0", "tower5", "lamp0", "tower0", "flag0"]);
  drafts.apply("level", instance);
  expect(names()).toEqual(["outsider0", "tower5", "lamp0", "tower0", "lamp0"]);
  const { world, heard } = k.play(drafts);
  expect(world.all(k.Turret).map(({ target }) => world.entities.indexOf(target))).toEqual([
    2, 2, 4,
  ]);
  expect([heard, drafts.overrides("level", instance)]).toEqual([[], ["position"]]);
});

test("reverting an instance deletes what it added and brings back what it removed", () => {
  const { drafts, instance } = towers();
  const before = drafts.files();
  drafts.add("level", k.entity("lamp", new k.Light()), { owner: instance });
  drafts.remove("level", [idOf(drafts, "level", "flag")]);
  drafts.revert("level", instance);
  expect(drafts.files()).toEqual(before);
});

test("an edit that cannot be made changes nothing", () => {
  const { drafts, outer } = towers();
  drafts.set("level", outer, "target", { $ref: idOf(drafts, "level", "outsider") });
  const before = drafts.files();
  const refused = [
    [() => drafts.apply("level", outer), "which is in the scene alone"],
    [() => drafts.set("level", outer, "range", -1), "minimum"],
    [() => drafts.set("level", outer, "range", "far"), "Expected a number"],
    [() => drafts.set("level", outer, "target", { $ref: outer }), 'found a "Turret"'],
    [() => drafts.set("level", outer, "reach", 1), 'has no field "reach"'],
    [() => drafts.instantiate("tower", "tower"), "contains itself"],
    [
      () => drafts.add("level", new k.Item(), { owner: idOf(drafts, "level", "flag") }),
      'found a "Item"',
    ],
    [() => drafts.move("level", idOf(drafts, "level", "flag"), {}), "belongs to a prefab"],
    [() => drafts.createVariant("tower", "level"), "has this name already"],
  ];
  for (const [edit, message] of refused) expect(k.problems(edit).join()).toContain(message);
  expect(drafts.files()).toEqual(before);
});

test("a prefab is made from several entities, and the scene plays as before", () => {
  const [outsider, b] = [
    k.entity("outsider", new k.Turret()),
    k.entity("b", { position: new k.Vec3(4) }),
  ];
  const a = k.entity("a", make(k.Turret, { target: b, home: outsider }), {
    position: new k.Vec3(2),
  });
  outsider.get(k.Turret).target = b;
  const drafts = k.level(a, outsider, b);
  drafts.createPrefab(
    "level",
    ["a", "b"].map((name) => idOf(drafts, "level", name)),
    "pair",
  );
  const { world, heard } = k.play(drafts);
  const places = world.entities.map(
    (entity) => `${entity.name} ${entity.worldTransform().position.x}`,
  );
  expect([places, heard]).toEqual([["pair 3", "a 2", "b 4", "outsider 0"], []]);
  const [inside, outside] = world.all(k.Turret);
  expect([inside.target, outside.target, inside.home].map(({ name }) => name)).toEqual([
    "b",
    "b",
    "outsider",
  ]);
  expect(world.spawn("pair").find("a").get(k.Turret).home).toBe(null);
});

test("a prefab is made from one entity, also from an instance", () => {
  const { drafts, instance, inner, outer } = towers();
  drafts.set("level", outer, "range", 5);
  drafts.set("level", outer, "home", { $ref: idOf(drafts, "level", "outsider") });
  expect(drafts.createPrefab("level", [instance], "special")).toBe(instance);
  drafts.set("tower", inner, "damage", 4);
  const { world, heard } = k.play(drafts);
  world.spawn("special");
  const seen = world.all(k.Turret).map(({ range, damage, home }) => [range, damage, home?.name]);
  expect([seen, heard]).toEqual([
    [
      [5, 4, "outsider"],
      [5, 4, undefined],
    ],
    [],
  ]);
});

test("an override whose target has gone is kept and reported", () => {
  const { drafts, inner, outer } = towers();
  drafts.set("level", outer, "range", 6);
  const whole = drafts.files();
  drafts.remove("tower", [inner]);
  drafts.add("level", k.entity("another"));
  const files = drafts.files();
  expect(k.play(files).heard).toEqual([
    expect.stringContaining(
      `.overrides.${inner}: "tower" no longer has this "Turret". Its override is kept`,
    ),
  ]);
  expect(ranges({ ...files, "tower.json": whole["tower.json"] })).toEqual([6]);
});

test("a missing prefab and one that contains itself are reported with their chain", () => {
  const { drafts } = towers();
  drafts.create("fort", new k.Prefab(k.entity("fort")));
  drafts.instantiate("fort", "tower");
  drafts.createVariant("fort", "keep");
  const { "tower.json": _, ...rest } = drafts.files();
  expect(k.problems(() => k.game(rest)).at(-1)).toMatch(
    /^keep: reflectory:Instance#\w+: The prefab "tower" is missing: "keep" > "fort" > "tower"$/,
  );
  const looped = tamper(drafts.files(), "fort.json", (__, row) => {
    row("Instance").of = { $ref: drafts.read("keep").$id, $document: "keep" };
  });
  expect(k.problems(() => k.game(looped))[0]).toContain(
    '"fort" contains itself: "fort" > "keep" > "fort"',
  );
});

test("opening and saving changes no byte", () => {
  const { drafts, instance, outer } = towers();
  drafts.set("level", outer, "armour", { $type: "Armour", limit: 3, left: 2 });
  drafts.add("level", new k.Light(), { owner: instance });
  const files = drafts.files();
  const again = k.edit(files);
  again.set("level", outer, "armour", drafts.read("level", outer).armour);
  expect(again.files()).toEqual(files);
});

test("overrides and references follow an object that moves into a prefab further down", () => {
  const { drafts } = towers();
  const root = drafts.createVariant("tower", "lit");
  drafts.add("lit", k.entity("lamp", new k.Light(), k.entity("bulb")));
  const lit = drafts.instantiate("level", "lit");
  drafts.set("level", idOf(drafts, "level", "Light", lit), "range", 5);
  drafts.set("level", idOf(drafts, "level", "Turret", lit), "home", {
    $ref: idOf(drafts, "level", "bulb", lit),
  });
  const seen = () => {
    const { world, heard } = k.play(drafts);
    return [world.all(k.Light).at(-1).range, world.all(k.Turret)[1].home.name, heard];
  };
  drafts.apply("lit", root);
  expect(seen()).toEqual([5, "bulb", []]);
  drafts.createPrefab("tower", [idOf(drafts, "tower", "lamp")], "lamp");
  expect(seen()).toEqual([5, "bulb", []]);
});

test("a field that holds one object never loses it to another", () => {
  const drafts = k.level(k.entity("a", make(k.Belt, { spare: new k.Turret() }), new k.Turret()));
  drafts.create("p", new k.Prefab(k.entity("p")));
  const place = { owner: idOf(drafts, "level", "Belt"), field: "spare" };
  const edits = [
    () => drafts.duplicate("p", [idOf(drafts, "p", "p")]),
    () => drafts.duplicate("level", [drafts.read("level", place.owner).spare.$ref]),
    () => drafts.move("level", idOf(drafts, "level", "Turret"), place),
  ];
  for (const edit of edits) expect(k.problems(edit)[0]).toContain("holds one object, and has it");
});

test("an inline object in an overridden struct still follows the prefab, in a duplicate too", () => {
  const drafts = k.level();
  const holster = make(k.Holster, { gun: new k.Turret() });
  drafts.create("p", new k.Prefab(k.entity("p", make(k.Belt, { holster }))));
  const instance = drafts.instantiate("level", "p");
  const belt = idOf(drafts, "level", "Belt");
  drafts.set("level", belt, "holster", { ...drafts.read("level", belt).holster, rounds: 6 });
  drafts.apply("level", drafts.duplicate("level", [instance])[0]);
  drafts.set("p", drafts.read("p", idOf(drafts, "p", "Belt")).holster.gun.$ref, "range", 9);
  expect(
    k
      .play(drafts)
      .world.all(k.Belt)
      .map((each) => each.holster.gun.range),
  ).toEqual([9, 9]);
});

test("a misplaced key in an instance is an error, and not passed over", () => {
  const { drafts, outer } = towers();
  drafts.set("level", outer, "range", 6);
  const files = tamper(drafts.files(), "level.json", (_, row) => {
    const instance = Object.assign(row("Instance"), { position: [1, 2, 3] });
    Object.values(instance.overrides)[0].range = 7;
    instance.overrides["."] = { type: "reflectory:Entity", version: 1, removed: true };
  });
  expect(k.problems(() => k.play(files))).toEqual([
    expect.stringContaining(".position: This key means nothing here"),
    expect.stringContaining(
      `.range: This key means nothing here. A field's value goes in "fields"`,
    ),
    expect.stringContaining("cannot remove its root"),
  ]);
});

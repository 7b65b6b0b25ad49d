// Pasting and parenting in the editor's store. three.js says where things are drawn.
import { Euler, MathUtils, Object3D, Quaternion, Vector3 } from "three";
import { describe, expect, test } from "vitest";
import { createFixtureProject, createKit, ENTRY, seeded } from "../world/support.js";

const project = await createFixtureProject();
const modules = ["clipboard", "editor", "entities"].map(
  (name) => `export * from "./node_modules/reflectory/dist/editor/app/store/${name}.js";`,
);
project.write({
  "store.js": `${ENTRY}${modules.join("")} export { widgets } from "./generated/editor/index.js";`,
});
const kit = createKit(await project.load("store.js"));

function pose(position = [0, 0, 0], degrees = [0, 0, 0], scale = [1, 1, 1]) {
  const turn = new Quaternion().setFromEuler(new Euler(...degrees.map(MathUtils.degToRad)));
  const rotation = new kit.Quat(...turn.toArray());
  return { position: new kit.Vec3(...position), rotation, scale: new kit.Vec3(...scale) };
}

function drawn(entity) {
  const object = new Object3D();
  object.position.copy(entity.position);
  object.quaternion.copy(entity.rotation);
  object.scale.copy(entity.scale);
  if (entity.parent) drawn(entity.parent).add(object);
  object.updateWorldMatrix(true, false);
  return object;
}

const matrixOf = (entity) => drawn(entity).matrixWorld.elements;
const near = (numbers) => numbers.map((value) => expect.closeTo(value, 4));

function open(drafts, stage = "level") {
  const code = { registry: kit.registry, widgets: kit.widgets, extras: {} };
  const focus = { stage, document: stage, ids: [] };
  const files = Object.entries(drafts.files()).map(([path, text]) => ({
    path,
    version: "1",
    body: { text },
    hasComments: false,
  }));
  const editor = new kit.Editor(code, { files, broken: [] }, focus);
  const notices = [];
  editor.notices.listen(({ text }) => notices.push(text));
  const find = (name) => editor.tree.entities.findLast((entity) => entity.name === name);
  const select = (...names) => editor.select(names.map(find));
  const copy = (...names) => (select(...names), kit.copySelection(editor));
  return {
    editor,
    notices,
    find,
    copy,
    cut(...names) {
      const copied = copy(...names);
      kit.deleteSelection(editor);
      return copied;
    },
    paste: (copied, ...beside) => (select(...beside), kit.paste(editor, copied)),
    parent: (name, to) => kit.moveEntities(editor, [find(name)], { parent: to && find(to) }),
    show: (name) => editor.show({ stage: name, document: name, ids: [] }),
    play: () => kit.play(editor.drafts.files()),
  };
}

/** A gate whose parts refer to each other, as the instance "Gate" under a moved and turned "Room". */
function gateLevel() {
  const bolt = kit.entity("Bolt", pose([0, 1, 0]));
  const hinge = kit.entity("Hinge", pose([1, 0, 0], [0, 30, 0]), new kit.Turret(), bolt);
  const lever = kit.entity("Lever", new kit.Turret());
  Object.assign(lever.get(kit.Turret), { target: bolt, friends: [hinge.get(kit.Turret)] });
  hinge.get(kit.Turret).target = lever;
  const shelf = kit.entity("Shelf", pose([0, 2, 0], [0, 0, 90], [2, 2, 2]), kit.entity("Cup"));
  const guard = kit.entity("Guard", Object.assign(new kit.Turret(), { target: hinge }));
  const gate = kit.entity("Gate", pose([0, 0, 3]), hinge, lever);
  const drafts = kit.level(kit.entity("Room", pose([17, 0, 4], [0, 90, 0]), gate), shelf, guard);
  const { $ref } = drafts.read("level").entities[0];
  drafts.createPrefab("level", [drafts.read("level", $ref).children[0].$ref], "gate");
  drafts.create("other", Object.assign(new kit.Scene(), { entities: [kit.entity("Tree")] }));
  return drafts;
}

describe("paste keeps things where they are in the world", () => {
  const cases = ["Cup", "Gate", "Hinge", "Bolt"].flatMap((name) =>
    ["cut", "copy"].map((verb) => [verb, name]),
  );

  test.each(cases)(
    "%s %s: at the top, under another parent, and in another scene",
    (verb, name) => {
      for (const beside of [[], [name === "Cup" ? "Lever" : "Cup"], ["Tree"]]) {
        const ui = open(gateLevel());
        const before = matrixOf(ui.find(name));
        const copied = ui[verb](name);
        if (beside[0] === "Tree") ui.show("other");
        ui.paste(copied, ...beside);
        const [pasted] = ui.editor.selection;
        expect(pasted.parent).toBe(beside[0] ? ui.find(beside[0]).parent : null);
        expect(matrixOf(pasted)).toEqual(near(before));
        expect(ui.notices).toEqual([]);
      }
    },
  );

  test("as they stood when they were copied, also into a prefab whose root is turned", () => {
    const ui = open(gateLevel());
    const [before, copied] = [matrixOf(ui.find("Cup")), ui.copy("Cup")];
    ui.editor.set("Move", [ui.find("Shelf"), ui.find("Cup")], "position", [9, 9, 9]);
    ui.show("gate");
    ui.editor.set("Turn", [ui.find("Gate")], "rotation", [0, 1, 0, 0]);
    ui.paste(copied);
    expect(matrixOf(ui.find("Cup"))).toEqual(near(before));
  });

  test("in one step, and with no override but for what differs", () => {
    const ui = open(gateLevel());
    const overrides = () => ui.editor.drafts.overrides("level", ui.editor.focus.ids[0]);
    const copied = ui.copy("Gate");
    ui.paste(copied, "Gate");
    expect(overrides()).toEqual(["position"]);
    ui.paste(copied);
    expect(overrides()).toEqual(["position", "rotation"]);
    expect(ui.editor.history.done).toHaveLength(2);
  });

  test("a prefab is not pasted into itself", () => {
    const ui = open(gateLevel());
    const [copied, { documents }] = [ui.copy("Gate"), ui.editor];
    ui.show("gate");
    ui.paste(copied);
    expect(ui.notices).toEqual([expect.stringContaining("itself")]);
    expect(ui.editor.documents).toBe(documents);
  });
});

describe("parenting", () => {
  const pair = (parent, child) => open(kit.level(kit.entity("P", parent), kit.entity("C", child)));

  test("a turned cube under a parent scaled 4, 1, 1 is a cube, and comes back as it was", () => {
    const child = pose([1, 2, 3], [0, 90, 0]);
    const ui = pair(pose([0, 0, 0], [0, 0, 0], [4, 1, 1]), child);
    ui.parent("C", "P");
    expect(ui.find("C").scale).toEqual(new kit.Vec3(1, 1, 0.25));
    expect(Object.values(ui.find("C").worldTransform().scale)).toEqual(near([1, 1, 1]));
    ui.parent("C");
    expect({ ...ui.find("C").transform }).toEqual(child);
    expect(ui.notices).toEqual([]);
  });

  test("any pose that a parent can hold is kept: mirrored, tiny, huge or flat", () => {
    const random = seeded(21);
    const pick = (list) => list[Math.floor(random() * list.length)];
    const three = (list) => [pick(list), pick(list), pick(list)];
    for (let round = 0; round < 120; round++) {
      // An uneven parent holds what is turned squarely to it, and an even one holds anything.
      const [isEven, size] = [round % 2 === 0, pick([0.01, 1, 3, 700])];
      const angles = isEven ? [0, 17, 130, -75, 180] : [0, 90, 180, -90];
      const scales = isEven ? [size, -size] : [size, 4, -1, 0.3];
      const ui = pair(
        pose(three([0, 5, -12.5]), three(angles), three(scales)),
        pose(three([0, 1, -7.25]), three(angles), three([1, 1, 2, -1, 0.5, 0])),
      );
      const before = matrixOf(ui.find("C"));
      ui.parent("C", "P");
      expect(matrixOf(ui.find("C"))).toEqual(near(before));
      const { position, rotation, scale } = ui.find("C").worldTransform();
      expect(matrixOf({ position, rotation, scale })).toEqual(near(before));
      ui.parent("C");
      expect(matrixOf(ui.find("C"))).toEqual(near(before));
      expect(ui.notices).toEqual([]);
    }
  });

  test("a mirrored parent mirrors the same axis of its child, and does not turn it", () => {
    const ui = pair(pose([0, 0, 0], [0, 0, 0], [1, -1, 1]), pose());
    ui.parent("C", "P");
    expect({ ...ui.find("C").transform }).toEqual(pose([0, 0, 0], [0, 0, 0], [1, -1, 1]));
  });

  test("a skewed entity keeps its shape under another parent that skews it alike", () => {
    const wide = (x) => pose([x, 0, 0], [0, 0, 0], [4, 1, 1]);
    const child = kit.entity("C", pose([1, 0, 0], [0, 45, 0]));
    const ui = open(kit.level(kit.entity("A", wide(0), child), kit.entity("B", wide(8))));
    const before = matrixOf(ui.find("C"));
    ui.parent("C", "B");
    expect([matrixOf(ui.find("C")), ui.notices]).toEqual([near(before), []]);
  });

  test("where it would be skewed, a notice says so, and its place and its edges' lengths stay", () => {
    const ui = pair(pose([1, 0, 0], [0, 0, 0], [4, 1, 1]), pose([1, 2, 3], [0, 45, 0]));
    ui.parent("C", "P");
    expect(ui.notices).toEqual([expect.stringMatching(/^The shape of "C" has changed.*unevenly/)]);
    const { matrixWorld } = drawn(ui.find("C"));
    expect(new Vector3().setFromMatrixScale(matrixWorld).toArray()).toEqual(near([1, 1, 1]));
    expect(matrixWorld.elements.slice(12, 15)).toEqual(near([1, 2, 3]));
  });

  test("a parent with a scale of 0 gives a notice, and loses none of its child's values", () => {
    const ui = pair(pose([1, 0, 0], [0, 0, 0], [2, 0, 2]), pose([3, 4, 0]));
    ui.parent("C", "P");
    expect(ui.notices).toEqual([expect.stringContaining("a scale of 0")]);
    expect({ ...ui.find("C").transform }).toEqual(pose([1, 4, 0], [0, 0, 0], [0.5, 1, 0.5]));
  });
});

describe("the parts of an instance", () => {
  /** Each reference of the level, as it is played, by the names of the entities that are there. */
  function links(ui) {
    const { world, heard } = ui.play();
    const turret = (name) => world.find(name).get(kit.Turret);
    const targets = ["Guard", "Lever", "Hinge"].map((name) => turret(name).target);
    const friends = turret("Lever").friends.map(kit.entityOf);
    return { names: [...targets, ...friends].map((each) => each?.alive && each.name), heard };
  }
  const WHOLE = { names: ["Hinge", "Bolt", "Lever", "Hinge"], heard: [] };

  test.each([[["Hinge"]], [["Bolt"]], [["Lever"]], [["Hinge", "Lever"]], [["Hinge", "Guard"]]])(
    "%s keep the references to them and from them when they are cut and pasted",
    (names) => {
      const ui = open(gateLevel());
      expect(links(ui)).toEqual(WHOLE);
      ui.paste(ui.cut(...names), "Cup");
      expect(ui.editor.selection.map(({ parent }) => parent.name)).toContain("Shelf");
      expect(links(ui)).toEqual(WHOLE);
      expect(ui.find("Guard").get(kit.Turret).target).toBe(ui.find("Hinge"));
      ui.editor.restore("before");
      ui.editor.restore("before");
      expect(links(ui)).toEqual(WHOLE);
    },
  );

  test("a copy, or a second paste, takes no reference over", () => {
    const ui = open(gateLevel());
    const target = () => ui.find("Guard").get(kit.Turret).target.parent?.name;
    ui.paste(ui.copy("Hinge"), "Cup");
    expect(target()).toBe("Gate");
    ui.editor.restore("before");
    const copied = ui.cut("Hinge");
    ui.paste(copied, "Cup");
    ui.paste(copied);
    expect(target()).toBe("Shelf");
  });

  test("what the scene has added to a part goes along, with its id", () => {
    const ui = open(gateLevel());
    kit.addEntity(ui.editor, new kit.Entity("Lamp"), { parent: ui.find("Hinge") });
    const [id] = ui.editor.focus.ids;
    ui.paste(ui.cut("Hinge"));
    expect(ui.editor.liveObjects.get("level", id).parent).toBe(ui.editor.selection[0]);
  });

  test("an object of the prefab that only the part refers to goes along", () => {
    const friend = Object.assign(new kit.Turret(), { range: 9 });
    const part = kit.entity("Part", Object.assign(new kit.Turret(), { friends: [friend] }));
    const drafts = kit.level();
    drafts.create("tower", Object.assign(new kit.Prefab(), { root: kit.entity("Tower", part) }));
    drafts.instantiate("level", "tower");
    const ui = open(drafts);
    ui.paste(ui.cut("Part"));
    expect(ui.play().world.find("Part").get(kit.Turret).friends).toMatchObject([{ range: 9 }]);
  });

  test("within a prefab, the scenes that use it keep their references and overrides too", () => {
    const ui = open(gateLevel());
    ui.editor.select([ui.find("Room")]);
    kit.makePrefab(ui.editor, "room");
    ui.editor.set("Tag", [ui.find("Hinge")], "tag", "rusty");
    ui.show("room");
    ui.paste(ui.cut("Hinge"));
    expect(links(ui)).toEqual(WHOLE);
    expect(ui.play().world.find("Hinge")).toMatchObject({ tag: "rusty", parent: { name: "Room" } });
  });
});

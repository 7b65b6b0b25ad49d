import { expect, test } from "vitest";
import { make } from "../runtime/game.js";
import { idOf, useKit } from "./support.js";

const k = await useKit();

const player = () => k.entity("hero", new k.Walk(), { tag: "player", position: new k.Vec3(-5) });
const visit = (world, ...places) => {
  for (const x of places) {
    world.player.position.x = x;
    world.step();
  }
  return k.log.splice(0);
};
const zone = (fields) => k.entity("zone", make(k.TriggerVolume, fields));

test("a volume runs first enter once, then enter, and exit", () => {
  const actions = { firstEnter: [k.say("first")], enter: [k.say("again")], exit: [k.say("bye")] };
  const { world } = k.play(k.level(player(), zone(actions)));
  expect(visit(world, -5, 0, 0.4, 0.6, 0, 9)).toEqual([
    "first hero",
    "bye hero",
    "again hero",
    "bye hero",
  ]);
});

test("without a first action the first entry runs enter, and a failed entry has no exit", () => {
  const actions = { enter: [k.say("no", { succeeds: false })], exit: [k.say("bye")] };
  expect(visit(k.play(k.level(player(), zone(actions))).world, 0, 9)).toEqual(["no hero"]);
});

test("a volume follows its entity's transform", () => {
  const sphere = zone({ shape: "sphere", enter: [k.say("in")] });
  const parent = k.entity("p", sphere, { position: new k.Vec3(10), scale: new k.Vec3(3, 1, 1) });
  const { world } = k.play(k.level(player(), parent));
  expect([visit(world, 6.9), visit(world, 7.1)]).toEqual([[], ["in hero"]]);
});

test("load actions run once, in order, and not when disabled", () => {
  const drafts = k.edit();
  const onLoad = [k.say("one"), Object.assign(k.say("off"), { enabled: false }), k.say("two")];
  drafts.create("level", make(k.Scene, { onLoad }));
  const { game } = k.play(drafts);
  game.restore(game.save()).step();
  expect(k.log).toEqual(["one", "two"]);
});

const withDoor = () => {
  const rise = new k.Transform(new k.Vec3(0, 2, 0));
  const drafts = k.level(player());
  drafts.create("rise", make(k.CustomAnimation, { keys: [{ time: 160, transform: rise }] }));
  const plate = zone({ enter: [k.say("click")] });
  const door = k.entity("door", new k.Model(), { position: new k.Vec3(5, 1, 0) });
  const open = make(k.OpenDoor, {
    door: door.get(k.Model),
    motion: drafts.open().get("rise"),
    unlockedBy: new k.TriggerRef(plate.get(k.TriggerVolume), "enter"),
  });
  const handle = k.entity("handle", make(k.TriggerVolume, { enter: [new k.ActionSlot(open)] }));
  handle.position.x = 5;
  drafts.add("level", k.entity("room", plate, door, handle));
  return drafts;
};

test("an action reads another's results, and a custom animation moves a door", () => {
  const { world, content } = k.play(withDoor());
  const door = world.find("door");
  visit(world, 5, 5);
  expect(door.position.y).toBe(1);
  visit(world, 0, 5, 5, 5, 5, 5);
  expect(door.position.y).toBeCloseTo(2);
  visit(world, 5, 5, 5, 5, 5, 5);
  expect([door.position, world.animationOf(door)]).toEqual([new k.Vec3(5, 3, 0), undefined]);
  world.animate(door, content.get("rise"), { speed: -2 });
  world.step(40);
  expect(door.position.y).toBeCloseTo(2);
  world.step(400);
  expect(door.position.y).toBeCloseTo(1);
  world.animate(door, content.get("rise"), { looped: true });
  world.step(200);
  expect([door.position.y, world.stopAnimation(door)]).toEqual([1.5, true]);
});

test("an action with an unset parameter cannot be enabled", () => {
  const drafts = withDoor();
  drafts.remove("level", [idOf(drafts, "level", "door")]);
  const { world, heard } = k.play(drafts);
  const [slot] = world.find("handle").get(k.TriggerVolume).enter;
  expect(slot.enabled).toBe(false);
  expect(heard.at(-1)).toBe("OpenDoor: This action cannot run: OpenDoor.door is not set");
  expect(k.problems(() => world.enable(slot))).toEqual([
    "OpenDoor.door: This parameter is not set",
  ]);
  slot.enabled = true;
  expect(world.run([slot])).toBe(false);
  slot.action.door = world.player.add(new k.Model());
  slot.enabled = false;
  world.enable(slot);
  expect(slot.enabled).toBe(true);
});

test("an extension that throws is reported by name, once, and the world goes on", () => {
  const drafts = k.level(
    player(),
    k.entity("pump", new k.Faulty(), make(k.Spy, { label: "s" })),
    zone({ enter: [k.say("boom"), k.say("next")] }),
  );
  const { world, heard } = k.play(drafts);
  expect(visit(world, 0, 0).slice(-4)).toEqual([
    "s update 16",
    "boom hero",
    "next hero",
    "s update 16",
  ]);
  expect(heard).toEqual([
    'Faulty on "pump": onUpdate threw: out of order',
    'Say on "zone": run threw: it blew up',
  ]);
});

test("an actor learns of the player, and answers when addressed", () => {
  const drafts = k.level(player(), k.entity("wolf", new k.Hunter()));
  const { world } = k.play(drafts, {
    lineOfSight: (from, to) => from.name + to.name !== "wolfhero",
  });
  world.step(10);
  const wolf = world.find("wolf");
  expect(wolf.get(k.Hunter).seen).toMatchObject({
    time: 10,
    player: { distance: 5, side: "left", visible: false, direction: { x: -1, y: 0, z: 0 } },
  });
  expect(world.interact(wolf, [{ key: "word", value: "hello" }])).toBe(true);
  expect(world.interact(wolf)).toBe(false);
  expect([world.interact(world.player), k.log]).toEqual([true, ["player addressed"]]);
});

test("a player extension takes input, and the active camera rig follows", () => {
  const fixed = k.entity("fixed", new k.CameraRig(), { position: new k.Vec3(7, 8, 9) });
  const trail = make(k.CameraRig, { extension: new k.Trail() });
  trail.projection.fieldOfView = 40;
  const { world } = k.play(k.level(player(), fixed, k.entity("trail", trail)));
  expect(world.camera).toMatchObject({ position: { x: 7 }, direction: { z: -1 } });
  world.scene.camera = world.all(k.CameraRig)[1];
  world.step(100, { held: new Set(["right"]), pressed: new Set() });
  expect(world.player.position.x).toBe(-4);
  expect(world.camera).toMatchObject({ position: { x: -2 }, projection: { fieldOfView: 40 } });
});

test("render stages run with the parameters of the pipeline's document", () => {
  const drafts = k.level();
  const stages = [make(k.Draw, { samples: 4 }), make(k.Blur, { broken: true }), new k.Blur()];
  drafts.create("pipeline", make(k.Pipeline, { stages }));
  drafts.create("settings", make(k.GameSettings, { pipeline: drafts.open().get("pipeline") }));
  const { world, game, heard } = k.play(drafts);
  const calls = [];
  world.render(calls);
  world.render(calls);
  game.unload();
  expect(calls).toEqual(["init", "draw 4", "blur", "draw 4", "blur", "cleanup"]);
  expect(heard).toEqual(["Blur: renderFrame threw: no shader"]);
});

test("timed events run in order of time, can be cancelled, and go with their target", () => {
  const bells = ["a", "b"].map((label) => k.entity(label, make(k.Spy, { label })));
  const { world } = k.play(k.level(...bells));
  const [a, b] = world.all(k.Spy);
  world.schedule(30, make(k.Say, { text: "late" }));
  world.schedule(20, a, "ring");
  world.schedule(20, b, "ring");
  expect(world.cancel(world.schedule(1, a, "ring"))).toBe(true);
  expect(k.problems(() => world.schedule(1, a, "nope"))).toEqual(['Spy: It has no method "nope"']);
  world.step(19);
  world.destroy(k.entityOf(b));
  world.step(50);
  expect(k.log.filter((line) => /ring|late/.test(line))).toEqual(["a ring", "late"]);
});

test("an action loads another scene, and the variables outlive the world", () => {
  const travel = new k.ActionSlot(make(k.Travel, { to: "attic" }));
  const drafts = k.level(player(), zone({ enter: [travel, k.say("never")] }));
  drafts.create("attic", new k.Scene());
  const { world, game, heard } = k.play(drafts);
  game.variables.set("coins", 3);
  expect(visit(world, 0)).toEqual([]);
  expect([game.world.name, game.variables.get("coins"), heard]).toEqual(["attic", 3, []]);
});

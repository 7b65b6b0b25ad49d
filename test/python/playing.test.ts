import v8 from "node:v8";
import vm from "node:vm";
import { expect, test } from "vitest";
import { compile } from "../support/compile.js";
import { createRecordedProject, filesOf, kit, make, play, reads, slot } from "./kit.js";

test("the recorded module compiles under strict settings, with no host's types", () => {
  expect(compile(createRecordedProject())).toBe("");
});

test("all five extension points run beside TypeScript's", async () => {
  const player = kit.entity("Hero", { tag: "player" }, make("Jumper", { height: 2 }));
  const purse = player.add(make("Purse", { owner: player }));
  const volume = make("TriggerVolume", { enter: [slot("Pay", { purse, amount: 7 })] });
  const pipeline = make("Pipeline", { stages: [make("Fade", { strength: 0.25 })] });
  const { game, world, heard } = await play(
    [
      player,
      kit.entity("Walker", { position: new kit.Vec3(3, 2, 0) }, make("Walker", { speed: 4 })),
      kit.entity("Plate", { position: new kit.Vec3(0, 2, 0) }, volume),
      kit.entity("Eye", make("CameraRig", { extension: make("Overhead") })),
    ],
    {
      pipeline,
      onLoad: [slot("Note", { text: "a" }), slot("Pay", { purse }), slot("Note", { text: "b" })],
    },
  );
  expect(game.variables.get("log")).toBe("a pay b ");

  world.step(500, { held: new Set(), pressed: new Set(["Space"]) });
  expect(world.player.position).toEqual(new kit.Vec3(0, 2, 0));
  expect(world.camera.position).toEqual(new kit.Vec3(0, 12, 0));
  expect(world.camera.projection.fieldOfView).toBe(30);
  expect(world.player.get(kit.Purse).goldCoins).toBe(12);
  const entered = new kit.TriggerRef(world.find("Plate").get(kit.TriggerVolume), "enter");
  expect(world.getResults(entered)).toEqual([{ key: "total", value: 12 }]);
  const walker = world.find("Walker");
  expect(walker.position.x).toBe(5);
  expect(walker.get(kit.Walker)).toMatchObject({ steps: 1, trail: [3] });
  expect(world.interact(walker, [{ key: "hello", value: 1 }])).toBe(true);
  expect(world.interact(world.player)).toBe(false);

  const drawn: string[] = [];
  world.render({ drawCall: (text) => drawn.push(text) });
  game.unload();
  expect(drawn).toEqual(["init", "frame 0.25", "cleanup"]);
  expect(heard).toEqual([]);
});

test("two worlds are isolated, a reload is fresh, and a save has the fields", async () => {
  const first = await play([kit.entity("Walker", make("Walker"))]);
  const second = kit.play(first.files);
  await kit.pythonReady(second.world);
  const walkerOf = ({ game }) => game.world.find("Walker").get(kit.Walker);
  for (const { world } of [first, first, second]) world.step();
  walkerOf(first).evaluate(`import json; json.mine = 1; open("/tmp/mine", "w").close()`);
  walkerOf(first).evaluate(`world.schedule(10, self, "ring")`);
  const leaks = `import json, os; result = [hasattr(json, "mine"), os.path.exists("/tmp/mine")]`;
  expect(walkerOf(first).evaluate(leaks)).toEqual([true, true]);
  expect(walkerOf(second).evaluate(leaks)).toEqual([false, false]);
  const [mine, theirs] = [walkerOf(first).state(), walkerOf(second).state()];
  expect([mine[0], theirs[0]]).toEqual([2, 1]);
  expect(mine[1]).not.toBe(theirs[1]);

  const save = first.game.save();
  await kit.pythonReady(first.game.load("level"));
  expect(walkerOf(first).state()[0]).toBe(0);
  expect(walkerOf(first).evaluate(leaks)).toEqual([false, false]);
  expect(walkerOf(first).evaluate(`result = world.game.variables["log"]`)).toBe("start ");

  (await kit.pythonReady(second.game.restore(save))).step();
  expect([walkerOf(second).steps, walkerOf(second).state()[0]]).toEqual([3, 1]);
  expect(second.game.variables.get("log")).toBe("start ring ");
  expect([...first.heard, ...second.heard]).toEqual([]);
});

test("a world starts Python on need, and stands still until it has", async () => {
  const files = filesOf([], { onLoad: [slot("Leave")] });
  const { game, heard } = kit.game(files);
  const before = reads;
  const world = await kit.pythonReady(game.load("plain"));
  world.step(10);
  expect([world.time, reads]).toEqual([10, before]);

  const walker = world.spawn("walker").get(kit.Walker);
  world.step(10);
  expect(world.time).toBe(10);
  (await kit.pythonReady(world)).step(10);
  expect([world.time, walker.steps]).toEqual([20, 1]);

  // One that is unloaded before it is ready runs nothing.
  const dropped = game.load("level");
  expect(() => game.save()).toThrow("This world is waiting for its scripts");
  const level = game.load("level");
  await Promise.all([dropped, level].map(kit.pythonReady));
  expect([game.world.name, game.variables.get("log")]).toEqual(["plain", "start left "]);
  expect(heard).toEqual([]);
});

test("an unloaded world lets go of its interpreter, though its objects are kept", async () => {
  v8.setFlagsFromString("--expose-gc");
  const collect = vm.runInNewContext("gc");
  const { instantiate } = WebAssembly;
  const memories: WeakRef<object>[] = [];
  WebAssembly.instantiate = (async (bytes, imports) => {
    const made = await instantiate(bytes, imports);
    const memory = made.instance?.exports.memory ?? imports?.env?.memory;
    if (memory) memories.push(new WeakRef(memory));
    return made;
  }) as typeof instantiate;
  const { game, world } = await play([kit.entity("Walker", make("Walker"))]).finally(() => {
    WebAssembly.instantiate = instantiate;
  });
  world.step();
  world
    .find("Walker")
    .get(kit.Walker)
    .evaluate("it.call_me(lambda: 1)", { callMe: (f) => f() });
  expect(memories).toHaveLength(1);
  game.unload();
  await expect
    .poll(() => (collect(), memories[0]!.deref() === undefined), { timeout: 20_000 })
    .toBe(true);
  expect(world.scene.entities[0].get(kit.Walker).steps).toBe(1);
});

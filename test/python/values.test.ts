import fs from "node:fs";
import { beforeAll, describe, expect, test } from "vitest";
import { kit, make, play, useScripts } from "./kit.js";

describe("values", () => {
  let played;
  let python: (code: string, it?: unknown) => unknown;
  const partsOf = (name: string) => played.world.find(name).components;
  const valuesOf = (object) =>
    Object.fromEntries(kit.getParameters(kit.registry, object).map((p) => [p.key, p.value]));

  beforeAll(async () => {
    useScripts();
    played = await play([
      kit.entity("Walker", make("Walker"), make("Light"), make("TriggerVolume")),
      kit.entity("Annotated", make("Annotated"), make("Annotated")),
      kit.entity("Listed", make("Listed"), make("Listed")),
    ]);
    python = (code, it) => partsOf("Walker")[0].evaluate(code, it);
  });

  function fill(component, values) {
    const edits = Object.entries(values).map(([key, value]) => ({ key, value }));
    kit.setParameters(kit.registry, component, edits);
  }

  function common() {
    const [, light, volume] = partsOf("Walker");
    return {
      double: -0,
      long: -(2 ** 53 - 1),
      switch: false,
      longs: Array.from({ length: 40 }, (_, index) => index - 2),
      floats: [2, 0.1, -Infinity, NaN, 1e300],
      vec4: new kit.Vec4(0.1, -0, 3, 4),
      matrix: Array.from({ length: 16 }, (_, index) => index / 3),
      mood: "angry",
      light,
      event: new kit.TriggerRef(volume, "exit"),
    };
  }

  function annotated() {
    return {
      ...common(),
      text: `'''"\\\0 ü 😀 ${"long ".repeat(40)}`,
      huge: 5n,
      vec2: new kit.Vec2(5, 6),
      vec3: new kit.Vec3(7, 8, 9),
      quat: new kit.Quat(0.5, 0.5, 0.5, 0.5),
      color: new kit.Color(0.1, 0.2, 0.3, 0.4),
      transform: new kit.Transform(new kit.Vec3(4, 5, 6), new kit.Quat(0, 1, 0, 0)),
      team: "Blue",
      picture: "grass",
      target: played.world.find("Listed"),
    };
  }

  test.each([
    ["Annotated", annotated],
    ["Listed", () => ({ ...common(), some_text: "ü\n" })],
  ])("each type goes into %s, comes back and is saved", (name, values) => {
    const [from, to] = partsOf(name);
    fill(from, values());
    to.take(from);
    expect(valuesOf(to)).toEqual(values());

    const text = played.game.saveAsJson();
    const { game } = kit.game(played.files);
    game.restore(played.game.save());
    expect(game.saveAsJson()).toBe(text);
    game.unload();
    expect(played.heard).toEqual([]);
  });

  test("a script sees each in Python's own type", () => {
    const [it] = partsOf("Annotated");
    fill(it, annotated());
    expect(it.types()).toMatchObject({
      double: "float",
      long: "int",
      huge: "int",
      switch: "bool",
      floats: "list",
      vec3: "Vec3",
      matrix: "Mat4",
      transform: "Transform",
      light: "Light",
    });
    expect(python("result = repr(it.team)", it)).toBe("<Team.Blue: 2>");
  });

  test("changes in place reach the engine, and assignments copy", () => {
    const [it] = partsOf("Annotated");
    fill(it, annotated());
    python(
      `it.floats = [3, 1]; it.floats.append(2); it.floats.sort(); it.floats += [4]; del it.floats[0]
it.transform.position.y = 9; it.matrix[3, 0] = 7; it.light = None; it.huge = 2**63 - 1
entity.position = it.vec3; entity.position.x = 100`,
      it,
    );
    expect(it).toMatchObject({ floats: [2, 3, 4], light: null, huge: 2n ** 63n - 1n });
    expect([it.transform.position.y, it.matrix[12], it.vec3.x]).toEqual([9, 7, 7]);
    expect(kit.toGenericParameters([kit.getParameters(kit.registry, it)[13]])[0].value).toEqual(
      it.matrix,
    );
  });

  test("a save has what a hand-written vector was given in that very call", () => {
    const [listed] = partsOf("Listed");
    listed.long = 4140;
    expect(listed.count_and_save()).toContain(`"long": 4141`);
  });

  test("the world's API is in snake_case", () => {
    const result = python(`
made = world.spawn("walker", position=Vec3(1, 2, 3), parent=entity)
own = made.add(Walker())
own.friend = self
lamp = world.add(Entity("Lamp"))
lamp.add(Light()).cast_shadow = True
world.destroy(made)
result = [
    made.get(Walker).speed, made.alive, own.friend is self, self in world.all(Walker),
    world.find("Lamp") == lamp, world.find("None"), isinstance(lamp, Entity), isinstance(lamp, Light),
    [isinstance(part, Walker) for part in entity.components], lamp.world_transform().scale,
]`);
    expect(result).toEqual([
      2,
      false,
      true,
      true,
      true,
      null,
      true,
      false,
      [true, false, false],
      new kit.Vec3(1, 1, 1),
    ]);
    expect(played.world.find("Lamp").get(kit.Light).castShadow).toBe(true);
  });

  test("a number and None take the form that a TypeScript field has", () => {
    const purse = make("Purse");
    python(`it.debt = 5; it.worth = 2**60; it.motto = None`, purse);
    expect([purse.debt, purse.worth, purse.motto]).toEqual([5n, 2 ** 60, undefined]);
    expect(() => python(`it.gold_coins = 2**53`, purse)).toThrow("within ±2**53");
  });

  test("a tuple serves for a vector of the engine's", () => {
    python(`world.add(Entity("Placed")).position = (1, 2, 3)`);
    expect(played.world.find("Placed").position).toStrictEqual(new kit.Vec3(1, 2, 3));
  });

  test("a script's private names are its own", () => {
    const names = python(`
result = [name for name in dir(self) if name[0] == "_" != name[-1] and not name.startswith("_abc")]`);
    expect(names).toEqual([]);
  });

  test("sounds, and the results of a spawned action that has never run, are within reach", () => {
    const result = python(`
media = media_of(entity)
sound = media.play_sound("bell", Vec3(), False, True)
media.attach_sound_to_object_and_play(entity, "hum", reference_distance=4)
result = [media.is_sound_playing(sound), media.stop_sound(sound)]`);
    expect(result).toEqual([true, true]);
    expect(played.world.tree.state.sounds).toMatchObject([{ looped: false, referenceDistance: 4 }]);
    const volume = played.world.spawn("plate").get(kit.TriggerVolume);
    const results = played.world.getResults(new kit.TriggerRef(volume, "enter"));
    expect(results).toEqual([{ key: "total", value: null }]);
  });

  test("the stubs have every name that scripts can import", () => {
    const folder = new URL("../../integrations/python/library/reflectory/_stubs/", import.meta.url);
    const stubs = fs.readdirSync(folder).map((name) => fs.readFileSync(new URL(name, folder)));
    const declared = stubs.join("\n").match(/(?<=^(class |def )?)[A-Za-z]\w*(?=[(:])/gm);
    const names = python(`import reflectory; result = [n for n in dir(reflectory) if n[0] != "_"]`);
    expect(declared.toSorted()).toEqual(names);
  });

  test("instances are freed once their entities have gone", () => {
    const alive = python(`
import gc, weakref
references = []
for _ in range(300):
    made = world.spawn("walker")
    references.append(weakref.ref(made.get(Walker)))
    world.destroy(made)
gc.collect()
result = sum(each() is not None for each in references)`);
    expect(alive).toBeLessThan(100);
  });

  test("a marked class stays itself, and a list keeps its empty slots", () => {
    const it = { traits: new Map([[kit.Light, 1]]), grid: Object.assign([], { 2: 5 }), kind: 0 };
    python("it.kind = next(iter(it.traits))\nit.traits[it.kind] += 1\nit.grid[2] += 1", it);
    expect(python("result = it.kind is Light and it.grid[0] is None", it)).toBe(true);
    expect(() => python("it.grid[1:] = []", it)).toThrow("The list has empty slots");
    expect(() => python("it.grid.reverse()", it)).toThrow("The list has empty slots");
    expect([it.kind, [...it.traits], it.grid]).toStrictEqual([
      kit.Light,
      [[kit.Light, 2]],
      Object.assign([], { 2: 6 }),
    ]);
    it.grid[1e9] = 1;
    python("it.grid.clear()", it);
    expect(it.grid).toStrictEqual([]);
  });

  test.each([
    [`it.double = "1"`, "Annotated.double takes a number, not '1'"],
    [
      `it.long = 2**53`,
      "Annotated.long takes a whole number within ±2**53 unless it has bigint=True",
    ],
    [`it.longs.append(0.5)`, "Annotated.longs takes a whole number, not 0.5"],
    [`it.mood = "sad"`, "Annotated.mood takes 'calm' or 'angry', not 'sad'"],
    [`it.vec3 = None`, "Annotated.vec3 takes a Vec3, not None"],
    [`it.light = entity`, `Annotated.light takes a Light, not <Entity "Walker">`],
    [`entity.positon = 1`, `<Entity "Walker"> has no attribute 'positon'`],
    [`entity.name = None`, "Entity.name cannot be None"],
    [`entity.name = 5`, "Entity.name takes text, not 5"],
    [`entity.rotation = Vec3(0, 90, 0)`, "Entity.rotation takes a Quat, not Vec3"],
    [`entity.get(Light).intensity = "4"`, "Light.intensity takes a number, not '4'"],
    [`world.spawn("ghost")`, "The content has no such prefab"],
    [`world.find(object())`, "A value of the type object cannot be handed to the engine"],
    [`param(5, min=10, max=1)`, "min=10 is above max=1"],
    [`raise SystemExit(3)`, "SystemExit: 3"],
    [`def again(): again()\nagain()`, "RecursionError"],
  ])("%s is refused", (code, message) => {
    const [it] = partsOf("Annotated");
    const before = valuesOf(it);
    expect(() => python(code, it)).toThrow(message);
    expect(valuesOf(it)).toEqual(before);
  });
});

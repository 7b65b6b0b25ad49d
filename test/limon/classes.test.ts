import { describe, expect, test } from "vitest";
import { loadGame, make } from "../runtime/game.js";
import { entry, EVERY_TYPE, fileAt, heard, long, SITES } from "./documents.js";

const game = await loadGame("../../limon/fixtures/game", {
  "entry.ts": `export * from "reflectory";
    export * from "reflectory/limon";
    export * from "./game.js";
    export * from "./generated/index.js";`,
});
const { registry, problems, Everything, Trio, Walker, Pace, Vec3 } = game;

const kinds = ["Clip", "Model", "Model", "Caption", "Lamp", "Noise", "Rig", "Zone"];
const world = kinds.map((name) => new game[name]());
const numbers = { objectOf: (id) => world[id], numberOf: (object) => world.indexOf(object) };

function open(object, text, at = 0) {
  const file = game.readLimon(text, { keepRejected: true });
  const list = file.lists[at];
  const [applied, warnings] = heard((onWarning) =>
    game.applyLimonList(registry, object, list, { numbers, onWarning }),
  );
  const save = () => {
    game.updateLimonList(registry, object, list, { numbers });
    return game.writeLimon(file);
  };
  return { object, applied, warnings, save };
}

/** The fields of a `Trio`, whose defaults are 1, 2 and 3, after it is given these entries. */
function trio(site, ...entries) {
  const { object, applied, warnings } = open(new Trio(), fileAt(site, ...entries));
  return { values: Object.values(object), applied, warnings };
}
const [A, B, C] = [long(0, "A", 10), long(1, "B", 20), long(2, "C", 30)];
const BAD = long(1, "B", "x");
const choice = (index, text) => entry(index, "MultiSelect", "Pace", "String", text);
const speed = (index) => entry(index, "FreeNumber", "Speed", "Double", 5);

describe.each(SITES)("at %s", (site) => {
  // Of options with one name the last wins, so a choice is a single entry there.
  const text = fileAt(
    site,
    ...EVERY_TYPE.filter((_, at) => site !== "options" || (at !== 10 && at !== 11)),
  );

  test("every type reaches its field, and saving changes only what was edited", () => {
    const { object, warnings, save } = open(new Everything(), text);
    expect(warnings).toEqual([]);
    expect(object).toMatchObject({
      on: true,
      title: " <é> & 🍋",
      when: { event: "exit" },
      speed: Math.fround(0.1),
      offset: new Vec3(1.5, -2, 0.1),
      pose: new game.Transform(),
      pace: Pace.Walk,
      seed: 2n ** 63n - 1n,
      steps: [Math.fround(0.1), 2],
    });
    const { clip, model, caption, lamp, noise, rig, when } = object;
    expect([clip, model, caption, lamp, noise, rig, when.volume].map(numbers.numberOf)).toEqual([
      0, 2, 3, 4, 5, 6, 7,
    ]);
    expect(save()).toBe(text);

    Object.assign(object, { model: world[1], pace: Pace.Run, caption: null });
    object.offset.y = 4;
    object.steps.push(3);
    expect(save()).toBe(
      text
        .replace("<Value>2<", "<Value>1<")
        .replace("<Value>Walk<", "<Value>Run<")
        .replace(/(Caption.*?)True/, "$1False")
        .replace("<Y>-2<", "<Y>4.000000<")
        .replace("3.000000,0.1,2", "4.000000,0.100000,2.000000,3.000000"),
    );
  });

  test("an object is saved into an empty list, and comes back", () => {
    const { object } = open(new Everything(), text);
    const file = game.readLimon(fileAt(site));
    game.updateLimonList(registry, object, file.lists[0], { numbers });
    const again = open(new Everything(), game.writeLimon(file));
    expect(again.warnings).toEqual([]);
    expect(again.object).toEqual(object);
  });
});

describe.each(["trigger.firstEnter", "trigger.enter", "trigger.exit", "guiButton"])(
  "rule A, at %s",
  (site) => {
    test("lays entries over the defaults by index, and drops the surplus", () => {
      const { values, warnings } = trio(site, long(2, "A", 30), A, long(7, "Extra", 1));
      expect(values).toEqual([10, 2, 30]);
      expect(warnings).toEqual([
        'line 4: Parameter "Extra" of "Owner": The class has no field left for it',
        'line 2: Parameter "A" of "Owner": By its index it goes to "C"',
      ]);
    });

    test("drops the action for a rejected entry", () => {
      expect(trio(site, A, BAD)).toMatchObject({ values: [1, 2, 3], applied: false });
    });
  },
);

describe.each(["actor", "onLoadAction"])("rule B, at %s", (site) => {
  test("replaces the defaults, and inserts each entry at its index", () => {
    expect(trio(site, A).values).toEqual([10, null, null]);
    expect(trio(site, long(0, "B", 20), A, C).values).toEqual([10, 20, 30]);
  });

  test("refuses a gap, and leaves the defaults for a rejected entry", () => {
    expect(problems(() => trio(site, A, C))[0]).toMatch(/line 3: .*gap/);
    expect(trio(site, A, BAD)).toMatchObject({ values: [1, 2, 3], applied: false });
  });
});

test("rule B abandons the on-load actions after one with a rejected entry", () => {
  const actions = [A, BAD, A].map(
    (text) =>
      `<OnloadAction><ActionName>Go</ActionName><Parameters>${text}</Parameters></OnloadAction>`,
  );
  const text = `<World><OnloadActions>${actions.join("\n")}</OnloadActions></World>`;
  expect([0, 1, 2].map((at) => open(new Trio(), text, at).applied)).toEqual([true, false, false]);
});

test.each(["playerExtension", "cameraRig"])(
  "rule C, at %s, skips a rejected entry and those past the end",
  (site) => {
    expect(trio(site, A, BAD, C)).toMatchObject({ values: [10, null, null], applied: true });
    expect(trio(site, A, C, B).values).toEqual([10, 20, null]);
  },
);

test("rule D takes any order and unsets gaps, and only the node graph has defaults", () => {
  for (const site of ["renderMethod", "nodeGraphRenderMethod"]) {
    expect(trio(site, C, BAD, A).values).toEqual([10, null, 30]);
  }
  expect(trio("renderMethod", A).values).toEqual([10, null, null]);
  expect(trio("nodeGraphRenderMethod", A).values).toEqual([10, 2, 3]);
  const model = entry(0, "Model", "A", "Long", 10);
  expect(trio("nodeGraphRenderMethod", model).values).toEqual([10, 2, 3]);
  expect(problems(() => trio("renderMethod", model))[0]).toMatch(/found a MODEL/);
});

test("rule E goes by name, lets the last win, and stops at a rejected entry", () => {
  const entries = [long(0, "c", 5), long(0, "other", 1), long(0, "c", 6), A, BAD, long(9, "b", 9)];
  expect(trio("options", ...entries).values).toEqual([10, 2, 6]);
});

test("a choice counts once, wherever its options stand and however many there are", () => {
  for (const entries of [
    [choice(0, "Run"), speed(1), choice(2, "Walk"), choice(3, "Run")],
    [choice(0, "Run"), choice(1, "Run"), speed(2)],
    [choice(0, "Run"), speed(3)],
  ]) {
    const { object, warnings } = open(new Walker(), fileAt("trigger.enter", ...entries));
    expect([object, warnings]).toEqual([make(Walker, { pace: Pace.Run, speed: 5 }), []]);
  }
  expect(open(new Walker(), fileAt("trigger.enter", speed(3))).object).toEqual(
    make(Walker, { speed: 5 }),
  );
});

test("saving adds what the list lacks at its index, and keeps surplus entries and saved types", () => {
  const read = (text) =>
    game.readLimon(text).lists[0].parameters.map((p) => `${p.index} ${p.valueType} ${p.value}`);
  const short = open(new Walker(), fileAt("actor", choice(0, "Run"), choice(1, "Run")));
  expect(read(short.save())).toEqual([
    "0 STRING Run",
    "1 STRING Run",
    "2 STRING Walk",
    "3 DOUBLE 1",
  ]);

  const { object, save } = open(
    new Walker(),
    fileAt("options", long(0, "speed", 2), long(1, "other", 3)),
  );
  object.speed = 4;
  expect(read(save())).toEqual(["0 LONG 4", "1 LONG 3", "2 STRING Walk"]);
  object.speed = 4.5;
  expect(problems(save)).toEqual([
    'line 2: Parameter "speed": Expected a whole number, but found 4.5',
  ]);
});

test("a stale reference and an unset value are kept in the file until their fields change", () => {
  const entries = EVERY_TYPE.with(0, entry(0, "Model", "Model", "Long", 99))
    .with(4, entry(4, "Trigger", "When", "LongArray", "3,7,0"))
    .with(15, long(15, "Seed", 5, "False"));
  const text = fileAt("actor", ...entries);
  const { object, warnings, save } = open(new Everything(), text);
  expect(object).toMatchObject({ when: { volume: null }, seed: 0n });
  expect(object.model).toBeUndefined();
  expect(warnings).toEqual([
    expect.stringMatching(/^line 2: .*Stale/),
    expect.stringMatching(/^line 6: /),
  ]);
  expect(save()).toBe(text);
  object.seed = 6n;
  expect(save()).toContain(long(15, "Seed", 6));
});

test("an entry that its field cannot take is refused with its line, and nothing is applied", () => {
  const object = new Trio();
  const refusals = (...entries) => problems(() => open(object, fileAt("actor", ...entries)));
  expect(refusals(long(0, "A", -1), B)[0]).toMatch(/^line 2: Parameter "A" of "Owner": Trio.a: /);
  expect(refusals(A, entry(1, "FreeText", "B", "String", "x"))[0]).toMatch(
    /^line 3: .*Expected a LONG/,
  );
  expect(object).toEqual(new Trio());
  const vector = EVERY_TYPE.with(16, entry(16, "Coordinate", "Steps", "Vec4", "<X>2</X>"));
  expect(problems(() => open(new Everything(), fileAt("actor", ...vector)))[0]).toMatch(
    /found a VEC4/,
  );
});

test("what Limon cannot hold is refused by name", () => {
  const { object, save } = open(new Everything(), fileAt("actor", ...EVERY_TYPE));
  Object.assign(object, { title: "a".repeat(63), steps: Array(16).fill(0) });
  object.pose.position.x = 1;
  expect(problems(save).map((text) => text.split('"')[1])).toEqual(["Title", "Pose", "Steps"]);
  expect(problems(open(new game.Hoarder(), fileAt("actor")).save)[0]).toMatch(
    /^stock: Limon has no form/,
  );
});

import * as three from "three";
import { describe, expect, test } from "vitest";
import { edit, loadGame, make } from "./game.js";

const game = await loadGame("parameters");
const { Everything, Machine, Pace, Part, Quat, Transform, TriggerRef, Vec3 } = game;
const { get, set, problems, toGenericParameters, fromGenericParameters } = game;
const byKey = (object) => Object.fromEntries(get(object).map((entry) => [entry.key, entry]));

test("a fresh instance gives each field's types and default, base class first", () => {
  const rows = get(new Everything()).map((p) =>
    [p.key, p.description, p.requestType, p.valueType, p.isSet].join(" | "),
  );
  expect(rows).toMatchInlineSnapshot(`
    [
      "name | Title | FREE_TEXT | STRING | true",
      "model | Model | MODEL | REFERENCE | false",
      "clip | Clip | ANIMATION | REFERENCE | false",
      "on | On | SWITCH | BOOLEAN | true",
      "when | When | TRIGGER | REFERENCE | false",
      "caption | Caption | GUI_TEXT | REFERENCE | false",
      "turnRate | Turn rate | FREE_NUMBER | DOUBLE | true",
      "maxHP | Max HP | FREE_NUMBER | LONG | true",
      "seed | Seed | FREE_NUMBER | LONG | true",
      "single | Single | FREE_NUMBER | DOUBLE | true",
      "at | At | COORDINATE | VEC4 | true",
      "plane | Plane | COORDINATE | VEC4 | true",
      "pose | Pose | TRANSFORM | MAT4 | true",
      "pace | Pace | MULTI_SELECT | STRING | true",
      "lamp | Lamp | LIGHT | REFERENCE | true",
      "noise | Noise | SOUND | REFERENCE | false",
      "rig | Rig | CAMERA_RIG | REFERENCE | false",
      "steps | Steps | LIST | LONG_ARRAY | true",
      "weights | Weights | LIST | FLOAT_ARRAY | true",
      "tint | Tint | COLOR | VEC4 | true",
    ]
  `);
});

test("a parameter has its hints, and a choice is its option's text", () => {
  const { turnRate, pace } = byKey(new Everything());
  expect(turnRate).toMatchObject({ value: 1.5, min: 0, max: 9, unit: "m" });
  expect(pace).toMatchObject({ value: "Run", options: ["Walk", "Run"] });
});

test("values are copies both ways, and a reference is the object itself", () => {
  const object = make(Everything, { model: new game.Model() });
  const { at, steps, pace, model } = byKey(object);
  expect(model.value).toBe(object.model);
  at.value.x = 9;
  steps.value.push(9);
  pace.options.pop();
  expect(object).toStrictEqual(make(Everything, { model: object.model }));
  expect(byKey(object).pace.options).toHaveLength(2);

  set(object, [at, steps, { key: "pace", value: "Walk" }]);
  at.value.y = 9;
  steps.value.length = 0;
  expect(object).toMatchObject({ at: new Vec3(9, 2, 3), steps: [7, 8, 9], pace: Pace.Walk });
});

test("a required field is set once given, and can be unset again", () => {
  const object = new Everything();
  set(object, [{ key: "model", value: new game.Model() }]);
  expect(byKey(object).model.isSet).toBe(true);
  set(object, [{ ...byKey(object).model, isSet: false }]);
  expect([object.model, byKey(object).model.isSet]).toEqual([undefined, false]);
});

test("one wrong parameter stops all, and each is named", () => {
  const object = new Everything();
  const wrong = { turnRate: 10, maxHP: 1.5, on: 1, pace: 2, model: new game.Lamp(), nope: 1 };
  const vector = Object.entries({ name: "y", ...wrong, at: [1, 2, 3], seed: undefined });
  const edits = [...vector, ["name", "z"]].map(([key, value]) => ({ key, value }));
  expect(problems(() => set(object, edits))).toMatchInlineSnapshot(`
    [
      "Everything.pace: Expected the text "Walk" or "Run", but found 2",
      "Everything.nope: The class "Everything" has no parameter "nope"",
      "Everything.seed: This parameter has no value",
      "Everything.name: This parameter is given twice",
      "Everything.model: Expected a "Model", but found a "Lamp"",
      "Everything.on: Expected true or false, but found 1",
      "Everything.maxHP: Expected a whole number of at most 2^53 - 1, but found 1.5",
      "Everything.at: Expected exactly a "reflectory:Vec3", but found a list of 3",
      "Everything.turnRate: 10 is above the maximum of 9",
    ]
  `);
  expect(object).toStrictEqual(new Everything());
});

test("limits hold inside a struct, and against NaN", () => {
  const parts = [new Part(), make(Part, { size: 0 })];
  const edits = Object.entries({ speed: NaN, parts }).map(([key, value]) => ({ key, value }));
  expect(problems(() => set(new Machine(), edits))).toEqual([
    "Machine.speed: NaN is within no limits",
    "Machine.parts[1].size: 0 is below the minimum of 1",
  ]);
});

test("a setter that throws leaves the fields before it as they were", () => {
  const machine = new Machine();
  const edits = Object.entries({ speed: 5, code: "bad" }).map(([key, value]) => ({ key, value }));
  expect(problems(() => set(machine, edits))).toEqual([
    "Machine.code: The setter threw: not that one",
  ]);
  expect(machine.speed).toBe(1);
});

test("a loaded value that is out of range does not block other edits", () => {
  const [machine] = game.open(
    edit(game.save(new Machine()), (row) => {
      row.speed = 99;
      row.parts[0].size = 0;
    }),
  );
  const vector = byKey(machine);
  vector.parts.value.unshift(new Part());
  set(machine, Object.values(vector));
  expect([machine.speed, machine.parts.map(({ size }) => size)]).toEqual([99, [1, 0]]);
  expect(problems(() => set(machine, [{ key: "speed", value: 98 }]))).toHaveLength(1);
});

describe("Limon's flat form", () => {
  const targets = ["Model", "Clip", "Caption", "Lamp", "Noise", "Rig", "Zone"];
  const [model, clip, caption, lamp, noise, rig, zone] = targets.map((name) => new game[name]());
  const world = [null, null, model, caption, lamp, noise, rig, zone];
  const table = (requestType) => (requestType === "ANIMATION" ? [clip] : world);
  const numbers = {
    numberOf: (object, type) =>
      table(type).includes(object) ? table(type).indexOf(object) : undefined,
    objectOf: (id, type) => table(type)[id] ?? undefined,
  };
  const full = make(Everything, { model, clip, caption, lamp, noise, rig, seed: 2n ** 62n });
  full.when = new TriggerRef(zone, "exit");
  full.pose.position = new Vec3(4, 5, 6);
  const flatten = (object) => toGenericParameters(get(object), numbers);
  const apply = (flat) => fromGenericParameters(flat, get(new Everything()), numbers);

  test("has all 13 request types", () => {
    const flat = flatten(full);
    expect(new Set(flat.map(({ requestType }) => requestType)).size).toBe(13);
    expect(flat.every(({ isSet }) => isSet)).toBe(true);
    expect(flat.map((p) => `${p.requestType} ${p.valueType} ${p.value}`)).toMatchInlineSnapshot(`
      [
        "FREE_TEXT STRING x",
        "MODEL LONG 2",
        "ANIMATION LONG 0",
        "SWITCH BOOLEAN true",
        "TRIGGER LONG_ARRAY 3,7,3",
        "GUI_TEXT LONG 3",
        "FREE_NUMBER DOUBLE 1.5",
        "FREE_NUMBER LONG 3",
        "FREE_NUMBER LONG 4611686018427387904",
        "FREE_NUMBER DOUBLE 0.5",
        "COORDINATE VEC4 1,2,3,0",
        "COORDINATE VEC4 1,2,3,4",
        "TRANSFORM MAT4 1,0,0,0,0,1,0,0,0,0,1,0,4,5,6,1",
        "MULTI_SELECT STRING Run",
        "MULTI_SELECT STRING Walk",
        "MULTI_SELECT STRING Run",
        "LIGHT LONG 4",
        "SOUND LONG 5",
        "CAMERA_RIG LONG 6",
        "FREE_NUMBER LONG_ARRAY 3,7,8",
        "FREE_NUMBER FLOAT_ARRAY 1",
        "COORDINATE VEC4 0.25,0.5,0.75,1",
      ]
    `);
  });

  test.each([full, new Everything()])("comes back whole %#", (source) => {
    const object = new Everything();
    set(object, apply(flatten(source)));
    expect(object).toEqual(source);
    expect(object.clip).toBe(source.clip);
  });

  test("finds a choice's options wherever they stand", () => {
    const flat = flatten(make(Everything, { pace: Pace.Walk }));
    flat.push(...flat.splice(flat.findIndex((p) => p.requestType === "MULTI_SELECT") + 1, 2));
    expect(apply(flat).find(({ key }) => key === "pace").value).toBe("Walk");
  });

  test("gives an unset, stale parameter for a number that names nothing", () => {
    const flat = flatten(full);
    flat[1].value = 99;
    expect(apply(flat)[1]).toMatchObject({ key: "model", isSet: false, stale: true });
  });

  test("refuses by name what does not fit, either way", () => {
    expect(problems(() => flatten(new Machine())).map((text) => text.split(":")[0])).toEqual([
      "parts",
      "stock",
    ]);
    expect(problems(() => flatten(make(Everything, { model: new game.Model() })))).toEqual([
      "model: The object it refers to has no number",
    ]);
    const flat = flatten(full);
    flat[0].value = 1;
    flat[1].requestType = "LIGHT";
    flat.find(({ description }) => description === "Steps").value = [9, 1];
    expect(problems(() => apply([...flat, flat[3]]))).toMatchInlineSnapshot(`
      [
        "name: Expected a STRING, but found 1",
        "model: Expected a MODEL, but found a LIGHT",
        "steps: An array starts with its count, itself included, but 2 slots start with 9",
        "[3]: No parameter is left for "On"",
      ]
    `);
  });

  test("builds a choice of N options as N + 1 entries", () => {
    const values = (selected) =>
      game.buildMultiSelect("Pace", ["a", "b"], selected).map((p) => p.value);
    expect([values(1), values("a"), values(2)]).toEqual([
      ["b", "a", "b"],
      ["a", "a", "b"],
      ["", "a", "b"],
    ]);
  });

  test.each([
    [
      [0.3, -1.2, 2.5],
      [1, 2, 3],
    ],
    [
      [Math.PI, 0, 0],
      [-1, 2, 1],
    ],
    [
      [0, 3, 0.1],
      [2, 0, 1],
    ],
    [
      [1, 2, 3],
      [0, 0, 4],
    ],
    [
      [0, 0, 0],
      [0, 0, 0],
    ],
  ])("agrees with three.js on the matrix of angles %j and scale %j", (angles, scale) => {
    const turn = new three.Quaternion().setFromEuler(new three.Euler(...angles));
    const matrix = new three.Matrix4().compose(
      new three.Vector3(1, 2, 3),
      turn,
      new three.Vector3(...scale),
    );
    const pose = new Transform(new Vec3(1, 2, 3), new Quat(...turn.toArray()), new Vec3(...scale));
    const template = [byKey(make(Everything, { pose })).pose];
    const flat = toGenericParameters(template);
    const close = matrix.elements.map((element) => expect.closeTo(element, 9));
    expect(flat[0].value).toEqual(close);
    expect(toGenericParameters(fromGenericParameters(flat, template))[0].value).toEqual(close);
  });
});

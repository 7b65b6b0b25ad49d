import { beforeAll, describe, expect, test } from "vitest";
import { goldenProject } from "./golden.js";
import { recordingBuilder, rowsOf, shownBy } from "./recording-builder.js";

const project = goldenProject("types");
let game;
beforeAll(async () => {
  game = await project.load("src/main.ts");
});

const make = (name, fields = {}) => Object.assign(new game[name](), fields);
const parametersOf = (object) =>
  Object.fromEntries(game.getParameters(game.registry, object).map((each) => [each.key, each]));

/** For each class, every field away from its default. */
const CHANGED = {
  Scalars: () => ({
    ratio: -0,
    count: -4,
    single: 0.25,
    big: 2n ** 63n + 1n,
    on: false,
    text: "",
    when: new Date(5),
    skin: "brick.png",
    team: 1,
    weather: "rain",
    mode: "hard",
    size: -1,
    stat: "armour",
    maybe: 0,
    nothing: "x",
    either: null,
  }),
  Containers: () => ({
    ints: [1, 2],
    frozen: [NaN],
    grid: [["a", null], []],
    span: [2, 3],
    entry: ["a", new Date(1), 4],
    bytes: Uint8Array.of(255),
    longs: BigInt64Array.of(-1n),
    flags: new Set([1]),
    byTeam: new Map([[1, [2]]]),
    byDay: new Map([[new Date(2), "b"]]),
    byName: { a: false },
    byNumber: { 3: ["c"] },
    score: { 0: 5, 1: 6 },
    some: { b: 1 },
  }),
  Corners: () => ({
    order: { team: 1, tags: new Set(["a"]) },
    result: { ok: false, retry: { ok: true, score: 2 } },
    loose: [1],
    allies: new Map([[make("Corners", { rank: 0 }), [make("Corners"), 1]]]),
    home: new game.Vec3(1, 2, 3),
    rank: 1,
    motto: null,
  }),
  Values: () => ({
    shot: make("Tracer", { damage: 9 }),
    ammo: [make("Laser"), make("Bullet")],
    fx: { on: false, gain: 0 },
    tree: { name: "a", children: [{ name: "b", weight: 2, children: [] }] },
    area: { kind: "wall", size: new game.Vec2(1, 2) },
    uv: new game.Vec2(1, 2),
    at: new game.Vec3(1, 2, 3),
    plane: new game.Vec4(1, 2, 3, 4),
    turn: new game.Quat(0, 1, 0, 0),
    tint: new game.Color(0, 0.5, 1, 0.5),
    pose: new game.Transform(new game.Vec3(4, 5, 6)),
    ease: new game.Curve([{ time: 0, value: 1, inSlope: 2 }]),
    opens: new game.TriggerRef(make("Plate"), "exit"),
    season: new game.Span(new Date(3), "week", [1]),
    filter: /b+/,
  }),
};

describe.each(Object.keys(CHANGED))("%s", (name) => {
  test("comes back from JSON, at its defaults and away from them", () => {
    for (const object of [make(name), make(name, CHANGED[name]())]) {
      const text = game.toJson(game.registry, object);
      const loaded = game.fromJson(game.registry, text, { onWarning: expect.unreachable });
      expect(loaded).toStrictEqual(object);
      expect(game.toJson(game.registry, loaded)).toBe(text);
    }
  });

  test("is copied by clone and through its parameters, sharing nothing", () => {
    const source = make(name, CHANGED[name]());
    const target = make(name);
    game.setParameters(game.registry, target, game.getParameters(game.registry, source));
    expect(Object.keys(parametersOf(source))).toEqual(Object.keys(CHANGED[name]()));
    for (const copy of [target, game.clone(game.registry, source)]) {
      expect(copy).toStrictEqual(source);
      const shared = Object.keys(copy).filter(
        (k) => copy[k] instanceof Object && copy[k] === source[k],
      );
      expect(shared).toEqual([]);
    }
  });
});

test("choices are saved by name, and offered in source order", () => {
  const scalars = make("Scalars", CHANGED.Scalars());
  const text = game.toJson(game.registry, scalars, { compact: true });
  expect(text).toContain(`"team":"Blue","weather":"Rain","mode":"hard","size":-1`);
  expect(game.fromJson(game.registry, text.replace("Blue", "Navy")).team).toBe(game.Team.Blue);
  expect(parametersOf(scalars)).toMatchObject({
    mode: { requestType: "MULTI_SELECT", options: ["easy", "normal", "hard"], value: "hard" },
    size: { options: ["512", "-1", "auto"], value: "-1" },
  });
});

test("a property loads from its former name", () => {
  const text = game.toJson(game.registry, make("Values", { tree: { name: "oak", children: [] } }));
  expect(game.fromJson(game.registry, text.replace(`"name"`, `"title"`)).tree.name).toBe("oak");
});

test("each type has its widget", () => {
  const shown = (id) => shownBy(game.widgets.get(id));
  expect(shown("Scalars")).toEqual({
    ratio: "number",
    count: "int",
    single: "float32",
    big: "bigint",
    on: "boolean",
    text: "string",
    when: "date",
    skin: "asset(texture)",
    team: "choice(Red, Blue)",
    weather: "choice(Sun, Rain)",
    mode: "choice(easy, normal, hard)",
    size: "choice(512, -1, auto)",
    stat: "choice(speed, armour)",
    maybe: "optional(number)",
    nothing: "nullable(string)",
    either: "optional(nullable(choice(Red, Blue)))",
  });
  expect(shown("Containers")).toEqual({
    ints: "list(int)",
    frozen: "list(number)",
    grid: "list(list(nullable(string)))",
    span: "[from: number, to: number]",
    entry: "[string, date, optional(int)?]",
    bytes: "typedArray(Uint8Array, int)",
    longs: "typedArray(BigInt64Array, bigint)",
    flags: "set(choice(Red, Blue))",
    byTeam: "map(choice(Red, Blue), list(int))",
    byDay: "map(date, string)",
    byName: "record(string, boolean)",
    byNumber: "record(number, list(string))",
    score: "{Red: number, Blue: number}",
    some: "{a?: optional(int), b?: optional(int)}",
  });
  expect(shown("Values")).toMatchObject({
    ammo: "list(struct(Bullet, Laser))",
    tree: "{name: string, weight?: optional(number), children: list(...)}",
    area: "nullable(by kind: {kind: choice(circle), radius: number} | {kind: choice(box, wall), size: value(reflectory:Vec2)})",
    season: "value(Span)",
  });
  const { widget, stored } = game.widgets.get("Span");
  expect(widget).toBe("calendar");
  expect(stored(recordingBuilder())).toBe(
    "{from: date, unit: choice(day, week), steps: list(int)}",
  );
  expect(game.widgets.get("reflectory:Vec2").widget).toBe("coordinate");
});

describe("options", () => {
  const tooltip =
    'How far it "sees", in `metres` & <b>no</b> more: ${range} {{range}} \\n.\n\n' +
    "It's a second paragraph.";
  const hints = {
    range: { min: 0, max: 100, softMin: 1, softMax: 25, step: 0.5, unit: "m", tooltip },
    notes: { widget: "multiline", editorOnly: true, hidden: true },
    serial: { readOnly: true, constant: true },
    base: { required: true },
  };

  test("reach the parameters", () => {
    expect(parametersOf(make("Turret"))).toMatchObject(hints);
    expect(parametersOf(make("Turret"))).toMatchObject({
      homing: { description: "Seeks", group: "Aim", onChange: "note", value: false },
      rate: { showIf: "homing", enableIf: "armed", validate: "checkRate" },
      shot: { requestType: "SOUND", valueType: "REFERENCE", inline: true },
      base: { isSet: false },
    });
  });

  test("reach the widgets", () => {
    const widgets = game.widgets.get("turret");
    expect(widgets).toMatchObject({ label: "Gun turret", tooltip: "Shoots at what it sees." });
    expect(rowsOf(widgets)).toMatchObject({
      ...hints,
      shot: { shows: "nullable(inline(Sound))" },
      hum: { shows: "nullable(reference(Sound))" },
      fire: { label: "Fire!", group: "Aim", tooltip: "Fires once." },
    });
  });

  test("callbacks and buttons reach the object's members, hidden ones too", () => {
    const { rate, homing, fire, reset } = rowsOf(game.widgets.get("turret"));
    const ask = (self) => [rate.showIf(self), rate.enableIf(self), rate.validate(self)];
    const turret = make("Turret", { homing: true, range: 0, rate: 10 });
    expect(ask(make("Turret"))).toEqual([false, true, undefined]);
    expect(ask(turret)).toEqual([true, false, "Too fast"]);
    homing.onChange(turret);
    fire.press(turret);
    expect(turret.log).toEqual(["changed", "fired"]);
    reset.press(turret);
    expect(turret.log).toEqual([]);
  });

  test("a clone has its own inline object and shares the others", () => {
    const turret = make("Turret", { shot: make("Sound", { volume: 2 }), hum: make("Sound") });
    const copy = game.clone(game.registry, turret);
    expect(copy.shot).toStrictEqual(turret.shot);
    expect(copy.shot).not.toBe(turret.shot);
    expect(copy.hum).toBe(turret.hum);
  });

  test("old data loads through was, retired and a migration", () => {
    const old = game
      .toJson(game.registry, make("Turret", { range: 30 }), { compact: true })
      .replace(`"turret":{"version":2}`, `"Cannon":{"version":1}`)
      .replace(`"turret"`, `"Cannon"`)
      .replace(`"range"`, `"heat":1,"radius"`)
      .replace(`"rate":1`, `"delay":0.25`);
    const turret = game.fromJson(game.registry, old, { onWarning: expect.unreachable });
    expect(turret).toStrictEqual(make("Turret", { range: 30, rate: 4, log: ["loaded"] }));
    expect(game.toJson(game.registry, turret)).not.toMatch(/heat|radius|delay|Cannon/);
  });
});

import { describe, expect, test, vi } from "vitest";
import { createRegistry, cvarField } from "../../runtime/codegen.js";
import { createCvars } from "../../runtime/cvars/index.js";
import { ReflectError } from "../../runtime/index.js";
import { start } from "./support.js";

const registryOf = (fields, uses = []) =>
  createRegistry({ contract: 1, uses, bindings: () => [], cvars: () => fields });

test("however a cvar is written, every holder sees it at once", () => {
  const { game, cvars, registry } = start();
  const handle = cvars.get("R_FOV")!;
  const heard = [];
  handle.onChange((value, previous) => heard.push([previous, value, game.fov]));
  const writes = [
    () => (game.fov = 61),
    () => (handle.value = 62),
    () => cvars.set("r_fov", 63),
    () => cvars.exec("r_fov 64"),
    () => createCvars(registry).load("r_fov 65"),
  ];
  for (const [index, write] of writes.entries()) {
    write();
    expect([game.fov, handle.value]).toEqual([61 + index, 61 + index]);
  }
  expect(heard).toEqual([90, 61, 62, 63, 64].map((old, at) => [old, 61 + at, 61 + at]));
});

test.each([
  ["r_fov", 99.75, ["99.75", 99, 99.75]],
  ["r_fullscreen", "ON", ["1", 1, 1]],
  ["r_quality", "high", ["High", 2, 2]],
  ["r_quality", "Normal", ["Medium", 1, 1]],
  ["r_quality", "0", ["Low", 0, 0]],
  ["r_vsync", "half rate", ["half rate", 2, 2]],
  ["cl_name", "-2.5", ["-2.5", -2, -2.5]],
  ["cl_name", "Ann", ["Ann", 0, 0]],
  ["com_maxFps", "0x10", ["16", 16, 16]],
])("%s set to %j reads as %j", (name, value, read) => {
  const { cvars } = start();
  expect(cvars.set(name, value)).toEqual([]);
  const handle = cvars.get(name)!;
  expect([handle.asString(), handle.asInt(), handle.asFloat()]).toEqual(read);
});

test("a boolean that has gained a third option loads what it saved", () => {
  const [before, after] = [createCvars(registryOf([])), createCvars(registryOf([]))];
  before.declare("r_hdr", true).value = false;
  const widened = after.declare("r_hdr", "auto", { options: [true, false, "auto"] });
  expect([after.load(before.save()), widened.value]).toEqual([[], false]);
});

describe("a refused value", () => {
  test.each([
    ["com_maxFps", "fast", 0, 'takes a whole number, not "fast". It is now 0'],
    ["com_maxFps", "", 0, 'takes a whole number, not "". It is now 0'],
    ["r_fov", "wide", 90, 'takes a number, not "wide". It is now 90'],
    ["r_fov", "80px", 100, 'takes a number, not "80px". It stays 100'],
    ["com_maxFps", "1 000", 30, 'takes a whole number, not "1 000". It stays 30'],
    ["r_fov", "80,5", 100, 'cannot read the comma in "80,5"'],
    ["r_fov", 500, 100, "cannot be 500, which is above its maximum of 120. It stays 100"],
    ["r_fov", NaN, 100, "takes a finite number, not NaN"],
    ["r_fov", null, 100, "takes a number, not null"],
    ["com_maxFps", 2.5, 30, "takes a whole number, not 2.5. It stays 30"],
    ["cl_name", "a\nb", "Ann", 'cannot hold a carriage return or a newline. It stays "Ann"'],
    ["cl_name", "a\r", "Ann", "cannot hold a carriage return"],
    ["r_fullscreen", 2, false, "takes 1 or 0"],
    ["r_quality", "Ultra", 1, 'takes one of "Low", "Medium", "High", not "Ultra"'],
  ])("%s given %j is %j", (name, given, result, message) => {
    for (const isAssigned of [false, true]) {
      const { cvars, warnings } = start();
      cvars.load("r_fov 100; com_maxFps 30; cl_name Ann");
      const handle = cvars.get(name)!;
      if (isAssigned) expect(() => (handle.value = given)).toThrow(message);
      else
        expect([cvars.set(name, given).map(String), warnings.length]).toEqual([
          [expect.stringContaining(`${name} ${message}`)],
          1,
        ]);
      expect(handle.value).toBe(result);
      const next = start();
      next.cvars.load(cvars.save());
      expect(next.cvars.get(name)!.value).toBe(result);
    }
  });

  test("throws from an assignment to the field, and is not heard", () => {
    const { game, cvars } = start();
    const listener = vi.fn();
    cvars.onChange(listener);
    expect(() => (game.fov = 10)).toThrow(ReflectError);
    expect([game.fov, listener.mock.calls, cvars.save()]).toEqual([90, [], ""]);
  });

  test("goes to the host's console while nothing listens", () => {
    const warn = vi.spyOn(console, "warn").mockImplementation(() => {});
    createCvars(registryOf([])).set("two words", 1);
    expect(warn.mock.calls).toEqual([[expect.stringContaining('"two words" cannot name a cvar')]]);
    warn.mockRestore();
  });
});

test("an untouched cvar follows its default from 60 to 120, unless the player had chosen 60", () => {
  const [untouched, chosen] = [start(), start()];
  untouched.game.fov = 100;
  chosen.game.maxFps = 60;
  const later = [untouched, chosen].map(({ cvars }) => {
    const next = start({ maxFps: 120 });
    expect(next.load(cvars.save())).toEqual([]);
    return next.game.maxFps;
  });
  expect(later).toEqual([120, 60]);
  chosen.cvars.get("com_maxFps")!.reset();
  expect(chosen.cvars.save()).toBe("");
});

describe("listeners", () => {
  test("hear a file once it is all applied, and only of real changes", () => {
    const { game, cvars } = start();
    const heard = [];
    const stop = cvars.onChange(({ name }, previous) => heard.push([name, previous, game.maxFps]));
    cvars.load("r_fov 70\nr_fov 80\ncl_name Player\ncom_maxFps 30");
    stop();
    game.fov = 100;
    expect(heard).toEqual([
      ["r_fov", 90, 30],
      ["com_maxFps", 60, 30],
    ]);
  });

  test("that throw, or feed each other, stop neither the write nor the others", () => {
    const { game, cvars, warnings } = start();
    cvars.get("r_fov")!.onChange(() => {
      throw new Error("No camera");
    });
    cvars.get("r_fov")!.onChange(() => (game.nickname = "Wide"));
    cvars.get("com_maxFps")!.onChange(() => game.maxFps++);
    cvars.exec("r_fov 100; com_maxFps 1");
    expect([game.fov, game.nickname]).toEqual([100, "Wide"]);
    expect(warnings).toEqual([
      "r_fov: A listener threw: No camera",
      expect.stringContaining("com_maxFps: Listeners keep changing"),
    ]);
  });
});

describe("declaring at run time", () => {
  test("gives each type, and saves none of them", () => {
    const { cvars } = start();
    const made = [
      cvars.declare("a", 1),
      cvars.declare("b", 1, { integer: true }),
      cvars.declare("c", "1"),
      cvars.declare("d", true),
      cvars.declare("e", 2, { options: [1, 2, 4] }),
    ];
    expect(made.map(({ type }) => type)).toEqual(["float", "int", "string", "boolean", "choice"]);
    expect(cvars.declare("A", 5)).toBe(made[0]);
    expect(cvars.save()).toBe("");
  });

  test.each([
    [["r_fov", "wide"], "declared already, with the type float"],
    [["fov", 1], "r_fov and fov both have, or had"],
    [["x", 1, { was: "cl_name" }], "cl_name and x both have"],
    [["Toggle", 1], "is a command"],
    [["x", 1, { min: 2 }], "below its minimum"],
    [["x", "a\n"], "newline"],
    [["x", "a", { options: ["a", "b\n"] }], "line break"],
    [["x", {}], "not a plain object"],
  ])("refuses %j", (args, message) => {
    const { cvars } = start();
    expect(() => cvars.declare(...args)).toThrow(message);
    expect(cvars.get("x")).toBeUndefined();
  });

  test("applies what was loaded or typed before, to the handles that exist", () => {
    const { cvars, load, warnings } = start();
    expect(load("agent 007\nmodel sarge\nlives many\nold_speed 3")).toEqual([]);
    cvars.exec("set build 1.10");
    const early = cvars.get("agent")!;
    expect([early.value, cvars.get("model")]).toEqual([7, undefined]);
    expect(cvars.declare("agent", "")).toBe(early);
    const later = [
      ["model", ""],
      ["lives", 3],
      ["speed", 1, { was: "old_speed" }],
      ["build", ""],
    ];
    expect(later.map((args) => cvars.declare(...args).value)).toEqual(["sarge", 0, 3, "1.10"]);
    expect(warnings).toEqual(['line 3: lives takes a number, not "many". It is now 0']);
    expect(cvars.save()).toBe("agent ~007\nmodel ~sarge\nlives many\nspeed 3\nbuild ~1.10\n");
  });

  test("allows an infinite default, and no other infinity", () => {
    const { cvars, load } = start();
    const range = cvars.declare("range", Infinity);
    expect([load("range 5\nrange Infinity"), range.value]).toEqual([[], Infinity]);
    expect(load("com_maxFps Infinity\nrange -1e999")).toHaveLength(2);
  });
});

test("a package's field is one cvar in its own registry's set and in the game's", () => {
  const kit = start();
  kit.game.fov = 100;
  const cvars = createCvars(registryOf([], [kit.registry, registryOf([], [kit.registry])]));
  cvars.load("cl_name Ann");
  expect(cvars.get("r_fov")).toBe(kit.cvars.get("r_fov"));
  const saved = "r_fov 100\ncl_name ~Ann\n";
  expect([cvars.save(), kit.cvars.save()]).toEqual([saved, saved]);
});

test("createCvars says why it cannot back a field", () => {
  const field = (owner, name = "a") => cvarField(name, owner, "x", "int");
  expect(() => createCvars(registryOf([field({})]))).toThrow('no static field "x"');
  expect(() => createCvars(registryOf([field(Object.freeze({ x: 1 }))]))).toThrow("frozen");
  expect(() => createCvars(registryOf([field({ x: 0.5 })]))).toThrow("The default is not valid");
  expect(() => createCvars(registryOf([field({ x: 1 }), field({ x: 1 }, "A")]))).toThrow("both");
});

describe("the console's commands", () => {
  test("show, describe and list", () => {
    const { cvars, exec } = start();
    cvars.declare("r_secret", 1, { hidden: true });
    expect(exec("/R_FOV 100; help fov")).toEqual([
      "r_fov is 100",
      "r_fov is 100",
      "  How wide the view is.",
      "  A number from 60 to 120, in °. The default is 90",
    ]);
    expect(exec("cvarlist r_*")).toEqual([
      "* r_fov         100         How wide the view is.",
      "  r_fullscreen  0",
      "  r_quality     Medium",
      "  r_vsync       on",
      "4 cvars; * marks what is set",
    ]);
  });

  test("toggle goes round", () => {
    const { exec } = start();
    const thrice = (line) => [1, 2, 3].map(() => exec(line)[0].split(" is ")[1]).join();
    expect(thrice("toggle r_fullscreen")).toBe("1,0,1");
    expect(thrice("toggle r_quality")).toBe("High,Low,Medium");
    expect(thrice("toggle com_maxFps")).toBe("0,1,0");
    expect(thrice("toggle r_fov 90 110.0")).toBe("110,90,110");
    expect(thrice('toggle cl_name Ann "Big Bob"')).toBe('"Ann","Big Bob","Ann"');
  });

  test("set makes a cvar, which reset removes", () => {
    const { cvars, exec } = start();
    exec("set skill 2; seta motto Be quick; r_fov 100");
    const skill = cvars.get("skill")!;
    expect(cvars.save()).toBe("skill 2\nmotto ~Be quick\nr_fov 100\n");
    expect(exec("reset skill motto r_fov")).toEqual([
      "skill is removed",
      "motto is removed",
      "r_fov is 90",
    ]);
    expect([cvars.get("skill"), cvars.save()]).toEqual([undefined, ""]);
    exec("set skill hard");
    expect(skill.value).toBe("hard");
  });

  test.each([
    ["r_fvo 100", 'There is no cvar or command "r_fvo". Did you mean r_fov?'],
    ["volume", "Did you mean s_volume?"],
    ["bind w +forward", "Try cvarlist, or help"],
    ["set skill", "Usage: set NAME VALUE"],
    ["toggle", "Usage: toggle NAME"],
    ["toggle cl_name", "list its values"],
    ["toggle r_fov wide narrow", "It stays 90"],
    ['cl_name "Ann', "no closing quote"],
    ["set 9lives 1", "cannot name a cvar"],
    ["build 2", "build is read-only"],
    ["reset build", "build is read-only"],
  ])("%s is an error that changes nothing", (line, message) => {
    const { cvars } = start();
    cvars.declare("build", 1, { readOnly: true });
    expect(cvars.exec(line)).toEqual([{ level: "error", text: expect.stringContaining(message) }]);
    expect(cvars.save()).toBe("");
  });
});

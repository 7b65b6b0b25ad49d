import fs from "node:fs";
import { beforeAll, expect, test } from "vitest";
import { compile } from "../support/compile.js";
import { generateCleanly } from "./golden.js";
import { rowsOf } from "./recording-builder.js";
import { createProject, tsconfig } from "../support/project.js";

const kit = createProject(
  {
    "package.json": JSON.stringify({
      name: "@acme/kit",
      type: "module",
      reflectory: { ".": "./generated/model.json" },
      exports: {
        ".": "./dist/src/index.js",
        "./bindings": "./dist/generated/index.js",
        "./widgets": "./dist/generated/editor/index.js",
      },
      peerDependencies: { reflectory: "*" },
    }),
    "reflectory.config.json": `{ "package": true }`,
    "tsconfig.json": tsconfig({ noEmit: false, declaration: true, rootDir: ".", outDir: "dist" }),
    "src/index.ts": `
      import { button, component, defineKind, defineValueType, persistent, struct, Vec3 } from "reflectory";
      export const prop = defineKind("prop");
      export class Angle { constructor(readonly degrees = 0) {} }
      export const angle = defineValueType(Angle, {
        id: "Angle",
        toData: (a) => a.degrees,
        fromData: (degrees) => new Angle(degrees),
      });
      export enum Falloff { Linear, Square }
      @struct export class Flicker { @persistent rate = 1; }
      @component export class Light {
        /** How bright it is. */
        @persistent({ min: 0, validate: "check" }) private power = 1;
        @persistent private readonly aim = { at: new Vec3(), cone: new Angle(45) };
        @persistent private curve = Falloff.Linear;
        @persistent private marks = new Map<string, Date[]>();
        @persistent private span: [string, Date] = ["", new Date(0)];
        @persistent protected falloff = Falloff.Linear;
        @persistent flicker: Flicker | null = null;
        private check(power: number): string | undefined { return power > 5 ? "Too bright" : undefined; }
        @button private dim(): void { this.power /= 2; }
      }`,
  },
  "kit",
);

const project = createProject({
  "src/main.ts": `
    import { Angle, Flicker, Light as KitLight, prop } from "@acme/kit";
    import { component, persistent } from "reflectory";
    @component export class Light { @persistent on = true; }
    @component export class Torch extends KitLight { @persistent fuel = 10; }
    @prop export class Room {
      @persistent own: Light | null = null;
      @persistent lights: KitLight[] = [];
      @persistent slope = new Angle();
      @persistent flicker = new Flicker();
    }
    export { Angle, Flicker, KitLight };
    export * from "reflectory";`,
  "src/entry.ts": `
    export * from "./main.js";
    export { registry } from "../generated/index.js";
    export { widgets } from "../generated/editor/index.js";`,
});

let game;
beforeAll(async () => {
  await generateCleanly(kit);
  expect(compile(kit)).toBe("");
  // Only what the package would publish, so that nothing can be read from its sources.
  for (const file of ["package.json", "dist", "generated/model.json"]) {
    fs.cpSync(kit.path(file), project.path(`node_modules/@acme/kit/${file}`), { recursive: true });
  }
  await generateCleanly(project);
  game = await project.load("src/entry.ts", { minify: true });
});

test("the game gets files for its own classes and for what they take from the package, and they compile", () => {
  const bindings = Object.keys(project.snapshot()).filter((file) => !file.startsWith("editor/"));
  expect(bindings).toEqual([
    "Light.bindings.ts",
    "Room.bindings.ts",
    "Torch.bindings.ts",
    "falloff.acme.kit.choice.ts",
    "index.ts",
    "light.acme.kit.hints.ts",
    "light.acme.kit.type.ts",
  ]);
  expect(compile(project)).toBe("");
});

test("the package's classes, its value type and a subclass with its private fields come back", () => {
  const torch = Object.assign(new game.Torch(), {
    power: 4,
    curve: 1,
    falloff: 1,
    flicker: new game.Flicker(),
    fuel: 3,
    marks: new Map([["lit", [new Date(1)]]]),
    span: ["a", new Date(2)],
    aim: { at: new game.Vec3(1, 2, 3), cone: new game.Angle(10) },
  });
  const room = Object.assign(new game.Room(), {
    own: new game.Light(),
    lights: [new game.KitLight(), torch],
    slope: new game.Angle(30),
  });
  const text = game.toJson(game.registry, room);
  expect(game.fromJson(game.registry, text)).toStrictEqual(room);
  expect(game.clone(game.registry, torch)).toStrictEqual(torch);
  expect(text).toContain(`"$type": "Light"`);
  expect(text).toContain(`"$type": "@acme/kit:Light"`);

  room.lights = [room.own];
  expect(() => game.toJson(game.registry, room)).toThrow("@acme/kit:Light");
});

test.each(["@acme/kit:Light", "Torch"])(
  "%s has the package's hints, callbacks and buttons",
  (id) => {
    const { power, dim } = rowsOf(game.widgets.get(id));
    const torch = Object.assign(new game.Torch(), { power: 8 });
    expect(power).toMatchObject({ shows: "number", min: 0, tooltip: "How bright it is." });
    expect(power.validate(torch)).toBe("Too bright");
    dim.press(torch);
    expect(torch.power).toBe(4);
  },
);

import { expect, test } from "vitest";
import { createProject } from "../support/project.js";

/** By feature: a class that needs it alone, and a text that only its code has. */
const CASES = {
  bigintSupport: ["@persistent v = 5n;", "a bigint, such as"],
  dateSupport: ["@persistent v: { at: Date } = { at: new Date(5) };", "a date, such as"],
  flagsSupport: ["@persistent({ flags: Bit }) v = 1;", "a list of flags"],
  float32Support: ["@persistent v: Float32[] = [0.5];", "range of a Float32"],
  inlineSupport: ["@persistent({ inline: true }) v: Thing[] = [];", "function findMoved"],
  mapSupport: ["@persistent v = new Map([[1, 2]]);", "this key already"],
  recordSupport: [
    "@persistent v: Record<string, number> | null = { a: 1 };",
    "function recordSupport",
  ],
  setSupport: ["@persistent v = new Set([1]);", "this item already"],
  tupleSupport: [`@persistent v: [string, number] = ["a", 1];`, "function misfit"],
  typedArraySupport: ["@persistent v = new Int8Array(2);", "a number that fits in"],
  unionSupport: [`@persistent v: { is: "a" } | { is: "b" } = { is: "b" };`, "with the property"],
  migrationSupport: ["@persistent v = 1; static migrations = { 2() {} };", "function runSteps"],
  sideEffectSupport: [
    "#v = 1; @persistent get v() { return this.#v; } set v(v) { this.#v = v; }",
    "needs a context",
  ],
};

const project = createProject({
  "entry.ts": `export { toJson, fromJson, toBinary, fromBinary } from "reflectory";
    export * from "./game.js";
    export * from "./other.js";
    export * from "./generated/index.js";`,
});

let builds = 0;
async function build(members: string, options = "", other = "export {};") {
  project.write({
    "other.ts": other,
    "game.ts": `import { component, persistent, Vec3, type Float32 } from "reflectory";
      import * as all from "reflectory";
      const Bit = { A: 1 };
      @component${options} export class Thing { ${members} }`,
  });
  expect((await project.generate()).diagnostics).toEqual([]);
  const game = await project.load("entry.ts");
  const needs = project.read("generated/index.ts").match(/needs: \[(.*)\]/)?.[1];
  return { game, needs, bundle: project.read(`node_modules/.bundles/${builds++}.mjs`) };
}

test.each(Object.entries(CASES))("%s is named, and is enough", async (feature, [members, text]) => {
  const options = feature === "migrationSupport" ? "({ version: 2 })" : "";
  const { game, needs, bundle } = await build(members, options);
  expect([needs, bundle.includes(text)]).toEqual([feature, true]);
  for (const format of ["Json", "Binary"]) {
    const file = game[`to${format}`](game.registry, new game.Thing());
    const loaded = game[`from${format}`](game.registry, file, { into: new game.Thing() });
    expect(loaded.v).toEqual(new game.Thing().v);
  }
});

test("a game that needs no feature ships none", async () => {
  const { needs, bundle } = await build("@persistent v = [new Vec3()];");
  expect(needs).toBeUndefined();
  expect(Object.values(CASES).filter(([, text]) => bundle.includes(text))).toEqual([]);
});

/** By a text that only its code has, each built-in type that a bundle has, and whether it has object types. */
const shippedBy = (bundle: string): string[] => [
  ...["Vec2", "Vec3", "Vec4", "Quat", "Color", "Transform", "Curve", "TriggerRef"].filter((name) =>
    bundle.includes(`id: "reflectory:${name}"`),
  ),
  ...(bundle.includes("has no default") ? ["objects"] : []),
];
const EVERY = [
  "Vec2",
  "Vec3",
  "Vec4",
  "Quat",
  "Color",
  "Transform",
  "Curve",
  "TriggerRef",
  "objects",
];

test.each([
  ["@persistent v = 1;", []],
  ["@persistent v = [new Vec3(1, 2, 3)];", ["Vec3"]],
  ["@persistent v = new Map([[new all.Vec2(), new all.Quat()]]);", ["Vec2", "Quat"]],
  [
    "@persistent v = { tint: new all.Color(), of: [new all.Vec4()] };",
    ["Vec4", "Color", "objects"],
  ],
  ["@persistent v = new all.Transform();", EVERY],
  ["@persistent v = new all.Curve([{ time: 0, value: 1 }]);", EVERY],
  ["@persistent v: all.Volume | null = null;", EVERY],
  ["@persistent({ untyped: true }) v: any = 1;", EVERY],
])("a game with `%s` ships %j", async (members, shipped) => {
  const { game, bundle } = await build(members);
  expect(shippedBy(bundle)).toEqual(shipped);
  for (const format of ["Json", "Binary"]) {
    const file = game[`to${format}`](game.registry, new game.Thing());
    expect(game[`from${format}`](game.registry, file)).toEqual(new game.Thing());
  }
});

test("a game that names TriggerRef can save one that no field holds", async () => {
  const other = `export { TriggerRef } from "reflectory";`;
  const { game } = await build("@persistent v = 1;", "", other);
  const text = game.toJson(game.registry, new game.TriggerRef(null, "exit"));
  expect(game.fromJson(game.registry, text).event).toBe("exit");
});

test("a build that defines REFLECTORY_INTO as false lacks that code, and says so", async () => {
  const { bundle: whole } = await build("@persistent v = new Map([[1, 2]]);");
  const game = await project.load("entry.ts", { define: { REFLECTORY_INTO: "false" } });
  const bundle = project.read(`node_modules/.bundles/${builds++}.mjs`);
  for (const text of ["claimStruct(live", "function match", "function entriesFor"]) {
    expect([whole.includes(text), bundle.includes(text)]).toEqual([true, false]);
  }
  for (const format of ["Json", "Binary"]) {
    const file = game[`to${format}`](game.registry, new game.Thing());
    const load = (options?) => game[`from${format}`](game.registry, file, options);
    expect(load()).toEqual(new game.Thing());
    expect(() => load({ into: new game.Thing() })).toThrow(
      "into: This build lacks the option, since it defines REFLECTORY_INTO as false",
    );
  }
});

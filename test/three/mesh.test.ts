import { beforeAll, expect, test } from "vitest";
import { compile } from "../support/compile.js";
import { createProject, tsconfig } from "../support/project.js";

let api, game;
beforeAll(async () => {
  game = createProject({
    "tsconfig.json": tsconfig({ noUnusedParameters: true, noUnusedLocals: true }),
    "game.ts": `import { component, persistent } from "reflectory";
      import "reflectory/three";
      import { Mesh, type Scene } from "three";
      @component({ fields: ["position", "rotation", "quaternion", "scale", "visible", "name"] })
      export class Crate extends Mesh { @persistent hp = 3; }
      @component export class Barrel extends Crate {
        static create(scene: Scene, saved: { hp?: number }) { const made = new Barrel(); scene.add(made); made.userData = saved; return made; }
      }
      @component({ construct: false }) export class Hero extends Crate { constructor(readonly scene: Scene) { super(); } }`,
    "entry.js": `export * from "reflectory"; export * from "./game.js"; export * from "./generated/index.js";
      export { Scene } from "three";`,
  });
  for (const name of ["three", "@types/three"]) game.link(name);
  expect((await game.generate()).diagnostics).toEqual([]);
  api = await game.load("entry.js");
});

test("the bindings of classes that extend Mesh compile", () => {
  expect(compile(game)).toBe("");
});

test.each([
  ["rotation", (crate) => crate.rotation.set(0.1, 4, 7, "ZXY")],
  ["quaternion", (crate) => crate.quaternion.set(0.1, 0.2, 0.3, 0.4).normalize()],
])("a Mesh that was turned by its %s comes back exactly, in its own vectors", (_, turn) => {
  const { registry } = api;
  const crate = new api.Crate();
  crate.position.set(1, 2, 3);
  crate.scale.setScalar(2);
  crate.visible = false;
  turn(crate);
  const text = api.toJson(registry, crate);
  for (const copy of [
    api.fromJson(registry, text),
    api.fromBinary(registry, api.toBinary(registry, crate)),
    api.clone(registry, crate),
  ]) {
    expect(api.toJson(registry, copy)).toBe(text);
    expect([...copy.position, copy.visible]).toEqual([1, 2, 3, false]);
    copy.rotation.set(0, 0, 0);
    expect(copy.quaternion.w).toBe(1);
  }
});

test("a parameter fills the vector that the Mesh has", () => {
  const hero = new api.Hero(new api.Scene());
  const { position } = hero;
  const [parameter] = api.getParameters(api.registry, hero);
  parameter.value.set(4, 5, 6);
  expect(position.x).toBe(0);
  api.setParameters(api.registry, hero, [parameter]);
  expect(hero.position).toBe(position);
  expect([...position]).toEqual([4, 5, 6]);
  expect(() => api.clone(api.registry, hero)).toThrow(/Only the game may build a "Hero"/);
});

test("`create` gets the context and the saved fields, and a load into a Mesh keeps its vectors", () => {
  const { registry } = api;
  const [scene, hero] = [new api.Scene(), new api.Hero(new api.Scene())];
  const barrel = Object.assign(new api.Barrel(), { hp: 7 });
  const loaded = api.fromJson(registry, api.toJson(registry, barrel), { context: scene });
  expect(scene.children).toEqual([loaded]);
  expect(loaded.userData).toMatchObject({ hp: 7, scale: [1, 1, 1] });

  const { position } = hero;
  position.set(1, 2, 3);
  const [text, bytes] = [api.toJson(registry, hero), api.toBinary(registry, hero)];
  for (const [load, saved] of [
    [api.fromJson, text],
    [api.fromBinary, bytes],
  ]) {
    position.set(0, 0, 0);
    expect(load(registry, saved, { into: hero }).position).toBe(position);
    expect([...position]).toEqual([1, 2, 3]);
  }
});

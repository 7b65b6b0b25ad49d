import { build } from "esbuild";
import { beforeAll, describe, expect, test } from "vitest";
import { goldenProject } from "./golden.js";
import { shownBy } from "./recording-builder.js";

const project = goldenProject("classes", { paths: { "@game/*": ["./src/*"] } });
const ESBUILD = { absWorkingDir: project.root, format: "esm", target: "node20" };
let game;
beforeAll(async () => {
  game = await project.load("src/main.ts", { minify: true });
  await build({ ...ESBUILD, entryPoints: ["src/**/*.ts", "generated/**/*.ts"], outdir: "out" });
  // A compiler leaves `paths` in its output, where Node cannot resolve them.
  project.write({ "out/src/errand.js": project.read("out/src/errand.js").replace("@game/", "./") });
});

const reload = (value) => game.fromJson(game.registry, game.toJson(game.registry, value));
const parametersOf = (object) => game.getParameters(game.registry, object);

test("a default export with a user's kind and a re-exported marker has that field alone", () => {
  const loaded = reload(Object.assign(new game.Errand(), { hp: 5, scratch: 6 }));
  expect(loaded).toStrictEqual(Object.assign(new game.Errand(), { hp: 5 }));
});

test("two classes of one name stay apart", () => {
  const bars = [new game.UiBar(), new game.MapBar()];
  expect(reload(bars)).toStrictEqual(bars);
  expect(game.toJson(game.registry, bars)).toMatch(/"ui\.bar"[^]*"map\.bar"/);
});

test("a generic base's field has each subclass's type", () => {
  const fade = Object.assign(new game.NamedFade(), { keys: [1, 0.5], name: "out" });
  const path = Object.assign(new game.Path(), { keys: [new game.Vec3(1, 2, 3)], next: fade });
  expect(reload(path)).toStrictEqual(path);
  expect(shownBy(game.widgets.get("Fade")).keys).toBe("list(number)");
  expect(shownBy(game.widgets.get("Path")).keys).toBe("list(value(reflectory:Vec3))");
  expect(reload(Object.assign(new game.Slot(), { index: 3 })).index).toBe(3);
});

test("an override keeps its place and its base's options, and a mixin's fields follow", () => {
  expect(parametersOf(new game.NamedFade())).toMatchObject([
    { key: "keys", valueType: "FLOAT_ARRAY" },
    { key: "length", value: 2, min: 0, max: 10, unit: "s" },
    { key: "name" },
  ]);
});

test("hidden, readonly and accessor fields are assigned, and the setter runs once", () => {
  const camera = game.Camera.create();
  const values = { zoom: 2, near: 3, layers: ["sky"], seed: 4, fov: 90 };
  const edits = Object.entries(values).map(([key, value]) => ({ key, value }));
  game.setParameters(game.registry, camera, edits);
  for (const each of [camera, reload(camera), game.clone(game.registry, camera)]) {
    expect(each).toMatchObject({ layers: ["sky"], owner: "nobody", sets: 1 });
    expect([each.lens, each.fov]).toEqual([[2, 3, 4], 90]);
  }
});

describe.each([
  "src/door",
  "src/lever",
  "generated/index",
  "generated/Door.bindings",
  "generated/editor/index",
])("an import cycle through the registry, entered at %s", (first) => {
  const entry = `
    import "./${first}.js";
    import { Door, fromJson, registry } from "./src/main.js";
    const door = fromJson(registry, new Door().wire().save());
    console.log(door.lever.wired, door.lever.door === door);`;

  test.each([false, true])("loads bundled, minified: %s", async (minify) => {
    project.write({ "entry.js": entry });
    await build({
      ...ESBUILD,
      entryPoints: ["entry.js"],
      outfile: "bundle.js",
      bundle: true,
      minify,
    });
    expect(project.node("bundle.js")).toMatchObject({ stdout: "true true\n", stderr: "" });
  });

  test("loads as separate modules", () => {
    project.write({ "out/entry.js": entry });
    expect(project.node("out/entry.js")).toMatchObject({ stdout: "true true\n", stderr: "" });
  });
});

import { expect, test } from "vitest";
import { readModel } from "../../generator/index.js";
import { component, createGame, DOOR_OUTPUT } from "./game.js";

test("says what it wrote, kept and removed", async () => {
  const game = createGame();
  const first = await game.generate();
  expect({ ...first, written: first.written.toSorted() }).toEqual({
    status: "ok",
    diagnostics: [],
    written: DOOR_OUTPUT,
    removed: [],
    unchanged: [],
    stale: [],
  });
  expect(await game.generate()).toMatchObject({ written: [], unchanged: first.written });

  game.write({ "src/door.ts": component("Gate") });
  expect((await game.generate()).removed).toEqual(DOOR_OUTPUT.slice(0, 2));
  expect(Object.keys(game.snapshot()).join()).not.toContain("Door");
});

test("a check tells missing, changed and orphaned files apart, and writes nothing", async () => {
  const game = createGame();
  expect((await game.generate({ check: true })).status).toBe("stale");
  expect(game.exists("generated")).toBe(false);

  await game.generate();
  const before = game.snapshot();
  game.write({ "src/door.ts": component("Gate") });
  const { stale, written, removed } = await game.generate({ check: true });
  expect(Object.fromEntries(stale.map(({ file, reason }) => [file, reason]))).toEqual({
    "generated/Door.bindings.ts": "orphaned",
    "generated/editor/Door.widgets.ts": "orphaned",
    "generated/Gate.bindings.ts": "missing",
    "generated/editor/Gate.widgets.ts": "missing",
    "generated/index.ts": "changed",
    "generated/editor/index.ts": "changed",
  });
  expect([written, removed, game.snapshot()]).toEqual([[], [], before]);
});

test("damaged output does not stand in the way of its own repair", async () => {
  const game = createGame();
  await game.generate();
  const good = game.snapshot();
  const index = good["index.ts"];
  game.write({
    "generated/index.ts": `<<<<<<< HEAD\n${index}=======\n${index}>>>>>>> topic\n`,
    "generated/Door.bindings.ts": good["Door.bindings.ts"].slice(0, 150),
  });
  expect((await game.generate()).diagnostics).toEqual([]);
  expect(game.snapshot()).toEqual(good);
});

test.each([
  ["a brace left open", { "src/door.ts": component("Door").replace(/}\n$/, "") }],
  ["a broken Prettier configuration", { ".prettierrc.json": "{" }],
  ["a file of the user's in the way", { "generated/Gate.bindings.ts": "export {};\n" }],
])("%s leaves the last good output untouched", async (_, files) => {
  const game = createGame();
  await game.generate();
  game.write({ "src/gate.ts": component("Gate"), ...files });
  const before = game.snapshot();
  expect(await game.generate()).toMatchObject({ status: "error", written: [], removed: [] });
  expect(game.snapshot()).toEqual(before);
});

test("readModel gives the model or the errors, and writes nothing", async () => {
  const game = createGame();
  expect((await readModel({ cwd: game.root })).model.classes).toMatchObject([{ id: "Door" }]);
  game.write({ "reflectory.config.json": '{ "out": 1, "nope": 1 }' });
  const { model, diagnostics } = await readModel({ cwd: game.root });
  expect([model, ...diagnostics.map(({ code }) => code)]).toEqual([undefined, "RF005", "RF003"]);
  expect(game.exists("generated")).toBe(false);
});

test("importing the generator loads none of its heavy dependencies", () => {
  const game = createGame({
    "hooks.js": `export function resolve(specifier, context, next) {
      if (/^(@?ts-morph|handlebars|prettier|chokidar|tinypool)/.test(specifier)) throw new Error(specifier);
      return next(specifier, context);
    }`,
    "main.js": `import { register } from "node:module";
      register("./hooks.js", import.meta.url);
      console.log(Object.keys(await import("reflectory/generator")).join());`,
  });
  expect(game.node("main.js").stdout).toBe("generate,readModel,renderDiagnostics\n");
});

import fs from "node:fs";
import path from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { Resources, writeProducts } from "../../project/content/products.js";
import { replaceAll } from "../../project/content/replace.js";
import { Store } from "../../generator/cache/store.js";
import { fileStore } from "../../runtime/cvars/stores.js";
import { createProject } from "../support/project.js";
import { component, createGame } from "./game.js";

afterEach(() => vi.restoreAllMocks());

/** As a virus scanner does, refuses the first `times` calls on each file. Gives the tries by name. */
function hold(call: "renameSync" | "rmSync", code: string, times = 2) {
  const real = fs[call];
  const tries: Record<string, number> = {};
  vi.spyOn(fs, call).mockImplementation((...args) => {
    const name = path.basename(args[call === "renameSync" ? 1 : 0]);
    tries[name] = (tries[name] ?? 0) + 1;
    if (tries[name] <= times) throw Object.assign(new Error(code), { code });
    real(...args);
  });
  return tries;
}

test.for(["EPERM", "EACCES", "EBUSY"])("generating outlasts a moment of %s", async (code) => {
  const game = createGame();
  await game.generate();
  game.write({ "src/door.ts": component("Gate") });
  const [renames, removals] = [hold("renameSync", code), hold("rmSync", code)];
  expect((await game.generate()).diagnostics).toEqual([]);
  expect([renames["Gate.bindings.ts"], removals["Door.bindings.ts"]]).toEqual([3, 3]);
  expect(Object.keys(game.snapshot())).toEqual([
    "Gate.bindings.ts",
    "editor/Gate.widgets.ts",
    "editor/index.ts",
    "index.ts",
  ]);
});

test("a file that stays locked leaves all of the old output", async () => {
  const game = createGame();
  await game.generate();
  const before = game.snapshot();
  game.write({ "src/door.ts": component("Gate") });
  vi.spyOn(Atomics, "wait").mockReturnValue("timed-out");
  const { renameSync } = fs;
  vi.spyOn(fs, "renameSync").mockImplementation((from, to) => {
    if (to !== game.path("generated/index.ts")) return renameSync(from, to);
    throw Object.assign(new Error("held"), { code: "EBUSY" });
  });
  expect((await game.generate()).diagnostics).toMatchObject([
    { code: "RF903", message: "Cannot replace generated/index.ts: held" },
  ]);
  expect(game.snapshot()).toEqual(before);
});

test("the cache, a build and the cvars' file outlast it too", () => {
  const game = createProject({ "content/a.png": "picture" });
  hold("renameSync", "EPERM");

  const store = new Store(game.path("reflectory.config.json"), false);
  store.write("note", [1]);
  expect(store.read("note")).toEqual([1]);

  const resources = new Resources(game.path("content"));
  const picture = resources.add("a.png");
  const products = { classes: Buffer.from("RFLB1"), game: Buffer.from("RFLB2") };
  writeProducts(game.path("build"), products, resources);
  expect(game.snapshot("build")).toEqual({
    "classes.bin": "RFLB1",
    "game.bin": "RFLB2",
    [picture]: "picture",
  });

  fileStore(fs, game.path("user/game.cfg")).write("r_fov 90\n");
  expect(game.snapshot("user")).toEqual({ "game.cfg": "r_fov 90\n" });
});

test.for([
  ["EACCES", 3000, 3100],
  ["ENOSPC", 0, 0],
] as const)("a lasting %s fails after %i ms, and changes nothing", ([code, least, most]) => {
  const game = createProject({ "content/a": "old" });
  const wait = vi.spyOn(Atomics, "wait").mockReturnValue("timed-out");
  hold("renameSync", code, Infinity);
  const change = { file: game.path("content/a"), before: undefined, after: Buffer.from("new") };
  expect(() => replaceAll([change], "RF809")).toThrow(`cannot be written: ${code}`);
  const waited = wait.mock.calls.reduce((sum, call) => sum + call[3], 0);
  expect(waited).toBeGreaterThanOrEqual(least);
  expect(waited).toBeLessThanOrEqual(most);
  expect(game.snapshot("content")).toEqual({ a: "old" });
});

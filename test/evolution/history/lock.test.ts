// Where the history comes from, and which games ship the code that reads it.
import { build } from "esbuild";
import { describe, expect, test } from "vitest";
import { createProject, type TestProject } from "../../support/project.js";
import { loadKit } from "../../world/support.js";
import { generate, LOCK } from "../commands/support.js";
import { component, HEARTS, SECONDS, was } from "./cases.js";
import { createGame, fieldsOf, IMPORTS, lock, objectOf, release } from "./releases.js";

/** Whether a game that only loads has the code that runs steps, and that which gives each its day. */
async function shipped(game: TestProject): Promise<boolean[]> {
  const contents = `export { fromJson, fromBinary } from "reflectory"; export * from "./generated/index.js";`;
  const stdin = { contents, resolveDir: game.root };
  const { outputFiles } = await build({ stdin, bundle: true, write: false, format: "esm" });
  return ["function runSteps(", "var Day = class"].map((each) =>
    outputFiles[0].text.includes(each),
  );
}

describe("a game that had a step before its lock could record one", () => {
  const game = createGame();
  const unit = (fields: string, ...steps: string[]) =>
    component("Unit", fields, steps) + component("Door", "seconds = 1", [SECONDS]);
  const DOUBLE = "f.health *= 2;";
  let save: string;

  test("ships no migration code while it has no step", async () => {
    game.write({ "game.ts": IMPORTS + component("Unit", "hp = 100") + component("Door") });
    await generate(game);
    const k = await loadKit(game);
    save = k.toJson(k.registry, [objectOf(k, "Unit", { hp: 75 }), new k.Door()]);
    expect(await shipped(game)).toEqual([false, false]);
    const ahead = save.replace(`"version": 1`, `"version": 2`);
    expect(k.problems(() => k.fromJson(k.registry, ahead))).toEqual([
      expect.stringContaining("which is newer than this build's 1"),
    ]);
  });

  test("runs that step as it is, and reports its NaN", async () => {
    const k = await release(game, unit(was("hp", "health = 200"), DOUBLE));
    const heard = [];
    const [{ health }, { seconds }] = k.fromJson(k.registry, save, {
      onWarning: ({ path, code }) => heard.push(`${path.replace(/#\w+/, "")} ${code}`),
    });
    expect([health, seconds, heard]).toEqual([150, 1, ["Door.seconds badMigrationResult"]]);
    expect([game.exists("generated/history.ts"), await shipped(game)]).toEqual([
      false,
      [true, false],
    ]);
  });

  test("lets that step use a name which a later step has done away with", async () => {
    const k = await release(game, unit("hearts = 8", DOUBLE, HEARTS));
    expect(k.fromJson(k.registry, save, { onWarning() {} })[0].hearts).toBe(6);
    expect(await shipped(game)).toEqual([true, true]);
  });

  test.for([
    [null, "is missing, and with it what the migrations know of older saves"],
    ["<<<<<<< ours\n", "has merge-conflict markers"],
  ])("keeps its history if the lock is %j", async ([text, message]) => {
    const [before, good] = [game.snapshot(), game.read(LOCK)];
    game.write({ [LOCK]: text });
    const { diagnostics } = await game.generate();
    game.write({ [LOCK]: good });
    expect(diagnostics).toMatchObject([
      { code: "RF803", message: expect.stringContaining(message) },
    ]);
    expect(game.snapshot()).toEqual(before);
  });
});

test("a package brings its own history, and its steps fall between the game's in the order of their writing", async () => {
  const exports = {
    ".": "./game.ts",
    "./bindings": "./generated/index.ts",
    "./widgets": "./generated/editor/index.ts",
  };
  const manifest = { name: "kit", type: "module", reflectory: "./generated/model.json", exports };
  const kit = createProject(
    { "package.json": JSON.stringify(manifest), "reflectory.config.json": `{ "package": true }` },
    "kit",
  );
  const publish = async (fields: string, ...steps: string[]) => {
    kit.write({ "game.ts": IMPORTS + component("Timer", fields, steps) });
    await generate(kit);
    await lock(kit);
  };
  const game = createGame();
  game.link("kit", kit.root);
  const bomb = (fields: string, ...steps: string[]) =>
    `import { Timer } from "kit";` + component("Bomb extends Timer", fields, steps);

  await publish("millis = 1000");
  const first = await release(game, bomb(""));
  const save = first.toJson(first.registry, objectOf(first, "Bomb", { millis: 500 }));
  const unversioned = game.files();
  const QUICK = "f.isQuick = f.millis < 600;";
  await release(game, bomb("isQuick = false", QUICK));

  await publish("seconds = 1", SECONDS);
  const steps = [QUICK, "f.beeps = f.seconds * 10;"];
  const last = await release(game, bomb("isQuick = false; beeps = 10", ...steps));
  expect(fieldsOf(last, last.fromJson(last.registry, save))).toEqual({
    seconds: 0.5,
    isQuick: true,
    beeps: 5,
  });

  game.write(unversioned);
  await generate(game);
  const plain = await loadKit(game);
  expect(plain.fromJson(plain.registry, save).seconds).toBe(0.5);
});

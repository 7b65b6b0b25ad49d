import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import { expect, onTestFinished, test, vi } from "vitest";
import { createProgressLine } from "../../cli/progress.js";
import { component, createGame } from "../cli/game.js";
import { CLI } from "../support/project.js";
import { CACHE, edit, TSCONFIG } from "./support.js";

function start(game, args, nodeArgs = []) {
  const child = spawn(process.execPath, [...nodeArgs, CLI, "generate", ...args], {
    cwd: game.root,
  });
  const seen = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"]) child[name].on("data", (text) => (seen[name] += text));
  onTestFinished(() => void child.kill("SIGKILL"));
  return { child, seen, closed: once(child, "close") };
}

const until = (condition) => vi.waitFor(condition, { timeout: 60_000, interval: 20 });

function manyClasses(count, fields) {
  const names = Array.from({ length: count }, (_, index) => `Unit${index}`);
  return Object.fromEntries(names.map((name) => [`src/${name}.ts`, component(name, fields)]));
}

test("two runs at once, large enough for workers, write what one thread would", async () => {
  const fields = [..."abcdefghijklmnopqrst"].map((key) => `@persistent ${key}: number[] = [];`);
  const game = createGame({ "tsconfig.json": TSCONFIG, ...manyClasses(24, fields.join("\n")) });
  const runs = [start(game, []), start(game, [])];
  for (const { closed, seen } of runs) expect([(await closed)[0], seen.stderr]).toEqual([0, ""]);
  expect(game.cli("generate").stdout).toBe("52 generated files up to date.\n");

  const output = game.snapshot();
  expect(Object.keys(output)).toHaveLength(52);
  const { check } = await import("prettier");
  for (const [filepath, text] of Object.entries(output)) {
    expect(await check(text, { filepath }), filepath).toBe(true);
  }
});

test("a run that is killed while it writes leaves whole files, and the next repairs the rest", async () => {
  const game = createGame({
    "tsconfig.json": TSCONFIG,
    ...manyClasses(3),
    "die.cjs": `const fs = require("node:fs"), { renameSync } = fs;
      let left = 3;
      fs.renameSync = (...args) => left-- ? renameSync(...args) : process.kill(process.pid, "SIGKILL");`,
  });
  await game.generate();
  const before = game.snapshot();
  game.write(manyClasses(3, "@persistent mp = 1;"));
  expect((await start(game, [], ["--require", "./die.cjs"]).closed)[1]).toBe("SIGKILL");
  const killed = game.snapshot();
  expect(Object.keys(killed).filter((name) => name.endsWith(".tmp"))).toHaveLength(3);

  expect((await game.generate()).written).toHaveLength(3);
  const after = game.snapshot();
  expect(Object.keys(after)).toEqual(Object.keys(before));
  for (const name in after) expect([before[name], after[name]]).toContain(killed[name]);
  game.remove(CACHE);
  expect((await game.generate({ check: true })).status).toBe("ok");
});

test("--watch outlasts errors, renames, deletions and branch switches", async () => {
  const game = createGame({ "tsconfig.json": TSCONFIG, ".gitignore": "node_modules\ngenerated\n" });
  const git = (...args) => {
    const settings = ["user.name=Test", "user.email=test@example.com", "commit.gpgsign=false"];
    const options = { cwd: game.root, stdio: "ignore" };
    execFileSync("git", [...settings.flatMap((each) => ["-c", each]), ...args], options);
  };
  git("init", "-b", "one");
  git("add", ".");
  git("commit", "-m", "One");
  git("checkout", "-b", "two");
  game.write({ src: null, "code/a/gate.ts": component("Gate") });
  git("add", ".");
  git("commit", "-m", "Two");
  git("checkout", "one");

  const { child, seen, closed } = start(game, ["--watch"]);
  const has = (file, text) => until(() => expect(game.read(`generated/${file}`)).toContain(text));
  const lacks = (file) => until(() => expect(game.exists(`generated/${file}`)).toBe(false));
  await until(() => expect(seen.stdout).toMatch(/^4 files written.*\nWatching/));

  for (const [file, broken, fault] of [
    ["src/door.ts", "export class {{", "Syntax error"],
    ["tsconfig.json", "{ broken", "tsconfig.json is not valid"],
    ["reflectory.config.json", "{ broken", "RF002"],
  ]) {
    const [good, output] = [game.exists(file) ? game.read(file) : null, game.snapshot()];
    game.write({ [file]: broken });
    await until(() => expect(seen.stderr).toContain(fault));
    expect(game.snapshot()).toEqual(output);
    seen.stdout = "";
    game.write({ [file]: good });
    await until(() => expect(seen.stdout).toContain("up to date"));
  }

  git("checkout", "two");
  await has("Gate.bindings.ts", "code/a/gate.js");
  await lacks("Door.bindings.ts");
  git("checkout", "one");
  await lacks("Gate.bindings.ts");
  edit(game, "src/door.ts", "hp", "mp");
  await has("Door.bindings.ts", "self.mp");
  fs.renameSync(game.path("src"), game.path("lib"));
  await has("Door.bindings.ts", "lib/door.js");
  // Another folder takes the name between two looks, and is watched in its turn.
  game.write({ "../other/door.ts": component("Door", "@persistent xp = 1;") });
  child.kill("SIGSTOP");
  fs.renameSync(game.path("lib"), game.path("../old"));
  fs.renameSync(game.path("../other"), game.path("lib"));
  child.kill("SIGCONT");
  await has("Door.bindings.ts", "self.xp");
  edit(game, "lib/door.ts", "xp = 1", "ap = 1");
  await has("Door.bindings.ts", "self.ap");
  game.remove("generated/editor/index.ts");
  await has("editor/index.ts", "Door");

  seen.stdout = "";
  child.kill("SIGSTOP");
  game.write(manyClasses(5));
  child.kill("SIGCONT");
  await until(() => expect(seen.stdout).toContain("12 files written"));
  game.write({ "reflectory.config.json": `{ "out": "generated/moved" }` });
  await has("moved/index.ts", "Door");

  child.kill("SIGINT");
  expect(await closed).toEqual([0, null]);
});

test("--watch starts on a broken project, and ends cleanly on SIGTERM", async () => {
  const game = createGame({ "tsconfig.json": null });
  const { child, seen, closed } = start(game, ["--watch"]);
  await until(() => expect(seen.stderr).toContain("does not exist"));
  game.write({ "tsconfig.json": TSCONFIG });
  await until(() => expect(seen.stdout).toContain("4 files written"));
  child.kill("SIGTERM");
  expect(await closed).toEqual([0, null]);
});

test("--watch keeps looking where the system refuses to watch", async () => {
  const game = createGame({
    "tsconfig.json": TSCONFIG,
    "refuse.cjs": `require("node:fs").watch = () => {
        throw Object.assign(new Error("limit reached"), { code: "ENOSPC" });
      };
      require("node:module").syncBuiltinESMExports();`,
  });
  const { seen } = start(game, ["--watch"], ["--require", "./refuse.cjs"]);
  await until(() => expect(seen.stdout).toContain("Watching"));
  for (const [from, to] of [
    ["hp", "xp"],
    ["xp =", "ap ="],
    ["ap =", "zp ="],
  ]) {
    edit(game, "src/door.ts", from, to);
    await until(() => expect(game.read("generated/Door.bindings.ts")).toContain(`self.${to[0]}p`));
  }
});

test("--watch with --check is a usage error", () => {
  const { status, stderr } = createGame().cli("generate", "--watch", "--check");
  expect([status, stderr]).toEqual([2, expect.stringContaining("cannot be used with")]);
});

test.each([
  [true, 2000, "\r\x1b[KFormatting 2 of 9 files\r\x1b[K"],
  [true, 100, ""],
  [false, 2000, ""],
])("the progress line, with a terminal %s and after %i ms", (isTTY, elapsed, expected) => {
  let [now, written] = [0, ""];
  vi.stubGlobal("performance", { now: () => now });
  vi.stubGlobal("process", { env: {}, stderr: { isTTY, write: (text) => (written += text) } });
  const line = createProgressLine();
  line.update({ step: "scanning", done: 1, total: 9 });
  now = elapsed;
  line.update({ step: "formatting", done: 2, total: 9 });
  line.clear();
  vi.unstubAllGlobals();
  expect(written).toBe(expected);
});

import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { text } from "node:stream/consumers";
import { setTimeout } from "node:timers/promises";
import { describe, expect, test } from "vitest";
import manifest from "../../package.json" with { type: "json" };
import { CLI } from "../support/project.js";
import { component, createGame, STACK_FRAME } from "./game.js";

test("generates, then checks, in a folder with spaces and accents", () => {
  const game = createGame({}, "Mon jeu (été) #1");
  const quiet = { status: 0, stderr: "" };
  expect(game.cli("generate")).toEqual({
    ...quiet,
    stdout: "4 files written, 0 removed, 0 unchanged.\n",
  });
  expect(game.tsc()).toMatchObject({ status: 0, stdout: "" });
  expect(game.cli("generate", "--check")).toEqual({
    ...quiet,
    stdout: "4 generated files up to date.\n",
  });

  const before = game.snapshot();
  game.write({ "src/door.ts": component("Door", "@persistent hp = 1; @persistent open = true;") });
  const stale = game.cli("generate", "--check");
  expect(stale.status).toBe(1);
  expect(stale.stdout).toContain("--- a/generated/Door.bindings.ts\n+++ b/generated/Door.");
  expect(stale.stdout).toMatch(/^\+.*open/m);
  expect(stale.stderr).toMatch(/^2 generated files out of date/);
  expect(game.snapshot()).toEqual(before);
});

test("--config names a project elsewhere", () => {
  const game = createGame({ "tools/r.json": '{ "tsconfig": "..", "out": "../src/gen" }' });
  expect(game.cli("generate", "--config", "tools/r.json").status).toBe(0);
  expect(game.exists("src/gen/Door.bindings.ts")).toBe(true);
});

test.each([
  ["no tsconfig", { "tsconfig.json": null }, /tsconfig\.json/],
  ["a broken tsconfig", { "tsconfig.json": '{ "compilerOptions": {' }, /--> tsconfig\.json:1:/],
  ["a broken configuration", { "reflectory.config.json": "{" }, /--> reflectory\.config\.json:1:2/],
  ["no marked class", { "src/door.ts": "export class Door {}" }, /no .*class/i],
  ["a brace left open", { "src/door.ts": component("Door", "a() {") }, /--> src\/door\.ts:\d+:\d+/],
  ["a file for an output folder", { generated: "mine" }, /generated is a file/],
])("%s gets a message and exit code 2", (_, files, cause) => {
  const game = createGame(files);
  const { status, stdout, stderr } = game.cli("generate");
  expect([status, stdout]).toEqual([2, ""]);
  expect(stderr).toMatch(/^error\[RF\d{3}\]: [^]*^help: /m);
  expect(stderr).toMatch(cause);
  expect(stderr).not.toMatch(STACK_FRAME);
  expect(game.exists("generated/index.ts")).toBe(false);
});

test("an unwritable folder gets a message, and keeps the old output whole", async () => {
  const game = createGame();
  await game.generate();
  const before = game.snapshot();
  // Root may write anywhere, so it gives way to `nobody`, for calls on that folder alone: `nobody`
  // may have no right to read this repository.
  game.write({
    "src/door.ts": component("Gate"),
    "unprivileged.js": `import fs from "node:fs";
      for (const name of process.getuid?.() === 0 ? ["accessSync", "writeFileSync"] : []) {
        const real = fs[name];
        fs[name] = (file, ...rest) => {
          if (String(file).includes("/generated/editor")) process.seteuid(65534);
          try { return real(file, ...rest); } finally { process.seteuid(0); }
        };
      }`,
  });
  fs.chmodSync(path.dirname(game.root), 0o755);
  fs.chmodSync(game.path("generated/editor"), 0o555);
  const { status, stderr } = game.node("--import", "./unprivileged.js", CLI, "generate");
  fs.chmodSync(game.path("generated/editor"), 0o755);

  expect(stderr).toMatch(/^error\[RF903\]: .*generated\/editor: permission denied\nhelp: /);
  expect([status, game.snapshot()]).toEqual([2, before]);
});

describe("model", () => {
  const fields = Array.from({ length: 1000 }, (_, index) => `@persistent f${index} = 0;`);
  const game = createGame({ "src/door.ts": component("Door", fields.join("\n")) });
  const start = () => spawn(process.execPath, [CLI, "model"], { cwd: game.root });

  test("prints all of its JSON to a slow reader", async () => {
    let json = "";
    for await (const chunk of start().stdout.setEncoding("utf8")) {
      json += chunk;
      await setTimeout(50);
    }
    expect(JSON.parse(json).classes[0].fields).toHaveLength(1000);
    expect(game.exists("generated")).toBe(false);
  });

  test("ends quietly when the reader leaves", async () => {
    const child = start();
    child.stdout.destroy();
    expect(await Promise.all([text(child.stderr), once(child, "exit")])).toEqual(["", [0, null]]);
  });

  test("prints no JSON where there is an error", () => {
    expect(game.cli("model", "--config", "nope.json")).toMatchObject({ status: 2, stdout: "" });
  });
});

describe("usage", () => {
  const game = createGame({
    "reflectory.config.json": "[]",
    "terminal.js": "process.stderr.isTTY = true;",
  });

  test("--version and --help succeed", () => {
    expect(game.cli("--version")).toMatchObject({ status: 0, stdout: `${manifest.version}\n` });
    for (const args of [["--help"], ["generate", "--help"]]) {
      const { status, stdout } = game.cli(...args);
      expect(status).toBe(0);
      expect(stdout).toMatch(/--config[^]*Exit codes:\n {2}0 .*\n {2}1 .*\n {2}2 /);
    }
  });

  test.each([
    [[], "Usage: reflectory"],
    [["genrate"], "Did you mean generate?"],
    [["generate", "--chek"], "Did you mean --check?"],
    [["generate", "src"], "too many arguments"],
    [["generate", "--config"], "argument missing"],
  ])("%j is a usage error", (args, cause) => {
    const stderr = expect.stringContaining(cause);
    expect(game.cli(...args)).toEqual({ status: 2, stdout: "", stderr });
  });

  test("colour is for terminals without NO_COLOR", () => {
    const isColoured = (nodeArgs, NO_COLOR) => {
      const options = { cwd: game.root, env: { ...process.env, TERM: "xterm", NO_COLOR } };
      const { stderr } = spawnSync(process.execPath, [...nodeArgs, CLI, "generate"], options);
      return stderr.includes("\x1b[");
    };
    const terminal = ["--import", "./terminal.js"];
    expect(isColoured(terminal, "")).toBe(true);
    expect(isColoured(terminal, "1")).toBe(false);
    expect(isColoured([], "")).toBe(false);
  });
});

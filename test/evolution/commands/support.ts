import { execFile, execFileSync } from "node:child_process";
import fs from "node:fs";
import { expect } from "vitest";
import {
  CLI,
  createProject,
  type Files,
  type Run,
  type TestProject,
} from "../../support/project.js";
import { runWarm, type Place } from "../../support/warm-cli.js";

export const LOCK = "reflectory.lock.json";

/**
 * Runs the built command in a process that earlier commands have warmed up, outside GitHub unless
 * `env` says otherwise. It never prints a stack trace.
 */
export async function run(game: TestProject, line: string, env: object = {}): Promise<Run> {
  return withoutTrace(await runWarm(line.split(" "), placeOf(game, env)));
}

/** As `run`, in a new process: for tests of how it starts or ends, and games that leave timers. */
export async function runAlone(game: TestProject, line: string, env: object = {}): Promise<Run> {
  const result = await new Promise<Run>((resolve) => {
    const child = execFile(
      process.execPath,
      [CLI, ...line.split(" ")],
      placeOf(game, env),
      (_, stdout, stderr) => resolve({ status: child.exitCode, stdout, stderr }),
    );
  });
  return withoutTrace(result);
}

function placeOf(game: TestProject, env: object): Place {
  return {
    cwd: game.root,
    env: { ...process.env, GITHUB_ACTIONS: "", GITHUB_WORKSPACE: game.root, ...env },
  };
}

function withoutTrace(result: Run): Run {
  expect(result.stderr).not.toMatch(/^ +at .*:\d+/m);
  return result;
}

/** The first line of each diagnostic. */
export function headlines({ stderr }: Run): string[] {
  return stderr.match(/^(error|warning)\b.*/gm) ?? [];
}

export function git(folder: string, ...args: string[]): void {
  const settings = ["user.name=Test", "user.email=test@example.com", "commit.gpgsign=false"];
  execFileSync("git", [...settings.flatMap((each) => ["-c", each]), ...args], {
    cwd: folder,
    stdio: "pipe",
  });
}

/** Makes `folder` a repository if it is none, and commits all of it to `main`. */
export function commit(folder: string): void {
  git(folder, "init", "--initial-branch=main");
  fs.writeFileSync(`${folder}/.gitignore`, "node_modules\n");
  git(folder, "add", ".");
  git(folder, "commit", "-m", "Work");
}

export async function generate(game: TestProject): Promise<void> {
  expect((await game.generate()).diagnostics).toEqual([]);
}

/** Makes each replacement in `game.ts`, and generates. */
export async function edit(
  game: TestProject,
  ...edits: [from: string, to: string][]
): Promise<void> {
  for (const [from, to] of edits) {
    expect(game.read("game.ts")).toContain(from);
    game.write({ "game.ts": game.read("game.ts").replace(from, to) });
  }
  await generate(game);
}

export async function createGame(files: Files): Promise<TestProject> {
  const game = createProject(files);
  await generate(game);
  return game;
}

/** A package named `kit`, whose entry is its `game.ts`. */
export function createKit(files: Files = {}): TestProject {
  const exports = {
    ".": "./game.ts",
    "./bindings": "./generated/index.ts",
    "./widgets": "./generated/editor/index.ts",
  };
  const manifest = { name: "kit", type: "module", reflectory: "./generated/model.json", exports };
  return createProject({ "package.json": JSON.stringify(manifest), ...files }, "kit");
}

/** A game's exports, whose types exist only in its temporary project. */
// oxlint-disable-next-line typescript/no-explicit-any
export type Api = Record<string, any>;

/** The game as it is now, with its registry and the runtime. */
export function play(game: TestProject): Promise<Api> {
  const modules = ["reflectory", "../game.js", "../generated/index.js"];
  game.write({ ".play/entry.js": modules.map((name) => `export * from "${name}";`).join("\n") });
  return game.load(".play/entry.js");
}

/** A file's root as the game loads it, in either format, and the warnings. */
export function load(game: TestProject, api: Api, file: string) {
  const warnings: string[] = [];
  const options = { onWarning: ({ message }: { message: string }) => warnings.push(message) };
  const root = file.endsWith(".json")
    ? api.fromJson(api.registry, game.read(file), options)
    : api.fromBinary(api.registry, fs.readFileSync(game.path(file)), options);
  return { root, warnings };
}

/** A document whose root is the list of these objects. */
export function documentOf(
  rows: { $type: string; [field: string]: unknown }[],
  header: object = {},
): string {
  const objects = rows.map((row, index) => ({ $id: String(index + 1), ...row }));
  const types = Object.fromEntries(rows.map(({ $type }) => [$type, { version: 1 }]));
  const root = objects.map(({ $id }) => ({ $ref: $id }));
  return `${JSON.stringify({ reflectory: 1, profile: "authoring", types, root, objects, ...header }, null, 2)}\n`;
}

/** Every byte of the content folder. */
export function contentOf(game: TestProject): Record<string, string> {
  const names = Object.keys(game.snapshot("content"));
  return Object.fromEntries(
    names.map((name) => [name, fs.readFileSync(game.path(`content/${name}`), "latin1")]),
  );
}

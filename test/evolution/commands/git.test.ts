import path from "node:path";
import { expect, test, vi } from "vitest";
import { readLockAt } from "../../../generator/lock/baseline.js";
import type { Project } from "../../../generator/project.js";
import { createProject } from "../../support/project.js";
import { commit, createGame, edit, headlines, LOCK, run } from "./support.js";

test("only --accept gets a break past --against, in a subfolder with no content", async () => {
  const game = await createGame({
    "game.ts": `import { component, persistent } from "reflectory";
@component export class Turret { @persistent hp = 100; @persistent range = 1; }
`,
  });
  await run(game, "lock");
  commit(path.dirname(game.root));
  const lock = game.read(LOCK);
  await edit(game, ["@persistent hp = 100;", ""]);
  const gone = "[RF801]: `Turret.hp` is gone";

  const refused = await run(game, "lock");
  expect([refused.status, headlines(refused), game.read(LOCK)]).toEqual([
    1,
    [`error${gone}`],
    lock,
  ]);

  game.remove(LOCK);
  const deleted = await run(game, "check --against main", { GITHUB_ACTIONS: "true" });
  expect(deleted.status).toBe(1);
  expect(headlines(deleted)).toEqual([
    "error[RF805]: The lock was deleted since `main`",
    `error${gone}`,
  ]);
  expect(deleted.stderr).toMatch(
    /^::error file=game.ts,line=2,.*title=RF801::`Turret.hp` is gone%0A/m,
  );

  // Made anew, and elsewhere.
  game.write({ "reflectory.config.json": `{ "lock": "schema/lock.json" }` });
  await run(game, "lock");
  const remade = await run(game, "check --against main --format github");
  expect([remade.status, headlines(remade)]).toEqual([1, [`error${gone}`]]);
  expect(remade.stdout).toMatch(/^::error file=game.ts,.*\n$/);

  const accept = /run `reflectory (lock --accept.*)`/.exec(remade.stderr)![1]!;
  expect((await run(game, accept)).stdout).toContain("Accepted: `Turret.hp` is gone");
  expect(JSON.parse(game.read("schema/lock.json")).accepted).toEqual(["`Turret.hp` is gone"]);
  const accepted = await run(game, "check --against main");
  expect([accepted.status, headlines(accepted)]).toEqual([
    0,
    ["warning[RF802]: `Turret.hp` is gone"],
  ]);
});

test("a ref that cannot be used is told apart from one without a lock", () => {
  const game = createProject();
  const project = { root: game.root, lock: game.path(LOCK) } as Project;
  vi.stubEnv("GIT_CEILING_DIRECTORIES", path.dirname(game.root));
  expect(() => readLockAt(project, "main")).toThrow("`main` cannot be looked up");
  commit(game.root);
  expect(readLockAt(project, "main")).toBeUndefined();
  for (const ref of ["mian", "--all", "-h", "", "main..main", `main:package.json`]) {
    expect(() => readLockAt(project, ref)).toThrow(`git does not know the ref \`${ref}\``);
  }
  game.write({ [LOCK]: "<<<<<<< HEAD\n" });
  commit(game.root);
  expect(() => readLockAt(project, "main")).toThrow(
    "The lock at `main` has merge-conflict markers",
  );
  // The lock is looked for where the configuration had it then, with either kind of slash.
  game.write({ "reflectory.config.json": `{ "lock": "old\\\\lock.json" }`, "old/lock.json": " " });
  commit(game.root);
  expect(() => readLockAt(project, "main")).toThrow("The lock at `main` is empty");
  vi.stubEnv("PATH", game.root);
  expect(() => readLockAt(project, "main")).toThrow("git cannot be run");
  vi.unstubAllEnvs();
});

import { execSync } from "node:child_process";
import { expect, test } from "vitest";
import { git } from "../evolution/commands/support.js";
import { createProject, REPOSITORY, TestProject } from "../support/project.js";
import { json, runInit } from "./support.js";

const KEY = "merge.reflectory.driver";
const FOLDER = "it's 100%A";
const FILE = `${FOLDER}/content/a b.json`;

const document = (range: number, armour: number) =>
  json({
    reflectory: 1,
    profile: "authoring",
    types: { Turret: { version: 1 } },
    root: { $ref: "a" },
    objects: [{ $id: "a", $type: "Turret", range, armour }],
  });

test("a merge is by fields with Reflectory, and by lines in a worktree without it", async () => {
  const project = createProject({
    ".gitignore": "node_modules\n",
    [`${FOLDER}/package.json`]: "{}",
  });
  project.remove("node_modules");
  new TestProject(project.path(FOLDER)).link("reflectory", REPOSITORY);
  git(project.root, "init", "--initial-branch", "main");
  git(project.root, "config", KEY, "npx --no-install reflectory merge %O %A %B %P");
  expect((await runInit(project, FOLDER)).said).toContain(`updated ${KEY}`);
  const commit = (text: string) => {
    project.write({ [FILE]: text });
    git(project.root, "add", "--all");
    git(project.root, "commit", "--message", "Step");
  };
  commit(document(1, 1));
  git(project.root, "switch", "--create", "other");
  commit(document(2, 1));
  git(project.root, "switch", "main");
  commit(document(1, 3));

  const bare = new TestProject(project.path("../worktree"));
  git(project.root, "worktree", "add", bare.root);
  expect(() => git(bare.root, "merge", "other")).toThrow("merged by lines");
  expect(bare.read(FILE)).toMatch(/<{7} ours[^]*"armour": 3[^]*={7}[^]*"range": 2[^]*>{7} theirs/);

  git(project.root, "merge", "--no-edit", "other");
  expect(JSON.parse(project.read(FILE)).objects).toMatchObject([{ range: 2, armour: 3 }]);
});

test("a driver of the user's own stays", async () => {
  const project = createProject();
  git(project.root, "init");
  git(project.root, "config", KEY, "./merge.sh %O %A %B");
  expect((await runInit(project)).status).toBe(0);
  expect(String(execSync(`git config ${KEY}`, { cwd: project.root }))).toBe(
    "./merge.sh %O %A %B\n",
  );
});

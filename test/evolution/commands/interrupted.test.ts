// Content that a killed `migrate` or a merge has left half done.
import fs from "node:fs";
import { expect, test, vi } from "vitest";
import { planMigration, Workspace } from "../../../project/index.js";
import { openWorkspace } from "../../support/commands.js";
import { createProject } from "../../support/project.js";
import { contentOf, documentOf } from "./support.js";

const game = createProject({
  "game.ts": `import { component, persistent, type Migrations } from "reflectory";
@component({ version: 2 }) export class Box {
  static migrations: Migrations = {
    2(fields) { fields.area = fields.width * fields.height; delete fields.width; delete fields.height; },
  };
  @persistent area = 1;
}
@component export class Unit {
  @persistent({ was: "hp" }) health = 100;
  @persistent aim: {
    /** @was x */
    left: number } = { left: 0 };
}`,
});
const scanned = await openWorkspace(game);
const code = await scanned.code();

/** A new run of `migrate`, which reads the content anew. */
function plan() {
  const workspace = new Workspace(undefined!, scanned.sound);
  workspace.code = async () => code;
  return planMigration(workspace);
}

const prefab = (name: string, ...rows: { $type: string; [field: string]: unknown }[]) =>
  documentOf([{ $type: "reflectory:Prefab", root: { $ref: "2" } }, ...rows], {
    document: name,
    root: { $ref: "1" },
  });
const instance = (of: string, key: string, fields: object) => ({
  $type: "reflectory:Instance",
  of: { $document: of, $ref: "1" },
  overrides: { [key]: { type: "Box", version: 1, fields } },
});
const entity = (list: string) => ({ $type: "reflectory:Entity", [list]: [{ $ref: "3" }] });

// Neither the order of these names nor its reverse has each instance before its prefab.
const CONTENT = {
  "content/a.json": prefab("a", entity("children"), instance("c", "3", { width: 5 })),
  "content/b.json": prefab("b", entity("children"), instance("a", "3/3", { height: 7 })),
  "content/c.json": prefab("c", entity("components"), { $type: "Box", width: 2, height: 3 }),
};

test("after migrate is killed at any file, the next run finishes the job", async () => {
  game.write(CONTENT);
  const renames = vi.spyOn(fs, "renameSync");
  (await plan()).plan!.write();
  const written = renames.mock.calls.map(([, file]) => [file, fs.readFileSync(file)] as const);
  renames.mockRestore();
  const whole = contentOf(game);
  const areas = Object.values(whole).map((text) => /"area": (\d+)/.exec(text)?.[1]);
  expect([areas, written.length]).toEqual([["15", "35", "6"], 3]);

  for (const count of [1, 2]) {
    game.write(CONTENT);
    for (const [file, bytes] of written.slice(0, count)) fs.writeFileSync(file, bytes);
    (await plan()).plan!.write();
    expect(contentOf(game)).toEqual(whole);
  }
});

test.for([
  [{ hp: 50, health: 100 }, "Unit#1.hp", "health"],
  [{ aim: { x: 1, left: 2 } }, "Unit#1.aim.x", "left"],
  [{ hp: 50, health: 50 }],
] as const)(
  "a field under two names is an error if its values differ: %j",
  async ([fields, path, used]) => {
    game.remove("content");
    game.write({ "content/unit.json": documentOf([{ $type: "Unit", ...fields }]) });
    const errors = (await plan()).diagnostics.filter(({ severity }) => severity === "error");
    const message = `${path}: This field has another value under "${used}"`;
    expect(errors.map((error) => error.message)).toEqual(
      path ? [expect.stringContaining(message)] : [],
    );
  },
);

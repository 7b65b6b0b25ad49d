import { beforeAll, beforeEach, expect, test } from "vitest";
import { generate, headlines, run } from "../evolution/commands/support.js";
import { make } from "../runtime/game.js";
import { createWorldProject, idOf, loadKit } from "./support.js";

const IMPORTS = `import { component, persistent, type Migrations } from "reflectory";`;

const OLD = `${IMPORTS}
  @component export class Door {
    @persistent millis = 1000;
    @persistent width = 2;
    @persistent height = 3;
    @persistent colour = "red";
    @persistent hp = 10;
    @persistent({ constant: true }) label = " door ";
  }`;

const NEW = `${IMPORTS}
  @component({ version: 2 }) export class Door {
    static migrations: Migrations = {
      2(fields) {
        fields.title = fields.label.trim();
        fields.seconds = fields.millis / 1000;
        fields.area = fields.width * fields.height;
        for (const name of ["millis", "width", "height", "label"]) delete fields[name];
      },
    };
    @persistent seconds = 1;
    @persistent area = 6;
    @persistent colour = "red";
    @persistent({ was: "hp" }) health = 10;
    @persistent({ constant: true }) title = "door";
    @persistent added = 1;
  }`;

const OVERRIDES = [
  { millis: 500 },
  { width: 4 },
  { colour: "blue" },
  { hp: 5 },
  { millis: 1000 },
  {},
];

let project, k, files, save;
beforeAll(async () => {
  project = await createWorldProject(OLD);
  const old = await loadKit(project);
  const drafts = old.level();
  drafts.create("door", new old.Prefab(old.entity("door", make(old.Door))));
  for (const fields of OVERRIDES) {
    const door = idOf(drafts, "level", "Door", drafts.instantiate("level", "door"));
    for (const [field, value] of Object.entries(fields)) drafts.set("level", door, field, value);
  }
  files = drafts.files();
  const { world, game } = old.play(files);
  world.all(old.Door)[0].millis = 250;
  save = game.save();
  writeOldContent();
  expect((await run(project, "lock")).status).toBe(0);
  project.write({ "game.ts": NEW });
  await generate(project);
  k = await loadKit(project);
});
beforeEach(writeOldContent);

function writeOldContent() {
  project.write({
    "content/level.json": files["level.json"],
    "content/door.json": files["door.json"],
  });
}

const doors = (world) =>
  world
    .all(k.Door)
    .map(({ seconds, area, colour, health }) => `${seconds} ${area} ${colour} ${health}`);
const MIGRATED = [
  "0.5 6 red 10",
  "1 12 red 10",
  "1 6 blue 10",
  "1 6 red 5",
  "1 6 red 10",
  "1 6 red 10",
];
const overridden = (text) =>
  JSON.parse(text)
    .objects.flatMap(({ overrides = {} }) =>
      Object.values(overrides).map(({ fields }) => JSON.stringify(fields)),
    )
    .toSorted();

test("overrides are migrated beside their prefab", () => {
  const { world, heard } = k.play(files);
  expect([doors(world), heard]).toEqual([MIGRATED, []]);
});

test("when a field is added and a level is saved again, no override appears", () => {
  const drafts = k.edit(files);
  drafts.set("door", idOf(drafts, "door", "Door"), "added", 7);
  const saved = drafts.files();
  expect(overridden(saved["level.json"])).toEqual([
    '{"area":12}',
    '{"colour":"blue"}',
    '{"health":5}',
    '{"seconds":0.5}',
    '{"seconds":1}',
  ]);
  expect(
    k
      .play(saved)
      .world.all(k.Door)
      .map(({ added }) => added),
  ).toEqual([7, 7, 7, 7, 7, 7]);
});

test("without their prefab's old version, those that a step needs more than are conflicts", async () => {
  const drafts = k.edit(files);
  drafts.set("door", idOf(drafts, "door", "Door"), "added", 7);
  const mixed = { ...files, "door.json": drafts.files()["door.json"] };
  const { world, heard } = k.play(mixed);
  expect(doors(world).slice(0, 4)).toEqual([
    "1 6 red 10",
    "1 6 red 10",
    "1 6 blue 10",
    "1 6 red 5",
  ]);
  expect(heard).toEqual(
    Array(3).fill(expect.stringMatching(/overrides.*Its migration needs "label".*It is kept/)),
  );
  const again = k.edit(mixed);
  again.add("level", k.entity("new"));
  expect(overridden(again.files()["level.json"])).toEqual(
    expect.arrayContaining(['{"millis":500}', '{"width":4}']),
  );

  project.write({ "content/door.json": mixed["door.json"] });
  const check = await run(project, "check");
  expect([check.status, headlines(check).join()]).toEqual([
    1,
    expect.stringContaining("level.json"),
  ]);
});

test("a save game is migrated, though a step reads a constant that it lacks", () => {
  const { game, heard } = k.game(files);
  const world = game.restore(save);
  expect([doors(world), world.all(k.Door)[0].title, heard]).toEqual([
    ["0.25 6 red 10", ...MIGRATED.slice(1)],
    "door",
    [],
  ]);
});

test("diff counts overrides, and migrate upgrades them", async () => {
  const [diff, migrate] = [await run(project, "diff"), await run(project, "migrate")];
  expect(diff.stdout).toContain("`Door.hp` is now `health`: 2 values in 2 files");
  expect(migrate).toMatchObject({
    status: 0,
    stderr: "",
    stdout: expect.stringContaining("2 files rewritten"),
  });
  const content = project.snapshot("content");
  expect(content["level.json"]).not.toMatch(/millis|width|"hp"/);
  expect(doors(k.play(content).world)).toEqual(MIGRATED);
});

test("a retired class leaves instances too", async () => {
  const drafts = k.level();
  drafts.create("door", new k.Prefab(k.entity("door", new k.Door())));
  const instance = drafts.instantiate("level", "door");
  drafts.set("level", idOf(drafts, "level", "Door"), "area", 1);
  drafts.add("level", new k.Door(), { owner: instance });
  const later = await createWorldProject(`${IMPORTS} @component export class Other {}`, {
    "reflectory.config.json": '{ "retired": ["Door"] }',
    ...Object.fromEntries(
      Object.entries(drafts.files()).map(([name, text]) => [`content/${name}`, text]),
    ),
  });
  expect(headlines(await run(later, "migrate"))).toEqual([
    expect.stringContaining("There is no lock"),
  ]);
  expect(Object.values(later.snapshot("content")).join()).not.toMatch(/"Door"|overrides/);
});

import { expect, test } from "vitest";
import {
  contentOf,
  createGame,
  edit,
  generate,
  headlines,
  load,
  LOCK,
  play,
  run,
} from "./support.js";

const SOURCE = `import { component, persistent, struct, type Int, type Migrations } from "reflectory";
export enum Team { Red, Blue }
export enum Mood { Calm, Angry }
@struct export class Bullet { @persistent power = 1; }
@struct export class Laser { @persistent millis = 500; }
@component export abstract class Unit { @persistent hp = 100; }
@component export class Turret extends Unit {
  @persistent team = Team.Red;
  @persistent mood = Mood.Calm;
  @persistent ammo: Int = 0;
  @persistent({ max: 100 }) range = 1;
  @persistent junk = false;
  @persistent rack: (Bullet | Laser)[] = [];
  @persistent spares = new Map<string, Bullet | Laser>();
}
@component export class Crate extends Unit {}
export type Steps = Migrations;
`;
const FILES = ["content/level.json", "content/level.bin"];

async function savedGame() {
  const game = await createGame({ "game.ts": SOURCE });
  const api = await play(game);
  const make = (type: string, fields: object) => Object.assign(new api[type](), fields);
  const level = [
    make("Turret", {
      hp: 75,
      team: api.Team.Blue,
      mood: api.Mood.Angry,
      ammo: 7,
      range: 90,
      rack: [make("Bullet", { power: 4 }), make("Laser", { millis: 2000 })],
      spares: new Map([
        ["a", make("Laser", { millis: 3000 })],
        ["b", make("Bullet", { power: 5 })],
      ]),
    }),
    make("Crate", { hp: 20 }),
  ];
  game.write({
    [FILES[0]!]: api.toJson(api.registry, level),
    [FILES[1]!]: api.toBinary(api.registry, level),
  });
  expect(await run(game, "lock")).toEqual({
    status: 0,
    stdout: `${LOCK} written, with 5 types.\n`,
    stderr: "",
  });
  return game;
}

test("each break is told once with its cost, and the suggested lines mend it in both formats", async () => {
  const game = await savedGame();
  await edit(
    game,
    ["hp = 100", "health = 100"],
    ["Red, Blue", "Red, Green, Blue"],
    ["Calm, Angry", "Calm, Furious"],
    ["ammo: Int", "ammo: number"],
    ["power = 1", "damage = 1"],
    ["@persistent junk = false;", ""],
    ["class Crate", "class Box"],
    ["max: 100", "max: 50"],
  );
  const broken = await run(game, "check");
  expect(broken.status).toBe(1);
  expect(headlines(broken)).toMatchInlineSnapshot(`
    [
      "error[RF801]: The class \`Crate\` is gone: 2 objects in 2 files",
      "error[RF801]: \`Bullet.power\` is gone: 4 values in 2 files",
      "error[RF801]: \`Turret.junk\` is gone: 2 values in 2 files",
      "error[RF801]: \`Angry\` is gone from \`Turret.mood\`: 2 values in 2 files",
      "warning[RF802]: The limits of \`Turret.range\` changed from max 100 to max 50: 2 values in 2 files out of range",
      "error[RF801]: \`Unit.hp\` is gone: 2 values in 2 files",
    ]
  `);
  expect(broken.stderr).toContain("Saved in content/level.bin, content/level.json.");

  const suggested = (pattern: RegExp) => pattern.exec(broken.stderr)![1]!;
  await edit(
    game,
    ["@persistent health", `@persistent({ ${suggested(/to `health`, add `(.*?)`/)} }) health`],
    ["@persistent damage", `@persistent({ ${suggested(/to `damage`, add `(.*?)`/)} }) damage`],
    [
      "@component export class Box",
      `@component({ ${suggested(/to `Box`, add `(.*?)`/)} }) export class Box`,
    ],
    [
      "@component export class Turret",
      `@component({ ${suggested(/`(retired: \["junk"])`/)} }) export class Turret`,
    ],
    ["Furious", `\n${suggested(/`(\/\*\* @was .*?)`/)}\nFurious`],
  );
  const mended = await run(game, "check");
  expect(mended.status).toBe(0);
  expect(headlines(mended)).toMatchInlineSnapshot(`
    [
      "warning[RF805]: The lock is 8 changes behind, and protects only what it records",
      "warning[RF802]: The limits of \`Turret.range\` changed from max 100 to max 50: 2 values in 2 files out of range",
    ]
  `);

  const api = await play(game);
  for (const file of FILES) {
    const { root, warnings } = load(game, api, file);
    expect(root[0]).toMatchObject({
      health: 75,
      team: api.Team.Blue,
      mood: api.Mood.Furious,
      ammo: 7,
      range: 90,
    });
    expect([root[0].rack[0].damage, root[0].spares.get("b").damage]).toEqual([4, 5]);
    expect(root[1]).toEqual(Object.assign(new api.Box(), { health: 20 }));
    expect(warnings).toEqual(["90 is above the maximum of 50"]);
    for (const save of [api.toJson, api.toBinary]) {
      const written = Buffer.from(save(api.registry, root)).toString("latin1");
      expect(written).toContain(`"health"`);
      expect(written).not.toMatch(/"(hp|power|junk|Crate|Angry)"/);
    }
  }

  const { changes } = JSON.parse((await run(game, "diff --format json")).stdout);
  expect(changes.find(({ kind }: { kind: string }) => kind === "limit")).toMatchObject({
    verdict: "warning",
    class: "Turret",
    field: "range",
    count: 2,
    outOfRange: FILES.toSorted().map((file) => ({ file, object: "Turret#1", value: 90 })),
  });
});

test("a retyped field fails until migrations really convert it, across several versions", async () => {
  const game = await savedGame();
  const [before, lock] = [contentOf(game), game.read(LOCK)];
  await edit(
    game,
    ["ammo: Int = 0", `ammo = ""`],
    ["Red, Blue", "Red"],
    [
      "@struct export class Laser { @persistent millis = 500;",
      `@struct({ version: 3 }) export class Laser {
        static migrations: Migrations = { 2(fields) { void fields; }, 3(fields) { fields.seconds = fields.tenths / 10 || 0; delete fields.tenths; } };
        @persistent seconds = 0.5;`,
    ],
  );
  const broken = await run(game, "check");
  expect(broken.status).toBe(1);
  expect(headlines(broken)).toMatchInlineSnapshot(`
    [
      "error[RF801]: \`Laser.millis\` is gone: 4 values in 2 files",
      "error[RF801]: \`Turret.ammo\` changed from \`Int\` to \`string\`: 2 values in 2 files",
      "warning[RF802]: The default of \`Turret.ammo\` changed from \`0\` to \`""\`",
      "error[RF801]: \`Blue\` is gone from \`Turret.team\`: 2 values in 2 files",
    ]
  `);
  expect(broken.stderr).toContain("its migration leaves these values as they are");

  await edit(
    game,
    ["void fields;", "fields.tenths = fields.millis / 100; delete fields.millis;"],
    [
      "@component export class Turret extends Unit {",
      `@component({ version: 2 }) export class Turret extends Unit {
        static migrations: Migrations = { 2(fields) { fields.team = "Red"; fields.ammo = fields.ammo.trim(); } };`,
    ],
  );
  for (const command of ["lock", "migrate"]) {
    const thrown = await run(game, command);
    expect(thrown.status).toBe(1);
    expect(headlines(thrown)).toEqual(
      FILES.toSorted().map(
        (file) =>
          `error[RF806]: ${file}: Turret#1: The migration of "Turret" to version 2 failed: fields.ammo.trim is not a function`,
      ),
    );
  }
  expect([contentOf(game), game.read(LOCK)]).toEqual([before, lock]);

  await edit(game, ["fields.ammo.trim()", "String(fields.ammo)"]);
  const api = await play(game);
  const expectConverted = () => {
    for (const file of FILES) {
      const { root, warnings } = load(game, api, file);
      expect([root[0].ammo, root[0].rack[1].seconds, root[0].spares.get("a").seconds]).toEqual([
        "7",
        2,
        3,
      ]);
      expect(warnings).toEqual([]);
    }
  };
  expectConverted();
  expect((await run(game, "migrate")).stdout).toContain("2 files rewritten, 0 up to date.");
  expectConverted();

  // An older checkout meets the migrated files.
  const migrated = contentOf(game);
  game.write({ "game.ts": SOURCE });
  await generate(game);
  const older = await run(game, "migrate");
  expect(older.status).toBe(1);
  expect(older.stderr).toContain(
    `saved by version 2 of "Turret", which is newer than this build's 1`,
  );
  expect(contentOf(game)).toEqual(migrated);
});

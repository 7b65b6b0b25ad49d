import { beforeAll, describe, expect, test } from "vitest";
import { checkSchema, planLock } from "../../project/index.js";
import { openWorkspace } from "../support/commands.js";
import { compile } from "../support/compile.js";
import { createProject, tsconfig, type TestProject } from "../support/project.js";
import { generate, play } from "./commands/support.js";

const RIGHT = "(old) => ({ seconds: old.millis / 1000, width: old.width * 2 })";

/** Each is tried as the step of a constant of its own, so that one compilation judges them all. */
const WRONG = {
  "(old) => ({ seconds: old.milis / 1000 })": "Property 'milis' does not exist",
  "(old) => ({ secnds: old.millis })": "Property 'seconds' is missing",
  "() => ({})": "Property 'seconds' is missing",
  "(old) => ({ seconds: old.millis, width: 'wide' })":
    "'string' is not assignable to type 'number'",
  "(old) => ({ seconds: old.side === 'Red' ? 1 : 0 })": "have no overlap",
};

const LANGUAGES = {
  ts: {
    files: { "tsconfig.json": tsconfig({ noUnusedLocals: true, verbatimModuleSyntax: true }) },
    before: `import { component, persistent } from "reflectory";
      @component export class Door {
        @persistent millis = 1000;
        @persistent width = 1;
        @persistent side: "left" | "*/" = "left";
      }`,
    after: (steps: string) => `import { component, defineMigrations, persistent } from "reflectory";
      import type { DoorMigrations } from "./generated/Door.migrations.js";
      @component({ version: 2 }) export class Door {
        static migrations = ${steps};
        @persistent seconds = 1;
        @persistent width = 1;
        @persistent side: "left" | "*/" = "left";
      }`,
    steps: (step: string) => `defineMigrations<DoorMigrations>({ 2: ${step} })`,
    exact: (made: string) => `(old): ReturnType<DoorMigrations[2]> => (${made})`,
  },
  js: {
    files: {
      "tsconfig.json": tsconfig({ allowJs: true, checkJs: true }),
      "reflectory.config.json": `{ "language": "js", "commentMarkers": true }`,
    },
    before: `/** @component */ export class Door {
        /** @persistent */ millis = 1000;
        /** @persistent */ width = 1;
        /** @persistent @type {"left" | "*\\/"} */ side = "left";
      }`,
    after: (steps: string) => `import { defineMigrations } from "reflectory";
      /** @import { DoorMigrations } from "./generated/Door.migrations.js" */
      /** @component({ version: 2 }) */ export class Door {
        static migrations = ${steps};
        /** @persistent */ seconds = 1;
        /** @persistent */ width = 1;
        /** @persistent @type {"left" | "*\\/"} */ side = "left";
      }`,
    steps: (step: string) =>
      `defineMigrations(/** @satisfies {DoorMigrations} */ ({ 2: ${step} }))`,
    exact: (made: string) => `/** @returns {ReturnType<DoorMigrations[2]>} */ (old) => (${made})`,
  },
};

async function lock(game: TestProject): Promise<void> {
  const workspace = await openWorkspace(game);
  const { plan, diagnostics } = await planLock(workspace, {});
  expect(diagnostics).toEqual([]);
  await plan!.write();
}

const saved = (fields: object) =>
  JSON.stringify({
    reflectory: 1,
    profile: "authoring",
    types: { Door: { version: 1 } },
    root: { $ref: "1" },
    objects: [{ $id: "1", $type: "Door", ...fields }],
  });

describe.each(Object.entries(LANGUAGES))("in %s", (language, code) => {
  const { files, before, after, steps, exact } = code;
  let game: TestProject;
  beforeAll(async () => {
    game = createProject({ ...files, [`game.${language}`]: before });
    await lock(game);
    game.write({ [`game.${language}`]: after(steps(RIGHT)) });
    await generate(game);
  });

  test("a step's result is laid over the old fields, and those that are gone are removed", async () => {
    const { fromJson, registry } = await play(game);
    const load = (fields: object) => ({
      ...fromJson(registry, saved(fields), { onWarning: expect.fail }),
    });
    expect(load({ millis: 500, width: 3, side: "*/" })).toEqual({
      seconds: 0.5,
      width: 6,
      side: "*/",
    });
    expect(load({})).toEqual({ seconds: 1, width: 2, side: "left" });
  });

  test("a right step compiles, and a typo or a forgotten field does not", () => {
    const cases = {
      ...WRONG,
      [exact("{ seconds: old.millis, widht: 2 }")]: "'widht' does not exist",
    };
    const wrong = Object.keys(cases).map(
      (step, at) => `\nexport const wrong${at} = ${steps(step)};`,
    );
    game.write({
      [`game.${language}`]:
        after(steps(exact("{ seconds: old.millis, width: 2 }"))) +
        `export const right = ${steps(RIGHT)};` +
        wrong.join(""),
    });
    const errors = compile(game).split(/^(?=\S)/m);
    expect(errors).toEqual(Object.values(cases).map((text) => expect.stringContaining(text)));
  });
});

test("the types show each kind of field as a step sees it, and name what days share once", async () => {
  const source = (marker: string, rest: string) => `
    import { component, defineMigrations, persistent, struct, Vec3, type Int } from "reflectory";
    ${marker && `import type { ChestMigrations } from "./generated/Chest.migrations.js";`}
    enum Team { Red, Blue }
    interface Tree { label?: string; below: Tree[] }
    @struct export class Stats { @persistent strength: Int = 1; }
    @component export class Key { @persistent n = defineMigrations.length; }
    @component${marker} export class Chest {
      @persistent stats = new Stats();
      @persistent stock = new Map<Team, bigint>();
      @persistent at = new Vec3();
      @persistent tree: Tree = { below: [] };
      @persistent key: Key | null = null;
      ${rest}
    }`;
  const game = createProject({ "game.ts": source("", "@persistent $gold = 1;") });
  await lock(game);
  const steps = `static migrations = defineMigrations<ChestMigrations>({
    2: (old) => ({ spare: [{ $type: "Stats", strength: Math.round(old.$$gold) }, old.stats] }),
  });`;
  game.write({
    "game.ts": source("({ version: 2 })", `${steps} @persistent spare: Stats[] = [];`),
  });
  await generate(game);
  expect(compile(game)).toBe("");
  const { diagnostics } = await checkSchema(await openWorkspace(game), undefined);
  expect(diagnostics.filter(({ severity }) => severity === "error")).toEqual([]);
  expect(Object.keys(game.snapshot()).filter((file) => file.includes("migrations"))).toEqual([
    "Chest.migrations.ts",
  ]);
  expect(game.read("generated/Chest.migrations.ts")).toMatchInlineSnapshot(`
    "// Generated by Reflectory. Do not edit.
    import type { MigrationStep } from "reflectory/codegen";

    type StatsV2 = { $type: "Stats"; strength: number };

    type TreeV1 = { below: TreeV1[]; label?: string | undefined };

    type Step2 = MigrationStep<
      {
        $$gold: number;
        at: [number, number, number];
        key: { $ref: string | string[] } | null;
        stats: StatsV2;
        stock: ["Red" | "Blue", bigint][];
        tree: TreeV1;
      },
      { spare: StatsV2[] },
      "$$gold"
    >;

    export type ChestMigrations = { 2: Step2 };
    "
  `);
});

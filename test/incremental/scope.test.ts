import { afterAll, beforeEach, expect, test } from "vitest";
import { createGame } from "../cli/game.js";
import { createProject, tsconfig } from "../support/project.js";
import { countingSession, edit, expectSameAsCold, MARKERS, TSCONFIG } from "./support.js";
import { VARIANTS } from "./variants.js";

const first = Object.entries(VARIANTS).map(([file, [text]]) => [`src/${file}`, text]);
const game = createProject({ "tsconfig.json": TSCONFIG });
const session = countingSession(game);
beforeEach(async () => {
  game.write({ src: null, ...Object.fromEntries(first) });
  expect((await session.generate()).status).toBe("ok");
});
afterAll(() => session.close());

// Each count includes the file that defines a value type, which every scan reads.
test.each([
  ["a field of a class that is named, and indexed", "enemy.ts", "rank = 1", `rank = "a"`, 3, 4],
  ["a field of a base", "base.ts", "hp = 1", "hp = true", 3, 2],
  ["an enum, through two barrels", "team.ts", "Blue", "Blue, Green", 3, 1],
  ["an alias, through two barrels", "mode.ts", `"b"`, `"c"`, 3, 1],
  ["a constant, through another", "limits.ts", "5", "6", 3, 1],
  ["a method's body", "judge.ts", "true", "false", 2, 0],
  ["a default", "by-constant.ts", "ammo = 1", "ammo = 2", 2, 0],
  ["a new import", "by-body.ts", "import { J", `import "./team.js"; import { J`, 2, 0],
])("editing %s redoes only what it affects", async (_, file, from, to, scanning, formatting) => {
  edit(game, `src/${file}`, from, to);
  expect(await expectSameAsCold(game, session.generate)).toMatchObject({ scanning, formatting });
});

test("an inferred return type ties a class to all that its file imports", async () => {
  game.write({ "src/by-body.ts": VARIANTS["by-body.ts"][1] });
  expect((await expectSameAsCold(game, session.generate)).status).toBe("ok");
  game.write({ "src/judge.ts": VARIANTS["judge.ts"][2] });
  expect((await expectSameAsCold(game, session.generate)).status).toBe("error");
  game.write({ "src/judge.ts": VARIANTS["judge.ts"][0] });
  expect((await session.generate()).status).toBe("ok");
});

test.each(VARIANTS["by-building.ts"].map((text, index) => [index, text]))(
  "a side effect in a called function's body reaches the classes that run it, in form %i",
  async (index, text) => {
    game.write({ "src/by-building.ts": text, "src/gear.ts": VARIANTS["gear.ts"][1] });
    if (index === 2) game.write({ "src/helper.ts": VARIANTS["helper.ts"][1] });
    for (const variant of [0, 1, 0]) {
      game.write({ "src/count.ts": VARIANTS["count.ts"][variant] });
      expect((await session.generate()).status).toBe("ok");
      expect(game.read("generated/ByBuilding.bindings.ts").includes("sideEffects")).toBe(
        variant === 1,
      );
    }
  },
);

test("a struct that gains a side effect passes it on, and its users are not scanned again", async () => {
  game.write({ "src/count.ts": VARIANTS["count.ts"][1] });
  await session.generate();
  game.write({ "src/gear.ts": VARIANTS["gear.ts"][1] });
  expect(await expectSameAsCold(game, session.generate)).toMatchObject({ status: "ok" });
  expect(game.read("generated/ByBuilding.bindings.ts")).toContain("sideEffects: true");
  edit(game, "src/gear.ts", "id =", "serial =");
  expect(await session.generate()).toMatchObject({ scanning: 2 });
});

test("an edit sees the DOM's types once a file names one", async () => {
  const other = createGame({ "tsconfig.json": tsconfig({ lib: ["es2015", "dom"] }) });
  await other.generate();
  edit(other, "src/door.ts", "hp = 1", "mp = 1");
  expect((await expectSameAsCold(other)).written).toHaveLength(2);
  edit(other, "src/door.ts", "mp = 1", "join!: CanvasLineJoin");
  await expectSameAsCold(other);
  expect(other.read("generated/Door.bindings.ts")).toContain("miter");
});

test.each([
  ["a local value hides no type", "const CanvasLineJoin = 1;"],
  ["an imported value hides no type", 'import { CanvasLineJoin } from "./names.js";'],
  ["a local type hides the DOM's", 'type CanvasLineJoin = "weld" | "glue";'],
])("after an edit, %s", async (_, declaration) => {
  const other = createGame({
    "tsconfig.json": tsconfig({ lib: ["es2015", "dom"] }),
    "src/names.ts": "export const CanvasLineJoin = 1;",
    "src/pipe.ts": `${MARKERS}${declaration} @component export class Pipe { @persistent bore = 1; }`,
  });
  await other.generate();
  edit(other, "src/pipe.ts", "bore = 1", "join!: CanvasLineJoin");
  expect((await other.generate()).diagnostics).toEqual([]);
  const member = declaration.startsWith("type") ? "weld" : "miter";
  expect(Object.values(other.snapshot()).join()).toContain(member);
});

test("calls are serialised, and a run with no change does nothing", async () => {
  edit(game, "src/team.ts", "Blue", "Gold");
  const [one, two] = await Promise.all([session.generate(), session.generate()]);
  expect([one.written.length, two.written.length]).toEqual([1, 0]);
  expect(await session.generate()).toMatchObject({ scanning: 0, formatting: 0 });
});

test("a session knows which paths matter", async () => {
  edit(game, "src/team.ts", "Blue", "Grey");
  const { written } = await session.generate();
  const affecting = (...files) => files.filter((file) => session.affects(game.path(file)));
  const inputs = ["src/team.ts", "src", "tsconfig.json", "reflectory.config.json", ".prettierrc"];
  expect(affecting(...inputs)).toEqual(inputs);
  const scratch = ["generated/.reflectory-1-ab.tmp", "node_modules/.cache/reflectory/a.json"];
  expect(affecting(...written, ...scratch, "src/notes.md", "generated")).toEqual([]);

  game.write({ "src/new/deep.ts": "export {};", [written[0]]: "" });
  expect(affecting("src/new/deep.ts", written[0])).toHaveLength(2);
  expect(session.watched()).toContain(game.root);
});

import fs from "node:fs";
import { expect, test, vi } from "vitest";
import { replaceAll } from "../../../project/content/replace.js";
import { createProject } from "../../support/project.js";
import { contentOf, createGame, documentOf, edit, headlines, load, play, run } from "./support.js";

const SOURCE = `import { component, persistent, struct } from "reflectory";
@struct export class Bullet { @persistent power = 1; }
@struct export class Laser { @persistent seconds = 1; }
@component export class Turret {
  @persistent hp = 100;
  @persistent shield = 0;
  @persistent target: Turret | null = null;
  @persistent rack: (Bullet | Laser)[] = [];
  afterLoad(): void { this.hp += 1000; }
}
`;

test("migrate changes what the schema changed and nothing else, once", async () => {
  const game = await createGame({ "game.ts": SOURCE });
  const old = await play(game);
  const make = (fields: object) => Object.assign(new old.Turret(), { hp: 75 }, fields);
  const boss = make({});
  const named = old.toJson(old.registry, boss, { document: "bosses" });
  const level = make({
    target: boss,
    shield: 9,
    rack: [new old.Bullet(), new old.Laser(), new old.Bullet()],
  });
  const json = old.toJson(old.registry, level);
  const plain = documentOf([{ $type: "Turret", hp: 75 }]);
  game.write({
    "content/bosses.level": named,
    "content/level.json": json,
    "content/level.bin": old.toBinary(old.registry, level),
    "content/crlf.json": `// The first wave.\n${plain}`.replaceAll("\n", "\r\n"),
    "content/wide.json": Buffer.from(`\uFEFF${plain}`, "utf16le"),
    "content/slot.json": plain.replace("authoring", "save"),
    "content/struct.json": old.toJson(old.registry, new old.Bullet(), { document: "ammo" }),
  });
  // With no lock, these are a field and a class that the build does not know.
  await edit(
    game,
    ["@persistent hp = 100", `@persistent({ was: "hp" }) health = 100`],
    ["this.hp", "this.health"],
    ["@persistent shield = 0;", ""],
    ["@struct export class Laser { @persistent seconds = 1; }", ""],
    ["(Bullet | Laser)", "Bullet"],
  );

  const before = contentOf(game);
  const dry = await run(game, "migrate --dry-run");
  expect(headlines(dry)).toMatchInlineSnapshot(`
    [
      "warning[RF807]: content/bosses.level: Turret#1.shield: The class "Turret" has no field "shield". Its saved value is kept",
      "warning[RF807]: content/level.bin: Turret#1.rack[1]: The class "Laser" is unknown. Its saved object is kept",
      "warning[RF807]: content/level.bin: Turret#1.shield: The class "Turret" has no field "shield". Its saved value is kept",
      "warning[RF807]: content/level.json: Turret#1.rack[1]: The class "Laser" is unknown. Its saved object is kept",
      "warning[RF807]: content/level.json: Turret#1.shield: The class "Turret" has no field "shield". Its saved value is kept",
      "warning[RF805]: There is no lock, so a rename without \`was\` would go unnoticed",
      "warning: content/slot.json has the profile "save", and is left as it is.",
      "warning: Rewriting content/crlf.json drops its comments.",
    ]
  `);
  expect(dry.stdout).toMatchInlineSnapshot(`
    "content/bosses.level
    content/crlf.json
    content/level.bin
    content/level.json
    content/wide.json
    5 files would be rewritten, 1 up to date.
    "
  `);
  expect(contentOf(game)).toEqual(before);

  expect((await run(game, "migrate")).stdout).toBe(dry.stdout.replace("would be ", ""));
  const after = contentOf(game);
  expect(after["level.json"]).toBe(json.replace(`"hp"`, `"health"`));
  expect(after["bosses.level"]).toBe(named.replace(`"hp"`, `"health"`));
  expect(after["crlf.json"]).toContain(`"health": 75,\r\n`);
  expect(after["crlf.json"]).not.toMatch(/[^\r]\n/);
  expect(fs.readFileSync(game.path("content/wide.json"), "utf16le")).toMatch(
    /^\uFEFF\{[^]*"health": 75/,
  );
  expect([after["slot.json"], after["struct.json"]]).toEqual([
    before["slot.json"],
    before["struct.json"],
  ]);
  const api = await play(game);
  const { root } = load(game, api, "content/level.bin");
  expect(api.toJson(api.registry, root)).toBe(json.replace(`"hp": 75`, `"health": 1075`));

  expect(await run(game, "migrate")).toMatchObject({
    status: 0,
    stdout: "0 files rewritten, 6 up to date.\n",
  });
  expect(contentOf(game)).toEqual(after);
});

function threeFiles() {
  const game = createProject({ "content/a": "a", "content/b": "b", "content/c": "c" });
  const replacements = ["a", "b", "c"].map((name) => ({
    file: game.path(`content/${name}`),
    before: Buffer.from(name),
    after: Buffer.from("new"),
  }));
  return { game, replacements };
}

test.for(["writeFileSync", "renameSync"] as const)(
  "no file changes if the last %s fails",
  (name) => {
    const { game, replacements } = threeFiles();
    const real = fs[name] as (...args: unknown[]) => void;
    let calls = 0;
    const spy = vi.spyOn(fs, name).mockImplementation((...args: unknown[]) => {
      if (++calls === 3) throw new Error("no space left");
      real(...args);
    });
    expect(() => replaceAll(replacements, "RF809")).toThrow(
      "content/c` cannot be written: no space left",
    );
    spy.mockRestore();
    expect(contentOf(game)).toEqual({ a: "a", b: "b", c: "c" });
  },
);

test("no file changes if one was edited meanwhile", () => {
  const { game, replacements } = threeFiles();
  game.write({ "content/c": "edited" });
  expect(() => replaceAll(replacements, "RF809")).toThrow("it changed while this ran");
  expect(contentOf(game)).toEqual({ a: "a", b: "b", c: "edited" });
});

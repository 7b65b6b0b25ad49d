// Users have files like these, which hold a constant object's values. Never save one of them again.
import { createHash } from "node:crypto";
import fs from "node:fs";
import { describe, expect, test } from "vitest";
import { planLock } from "../../project/index.js";
import { openWorkspace } from "../support/commands.js";
import { ENTRY, loadKit } from "../world/support.js";
import { generate, LOCK } from "./commands/support.js";
import { createGame, fieldsOf, lock } from "./history/releases.js";

const FOLDER = new URL("../frozen/constant-objects-1/", import.meta.url);
const frozen = (file: string) => fs.readFileSync(new URL(file, FOLDER));
const SOURCE = fs.readFileSync(new URL("fixtures/constant-objects.ts", import.meta.url), "utf8");
const WEAPONS = "{ Sword: 0, Bow: 1 }";
const AXE = "{ kind: typeof Weapon.Axe } | { kind: typeof Weapon.Sword";

const game = createGame({ "entry.ts": `${ENTRY} export * from "reflectory/cvars";` });

/** Puts the fixture in place with these replacements, beside a frozen lock. */
function write(lockFile: string, ...edits: [from: string | RegExp, to: string][]) {
  const source = edits.reduce((text, [from, to]) => {
    expect(text).toMatch(from);
    return text.replace(from, to);
  }, SOURCE);
  game.write({ "game.ts": source, [LOCK]: frozen(lockFile) });
}

/** What keeps `lock` from passing. */
async function faults() {
  return (await planLock(await openWorkspace(game), {})).diagnostics;
}

/** Every frozen file must load with the members that it was saved with. */
async function expectMeanings(bow = "Bow") {
  await generate(game);
  const k = await loadKit(game);
  const { Sword, [bow]: Bow } = k.Weapon;
  const options = { onWarning: ({ message }) => expect.unreachable(message) };
  const open = (file: string) =>
    file.endsWith(".json")
      ? k.fromJson(k.registry, frozen(file).toString(), options)
      : k.fromBinary(k.registry, frozen(file), options);
  const hero = {
    weapon: Bow,
    spare: Sword,
    mood: k.Mood.Angry,
    side: k.Crossed.Right,
    carried: new Set([Bow]),
    skills: new Map([
      [Bow, 0],
      [Sword, 1],
    ]),
    ammo: { [Bow]: 20 },
    attacks: [
      { kind: Bow, range: 9 },
      { kind: Sword, edge: 2 },
    ],
  };
  for (const file of ["values.json", "values.bin", "names.json", "names.bin"])
    expect({ ...open(file) }, file).toEqual(hero);
  for (const file of ["rack-1.json", "rack-2.json"])
    expect(open(file), file).toMatchObject({ holds: Bow, last: Bow, hadBow: true });

  const files = Object.fromEntries(
    ["level.json", "prefab.json"].map((name) => [name, frozen(name).toString()]),
  );
  const { game: played, heard } = k.game(files);
  expect(played.load("level").all(k.Hero)[0]).toMatchObject({ weapon: Bow, ammo: { [Bow]: 20 } });
  expect(played.restore(frozen("save.bin")).all(k.Hero)[0]).toMatchObject({
    weapon: Bow,
    spare: Bow,
  });
  expect(heard).toEqual([]);

  expect(k.createCvars(k.registry).load(frozen("values.cfg"))).toEqual([]);
  expect([k.Options.weapon, k.Options.mood]).toEqual([Bow, k.Mood.Angry]);

  const edited = new k.Hero();
  k.setParameters(k.registry, edited, [
    { key: "weapon", value: "1" },
    { key: "mood", value: "angry" },
  ]);
  expect([edited.weapon, edited.mood]).toEqual([Bow, k.Mood.Angry]);
  return { k, open };
}

test("no frozen file has changed by a byte", () => {
  const hash = createHash("sha256");
  for (const name of fs.readdirSync(FOLDER).toSorted()) hash.update(name).update(frozen(name));
  expect(hash.digest("hex").slice(0, 16)).toBe("72d3799126e8ef8e");
});

describe("with a lock that has only values", () => {
  test("the upgrade is no break, and from then on names are saved and shown", async () => {
    write("values.lock.json");
    const { k, open } = await expectMeanings();
    expect(k.toJson(k.registry, open("values.bin"))).toBe(frozen("names.json").toString());
    const [weapon] = k.getParameters(k.registry, open("values.json"));
    expect(weapon).toMatchObject({ value: "Bow", options: ["Sword", "Bow"] });

    const warnings: string[] = [];
    const later = frozen("values.json").toString().replace(`"weapon": 1`, `"weapon": 7`);
    const kept = k.fromJson(k.registry, later, { onWarning: ({ code }) => warnings.push(code) });
    expect([fieldsOf(k, kept).weapon, warnings]).toEqual([7, ["unknownMember"]]);

    await lock(game);
    expect(await game.generate({ check: true })).toMatchObject({ status: "ok" });
  });

  test("a member in front fails every field, also behind a new version", async () => {
    write(
      "values.lock.json",
      [WEAPONS, "{ Axe: 0, Sword: 1, Bow: 2 }"],
      ["version: 2", "version: 3"],
      ["2(fields)", "3() {}, 2(fields)"],
    );
    const paths = (await faults()).flatMap(
      ({ message }) => /^`(.*)` was saved by value/.exec(message)?.[1] ?? [],
    );
    expect(paths).toEqual([
      ...["ammo", "attacks[]", "carried[]", "skills.keys()", "spare", "weapon"].map(
        (each) => `Hero.${each}`,
      ),
      "Rack.holds",
      "Rack.last",
      "@cvar weapon",
    ]);
  });

  test("names that trade places show in a default", async () => {
    write("values.lock.json", [WEAPONS, "{ Bow: 0, Sword: 1 }"]);
    expect((await faults()).map(({ message }) => message)).toContain(
      "`Hero.weapon` was saved by value, and its constant object changed before the lock had the names",
    );
  });

  test("`@was` with the old values is the remedy", async () => {
    const weapons = "{ Axe: 0, /** @was 0 */ Sword: 1, /** @was 1 */ Bow: 2 }";
    write("values.lock.json", [WEAPONS, weapons], ["{ kind: typeof Weapon.Sword", AXE]);
    expect(await faults()).toEqual([]);
    await expectMeanings();
  });
});

describe("with a lock that has the names", () => {
  test("members may be added, renumbered and renamed, and a new step sees names", async () => {
    write(
      "names.lock.json",
      [WEAPONS, "{ Axe: 0, Sword: 1, /** @was Bow */ Longbow: 2 }"],
      [/Weapon\.Bow/g, "Weapon.Longbow"],
      ["{ kind: typeof Weapon.Sword", AXE],
      [`"angry"`, `"cross"`],
      ["version: 2", "version: 3"],
      [
        "2(fields)",
        `3(fields) { fields.hadBow = fields.last === "Bow" && fields.holds === "Bow"; }, 2(fields)`,
      ],
      ["@persistent hadBow", "@persistent next: Weapon = Weapon.Axe; @persistent hadBow"],
    );
    await expectMeanings("Longbow");
    expect(game.read("generated/Rack.bindings.ts")).not.toContain("weapon2");
    await lock(game);
    expect(await game.generate({ check: true })).toMatchObject({ status: "ok" });
  });

  test("a step may not name a member whose value has shifted", async () => {
    write(
      "names.lock.json",
      [WEAPONS, "{ Axe: 0, Sword: 1, Bow: 2 }"],
      ["? 1 : 0", "? 1 : melee()"],
      ["@component\n", "const melee = () => Weapon.Sword;\n@component\n"],
    );
    expect(await faults()).toMatchObject([
      {
        message:
          "A migration of `Rack` uses `Weapon.Sword`, whose value 1 does not stand for it in saved data",
        remedy: `Write 0 in its place in a step that was written for values, and "Sword" in any other.`,
      },
    ]);
  });

  test("a new member may not be named as an old value", async () => {
    write("names.lock.json", [`Angry: "angry"`, `Angry: "cross", angry: "furious"`]);
    expect((await faults())[0]).toMatchObject({
      message: "Older files hold `angry` for `Angry` of `Hero.mood`, and that now loads as `angry`",
      remedy: expect.stringContaining(
        "give `angry` another name and put `/** @was angry */` above `Angry`",
      ),
    });
  });
});

test("a second name that gets its own value is told truly, and the remedy works", async () => {
  const source = (members: string) => `import { component, persistent } from "reflectory";
    export enum Q { ${members} }
    export const C = { ${members.replaceAll(" =", ":")} } as const;
    @component export class Video { @persistent q = Q.Medium; @persistent c: (typeof C)[keyof typeof C] = C.Medium; }`;
  game.write({ "game.ts": source("Default = 1, Low = 0, Medium = 1, High = 2"), [LOCK]: null });
  await lock(game);
  game.write({ "game.ts": source("Default = 2, Low = 0, Medium = 1, High = 2") });
  expect(await faults()).toMatchObject(
    ["c", "q"].map((key) => ({
      message: `\`Default\` and \`Medium\` of \`Video.${key}\` were one member, saved as \`Default\`, and are now two`,
      remedy: expect.stringContaining(
        "If saved values are to be `Medium`, give `Default` another name and put `/** @was Default */` above `Medium`.",
      ),
    })),
  );
  game.write({
    "game.ts": source("Preset = 2, Low = 0, /** @was Default */ Medium = 1, High = 2"),
  });
  expect(await faults()).toEqual([]);
  await generate(game);
  const k = await loadKit(game);
  const saved = k.toJson(k.registry, new k.Video()).replaceAll("Medium", "Default");
  expect({ ...k.fromJson(k.registry, saved) }).toEqual({ q: k.Q.Medium, c: k.C.Medium });
});

// A save of the first release, restored in the last over a scene to which the second gave new fields.
import { expect, test } from "vitest";
import { idOf, loadKit } from "../../world/support.js";
import { generate } from "../commands/support.js";
import { component, struct, was } from "./cases.js";
import { createGame, fieldsOf, IMPORTS, release } from "./releases.js";

const HERO = ["f.hp = f.share * f.most; delete f.share;"];
const TROLL = ["f.hp = f.share * f.most; f.most *= 10; delete f.share;"];
const KNIGHT = ["f.hp = f.stats.base + f.stats.bonus;"];
const BOMB = ["f.harm = f.isArmed ? f.size : 0; delete f.isArmed; delete f.size;"];
const TRAP = ["if (f.isRusty) f.uses = 0; delete f.isRusty;"];
const HATCH = ["if (f.locked) f.isOpen = false; delete f.locked;"];
const MAGE = ["f.mana = f.level * { fire: 2, ice: 3 }[f.school]; delete f.level;"];
const NEST = ["f.count = (f.egg ? f.egg.size : 7) + f.twigs; delete f.egg; delete f.twigs;"];
const WELL = ["f.litres = f.depth * f.widths.length; delete f.depth;"];
const COIN = ["f.worth = f.shine; delete f.shine;"];
const PURSE = [`f.coin = { $type: "Coin", worth: f.cents }; delete f.cents;`];

const STATS = "stats = new Stats()";
const EGG = "egg: Egg | undefined = new Egg()";
const UNCHANGED = struct("Egg", "size = 2");
const RELEASES = [
  [
    component("Hero", "share = 1"),
    component("Troll", "share = 1"),
    struct("Stats", "base = 1") + component("Knight", STATS),
    component("Bomb", "size = 1"),
    component("Trap", "uses = 1"),
    component("Hatch", "locked = true"),
    component("Mage", "level = 1"),
    component("Nest", EGG),
    component("Well", "depth = 1"),
    struct("Coin", "worth = 0") + component("Purse", "coin = new Coin(); cents = 5"),
  ],
  [
    component("Hero", "share = 1; most = 100"),
    component("Troll", "share = 1; most = 100"),
    struct("Stats", "base = 1; bonus = 0") + component("Knight", STATS),
    component("Bomb", "size = 1; isArmed = false"),
    component("Trap", "uses = 1; isRusty = false"),
    component("Hatch", "locked = true"),
    component("Mage", `level = 1; school: "fire" | "ice" = "fire"`),
    component("Nest", `${EGG}; twigs = 3`),
    component("Well", "depth = 1; widths = [1]"),
    struct("Coin", "worth = 0; shine = 1") + component("Purse", "coin = new Coin(); cents = 5"),
  ],
  [
    component("Hero", `hp = 100; ${was("most", "maxHp = 100")}`, HERO),
    component("Troll", "hp = 100; most = 1000", TROLL),
    struct("Stats", "base = 1; bonus = 0") + component("Knight", `${STATS}; hp = 1`, KNIGHT),
    component("Bomb", "harm = 0", BOMB),
    component("Trap", "uses = 1", TRAP),
    component("Hatch", "isOpen = true", HATCH),
    component("Mage", `mana = 2; school: "fire" | "ice" = "fire"`, MAGE),
    component("Nest", "count = 5", NEST),
    component("Well", "litres = 1; widths: number[] | null = [1]", WELL),
    struct("Coin", "worth = 0", COIN) + component("Purse", "coin = new Coin()", PURSE),
  ],
].map((classes) => [UNCHANGED, ...classes].join("\n"));

const game = createGame();
const first = await release(game, RELEASES[0]);
const second = await release(game, RELEASES[1]);
game.write({ "game.ts": IMPORTS + RELEASES[2] });
await generate(game);
const last = await loadKit(game);

/** `edits` has, for each later release in which the scene was edited and so rewritten, the fields that were set. */
function restored(type: string, played: object, ...edits: [kit: typeof last, fields: object][]) {
  let files = first.level(first.entity("it", new first[type]())).files();
  const playing = first.play(files);
  Object.assign(playing.world.all(first[type])[0], played);
  for (const [kit, fields] of edits) {
    // Each kit's own `edit` draws the same ids.
    const drafts = kit.editContent(kit.registry, files);
    drafts.add("level", kit.entity("new"));
    for (const [name, value] of Object.entries(fields))
      drafts.set("level", idOf(drafts, "level", type), name, value);
    files = drafts.files();
  }
  const { game: today, heard } = last.game(last.edit(files));
  return [fieldsOf(last, today.restore(playing.game.save()).all(last[type])[0]), heard];
}

const unknown = (name: string) => [
  expect.stringMatching(`^\\w+#\\w+: .* to version 2 uses "${name}", which this save is too old`),
];

test("a step that mixes a saved field with a newer one finds the scene's value", () => {
  for (const edits of [[], [[last, {}]]]) {
    const hero = restored("Hero", { share: 0.5 }, [second, { most: 300 }], ...edits);
    expect(hero).toEqual([{ hp: 150, maxHp: 300 }, []]);
  }
  expect(restored("Mage", { level: 5 }, [second, { school: "ice" }], [last, {}])).toEqual([
    { mana: 15, school: "ice" },
    [],
  ]);
});

test("so does one that reads a newer field of a saved struct", () => {
  const stats = Object.assign(new first.Stats(), { base: 20 });
  const authored = { stats: { $type: "Stats", base: 1, bonus: 5 } };
  expect(restored("Knight", { stats }, [second, authored], [last, {}])).toEqual([
    { stats: { $type: "Stats", base: 20, bonus: 5 }, hp: 25 },
    [],
  ]);
});

test("a saved `undefined` outlasts a step that also reads a newer field", () => {
  expect(restored("Nest", { egg: undefined })).toEqual([{ count: 10 }, []]);
  expect(restored("Nest", { egg: undefined }, [last, {}])).toEqual([
    { count: 10 },
    unknown("twigs"),
  ]);
});

test("a saved value that equals what a struct's step made of a newer field is not taken for that", () => {
  for (const edits of [[], [[last, {}]]]) {
    const purse = restored("Purse", { cents: 1 }, ...edits);
    expect(purse).toEqual([{ coin: { $type: "Coin", worth: 1 } }, []]);
  }
});

test("a field that a step leaves alone because of what was saved has its default, and not the scene's value", () => {
  for (const edits of [[], [[last, {}]]])
    expect(restored("Hatch", { locked: false }, ...edits)).toEqual([{ isOpen: true }, []]);
});

test.for([
  ["has removed", "Bomb", { size: 9 }, { isArmed: true }, "isArmed"],
  ["has removed, and whose default changes nothing", "Trap", {}, { isRusty: true }, "isRusty"],
  ["has rewritten", "Troll", { share: 0.5 }, { most: 300 }, "most"],
] as const)("a newer field that a step %s is warned of", ([, type, played, authored, name]) => {
  expect(restored(type, played, [second, authored], [last, {}])[1]).toEqual(unknown(name));
  // A scene that is as old as the save had the default too.
  expect(restored(type, played)[1]).toEqual([]);
});

test("a value of the scene that a step cannot take does not stop the load", () => {
  expect(restored("Well", { depth: 4 }, [last, { widths: null }])).toEqual([
    { litres: 4, widths: null },
    unknown("widths"),
  ]);
});

import { createHash } from "node:crypto";
import fs from "node:fs";
import { Ajv } from "ajv";
import { describe, expect, test } from "vitest";
import { contentSchema } from "../../project/content/json-schema.js";
import { planLock } from "../../project/index.js";
import { openWorkspace } from "../support/commands.js";
import { ENTRY, loadKit } from "../world/support.js";
import { generate, LOCK } from "./commands/support.js";
import { createGame, fieldsOf, lock } from "./history/releases.js";

const FOLDER = new URL("../frozen/flags-1/", import.meta.url);
const frozen = (file: string) => fs.readFileSync(new URL(file, FOLDER));
const SOURCE = fs.readFileSync(new URL("fixtures/flags.ts", import.meta.url), "utf8");

const game = createGame({
  "game.ts": SOURCE,
  "entry.ts": `${ENTRY} export * from "./generated/editor/index.js";`,
  "reflectory.config.json": `{ "commentMarkers": true }`,
});
await generate(game);
const k = await loadKit(game);
const body = (fields: object) => Object.assign(new k.Body(), fields);

/** A body whose file has these fields, and the warnings of its load. */
function loaded(fields: object) {
  const file = JSON.parse(k.toJson(k.registry, new k.Body()));
  Object.assign(file.objects[0], fields);
  const warnings: string[] = [];
  const onWarning = ({ code, path }) => warnings.push(`${code} ${path}`);
  return [k.fromJson(k.registry, JSON.stringify(file), { onWarning }), warnings];
}

test.for([
  ["mask", 0, []],
  ["mask", 5, ["Wall", "Foe"]],
  ["mask", 2 | 64, ["Water", "0x40"]],
  ["mask", 1 | (1 << 31), ["Wall", "Top"]],
  ["mask", 0x80000001, ["Wall", "Top", "-0x100000000"]],
  ["mask", ~0, ["Wall", "Water", "Foe", "Top", "0x7ffffff8"]],
  ["mask", 2 ** 52 + 1, ["Wall", "0x10000000000000"]],
  ["needs", 3, ["Air", "Food"]],
  ["needs", ~0, ["All"]],
  ["needs", 0xffffffff, ["All", "-0x100000000"]],
  ["needs", ~1, ["Food", "-0x4"]],
  ["spare", null, null],
  ["masks", [1, 0], [["Wall"], []]],
  ["byName", new Map([[3, 2]]), [[3, ["Food"]]]],
] as const)("%s %o is saved as %j, and comes back", ([key, value, data]) => {
  const object = body({ [key]: value });
  expect(fieldsOf(k, object)[key]).toEqual(data);
  const copies = [
    k.fromJson(k.registry, k.toJson(k.registry, object)),
    k.fromBinary(k.registry, k.toBinary(k.registry, object)),
    k.clone(k.registry, object),
  ];
  expect(copies).toEqual([object, object, object]);
});

test.for([0.5, NaN, 2 ** 53, "Wall"])("%o is refused on save", (mask) => {
  for (const save of [k.toJson, k.toBinary])
    expect(() => save(k.registry, body({ mask }))).toThrow(
      /Body#1\.mask: .*a whole number of flags/,
    );
});

test("a file may name any member, and anything but names is refused", () => {
  expect(loaded({ mask: ["None", "Solid", "Wall", "Water"] })).toMatchObject([{ mask: 7 }, []]);
  for (const mask of [0.5, [true], {}, ["0x20000000000000"]])
    expect(() => loaded({ mask })).toThrow(/Body#1\.mask: .*a list of flags/);
});

test("beside an unknown name the known ones apply, and the list is kept until the field is assigned", () => {
  const fields = { mask: ["Lava", "Water"], masks: [["Ice"], ["Foe"]] };
  const [first, warnings] = loaded(fields);
  expect(warnings).toEqual(["unknownMember Body#1.mask", "unknownMember Body#1.masks[0]"]);
  const object = k.fromBinary(k.registry, k.toBinary(k.registry, first), { onWarning() {} });
  expect(object).toMatchObject({ mask: 2, masks: [4] });
  expect(fieldsOf(k, object)).toMatchObject(fields);
  object.mask = 1;
  expect(fieldsOf(k, object).mask).toEqual(["Wall"]);
});

test("a parameter is the number", () => {
  const object = new k.Body();
  expect(k.getParameters(k.registry, object)[0]).toMatchObject({ valueType: "LONG", value: 5 });
  k.setParameters(k.registry, object, [{ key: "mask", value: 66 }]);
  expect(object.mask).toBe(66);
  expect(() => k.setParameters(k.registry, object, [{ key: "mask", value: 0.5 }])).toThrow("mask");
});

test("the JSON Schema takes names and bits, and no misspelt name", () => {
  const validate = new Ajv({ strict: false }).compile(contentSchema(k.registry, k.widgets));
  const text = k.toJson(k.registry, body({ mask: 66 }));
  const results = [text, text.replace("Water", "Watr")].map((each) => validate(JSON.parse(each)));
  expect(results).toEqual([true, false]);
});

describe("frozen files", () => {
  test("have not changed by a byte", () => {
    const hash = createHash("sha256");
    for (const name of fs.readdirSync(FOLDER).toSorted()) hash.update(name).update(frozen(name));
    expect(hash.digest("hex").slice(0, 16)).toBe("210f273bdb28d4f7");
  });

  // `numbers` are of the fixture without its options, and `names` of the fixture as it is.
  function expectMeanings(kit, expected: object) {
    const options = { onWarning: ({ message }) => expect.unreachable(message) };
    for (const name of ["numbers", "names"]) {
      const json = kit.fromJson(kit.registry, frozen(`${name}.json`).toString(), options);
      const binary = kit.fromBinary(kit.registry, frozen(`${name}.bin`), options);
      expect([json, binary], name).toMatchObject([expected, expected]);
    }
  }

  test("load, and to give numbers or an enum the option is no break", async () => {
    expectMeanings(k, { mask: 66, needs: 2, spare: -1, masks: [5], byName: new Map([[1, 3]]) });
    game.write({ [LOCK]: frozen("numbers.lock.json") });
    await lock(game);
    expect(game.read(LOCK)).toBe(frozen("names.lock.json").toString());
  });

  test("keep their meaning when bits move and are renamed, and a step sees names", async () => {
    const step = `static migrations = { 2(fields) { fields.isWet = fields.mask.includes("Water"); } };`;
    game.write({
      [LOCK]: frozen("names.lock.json"),
      "game.ts": SOURCE.replace("Wall: 1 << 0, Water: 1 << 1", "Wall: 8, /** @was Water */ Sea: 1")
        .replace("Food = 2", "Food = 4")
        .replace(
          /@component\n(.*)/,
          `@component({ version: 2 })\n$1 ${step} @persistent isWet = false;`,
        ),
    });
    await lock(game);
    await generate(game);
    const expected = { mask: 65, needs: 4, masks: [12], byName: new Map([[1, 5]]), isWet: true };
    expectMeanings(await loadKit(game), expected);
  });

  test("would be lost without a member, or without the option", async () => {
    const source = SOURCE.replace("Food = 2,", "").replace("({ flags: Layer }) mask ", " mask ");
    game.write({ [LOCK]: frozen("names.lock.json"), "game.ts": source });
    const { diagnostics } = await planLock(await openWorkspace(game), {});
    expect(diagnostics.map(({ message }) => message)).toEqual(
      expect.arrayContaining([
        "`Food` is gone from `Body.needs[]`",
        expect.stringMatching(/^`Body.mask` changed from `flags of enum .*` to `number`$/),
      ]),
    );
  });
});

import { Ajv } from "ajv";
import { expect, test } from "vitest";
import { createGame, documentOf, edit, headlines, play, run } from "./support.js";

const SOURCE = `import { definition, persistent, struct, type Migrations } from "reflectory";
export type Steps = Migrations;
@struct export class Wing { @persistent span = 1; }
@definition export class Bird {
  @persistent({ min: 0 }) speed = 30;
  @persistent weight = 1;
  @persistent wings: Wing[] = [];
}
`;
const BIRDS = `\uFEFF{
  "$schema": "../birds.schema.json",
  // The small ones.
  "wren": { "speed": 12.0, "wings": [{ "span": 2 }] },
  "owl": {
    "speed": 20, // By night.
    "weight": 2,
  },
}
`.replaceAll("\n", "\r\n");
const DATA = { "data/birds.json": "Record<string, Bird>", "content/waves/*.json": "Bird[]" };
const FILES = {
  "reflectory.config.json": JSON.stringify({ data: DATA }, null, 2),
  "data/birds.json": BIRDS,
  "content/waves/1.json": `[{ "speed": 1 }, {}]`,
};

const game = await createGame({ "game.ts": SOURCE, ...FILES });
await run(game, "lock");

test("check shows each fault of a data file at its line, and of the configuration", async () => {
  expect(await run(game, "check --deny-warnings")).toMatchObject({
    status: 0,
    stderr: "",
    stdout: expect.stringContaining("2 content files"),
  });
  game.write({
    "reflectory.config.json": JSON.stringify({ data: { ...DATA, "gone.json": "Brid" } }, null, 2),
    "data/birds.json": BIRDS.replace("weight", "wieght")
      .replace("12.0", "-1")
      .replace(`"span": 2`, `"span": "2"`),
    "content/waves/1.json": `[\n{ "$type": "Bird" }\n{}]`,
  });
  const result = await run(game, "check");
  expect(result.status).toBe(1);
  expect(headlines(result).map((line) => line.replace(/\[RF\d+\]/, ""))).toEqual([
    `error: reflectory.config.json: data["gone.json"]: No marked class is called "Brid". Did you mean "Bird"?`,
    `warning: reflectory.config.json: data["gone.json"]: No file matches this`,
    `error: data/birds.json: owl.wieght: The class "Bird" has no field "wieght". Did you mean "weight"?`,
    expect.stringMatching(/^error: data\/birds.json: wren.wings\[0\].span: Expected a number/),
    expect.stringMatching(/^warning: data\/birds.json: wren.speed: -1 is below/),
    expect.stringMatching(/^error: content\/waves\/1.json: line 3/),
  ]);
  expect(result.stderr.match(/(?<=\.json:)\d+(?=:)/g)).toEqual(["5", "5", "7", "4", "4", "3"]);
  game.write(FILES);
});

test("a typo in a document is a warning with the nearest name, on which a flag fails", async () => {
  game.write({ "content/level.json": documentOf([{ $type: "Bird", sped: 1 }]) });
  const result = await run(game, "check");
  expect([result.status, ...headlines(result)]).toEqual([
    0,
    expect.stringContaining(`Did you mean "speed"?`),
  ]);
  expect((await run(game, "check --deny-warnings")).status).toBe(1);
  game.remove("content/level.json");
});

test("the JSON Schema takes the data files, and no typo", async () => {
  const compile = async (line) =>
    new Ajv({ strict: false }).compile(JSON.parse((await run(game, line)).stdout));
  const [all, one] = [await compile("json-schema"), await compile("json-schema data/birds.json")];
  const samples = [
    { $schema: "x", wren: { speed: 1, wings: [{ span: 2 }] } },
    [{ $type: "Bird" }],
    JSON.parse(documentOf([{ $type: "Bird" }])),
    { wren: { sped: 1 } },
    { wren: { wings: [{ span: "2" }] } },
  ];
  expect(samples.map((each) => all(each))).toEqual([true, true, true, false, false]);
  expect(samples.map((each) => one(each))).toEqual([true, false, false, false, false]);
  expect((await run(game, "json-schema game.ts")).stderr).toContain("is not a data file");
});

test("a rename is counted and migrated, and a first step gives versions, in the file's own layout", async () => {
  await edit(game, ["speed = 30", "pace = 30"], ["span = 1", "reach = 1"]);
  const { stdout } = await run(game, "diff");
  expect(stdout).toMatch(/Bird.speed.*3 values in 2 files/);
  expect(stdout).toMatch(/Wing.span.*1 value in 1 file/);
  expect((await run(game, "migrate")).status).toBe(1);
  // Nothing tells the user to correct the files.
  expect(headlines(await run(game, "check"))).toEqual([
    expect.stringContaining("`Bird.speed` is gone"),
    expect.stringContaining("`Wing.span` is gone"),
  ]);

  await edit(
    game,
    ["min: 0", `min: 0, was: "speed"`],
    ["@persistent reach", `@persistent({ was: "span" }) reach`],
  );
  expect((await run(game, "migrate")).stdout).toContain("2 files rewritten");
  const renamed = BIRDS.replaceAll("speed", "pace").replace("span", "reach");
  expect(game.read("data/birds.json")).toBe(renamed);

  const step =
    "static migrations: Steps = { 2(fields) { if (fields.weight > 1) fields.weight *= 1000; } };";
  await edit(game, [
    "@definition export class Bird {",
    `@definition({ version: 2 }) export class Bird { ${step}`,
  ]);
  expect(await run(game, "lock")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("Run `reflectory migrate`"),
  });
  expect((await run(game, "migrate")).status).toBe(0);
  expect(game.read("data/birds.json")).toBe(
    renamed
      .replace(`"wren": {`, `"wren": { "$version": 2,`)
      .replace(`"owl": {`, `"owl": {\r\n    "$version": 2,`)
      .replace(`"weight": 2`, `"weight": 2000`),
  );
  expect((await run(game, "migrate")).stdout).toBe("0 files rewritten, 2 up to date.\n");
  const { fromPlain, registry, Bird } = await play(game);
  const birds = fromPlain(registry, game.read("data/birds.json"), { as: { record: Bird } });
  expect(birds.owl).toMatchObject({ pace: 20, weight: 2000 });
});

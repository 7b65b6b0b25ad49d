import fs from "node:fs";
import { Ajv } from "ajv";
import { expect, test } from "vitest";
import { contentSchema } from "../../project/content/json-schema.js";
import { loadProject } from "../../generator/config/index.js";
import { widgets } from "../../world/generated/editor/index.js";
import { registry } from "../../world/generated/index.js";
import { createGame, run } from "../evolution/commands/support.js";
import { createProject } from "../support/project.js";

const read = (file: string) => fs.readFileSync(new URL(file, import.meta.url), "utf8");
const compile = (text: string) => new Ajv({ strict: false }).compile(JSON.parse(text));

test("the configuration's schema has the keys that the generator takes", () => {
  const schema = read("../../schemas/config.json");
  const project = createProject({ "reflectory.config.json": '{ "zzzzzzzzzzzz": 1 }' });
  const { remedy } = loadProject({ cwd: project.root }).diagnostics[0];
  const keys = Object.keys(JSON.parse(schema).properties);
  expect(
    remedy
      .split("keys are ")[1]
      .match(/[\w$]+/g)
      .toSorted(),
  ).toEqual(keys.toSorted());
  const isValid = compile(schema);
  const own = ["../../reflectory.config.json", "../../world/reflectory.config.json"];
  expect(
    [...own.map((file) => JSON.parse(read(file))), { out: 1 }, { outt: "" }].map((each) =>
      isValid(each),
    ),
  ).toEqual([true, true, false, false]);
});

test("the shipped schema of content is current, and takes the frozen content", async () => {
  const text = `${JSON.stringify(contentSchema(registry, widgets), null, 2)}\n`;
  await expect(text).toMatchFileSnapshot("../../schemas/content.json");
  const isValid = compile(text);
  const names = fs.readdirSync(new URL("../frozen/world-1/content", import.meta.url));
  for (const name of names.filter((each) => each.endsWith(".json"))) {
    expect([
      name,
      isValid(JSON.parse(read(`../frozen/world-1/content/${name}`))),
      isValid.errors,
    ]).toEqual([name, true, null]);
  }
  const level = read("../frozen/world-1/content/level.json");
  expect(isValid(JSON.parse(level.replace('"spot"', '"torch"')))).toBe(false);
});

test("a project's schema takes a field of every shape, and refuses each when it has another", async () => {
  const game = await createGame({ "game.ts": read("../evolution/fixtures/every-shape.ts") });
  const isValid = compile((await run(game, "json-schema")).stdout);
  const document = JSON.parse(read("../frozen/document-1/every-shape.json"));
  expect([isValid(document), isValid.errors]).toEqual([true, null]);
  const [row] = document.objects;
  const fields = Object.keys(row).filter((name) => !/^\$(id|type)$/.test(name));
  expect(fields.length).toBeGreaterThan(20);
  const lenient = fields.filter((name) => {
    const wrong = typeof row[name] === "boolean" ? "yes" : true;
    return isValid({ ...document, objects: [{ ...row, [name]: wrong }] });
  });
  expect(lenient).toEqual([]);
});

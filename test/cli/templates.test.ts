import fs from "node:fs";
import { expect, test } from "vitest";
import { createProject } from "../support/project.js";

const blocks = (page: string) =>
  [
    ...fs
      .readFileSync(new URL(`../../docs/${page}`, import.meta.url), "utf8")
      .matchAll(/^```\w+\n([^]*?)^```$/gm),
  ].map(([, text]) => text);
const [config, template, output] = blocks("model.md");
const turret = blocks("tutorial.md").find((text) => text.includes("class Turret"));
const OUTPUT = "generated/catalog.custom.md";

const game = (files = {}) =>
  createProject({
    "turret.ts": turret,
    "reflectory.config.json": config,
    "tools/catalog.md.hbs": template,
    ...files,
  });

test("the manual's template gives the manual's output, which is kept current and pruned", async () => {
  const project = game();
  expect((await project.generate()).diagnostics).toEqual([]);
  expect(project.read(OUTPUT)).toBe(output);
  expect((await project.generate()).written).toEqual([]);

  project.write({ "tools/catalog.md.hbs": template.replace("## ", "# ") });
  expect((await project.generate({ check: true })).stale).toMatchObject([{ file: OUTPUT }]);
  project.write({ "turret.ts": turret.replace("it can take", "<b>") });
  await project.generate();
  expect(project.read(OUTPUT)).toContain("\n# Turret\n\n- `hp`: How much &lt;b&gt;.");

  project.write({ "reflectory.config.json": "{}", "generated/mine.custom.md": "Mine" });
  expect((await project.generate()).removed).toEqual([OUTPUT]);
});

test("a language that Prettier lacks is written as it is, and code is formatted", async () => {
  const project = game({
    "reflectory.config.json": '{ "templates": ["ids.lua.hbs", "ids.ts.hbs"] }',
    "ids.lua.hbs": "-- {{notice}}\r\nreturn   {{json classes.[0].id}}\r\n",
    "ids.ts.hbs": "// {{notice}}\nexport const ids=[{{#each classes}}{{json id}},{{/each}}]",
  });
  await project.generate();
  expect(project.read("generated/ids.custom.lua")).toMatch(/edit\.\nreturn {3}"Turret"\n$/);
  expect(project.read("generated/ids.custom.ts")).toContain('export const ids = ["Turret"];\n');
});

test.each([
  ["a missing file", { "tools/catalog.md.hbs": null }, "cannot be read", undefined],
  [
    "a misspelt key",
    { "tools/catalog.md.hbs": "{{notice}}\n\n{{clases}}" },
    '"clases" not defined',
    3,
  ],
  [
    "a syntax error",
    { "tools/catalog.md.hbs": "{{notice}}\n{{#each}" },
    "cannot be rendered: Expecting",
    2,
  ],
  ["no notice", { "tools/catalog.md.hbs": "Hello" }, "lacks the notice", undefined],
  ["someone's file in the way", { [OUTPUT]: "Mine" }, "did not write", undefined],
  [
    "two of one name",
    { "reflectory.config.json": '{ "templates": ["a/x.md.hbs", "b/x.md.hbs"] }' },
    "a name of its own",
    1,
  ],
  [
    "output that does not parse",
    { "reflectory.config.json": '{ "templates": ["a.ts.hbs"] }', "a.ts.hbs": "// {{notice}}\n(" },
    "does not parse",
    undefined,
  ],
])("%s is an error, and nothing is written", async (_, files, message, line) => {
  const project = game(files);
  const { diagnostics } = await project.generate();
  expect(diagnostics.map((each) => [each.message, each.site?.line])).toEqual([
    [expect.stringContaining(message), line],
  ]);
  expect(project.exists("generated/index.ts")).toBe(false);
});

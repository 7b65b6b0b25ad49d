import fs from "node:fs";
import { describe, expect, test } from "vitest";
import { loadProject } from "../../generator/config/index.js";
import { createProject } from "../support/project.js";

function load(config, files = {}) {
  const game = createProject({ "reflectory.config.json": config, ...files });
  return { game, ...loadProject({ cwd: game.root }) };
}

/** Each fault as `code line:column`. */
function faults(config, files = {}) {
  const { project, diagnostics } = load(config, files);
  expect(project).toBeUndefined();
  return diagnostics.map(({ code, site }) => `${code} ${site.line}:${site.column}`).toSorted();
}

test("a project needs no configuration", () => {
  const { game, project } = load(null);
  expect(project).toEqual({
    root: game.root,
    tsconfig: game.path("tsconfig.json"),
    out: game.path("generated"),
    content: game.path("content"),
    lock: game.path("reflectory.lock.json"),
    retired: [],
    commentMarkers: false,
    language: "ts",
  });
});

test("paths are relative to the configuration, and take either slash", () => {
  const game = createProject({
    "app/src/tsconfig.json": "{}",
    "app/other.json": JSON.stringify({
      $schema: "anything",
      tsconfig: "src",
      out: "src\\gen\\",
      content: "../data",
      lock: "./schema.json",
      retired: ["Old", "Older", "Old"],
      handWritten: "src/hand.ts",
      package: false,
    }),
  });
  expect(loadProject({ cwd: game.root, config: "app/other.json" }).project).toEqual({
    root: game.path("app"),
    configFile: game.path("app/other.json"),
    commentMarkers: false,
    language: "ts",
    tsconfig: game.path("app/src/tsconfig.json"),
    out: game.path("app/src/gen"),
    content: game.path("data"),
    lock: game.path("app/schema.json"),
    retired: ["Old", "Older"],
    handWritten: game.path("app/src/hand.ts"),
  });
});

const TEXT = '{\n  "out": "géné"\n}\n';
test.each([
  ["a BOM", `\ufeff${TEXT}`],
  ["CRLF", TEXT.replaceAll("\n", "\r\n")],
  ["UTF-16", Buffer.from(`\ufeff${TEXT}`, "utf16le")],
  ["big-endian UTF-16", Buffer.from(`\ufeff${TEXT}`, "utf16le").swap16()],
  ["UTF-16 and no BOM", Buffer.from(TEXT, "utf16le")],
  ["no-break spaces", TEXT.replaceAll(" ", "\u00a0")],
  ["comments and a trailing comma", '// ours\n{ /* where */ "out": "géné", }'],
])("reads a file with %s", (_, config) => {
  const { game, project } = load(config);
  expect(project.out).toBe(game.path("géné"));
});

test.each([
  ["", "is empty"],
  ["// nothing\n", "is empty"],
  ["[]", "not an object"],
  ['{ "out": "a"', "closing } is missing"],
  ['{ "out": "a" "lock": "b" }', "comma is missing"],
  ["{ out: 'a' }", "straight double quotes"],
  ['{ "out": "src\\gen" }', "forward slashes"],
  ['{\n<<<<<<< HEAD\n"out": "a"\n=======\n"out": "b"\n>>>>>>> b\n}', "merge conflict"],
  [Buffer.from(TEXT, "latin1"), "not UTF-8"],
  ["[".repeat(100_000), "nested too deeply"],
])("names what is wrong with the syntax (%#)", (config, cause) => {
  expect(load(config).diagnostics).toMatchObject([
    { code: "RF002", message: expect.stringContaining(cause), site: expect.anything() },
  ]);
});

test("reports every fault of keys and values in one run, each at its place", () => {
  const config = `{
"outDir": "a",
"lock": "a",
"lock": "b",
"content": 3,
"tsconfig": "",
"handWritten": "src\\types.ts",
"retired": ["A", null],
"package": { "prefx": "a", "prefix": "a:b", "bindings": "./index.js" },
"__proto__": {}
}`;
  expect(faults(config)).toEqual([
    "RF003 10:1",
    "RF003 2:1",
    "RF003 9:14",
    "RF004 4:1",
    "RF005 5:12",
    "RF005 6:13",
    "RF005 7:16",
    "RF005 8:18",
    "RF005 9:38",
    "RF005 9:57",
  ]);
  expect(faults('{"retired": "A", "package": "kit"}')).toEqual(["RF005 1:13", "RF005 1:29"]);
});

test.each([
  ["outDir", "Did you mean `out`?"],
  ["tsConfig", "Did you mean `tsconfig`?"],
  ["handwriten", "Did you mean `handWritten`?"],
  ["banana", "Remove it. The keys are tsconfig, out,"],
])("suggests the nearest key to %s", (key, remedy) => {
  expect(load(`{ "${key}": "a" }`).diagnostics[0].remedy).toContain(remedy);
});

test.each([
  '{"out": "."}',
  '{"out": ".."}',
  '{"out": "src", "tsconfig": "src/tsconfig.json"}',
  '{"out": "content"}',
  '{"out": "gen", "lock": "gen/lock.json"}',
  '{"out": "gen", "handWritten": "gen/hand.ts"}',
])("refuses an output folder that holds the project's files: %s", (config) => {
  expect(faults(config)).toEqual(["RF006 1:9"]);
});

test("sees through an output folder that is a link to the project", () => {
  const game = createProject({ "reflectory.config.json": '{"out": "here"}' });
  fs.symlinkSync(game.root, game.path("here"), "junction");
  expect(loadProject({ cwd: game.root }).diagnostics).toMatchObject([{ code: "RF006" }]);
});

test("a configuration or folder that cannot be read is an error, not the defaults", () => {
  const game = createProject({ "reflectory.config.json/a": "" });
  const causes = [{}, { config: "nope.json" }, { cwd: game.path("nope") }].map((options) => {
    const [{ code, message }] = loadProject({ cwd: game.root, ...options }).diagnostics;
    return `${code} ${message}`;
  });
  expect(causes).toEqual([
    expect.stringMatching(/^RF001 .*reflectory.config.json: .*directory/),
    expect.stringMatching(/^RF001 .*nope.json: no such file/),
    expect.stringMatching(/^RF001 .*working folder .*nope: no such file/),
  ]);
});

describe("a package", () => {
  test("takes its defaults from the nearest package.json", () => {
    const game = createProject({
      "package.json": '\ufeff{ "name": "@studio/kit" }',
      "lib/reflectory.config.json": '{ "package": true }',
    });
    expect(loadProject({ cwd: game.path("lib") }).project.package).toEqual({
      prefix: "@studio/kit",
      bindings: "@studio/kit/bindings",
      widgets: "@studio/kit/widgets",
    });
  });

  test("may set some of them", () => {
    expect(load('{ "package": { "prefix": "g", "widgets": "game/ui" } }').project.package).toEqual({
      prefix: "g",
      bindings: "game/bindings",
      widgets: "game/ui",
    });
  });

  test.each(["{}", "", "null"])("needs a name, which package.json %j lacks", (manifest) => {
    expect(faults('{"package": true}', { "package.json": manifest })).toEqual(["RF007 1:13"]);
  });
});

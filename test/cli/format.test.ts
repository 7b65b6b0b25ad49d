import path from "node:path";
import { expect, test } from "vitest";
import { createPrinter } from "../../generator/format/prettier.js";
import { createProject, REPOSITORY } from "../support/project.js";
import { component, createGame } from "./game.js";

const PRETTIER = path.join(REPOSITORY, "node_modules/prettier/bin/prettier.cjs");

/** Formats one small file, without scanning anything. */
function format(project, text = 'if (a) { b("c") }') {
  const place = { root: project.root, out: project.path("generated"), cwd: project.root };
  return createPrinter(place)({ path: "index.ts", text });
}

test("output follows overrides and .editorconfig, and passes Prettier's own check", async () => {
  const game = createGame({
    "src/chest.ts": component(
      "Chest",
      `/** It's "full". */ @persistent private readonly loot = new Map<string, { "a-b": number; 1: string }[]>();
       @persistent mode: "a" | "b" | null = null;`,
    ),
    "reflectory.config.json": '{ "package": true }',
    ".editorconfig": "[*]\nindent_style = tab\nmax_line_length = 60\n",
    ".prettierrc": JSON.stringify({
      singleQuote: true,
      overrides: [{ files: "generated/editor/**", options: { semi: false } }],
    }),
  });
  expect((await game.generate()).diagnostics).toEqual([]);
  expect(game.read("generated/Chest.bindings.ts")).toMatch(/from 'reflectory\/codegen';$/m);
  expect(game.read("generated/Chest.bindings.ts")).toMatch(/^\t/m);
  expect(game.read("generated/model.json")).toMatch(/^\t"/m);
  expect(game.read("generated/editor/Chest.widgets.ts")).toMatch(/from '[^']+'$/m);
  expect(game.node(PRETTIER, "--check", "generated")).toMatchObject({ status: 0, stderr: "" });
});

test("files with a pragma and CRLF are still known as generated", async () => {
  const config = { insertPragma: true, requirePragma: true, endOfLine: "crlf" };
  const game = createGame({ ".prettierrc": JSON.stringify(config) });
  await game.generate();
  expect(game.read("generated/index.ts")).toMatch(/^\/\*\* @format \*\/\r\n/);
  expect(game.node(PRETTIER, "--check", "generated").status).toBe(0);
  game.write({ "src/door.ts": component("Gate") });
  const { status, removed } = await game.generate();
  expect([status, removed.length]).toEqual(["ok", 2]);
});

test("a later run in the same process sees a changed configuration", async () => {
  const project = createProject({ ".prettierrc": "tabWidth: 4" });
  expect(await format(project)).toBe('if (a) {\n    b("c");\n}\n');
  project.write({ ".prettierrc": "tabWidth: 1" });
  expect(await format(project)).toBe('if (a) {\n b("c");\n}\n');
});

test("uses the plugins that the project has installed", async () => {
  const project = createProject({
    ".prettierrc": '{ "plugins": ["prettier-plugin-rename"] }',
    "node_modules/prettier-plugin-rename/index.js": `
      const { typescript } = require(${JSON.stringify(path.join(REPOSITORY, "node_modules/prettier/plugins/typescript.js"))}).parsers;
      exports.parsers = { typescript: { ...typescript, preprocess: (text) => text.replace("a", "z") } };`,
  });
  expect(await format(project, "a")).toBe("z;\n");
});

test("prefers the Prettier that the project has installed", async () => {
  const project = createProject({
    "node_modules/prettier/index.js": `module.exports = {
      clearConfigCache() {}, resolveConfig: async () => null, format: () => "theirs" };`,
  });
  expect(await format(project)).toBe("theirs");
});

test("a Prettier 3 that prints otherwise than the line printer has every file formatted whole", async () => {
  const names = [..."ABCDEF"];
  const game = createGame({
    ...Object.fromEntries(names.map((name) => [`src/${name}.ts`, component(name)])),
    // It signs whole files. It spares the first that goes by line, so only a later sample can tell.
    "node_modules/prettier/index.js": `
      const real = require(${JSON.stringify(path.join(REPOSITORY, "node_modules/prettier/index.cjs"))});
      let spared;
      module.exports = { ...real, async format(text, options) {
        const isProbe = text.includes("$mark");
        if (isProbe) spared ??= options.filepath;
        const isSigned = !isProbe && options.filepath !== spared;
        return (await real.format(text, options)) + (isSigned ? "// Whole.\\n" : "");
      } };`,
  });
  expect((await game.generate()).written).toHaveLength(16);
  const unsigned = Object.values(game.snapshot()).filter((text) => !text.endsWith("// Whole.\n"));
  expect(unsigned).toHaveLength(1);
});

test.each([
  [".prettierrc.json", "{ semi", /\.prettierrc\.json/],
  [".prettierrc", '{ "printWidth": "wide" }', /Invalid printWidth/],
  [".prettierrc", '{ "plugins": ["prettier-plugin-absent"] }', /prettier-plugin-absent/],
  ["prettier.config.js", 'throw new Error("not today");', /not today/],
])("a broken %s is a diagnostic (%#)", async (file, text, cause) => {
  expect(await format(createProject({ [file]: text }))).toEqual({
    code: "RF901",
    severity: "error",
    message: expect.stringMatching(cause),
    remedy: expect.stringContaining(file),
  });
});

test("code that does not parse is not blamed on the configuration", async () => {
  expect(await format(createProject(), "if (")).toMatchObject({ code: "RF904" });
});

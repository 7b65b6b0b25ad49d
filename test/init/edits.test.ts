// What `init` adds to the files of other tools, and how it lays that out.
import * as prettier from "prettier";
import { expect, test } from "vitest";
import { addToJson, indentUnit, withLineEndsOf } from "../../project/init/edit.js";
import { initialised, json } from "./support.js";

/** A text before and after an edit. What is added stands between « and ». */
function versions(marked: string) {
  return { before: marked.replace(/«[^]*?»/g, ""), after: marked.replace(/[«»]/g, "") };
}

const IMPORT = '«import reflectory from "reflectory/vite";\n»';
const IGNORES = '{ ignores: ["generated", "content", "reflectory.lock.json"] }';

test.each([
  '{\n  "a": 1«,» // why\n«  "b": true\n»}',
  '{\n\t"a": 1, /* why,\n\tand how */\n«\t"b": true,\n»\t// "c": 2\n}',
  '{ "a": [1,2]«, "b": true» }',
  '{\n«  "b": true\n»  // none\n}',
])("a key is added to %j", (marked) => {
  const { before, after } = versions(marked);
  expect(addToJson(before, ["b"], true)).toBe(after);
});

test.each([
  ["app.innerHTML = `\n  <a>\n          Explore\n  </a>`;\n", "  "],
  ["/**\n * Starts.\n */\nif (a) {\n    b();\n}\n", "    "],
  ["if (a) {\n\tb();\n}\n", "\t"],
])("the indentation of %j is %j", (text, unit) => {
  expect(indentUnit(text)).toBe(unit);
});

test("each line keeps the end that it had", () => {
  expect(withLineEndsOf("a\r\nb\nc\r\n", "a\nb\nnew\nc\n")).toBe("a\r\nb\nnew\r\nc\r\n");
});

test.each([
  [
    "vite.config.ts",
    `${IMPORT}const config = { «plugins: [reflectory()], »base: "}" } satisfies UserConfig;\nexport default config;`,
  ],
  [
    "vite.config.ts",
    `${IMPORT}export default defineConfig(async ({ mode }) => {\n  const f = () => { return {}; };\n  if (mode) return { plugins: [«reflectory()»] };\n  return { ...base, plugins: [«reflectory(), »a()] };\n});`,
  ],
  [
    "vite.config.js",
    `${IMPORT}export default function () {\n  return { plugins: «[reflectory(), »list.filter(Boolean)«]» };\n}`,
  ],
  [
    "vite.config.js",
    `${IMPORT}const config = { plugins«: [reflectory(), plugins]» };\nexport { config as default };`,
  ],
  ["vite.config.js", `${IMPORT}export default mergeConfig(base, { plugins: [«reflectory()»] });`],
  [
    "vite.config.cjs",
    `'use strict'\nconst path = require('path')\n«const { reflectory } = require('reflectory/vite')\n»module.exports = { «plugins: [reflectory()], »root: '.' }`,
  ],
  [
    "vite.config.mts",
    `import a from '@a/a' // why\n«import reflectory from 'reflectory/vite'\n»import { defineConfig } from 'vite'\nimport b from './b'\nexport default defineConfig({\n\tplugins: [ // ours\n«\t\treflectory(),\n»\t\ta(),\n\t],\n})`,
  ],
  [
    "vite.config.js",
    `import fs from "node:fs";\n\n${IMPORT}import { defineConfig } from "vite";\nexport default { plugins: [«reflectory()»] };`,
  ],
  ["eslint.config.js", `export default [\n«  ${IGNORES},\n»  js.configs.recommended,\n];`],
  ["eslint.config.mjs", `export default defineConfig([«${IGNORES}, »a]);`],
  ["eslint.config.cjs", `module.exports = tseslint.config(«${IGNORES}, »...a);`],
  [
    "biome.json",
    '{ "files": { "includes": ["src/**"«, "!generated", "!content", "!reflectory.lock.json"»] } }',
  ],
])("%s is edited: %j", async (file, marked) => {
  const { before, after } = versions(marked);
  expect((await initialised({ [file]: before })).project.read(file)).toBe(after);
});

test.each([
  ["vite.config.js", "export default makeConfig({});"],
  ["vite.config.js", "const config = {};\nconfig.plugins = [];\nexport default config;"],
  ["vite.config.js", "export default { plugins: [a(] };"],
  ["eslint.config.js", "export default preset({ vue: true });"],
])("%s is left, with advice: %j", async (file, text) => {
  const { project, said } = await initialised({ [file]: text });
  expect(project.read(file)).toBe(text);
  expect(said).toContain(`In ${file}, add`);
});

test("the configurations that scripts name get the plugin, and no other is made", async () => {
  const scripts = {
    dev: 'concurrently "vite -c vite/dev.mjs" tsc',
    build: "tsc && vite build --config=vite/prod.mjs",
  };
  const { project } = await initialised({
    "package.json": json({ scripts, devDependencies: { vite: "*" } }),
    "vite/dev.mjs": "export default {};",
    "vite/prod.mjs": "export default {};",
  });
  for (const text of Object.values(project.snapshot("vite")))
    expect(text).toContain("[reflectory()]");
  expect(project.exists("vite.config.mjs")).toBe(false);
});

test("a new Vite configuration has the sources' style, and ESLint's typed rules pass it by", async () => {
  const { project } = await initialised({
    "package.json": json({ type: "module", devDependencies: { vite: "*" } }),
    ".eslintrc.json": json({ parserOptions: { project: true } }),
    "src/main.ts": "import a from './a'\nif (a) {\n\ta()\n}\n",
  });
  expect(project.read("vite.config.js")).toContain(
    "from 'vite'\n\nexport default defineConfig({\n\tplugins",
  );
  expect(project.read(".eslintignore")).toBe(
    "/src/generated\n/content\n/reflectory.lock.json\n/vite.config.js\n",
  );
});

test("files that Prettier passed still pass, and others are not reformatted", async () => {
  const options = { useTabs: true, singleQuote: true, printWidth: 50 };
  const vite = "export default { plugins: [first(), second()] };\n";
  const { project } = await initialised({
    ".prettierrc": json(options),
    "vite.config.ts": vite,
    "eslint.config.js": "export default [  a  ];",
  });
  for (const filepath of ["vite.config.ts", "reflectory.config.json"]) {
    expect(await prettier.check(project.read(filepath), { ...options, filepath })).toBe(true);
  }
  expect(project.read("eslint.config.js")).toBe(`export default [  ${IGNORES}, a  ];`);
  expect(project.read(".prettierignore")).toBe("/content\n/reflectory.lock.json\n");
});

test("the output is checked out with CRLF where the project asks for that", async () => {
  const { project } = await initialised({
    ".editorconfig": "[*]\nend_of_line = crlf\n",
    ".gitattributes": "generated/** linguist-generated text eol=lf\n",
  });
  expect(project.read(".gitattributes").match(/eol=\w+/g)).toEqual(["eol=crlf"]);
  expect(project.read("reflectory.config.json")).toMatch(/\}\r\n$/);
});

import fs from "node:fs";
import { expect, test } from "vitest";
import { loadProject } from "../../generator/config/index.js";
import { SOURCE_FAULTS } from "../../generator/diagnostics/codes.js";
import { SETUP_CODES } from "../../generator/diagnostics/setup-codes.js";
import { COMMAND_CODES } from "../../generator/diagnostics/stop.js";
import { createProject } from "../support/project.js";
import { scanProject } from "../scan/support.js";

const FIXTURES = new URL("fixtures/", import.meta.url);
const CODES = Object.values(SOURCE_FAULTS).map(([code]) => code);

/** A fixture is one `game.ts`, or several files that each follow a line `// file: <path>`. */
function filesOf(code: string) {
  const text = fs.readFileSync(new URL(`${code}.ts`, FIXTURES), "utf8");
  const [, ...parts] = text.split(/^\/\/ file: (.+)\r?\n/m);
  if (parts.length === 0) return { "game.ts": text };
  return Object.fromEntries(parts.flatMap((part, at) => (at % 2 ? [] : [[part, parts[at + 1]]])));
}

test.for(CODES)("%s", async (code) => {
  const game = createProject(filesOf(code));
  const { diagnostics, text } = scanProject(game, loadProject({ cwd: game.root }).project);
  expect(new Set(diagnostics.map((diagnostic) => diagnostic.code))).toEqual(new Set([code]));
  await expect(text).toMatchFileSnapshot(`fixtures/${code}.txt`);
});

test("every code has one fixture, and every fixture a code", () => {
  const expected = CODES.flatMap((code) => [`${code}.ts`, `${code}.txt`]);
  expect(fs.readdirSync(FIXTURES).toSorted()).toEqual(expected);
});

test("the manual lists every code with its summary", () => {
  const manual = fs.readFileSync(new URL("../../docs/diagnostics.md", import.meta.url), "utf8");
  const rows = [...manual.matchAll(/^\| (RF\d+) +\| (.+?) +\|/gm)].map((row) => row.slice(1));
  const codes = [
    ...Object.entries({ ...SETUP_CODES, ...COMMAND_CODES }),
    ...Object.values(SOURCE_FAULTS),
  ];
  expect(rows).toEqual(codes.toSorted());
});

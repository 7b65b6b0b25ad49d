// Tests the class and the value types of an engine's page from their own text. For each engine, `fixtures/recipes` has a class
// with a field of each value type, and functions that change the objects and ask the engine about them.
import fs from "node:fs";
import { build } from "esbuild";
import { expect } from "vitest";
import { type Consumer, openPage } from "./harness.js";
import { blocksOf } from "./manual.js";

/** What `greys` must measure: each level of a channel comes back exactly. */
export const LEVELS = Array.from({ length: 256 }, (_, level) => level);

const VALUE_TYPES = "src/recipes/value-types.ts";

const ENTRY = `
  import { registry } from "./src/generated";
  import { clone, fromBinary, fromJson, toBinary, toJson } from "reflectory";
  import { mountInspector } from "reflectory/editor";
  import { widgets } from "./src/generated/editor";
  import { Bat } from "./src/recipes/bat";
  import { change, countObjects, measure, Sample, startScene } from "./src/recipes/sample";

  window.tryRecipes = async () => {
    const context = await startScene();
    const saved = [Bat.create(context), new Sample()];
    change(...saved);
    const [text, bytes] = [toJson(registry, saved), toBinary(registry, saved)];
    const live = () => {
      const bat = Bat.create(context);
      // So that the engine has cached what it works out from the first values.
      measure(bat, saved[1]);
      return [bat, new Sample()];
    };
    const filled = [live(), live()];
    fromJson(registry, text, { context, into: filled[0] });
    fromBinary(registry, bytes, { context, into: filled[1] });
    const copies = [
      fromJson(registry, text, { context }),
      fromBinary(registry, bytes, { context }),
      clone(registry, saved, { context }),
      ...filled,
    ];
    // Before the next frame, in which the engine moves what has a speed.
    const texts = copies.map((copy) => toJson(registry, copy));
    const measures = copies.map((copy) => measure(...copy));
    for (const target of filled[0]) {
      mountInspector(document.body, { registry, widgets, context, targets: [target] });
    }
    await new Promise(requestAnimationFrame);
    return { text, texts, measures, count: countObjects(context) };
  };`;

/** Pastes the page's class and value types into the game, as a reader would. */
export function pasteRecipes(game: Consumer, page: string, fixture: string): void {
  const codeOf = (name: string) => blocksOf(page).find(({ file }) => file === name).text;
  game.write({
    [VALUE_TYPES]: codeOf("src/value-types.ts"),
    "src/recipes/bat.ts": codeOf("src/bat.ts"),
    "src/recipes/sample.ts": fs.readFileSync(
      `${import.meta.dirname}/fixtures/recipes/${fixture}.ts`,
    ),
  });
}

/** The file with the compiler's options for `src`. A root that refers to others has none. */
export const tsconfigOf = (game: Consumer) =>
  game.exists("tsconfig.app.json") ? "tsconfig.app.json" : "tsconfig.json";

const idsIn = (code: string) => code.match(/(?<=id: )"\w+"/g).toSorted();

/** Removes the manual's value types, and pastes what RF504 then prints into the files that it names. */
export function pasteRemedies(game: Consumer): void {
  const manual = game.read(VALUE_TYPES);
  game.remove(VALUE_TYPES);
  const { said } = game.shell("npx reflectory generate");
  const remedies = /^error\[RF504\].*\n *--> (.+?):\d[^]*?leaves out:\n([^]*?^ *}\);)$/gm;
  let pasted = "";
  for (const [, file, code] of said.matchAll(remedies)) {
    // A reader pastes one value type for each class, and no import that the file has by now.
    if (pasted.includes(idsIn(code)[0])) continue;
    const isNew = (line: string) => !/^ *import /.test(line) || !game.read(file).includes(line);
    game.write({ [file]: [game.read(file), ...code.split("\n").filter(isNew)].join("\n") });
    pasted += code;
  }
  // So the fixture has a field for each of the manual's recipes, too.
  expect(idsIn(pasted), said).toEqual(idsIn(manual));
  game.run("npx reflectory generate");
}

/** Loads, in both formats, new objects and into live ones, clones and inspects. Each must measure `expected`. */
export async function tryRecipes(game: Consumer, expected: object): Promise<void> {
  game.write({ "recipes/index.html": `<body><script src="main.js"></script></body>` });
  await build({
    stdin: { contents: ENTRY, resolveDir: game.root },
    outfile: game.path("recipes/main.js"),
    tsconfig: game.path(tsconfigOf(game)),
    bundle: true,
    target: "es2022",
    logLevel: "error",
  });
  const page = await openPage(await game.serve("recipes"));
  const { text, texts, measures, count } = await page.evaluate("tryRecipes()");
  await page.getByText("Home").waitFor();
  expect(measures).toEqual(Array(5).fill(expected));
  expect(texts).toEqual(Array(5).fill(text));
  expect(count, "the saved bat, and one for each copy").toBe(6);
}

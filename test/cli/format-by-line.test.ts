import fs from "node:fs";
import fc from "fast-check";
import * as prettier from "prettier";
import { beforeAll, expect, test } from "vitest";
import { analyse } from "../../generator/analyse.js";
import { emit } from "../../generator/emit/index.js";
import { LinePrinter, suitsLines } from "../../generator/format/by-line.js";
import { fixtureProject } from "../golden/golden.js";
import { rolled, type Dice } from "../property/dice.js";
import { schemas } from "../property/schemas.js";
import { toSource } from "../property/source.js";
import { createProject } from "../support/project.js";

/** `FORMAT_SEED=2 FORMAT_RUNS=1000` searches further than the suite does. */
const SEED = Number(process.env.FORMAT_SEED ?? 1);
const RUNS = Number(process.env.FORMAT_RUNS ?? 30);

/** Names that Prettier or the language treats specially somewhere. */
const NAMES = "it test describe require define inject async Boolean Object of get type _ $ __ é 名";
const TEXTS = ["it's", '\\"so\\"', "\\\\", "use strict", "名前", "😀", "a: (b), {c}; // d", "1e3"];
const FIXED = /^(?:as|const|export|from|if|import|in|new|type|\d.*)$/;

const texts = { ts: [] as string[], js: [] as string[] };

beforeAll(async () => {
  const cvars = fs.readFileSync(new URL("../cvars/fixtures/game.ts", import.meta.url), "utf8");
  const schema = fc.sample(schemas(30), { seed: SEED, numRuns: 1 })[0]!;
  for (const { root } of [
    fixtureProject("classes", { paths: { "@game/*": ["./src/*"] } }),
    fixtureProject("names", { module: "preserve", allowImportingTsExtensions: true }),
    fixtureProject("types"),
    ...[cvars, toSource(schema)].map((source) => createProject({ "game.ts": source })),
  ]) {
    const { sound, diagnostics } = await analyse({ cwd: root });
    expect(diagnostics.filter(({ severity }) => severity === "error")).toEqual([]);
    const { project, model, importExtension } = sound!;
    for (const language of ["ts", "js"] as const) {
      const files = emit(model, { ...project, language, importExtension });
      texts[language].push(...files.map(({ text }) => text));
    }
  }
});

function rollOptions(dice: Dice): prettier.Options {
  return {
    parser: dice.pick(["babel", "babel-ts", "typescript"]),
    printWidth: 20 + dice.upTo(120),
    tabWidth: dice.pick([2, 4, 8, 0]),
    useTabs: dice.oneIn(3),
    semi: !dice.oneIn(3),
    singleQuote: dice.oneIn(2),
    bracketSpacing: !dice.oneIn(3),
    quoteProps: dice.pick(["as-needed", "consistent", "preserve"]),
    trailingComma: dice.pick(["all", "es5", "none"]),
    arrowParens: dice.pick(["always", "avoid"]),
    endOfLine: dice.pick(["lf", "crlf", "auto"]),
  };
}

/** Changes some names, strings and numbers, mostly to others as wide, which share their stencils. */
function respell(text: string, dice: Dice): string {
  const spellings = new Map<string, string>();
  const spell = (token: string): string => {
    if (!dice.oneIn(4)) return token;
    if (/^\d+$/.test(token)) return String(dice.upTo(10 ** token.length));
    const isString = token.startsWith('"');
    if (!isString && FIXED.test(token)) return token;
    const size = dice.oneIn(4) ? 1 + dice.upTo(40) : token.length - (isString ? 2 : 0);
    const word = dice.oneIn(6)
      ? dice.pick(isString ? TEXTS : NAMES.split(" "))
      : dice.pick(["q", "Q"]).padEnd(size, dice.pick(["z", "Z", "7", "_"]));
    return isString ? `"${word}"` : word;
  };
  return text.replace(/"(?:[^"\\]|\\.)*"|\d[\w.+-]*|[\p{ID_Continue}$]+/gu, (token) => {
    if (!spellings.has(token)) spellings.set(token, spell(token));
    return spellings.get(token)!;
  });
}

/** Makes the texts, and the names that nothing is called on, a little wider or narrower. */
function resize(text: string, dice: Dice): string {
  const spellings = new Map<string, string>();
  return text.replace(/"(?:[^"\\]|\\.)*"|\d[\w.+-]*|[\p{ID_Continue}$]+[.(]?/gu, (token) => {
    if (!/^(?:"[\w ]+"|\w{3,})$/.test(token) || FIXED.test(token)) return token;
    const word = token.replaceAll('"', "");
    const resized = word.slice(0, 1 + dice.upTo(word.length * 2)) + "z".repeat(dice.upTo(8));
    if (!spellings.has(token)) spellings.set(token, token.replace(word, resized));
    return spellings.get(token)!;
  });
}

test("printing by line gives Prettier's own text, whatever the options and the names", async () => {
  const tally = { files: 0, byLine: 0 };
  const batches = rolled((dice) => {
    const options = rollOptions(dice);
    const some = dice.some(options.parser === "babel" ? texts.js : texts.ts, 3);
    const changes = [respell, resize, resize, resize];
    const files = some.flatMap((text) => [text, ...changes.map((change) => change(text, dice))]);
    return { options, files };
  });
  const property = fc.asyncProperty(batches, async ({ options, files }) => {
    const format = (text: string) => prettier.format(text, options);
    const printer = new LinePrinter(options);
    for (const text of files) {
      // A new name may clash with another.
      const whole = await format(text).catch(() => undefined);
      if (whole === undefined) continue;
      const printed = await printer.print(text, format);
      expect(printed ?? whole).toBe(whole);
      tally.files++;
      if (printed !== undefined) tally.byLine++;
    }
  });
  await fc.assert(property, { seed: SEED, numRuns: RUNS, endOnFailure: true });
  expect(tally.files).toBeGreaterThan(RUNS * 10);
  expect(tally.byLine).toBeGreaterThan(tally.files * 0.7);
}, 1_200_000);

test("Prettier is not asked about a file that differs from another only in its spelling", async () => {
  const printer = new LinePrinter({});
  const file = (name: string) => `const a = b({\n${name}: c("${name}",1),\n});\n`;
  await printer.print(file("one"), (text) => prettier.format(text, { parser: "babel-ts" }));
  expect(await printer.print(file("two"), () => Promise.reject(new Error("Asked")))).toBe(
    'const a = b({\n  two: c("two", 1),\n});\n',
  );
});

test("a layout serves words of other widths only while they need the same line breaks", async () => {
  const printer = new LinePrinter({});
  const format = (text: string) => prettier.format(text, { parser: "babel-ts" });
  let asked = 0;
  for (let width = 1; width <= 90; width++) {
    const [text, name] = [`"${"t".repeat(width)}"`, "n".repeat(width)];
    const file = `const a = b({
      one: c.d("e", c.f(), { min: 1, tooltip: ${text} }),
      two: c.d(${name}, (v) => c.g(v, "h")),
    });
    if (a.has(${name})) a.b = c.d("e", ${text});
    `;
    expect(await printer.print(file, (probe) => (asked++, format(probe)))).toBe(await format(file));
    // Up to here, no word is too wide for a line of its own.
    if (width === 55) expect(asked).toBeLessThan(12);
  }
});

test("another release, a plugin or an untested option has files formatted whole", () => {
  const options = { parser: "babel-ts" };
  expect(suitsLines(prettier.version, options)).toBe(true);
  expect(suitsLines("4.0.0", options)).toBe(false);
  for (const other of [
    { plugins: ["any"] },
    { parser: "json" },
    { objectWrap: "collapse" },
    { insertPragma: true },
  ] as const) {
    expect(suitsLines(prettier.version, { ...options, ...other } as prettier.Options)).toBe(false);
  }
});

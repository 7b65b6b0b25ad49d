import * as prettier from "prettier";
import { expect, test } from "vitest";
import { generate, type RunOptions } from "../../generator/generate.js";
import { hasSameTokens } from "../../generator/write/same-tokens.js";
import { createProject } from "../support/project.js";

const RENDERED = `// A comment.
import { a, type B } from "a";
export const b: B = a({
list: [1, 2.5, -3, ],
read(self, r) {
if (r.has("a b")) self.x = r.list(() => r.pick(self.y[0], (1 + 2), "long enough to break"));
return self.x;
},
});
`;

test.each<prettier.Options>([
  {},
  { printWidth: 20 },
  { semi: false, singleQuote: true, trailingComma: "none" },
  { useTabs: true, endOfLine: "crlf", bracketSpacing: false },
])("Prettier's layout under %j has the same tokens", async (options) => {
  const rendered = RENDERED.replace("(1 + 2)", "3");
  const written = await prettier.format(rendered, { ...options, parser: "babel-ts" });
  expect(hasSameTokens(rendered, written)).toBe(true);
});

test.each([
  ["2.5", "2.6"],
  ["2.5", "2 .5"],
  ['"a b"', '"a  b"'],
  ["A comment", "A remark"],
  [".\nimport", ". import"],
  ["type B", "typeB"],
  ["return self", "return\nself"],
  ["() =>", "()\n=>"],
  ["=>", "= >"],
  ["-3, ]", "-3,, ]"],
  ["1, 2.5", "1 2.5"],
  ["[0]", "[0,]"],
  ["(1 + 2)", "(1 + 2,)"],
  ['"a b"))', '"a b"),)'],
  ['"a b"))', '"a b"));'],
  [";\nreturn", " return"],
  ["self.x;", "self.x;,"],
  ["});\n", "});\nb;"],
  ["});\n", ""],
])("a change of %j to %j does not", (from, to) => {
  expect(RENDERED).toContain(from);
  expect(hasSameTokens(RENDERED, RENDERED.replace(from, to))).toBe(false);
});

test("a semicolon that keeps two statements apart counts", () => {
  expect(hasSameTokens("a = b;\n[c] = d;", "a = b\n[c] = d")).toBe(false);
});

test("a check with no cache formats only the file that was edited by hand, and reports it", async () => {
  const game = createProject({
    "door.ts": `import { component, persistent } from "reflectory";
      @component export class Door { @persistent({ max: 10 }) width = 1; }`,
  });
  await game.generate();
  game.remove("node_modules/.cache/reflectory");
  const check = async () => {
    let formatted = 0;
    const options: RunOptions = {
      cwd: game.root,
      check: true,
      onProgress: ({ step, total }) => step === "formatting" && (formatted = total),
    };
    const { stale } = await generate(options);
    return { formatted, stale: stale.map(({ file }) => file) };
  };
  expect(await check()).toEqual({ formatted: 0, stale: [] });
  const file = "generated/Door.bindings.ts";
  game.write({ [file]: game.read(file).replace("self.width", "self.height") });
  expect(await check()).toEqual({ formatted: 1, stale: [file] });
});

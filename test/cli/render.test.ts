import { stripVTControlCharacters } from "node:util";
import { expect, test } from "vitest";
import { renderDiagnostics } from "../../generator/diagnostics/render.js";
import { createProject } from "../support/project.js";

const project = createProject();
const base = { code: "RF201", severity: "error", message: "Cause", remedy: "Remedy." } as const;

function site(line, column, endLine, endColumn, file = "src/a.ts") {
  return { file: project.path(file), line, column, endLine, endColumn };
}

function render(source, diagnostic, color = false) {
  project.write({ "src/a.ts": source });
  return renderDiagnostics([{ ...base, ...diagnostic }], { root: project.root, color });
}

/** The source row and the row of carets under it. */
function frame(source, ...span) {
  return render(source, { site: site(...span) })
    .split("\n")
    .slice(3, -2);
}

test("shows the code, position, frame, related sites and remedy", () => {
  const related = [{ site: site(10, 5, 10, 7), label: "first here" }];
  const source = `let hp;${"\n".repeat(9)}let hp;`;
  expect(render(source, { site: site(1, 5, 1, 7), label: "again", related })).toBe(`\
error[RF201]: Cause
  --> src/a.ts:1:5
   |
 1 | let hp;
   |     ^^ again
  ::: src/a.ts:10:5
   |
10 | let hp;
   |     -- first here
help: Remedy.
`);
});

test.each([
  ["CRLF", "a\r\nlet hp;\r\n", 2],
  ["lone CR", "a\rlet hp;", 2],
  ["a line separator", "a\u2028let hp;", 2],
  ["a BOM", "\ufefflet hp;", 1],
  ["UTF-16", Buffer.from("\ufefflet hp;", "utf16le"), 1],
])("finds the line in a file with %s", (_, source, line) => {
  expect(frame(source, line, 5, line, 7)).toEqual([`${line} | let hp;`, "  |     ^^"]);
});

test.each([
  ["tabs", "\t\thp", "        hp", 8],
  ["wide characters", "体力🚪hp", "体力🚪hp", 6],
  ["combining accents", "e\u0301 hp", "e\u0301 hp", 2],
  ["control characters", "\x1b[2J\u202ehp", "␛[2J\ufffdhp", 5],
])("keeps the carets in place after %s", (_, source, shown, indent) => {
  const column = source.indexOf("hp") + 1;
  expect(frame(source, 1, column, 1, column + 2)).toEqual([
    `1 | ${shown}`,
    `  | ${" ".repeat(indent)}^^`,
  ]);
});

test("shows only the marked part of a very long line", () => {
  const [text, carets] = frame(`${"x".repeat(5000)}hp${"y".repeat(5000)}`, 1, 5001, 1, 5003);
  expect(text).toMatch(/^1 \| \.\.\.x{40}hpy{78}\.\.\.$/);
  expect(carets.indexOf("^^")).toBe(text.indexOf("hp"));
});

test("shows the first and last lines of a long span", () => {
  expect(frame("a = {\n  b,\n  c,\n  };", 1, 5, 4, 4)).toEqual([
    "1 | a = {",
    "  |     ^",
    "...",
    "4 |   };",
    "  |   ^",
  ]);
});

test("marks an empty span at the end of a file", () => {
  expect(frame("{", 1, 2, 1, 2)).toEqual(["1 | {", "  |  ^"]);
});

test("does without a frame where there is no site or no such file", () => {
  expect(render("", { severity: "warning" })).toBe("warning[RF201]: Cause\nhelp: Remedy.\n");
  expect(render("", { site: site(3, 1, 3, 2, "gone.ts") })).toBe(
    "error[RF201]: Cause\n --> gone.ts:3:1\nhelp: Remedy.\n",
  );
  expect(renderDiagnostics([])).toBe("");
});

test("colour changes nothing but colour", () => {
  const diagnostic = { site: site(1, 5, 1, 7), label: "here" };
  const coloured = render("let hp;", diagnostic, true);
  expect(coloured).toContain("\x1b[1;31merror[RF201]");
  expect(stripVTControlCharacters(coloured)).toBe(render("let hp;", diagnostic));
});

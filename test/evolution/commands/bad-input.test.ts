import { expect, test } from "vitest";
import { githubAnnotations } from "../../../cli/annotations.js";
import { readContent } from "../../../project/content/files.js";
import { parseLock } from "../../../generator/lock/file.js";
import { createProject } from "../../support/project.js";
import { documentOf } from "./support.js";

const lockWith = (fields: string) =>
  `{ "reflectoryLock": 1, "classes": { "A": { "kind": "struct", "version": 1, "fields": { ${fields} } } } }`;

test.for([
  ["has merge-conflict markers", "{\r\n<<<<<<< HEAD\r\n=======\r\n>>>>>>> main\r\n}"],
  ["is empty", " \n"],
  ["is not valid JSON", lockWith("").slice(0, 40)],
  ["is not a Reflectory lock", "[]"],
  ["is not a Reflectory lock", `{ "reflectoryLock": 0 }`],
  ["has format 3, which is newer than 2", `{ "reflectoryLock": 3 }`],
  ["is nested too deeply", "[".repeat(100_000)],
  ["is malformed at `classes.A.fields.x`", lockWith(`"x": { "type": "float" }`)],
  ["is malformed at `classes.A.fields.x`", lockWith(`"x": { "type": "Int", "min": "1" }`)],
  ["has `x` twice", lockWith(`"x": { "type": "Int" }, "x": { "type": "string" }`)],
])("a lock that %s is refused", ([cause, text]) => {
  expect(() => parseLock(text!, "The lock")).toThrow(`The lock ${cause}`);
});

test("documents are told from other files by what they hold", () => {
  const text = documentOf([{ $type: "Sign", text: "café" }]);
  const game = createProject({
    "content/a/commented.scene": `// A note.\n${text}`,
    "content/wide.json": Buffer.from(text, "utf16le").swap16(),
    "content/.backup.json": "",
    "content/icon.png": Buffer.from([0x89, 0x50, 0x4e, 0x47, 0, 0xff]),
    "content/package.json": `{ "reflectory": { ".": "./model.json" }, "types": "index.d.ts" }`,
    "content/list.json": "[1, 2]",
    "content/log.json": `{ "level": 1 }\n{ "level": 2 }\n`,
    "content/cut.bin": "RFLB12",
    "content/cut.json": text.slice(0, 60),
    "content/empty.json": "",
    "content/latin.json": Buffer.from(text, "latin1"),
    "content/unnumbered.json": text.replace(`"reflectory": 1,`, ""),
  });
  const { files, broken } = readContent(game.path("content"), []);
  const base = (name: string) => name.split("content/").at(-1);
  expect(files.map(({ name, document }) => [base(name), document.objects[0]!.text])).toEqual([
    ["a/commented.scene", "café"],
    ["wide.json", "café"],
  ]);
  expect(broken.map(({ name, problems }) => `${base(name)}: ${problems[0]!.message}`))
    .toMatchInlineSnapshot(`
    [
      "cut.bin: The file is cut short",
      "cut.json: The text is cut short: it ends where a name in double quotes should be",
      "empty.json: The text is empty",
      "latin.json: The text is neither UTF-8 nor UTF-16. Save it as UTF-8",
      "unnumbered.json: This is not a Reflectory document: it has no "reflectory" format number",
    ]
  `);
});

test.for([
  [10, 10, []],
  [11, 3, ["e10 1 more error"]],
  [2, 25, ["w10 15 more warnings"]],
  [12, 11, ["e10 2 more errors", "w10 1 more warning"]],
] as const)("of %i errors and %i warnings, the last shown counts the rest", ([e, w, notes]) => {
  const some = (length, severity) =>
    Array.from({ length }, (_, index) => ({
      code: "RF806",
      severity,
      message: `${severity[0]}${index + 1}`,
      remedy: "Mend it.",
    }));
  const text = githubAnnotations([...some(e, "error"), ...some(w, "warning")]);
  expect(text.match(/^::error/gm)).toHaveLength(Math.min(e, 10));
  expect(text.match(/^::warning/gm)).toHaveLength(Math.min(w, 10));
  const counted = [...text.matchAll(/::(\w+)%0AMend it.*has (.*)\.$/gm)];
  expect(counted.map(([, message, rest]) => `${message} ${rest}`)).toEqual(notes);
});

test("an annotation is one line, whatever its text", () => {
  const site = {
    file: `${process.env.GITHUB_WORKSPACE ?? process.cwd()}/a,b.ts`,
    line: 1,
    column: 2,
    endLine: 1,
    endColumn: 3,
  };
  const diagnostic = {
    code: "RF806",
    severity: "error",
    message: "5%\r\nmore",
    remedy: "Mend it.",
    site,
  } as const;
  expect(githubAnnotations([diagnostic])).toBe(
    "::error file=a%2Cb.ts,line=1,endLine=1,col=2,endColumn=3,title=RF806::5%25%0D%0Amore%0AMend it.\n",
  );
});

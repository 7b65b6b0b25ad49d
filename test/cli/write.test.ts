import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { describe, expect, test } from "vitest";
import { HEADER } from "../../generator/emit/names.js";
import { applyPlan } from "../../generator/write/apply.js";
import { planOutput } from "../../generator/write/plan.js";
import { describeChange } from "../../generator/write/stale.js";
import { createProject } from "../support/project.js";

const ours = (body) => `${HEADER}\n${body}\n`;
const conflict = (a, b) => `<<<<<<< HEAD\n${a}=======\n${b}>>>>>>> topic\n`;
const MODEL = '{ "reflectoryModel": 1, "package": {} }\n';
const OUTPUT = {
  "Door.bindings.ts": ours("door"),
  "editor/index.ts": ours("widgets"),
  "index.ts": ours("registry"),
};

/** A project whose `generated` holds these files. */
function existing(files = {}) {
  const entries = Object.entries(files).map(([file, text]) => [`generated/${file}`, text]);
  return createProject(Object.fromEntries(entries));
}

function plan(project, output = OUTPUT, out = "generated") {
  const files = Object.entries(output).map(([path, text]) => ({ path, text }));
  return planOutput(files, { out: project.path(out), cwd: project.root });
}

function write(project, output = OUTPUT, out = "generated") {
  const planned = plan(project, output, out);
  expect(planned.diagnostics).toEqual([]);
  expect(applyPlan(planned, project.root)).toEqual([]);
}

test("planning touches nothing, and applying makes the folders", () => {
  const project = existing();
  expect(plan(project, OUTPUT, "a/b").changes).toHaveLength(3);
  expect(project.exists("a")).toBe(false);
  write(project, OUTPUT, "a/b");
  expect(project.snapshot("a/b")).toEqual(OUTPUT);
});

test("leaves alone a file that is the same, or the same but for CRLF", () => {
  const crlf = OUTPUT["index.ts"].replaceAll("\n", "\r\n");
  const project = existing({ ...OUTPUT, "index.ts": crlf, "editor/index.ts": ours("old") });
  fs.utimesSync(project.path("generated/Door.bindings.ts"), 1, 1);
  write(project);
  expect(project.snapshot()).toEqual({ ...OUTPUT, "index.ts": crlf });
  expect(fs.statSync(project.path("generated/Door.bindings.ts")).mtimeMs).toBe(1000);
});

test("prunes its own files and no others", () => {
  const kept = {
    "Mine.bindings.ts": "export {};\n",
    "Empty.bindings.ts": "",
    "Quote.bindings.ts": `const header = \`\n${HEADER}\n\`;\n`,
    "copy-of-door.ts": ours("door"),
    "model.json": '{ "reflectoryModel": 1 }',
    "nested/index.ts": ours("another project"),
    "Folder.bindings.ts/a.txt": "a",
  };
  const project = existing({
    ...kept,
    "Gone.bindings.ts": ours("gone"),
    "editor/Gone.widgets.ts": ours("gone"),
  });
  write(project);
  expect(project.snapshot()).toEqual({ ...kept, ...OUTPUT });
});

test("prunes the model of what is no longer a package", () => {
  const project = existing({ "model.json": MODEL });
  write(project);
  expect(project.snapshot()).toEqual(OUTPUT);
});

test("follows a rename that changes only case", () => {
  const project = existing({ "DOOR.bindings.ts": ours("door") });
  write(project);
  expect(project.snapshot()).toEqual(OUTPUT);
});

test.each([
  ["index.ts", "emptied", ""],
  ["index.ts", "cut short", HEADER.slice(0, 9)],
  ["index.ts", "zeroed", "\0".repeat(64)],
  ["index.ts", "given a BOM", `\ufeff${OUTPUT["index.ts"]}`],
  ["index.ts", "saved as UTF-16", Buffer.from(`\ufeff${ours("a")}`, "utf16le")],
  ["index.ts", "given a licence", `/* Licence */\n\n${ours("a")}`],
  ["index.ts", "in conflict", ours(conflict("a\n", "b\n"))],
  ["index.ts", "wholly in conflict", conflict(ours("a"), ours("b")).replaceAll("\n", "\r\n")],
  ["model.json", "cut short", MODEL.slice(0, -4)],
  ["model.json", "in conflict", conflict(MODEL, MODEL)],
])("repairs %s, %s", (file, _, damaged) => {
  const project = existing({ [file]: damaged });
  write(project, { ...OUTPUT, "model.json": MODEL });
  expect(project.snapshot()).toEqual({ ...OUTPUT, "model.json": MODEL });
});

describe("refuses to replace", () => {
  const refusals = (project, ...rest) =>
    plan(project, ...rest).diagnostics.map(({ code, message }) => `${code} ${message}`);

  test.each([
    [{ "index.ts": "export {};" }, "generated/index.ts is a file that Reflectory did not write"],
    [{ "index.ts": "// to do" }, "did not write"],
    [{ "index.ts": conflict(ours("a"), "export {};\n") }, "did not write"],
    [{ "index.ts/a": "" }, "generated/index.ts is a folder"],
    [{ editor: "" }, "generated/editor is a file where a folder must be"],
  ])("%j", (files, cause) => {
    expect(refusals(existing(files))).toEqual([expect.stringMatching(`^RF902 .*${cause}`)]);
  });

  test("a file where the output folder or its parent must be", () => {
    const project = createProject({ gen: "mine" });
    for (const out of ["gen", "gen/a/b"]) {
      expect(refusals(project, OUTPUT, out)).toEqual([expect.stringContaining(" gen is a file")]);
    }
  });

  test.each(["index.ts", "editor"])("a link at %s", (name) => {
    const project = createProject({ "generated/.keep": "", "elsewhere/.keep": "" });
    fs.symlinkSync(project.path("elsewhere"), project.path(`generated/${name}`), "junction");
    expect(refusals(project)).toEqual([expect.stringContaining(`${name} is a symbolic link`)]);
  });
});

test("the output folder itself may be a link", () => {
  const project = createProject();
  fs.mkdirSync(project.path("elsewhere"));
  fs.symlinkSync(project.path("elsewhere"), project.path("generated"), "junction");
  write(project);
  expect(project.snapshot("elsewhere")).toEqual(OUTPUT);
});

test("a write that fails late leaves all of the old output, and nothing else", () => {
  const old = { "Door.bindings.ts": ours("old"), "Gone.bindings.ts": ours("gone") };
  const project = existing(old);
  const planned = plan(project);
  project.write({ "generated/editor": "in the way since the plan" });
  expect(applyPlan(planned, project.root)).toMatchObject([{ code: "RF903" }]);
  expect(project.snapshot()).toEqual({ ...old, editor: "in the way since the plan" });
});

test("clears what a killed run staged, and spares what a live one did", () => {
  const ended = spawnSync(process.execPath, ["-e", "0"]).pid;
  const live = `.reflectory-${process.ppid}-aa.tmp`;
  const ancient = `.reflectory-${process.ppid}-bb.tmp`;
  const killed = `editor/.reflectory-${ended}-aa.tmp`;
  const project = existing({ ...OUTPUT, [live]: "", [ancient]: "", [killed]: "" });
  fs.utimesSync(project.path(`generated/${ancient}`), 1, 1);
  write(project);
  expect(project.snapshot()).toEqual({ ...OUTPUT, [live]: "" });
});

describe("a diff", () => {
  const diff = (before, after) => describeChange({ file: "/a/b.ts", before, after }, "/a").diff;

  test("is unified, and overlooks a checkout's CRLF", () => {
    expect(diff("a\r\nb\r\n", "a\nc\n")).toBe(
      "--- a/b.ts\n+++ b/b.ts\n@@ -1,2 +1,2 @@\n a\n-b\n+c\n",
    );
  });

  test("replaces the whole of a large file that shares nothing with the old", () => {
    expect(diff("a\n".repeat(20_000), "b\n".repeat(30_000))).toBe(
      `--- a/b.ts\n+++ b/b.ts\n@@ -1,20000 +1,30000 @@\n${"-a\n".repeat(20_000)}${"+b\n".repeat(30_000)}`,
    );
  });
});

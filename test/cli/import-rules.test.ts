import path from "node:path";
import { expect, test } from "vitest";
import { createProject, REPOSITORY } from "../support/project.js";

/** What the cases import. */
const TARGETS = Object.fromEntries(
  [
    "cli/index",
    "editor/app/index",
    "editor/inspector/store",
    "generated/B.bindings",
    "generated/editor/index",
    "generator/index",
    "generator/model/model",
    "integrations/python/index",
    "integrations/three/host",
    "project/index",
    "runtime/builtins/a",
    "runtime/index",
    "runtime/internal",
    "runtime/json",
    "world/internal",
  ].map((file) => [`${file}.ts`, "export type A = 1;"]),
);

/** Both parts of the check: the table of rules, and the linter's rules on imports. */
function checkImports(files) {
  const project = createProject({ ...TARGETS, ...files });
  const table = project.node(path.join(REPOSITORY, "scripts/check-imports.js"), project.root);
  const linter = project.node(
    path.join(REPOSITORY, "node_modules/oxlint/bin/oxlint"),
    `--config=${path.join(REPOSITORY, ".oxlintrc.json")}`,
    "--format=unix",
    "--allow=no-unused-vars",
    "--allow=no-empty-file",
    "--ignore-pattern=node_modules",
  );
  const faulty = new Set(`${table.stderr}${linter.stdout}`.match(/^[^:\n]+(?=:\d)/gm));
  return { ...table, faulty: [...faulty].toSorted() };
}

test("accepts the imports that the layout allows", () => {
  const { status, stdout, faulty } = checkImports({
    "generator/scan/a.ts": 'import "ts-morph"; import "../model/model.js";',
    "generator/a.ts": 'import type { A } from "../runtime/internal.js"; // import "ts-morph"',
    "runtime/builtins/generated/A.bindings.ts": 'import "reflectory/codegen"; import "../a.js";',
    "generated/index.ts": 'import "./B.bindings.js"; import "reflectory/bindings";',
    "sample-game/main.ts": 'import "reflectory"; import "../generated/editor/index.js";',
    "editor/inspector/a.ts": 'import "lit/directives/ref.js";',
    "integrations/vite/a.ts": 'import "../../generator/index.js";',
    "project/a.ts": 'import "node:fs"; import "../world/internal.js";',
    "cli/a.ts": 'import "../project/index.js"; import "../integrations/python/index.js";',
    "world/a.ts": 'import "./b.js"; export type A = 1;',
    "world/b.ts": 'import type { A } from "./a.js";',
  });
  expect([status, stdout, faulty]).toEqual([0, "The imports of 26 files follow the rules.\n", []]);
});

test("names each file that breaks a rule, however it imports", () => {
  const files = {
    "cli/a.ts": 'import "ts-morph";',
    "generator/check/a.ts": 'import type { Node } from "ts-morph";',
    "generator/b.ts": 'await import("ts-morph");',
    "generator/c.ts": 'import { type A } from "../runtime/internal.js";',
    "generator/d.ts": 'type A = import("ts-morph").Node;',
    "runtime/a.ts": 'import fs from "node:fs";',
    "runtime/b.ts": 'export * from "lit";',
    "runtime/c.ts": '/// <reference lib="dom" />',
    "runtime/d.ts": 'import "reflectory/codegen";',
    "runtime/e.ts": 'require("fs");',
    "generated/A.bindings.ts": 'import "./editor/index.js";',
    "generated/index.ts": 'import "../runtime/index.js";',
    "sample-game/a.ts": 'import "../runtime/index.js";',
    "sample-game/b.ts": 'import "../generated/B.bindings.js";',
    "editor/inspector/a.ts": 'import "../app/index.js";',
    "integrations/three/a.ts": 'import "../../generator/index.js";',
    "integrations/unlisted/a.ts": "",
    "integrations/unlisted/b.ts": 'import "node:fs";',
    // Up through the layout.
    "runtime/f.ts": 'import type { A } from "../world/internal.js";',
    "world/a.ts": 'import "../generator/index.js";',
    "generator/e.ts": 'import "../runtime/internal.js";',
    "project/a.ts": 'import "../cli/index.js";',
    "project/b.ts": 'import "../integrations/python/index.js";',
    "editor/server/a.ts": 'import "../../cli/index.js";',
    // Past an entry module.
    "world/b.ts": 'import type { A } from "../runtime/json.js";',
    "cli/b.ts": 'await import("../generator/model/model.js");',
    "editor/app/a.ts": 'import "../inspector/store.js";',
    "editor/app/b.ts": 'import "../../integrations/three/host.js";',
    // In a cycle.
    "world/c.ts": 'import { d } from "./d.js"; export const c = () => d;',
    "world/d.ts": 'export { c as d } from "./c.js";',
  };
  const { status, stderr, faulty } = checkImports(files);
  expect(status).toBe(1);
  expect(faulty).toEqual(Object.keys(files).toSorted());
  expect(stderr).toContain('runtime/a.ts:1: runtime/* may not import "node:fs"');
});

import path from "node:path";
import { expect, test } from "vitest";
import { createProject, REPOSITORY } from "../support/project.js";

function checkImports(files) {
  const project = createProject(files);
  return project.node(path.join(REPOSITORY, "scripts/check-imports.js"), project.root);
}

test("accepts the imports that the layout allows", () => {
  const { status, stdout } = checkImports({
    "generator/scan/a.ts": 'import "ts-morph"; import "../model/model.js";',
    "generator/a.ts": 'import type { A } from "../runtime/a.js"; // import "ts-morph"',
    "runtime/builtins/generated/A.bindings.ts": 'import "reflectory/codegen"; import "../a.js";',
    "generated/index.ts": 'import "./A.bindings.js"; import "reflectory/bindings";',
    "sample-game/main.ts": 'import "reflectory"; import "../generated/editor/index.js";',
    "editor/inspector/a.ts": 'import "lit/directives/ref.js";',
    "integrations/vite/a.ts": 'import "../../generator/index.js";',
  });
  expect([status, stdout]).toEqual([0, "The imports of 7 files follow the rules.\n"]);
});

test("names each file that breaks a rule, however it imports", () => {
  const files = {
    "cli/a.ts": 'import "ts-morph";',
    "generator/check/a.ts": 'import type { Node } from "ts-morph";',
    "generator/b.ts": 'await import("ts-morph");',
    "generator/c.ts": 'import { type A } from "../runtime/a.js";',
    "generator/d.ts": 'type A = import("ts-morph").Node;',
    "runtime/a.ts": 'import fs from "node:fs";',
    "runtime/b.ts": 'export * from "lit";',
    "runtime/c.ts": '/// <reference lib="dom" />',
    "runtime/d.ts": 'import "reflectory/codegen";',
    "runtime/e.ts": 'require("fs");',
    "generated/A.bindings.ts": 'import "./B.bindings.js";',
    "generated/index.ts": 'import "../runtime/index.js";',
    "sample-game/a.ts": 'import "../runtime/index.js";',
    "sample-game/b.ts": 'import "../generated/A.bindings.js";',
    "editor/inspector/a.ts": 'import "../app/a.js";',
    "integrations/three/a.ts": 'import "../../generator/index.js";',
    "integrations/unlisted/a.ts": "",
  };
  const { status, stderr } = checkImports(files);
  expect(status).toBe(1);
  expect(stderr.match(/^[^:\n]+/gm).toSorted()).toEqual(Object.keys(files).toSorted());
  expect(stderr).toContain('runtime/a.ts:1: runtime/* may not import "node:fs"');
});

// Compiles the manual's samples that need an engine. `npm run docs:check` does all the others.
import path from "node:path";
import { expect, test } from "vitest";
import { REPOSITORY } from "../support/project.js";
import { createConsumer } from "./harness.js";

const ENGINES = ["phaser@3.90.0", "excalibur@0.32.0", "pixi.js@8.23.0", "@babylonjs/core@9.37.1"];

test("the samples that need an engine go through the generator and the compiler", () => {
  const project = createConsumer({ "package.json": "{}" });
  project.run(`npm install ${ENGINES.join(" ")}`);
  const script = path.join(REPOSITORY, "scripts/docs/check.js");
  const { status, stdout, stderr } = project.node(script, "--engines", ".");
  expect([status, stderr]).toEqual([0, ""]);
  expect(stdout).toMatch(/^0 faults in [1-9]\d* projects/m);
});

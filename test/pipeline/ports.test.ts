import { beforeAll, expect, test } from "vitest";
import { readModel } from "../../generator/analyse.js";
import { compareLocks } from "../../generator/lock/compare.js";
import { parseLock, printLock } from "../../generator/lock/file.js";
import { lockOf } from "../../generator/lock/from-model.js";
import { createProject, tsconfig } from "../support/project.js";

const GLOW = "inputs: { frame: {}, glow: {} }";
const RENAMED = `inputs: { frame: {}, shine: { was: "glow" } }`;

/** A marker's options before and after, and each change that is not safe. */
const CASES = [
  [
    GLOW,
    "inputs: { frame: {}, shine: {} }",
    ["breaking: The input `glow` of `X` is gone", "warning: The input `shine` of `X` is new"],
  ],
  [GLOW, RENAMED, []],
  [
    RENAMED,
    "inputs: { frame: {}, shine: {} }",
    ["breaking: The input `shine` of `X` no longer answers to its former name `glow`"],
  ],
  [GLOW, "", ["breaking: The input `glow` of `X` is gone"]],
  [GLOW, `retired: "inputs.glow"`, []],
  [
    `retired: "inputs.glow"`,
    "",
    ["breaking: The retired name `X.inputs.glow` is no longer reserved"],
  ],
  [GLOW, `inputs: { frame: { was: "glow" } }`, ["breaking: The input `glow` of `X` is gone"]],
  [
    GLOW,
    `inputs: { frame: {}, glow: { kind: "depth" } }`,
    ['breaking: The input `glow` of `X` changed from "color" to "depth"'],
  ],
  ["", "outputs: { bright: {} }", ["breaking: The output `frame` of `X` is gone"]],
  ["", `outputs: { bright: { was: "frame" } }`, []],
  ["", `outputs: { frame: { scale: 0.5, format: "rgba8" }, more: { scale: 0.5 } }`, []],
];

let changes;
beforeAll(async () => {
  const locks = [];
  for (const side of [0, 1]) {
    const classes = CASES.map(
      (each, at) => `@postProcess({ ${each[side]} }) export class S${at} {}`,
    );
    const project = createProject({
      "game.ts": `import { postProcess } from "reflectory";\n${classes.join("\n")}`,
    });
    const { model, diagnostics } = await readModel({ cwd: project.root });
    expect(diagnostics).toEqual([]);
    locks.push(parseLock(printLock(lockOf(model)), "The lock"));
  }
  changes = compareLocks(locks[0], locks[1], () => "X");
});

test.each(CASES.map((each, at) => [...each, at]))(
  "the lock: { %s } to { %s }",
  (_, __, expected, at) => {
    const unsafe = changes.filter(({ type, verdict }) => type === `S${at}` && verdict !== "safe");
    expect(unsafe.map(({ verdict, message }) => `${verdict}: ${message}`)).toEqual(expected);
  },
);

test("the lock says how to rename a port, and how to retire it", () => {
  expect(changes.find(({ type }) => type === "S0").remedy).toEqual([
    'If it was renamed to `shine`, add `was: "glow"` to that port.',
    'If its connections can go, add `retired: ["inputs.glow"]` to the class\'s marker.',
  ]);
});

test("ports take only their own options, and only stages take ports", async () => {
  const project = createProject({
    "game.ts": `import { component, postProcess } from "reflectory";
      @component({ inputs: {} }) export class A {}
      @postProcess({ inputs: ["base"] }) export class B {}
      @postProcess({ inputs: { base: { scale: 2 }, glow: true } }) export class C {}
      @postProcess({ outputs: { frame: { scale: 0, format: "png" } } }) export class D {}
      @postProcess({ inputs: { base: {}, glow: { was: "base" } } }) export class E {}
      @postProcess({ inputs: { glow: {} }, retired: "inputs.glow" }) export class F {}`,
  });
  const { diagnostics } = await readModel({ cwd: project.root });
  expect(diagnostics.map(({ message }) => message)).toEqual([
    "There is no option `inputs` here",
    'The option `inputs` is the array [the string "base"]',
    "There is no option `scale` here",
    "The options must be an object, but they are true",
    "The option `scale` is 0",
    'The option `format` is the string "png"',
    '"base" is a former name of `glow`, but another input has that name',
    '"glow" is the name of a retired input, whose saved data is dropped on load',
  ]);
});

test("a package's ports reach its users' subclasses and lock, and only classes with ports ask for contract 5", async () => {
  const kit = createProject({
    "package.json": JSON.stringify({
      name: "effects",
      type: "module",
      reflectory: "./generated/model.json",
      exports: {
        ".": "./index.ts",
        "./bindings": "./generated/index.ts",
        "./widgets": "./generated/editor/index.ts",
      },
    }),
    "reflectory.config.json": `{ "package": true }`,
    "index.ts": `import { postProcess } from "reflectory";
      @postProcess({ ${GLOW} }) export class Combine {}`,
  });
  expect((await kit.generate()).diagnostics).toEqual([]);
  const project = createProject({
    "tsconfig.json": tsconfig(),
    "game.ts": `import { Combine } from "effects";
      import { postProcess } from "reflectory";
      @postProcess({ outputs: { frame: { scale: 0.5 } } }) export class Small extends Combine {}
      @postProcess export class Plain {}`,
  });
  project.link("effects", kit.root);
  expect((await project.generate()).diagnostics).toEqual([]);
  expect(project.read("generated/Small.bindings.ts").replaceAll(/\s+/g, " ")).toContain(
    "{ inputs: { frame: {}, glow: {} }, outputs: { frame: { scale: 0.5 } } }",
  );
  expect(project.read("generated/Plain.bindings.ts")).not.toContain("withPorts");
  expect(project.read("generated/index.ts")).toContain("contract: 5");
});

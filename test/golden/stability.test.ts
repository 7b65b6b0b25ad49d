import { diffLines } from "diff";
import { beforeAll, expect, test } from "vitest";
import { tsconfig } from "../support/project.js";
import { fixtureProject, generateCleanly } from "./golden.js";

const project = fixtureProject("types");
const sources = project.snapshot("src");
const config = project.read("tsconfig.json");
let before;
beforeAll(async () => {
  await generateCleanly(project);
  before = project.snapshot();
});

/** By file that differs from `before`, how many lines came and went. */
async function changesAfter(files) {
  project.write({ src: null, "tsconfig.json": config });
  for (const [name, text] of Object.entries(sources)) project.write({ [`src/${name}`]: text });
  project.write(files);
  await generateCleanly(project);
  const after = project.snapshot();
  const changed = Object.keys({ ...before, ...after }).filter(
    (file) => before[file] !== after[file],
  );
  return Object.fromEntries(
    changed.map((file) => {
      const parts = diffLines(before[file] ?? "", after[file] ?? "");
      const count = (side) => parts.reduce((sum, part) => sum + (part[side] ? part.count : 0), 0);
      return [file, `+${count("added")} -${count("removed")}`];
    }),
  );
}

test("a new field adds 7 lines to its class and its subclasses, and nothing else", async () => {
  const edited = sources["values.ts"].replace("Int = 3;", "Int = 3; @persistent speed = 1;");
  expect(await changesAfter({ "src/values.ts": edited })).toEqual({
    "Bullet.bindings.ts": "+6 -0",
    "Tracer.bindings.ts": "+6 -0",
    "editor/Bullet.widgets.ts": "+1 -0",
    "editor/Tracer.widgets.ts": "+1 -0",
  });
});

test("a new first field adds a line to each function, even if a later field has its type", async () => {
  const edited = sources["scalars.ts"].replace(
    "class Scalars {",
    `$& @persistent first: "easy" | "normal" | "hard" = "easy";`,
  );
  expect(await changesAfter({ "src/scalars.ts": edited })).toEqual({
    "Scalars.bindings.ts": "+7 -0",
    "editor/Scalars.widgets.ts": "+1 -0",
  });
});

test("the order of the files changes no byte, nor does another file's use of a literal", async () => {
  const files = ["src/early.ts", ...Object.keys(sources).map((name) => `src/${name}`)];
  const early = `export const early: "hard" | "auto" | "wall" | "week" | "armour" = "hard";`;
  const rotated = [...files.slice(3), ...files.slice(0, 3)];
  for (const order of [files, files.toReversed(), rotated]) {
    const edits = { "src/early.ts": early, "tsconfig.json": tsconfig({}, { files: order }) };
    expect(await changesAfter(edits)).toEqual({});
  }
});

import fs from "node:fs";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import { expect, test } from "vitest";
import { createProject } from "../support/project.js";

const project = createProject({
  "game.ts": fs.readFileSync(new URL("fixtures/game.ts", import.meta.url), "utf8"),
  "play.ts": `export * from "reflectory";
    export * from "./game.js";
    export * from "./generated/index.js";`,
  "inspect.ts": `export { mountInspector, startDrag } from "reflectory/editor";`,
});
await project.generate();

async function bundle(entry) {
  const { outputFiles, metafile } = await build({
    absWorkingDir: project.root,
    entryPoints: [entry],
    bundle: true,
    minify: true,
    format: "esm",
    target: "es2022",
    metafile: true,
    write: false,
  });
  return { bytes: gzipSync(outputFiles[0].contents).length, inputs: Object.keys(metafile.inputs) };
}

const INSPECTOR = /\/editor\/inspector\//;
const LIT = /node_modules\/@?lit/;

test("the inspector, with Lit and all that it needs of the runtime, is at most 50 kB gzipped", async () => {
  const { bytes, inputs } = await bundle("inspect.ts");
  expect(inputs).toEqual(
    expect.arrayContaining([INSPECTOR, LIT].map((part) => expect.stringMatching(part))),
  );
  expect(bytes).toBeLessThanOrEqual(50_000);
});

test("a game that does not import it ships none of it, of Lit or of the generated widgets", async () => {
  const { inputs } = await bundle("play.ts");
  expect(inputs).toContain("generated/index.ts");
  expect(
    inputs.filter((file) =>
      [INSPECTOR, LIT, /generated\/editor\//].some((part) => part.test(file)),
    ),
  ).toEqual([]);
});

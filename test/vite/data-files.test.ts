import { expect, onTestFinished, test } from "vitest";
import { sharedBrowser } from "../support/shared.js";
import { buildProject, serve, viteProject } from "./support.js";

const BIRDS = `\uFEFF{
  // The small ones.
  "wren": { "speed": 12, "weight": 5, "nest": { "eggs": 1 } },
  "owl": { "speed": 20 },
}`;

const project = viteProject({
  "reflectory.config.json": `{ "data": { "data/birds.json": "Record<string, Bird>", "data/*.jsonc": "Bird[]" } }`,
  "data/birds.json": BIRDS,
  "data/wave.jsonc": `[{ "speed": 1 }, /* Late */ { "speed": 2 }]`,
  "index.html": `<!doctype html><title>Game</title><script type="module" src="/main.js"></script>`,
  "src/bird.ts": `import { component, persistent } from "reflectory";
    @component export class Nest { @persistent eggs = 0; }
    @component export class Bird {
      @persistent speed = 30;
      @persistent weight = 1;
      @persistent({ inline: true }) nest: Nest | null = null;
    }`,
  "main.js": `import { fromPlain } from "reflectory";
    import table, { wren } from "./data/birds.json";
    import list from "./data/wave.jsonc";
    import { registry } from "./generated/index.js";
    import { Bird } from "./src/bird.js";
    const spawn = () => fromPlain(registry, wren, { as: Bird });
    const birds = fromPlain(registry, table, { as: { record: Bird } });
    const wave = fromPlain(registry, list, { as: [Bird] });
    window.game = { birds, wave, spawn, spawned: spawn(), first: birds.wren };`,
});

test("a data file that is edited on disk is loaded into the live objects, unless it is bad", async () => {
  const { url, log } = await serve(project);
  const page = await (await sharedBrowser("--disable-gpu")).newPage();
  onTestFinished(() => page.close());
  await page.goto(url);
  const eventually = (code) => expect.poll(() => page.evaluate(code), { timeout: 60_000 });
  await eventually("window.game?.first.speed").toBe(12);
  await page.evaluate("window.isSamePage = true; game.birds.owl.speed = 99");
  const sourceOf = `[game.first.nest, game.spawned, game.wave[1], {}].map(globalThis[Symbol.for("reflectory.sourceOf")])`;
  expect(await page.evaluate(sourceOf)).toMatchObject([
    { file: "data/birds.json", at: ["wren", "nest"] },
    { file: "data/birds.json", at: ["wren"], data: { speed: 12 } },
    { file: "data/wave.jsonc", at: [1] },
    undefined,
  ]);

  const edited = BIRDS.replace(`12, "weight": 5`, "13").replace(`"owl"`, `"jay": {}, "owl"`);
  project.write({ "data/birds.json": edited });
  await eventually("game.first").toEqual({ speed: 13, weight: 1, nest: { eggs: 1 } });
  const state =
    "[game.spawned.speed, game.spawn().speed, game.birds.jay.speed, game.birds.owl.speed]";
  expect(await page.evaluate(state)).toEqual([13, 13, 30, 99]);
  await page.evaluate("window.dropped = game.wave[1]");
  project.write({ "data/wave.jsonc": `[{ "speed": 7 }]` });
  await eventually("game.wave.map(({ speed }) => speed)").toEqual([7]);
  expect(await page.evaluate(`globalThis[Symbol.for("reflectory.sourceOf")](dropped).data`)).toBe(
    null,
  );
  expect(log).toEqual([]);

  const overlay = `document.querySelector("vite-error-overlay")?.shadowRoot.querySelector(".message-body").textContent ?? "none"`;
  const faster = edited.replace("13", "14");
  project.write({ "data/birds.json": faster.replace(`"speed": 20`, `"sped": 20`) });
  await eventually(overlay).toMatch(/owl.sped: .* Did you mean "speed"\?[^]*birds.json:4/);
  project.write({ "data/birds.json": faster.replace("20", "") });
  await eventually(overlay).toMatch(/data\/birds.json: line 4/);
  expect(await page.evaluate(state)).toEqual([13, 13, 30, 99]);

  project.write({ "data/birds.json": faster });
  await eventually(overlay).toBe("none");
  expect(await page.evaluate(state)).toEqual([14, 14, 30, 99]);
  expect(await page.evaluate("window.isSamePage")).toBe(true);

  project.write({ "data/birds.json": "{" });
  await eventually(overlay).toMatch(/cut short/);
  await page.reload();
  project.write({ "data/birds.json": BIRDS });
  await expect
    .poll(() => page.evaluate("window.game?.first.speed").catch(() => {}), { timeout: 60_000 })
    .toBe(12);
});

test("a build has the data, and nothing that reloads it", async () => {
  project.write({ "data/birds.json": BIRDS });
  const { output } = await buildProject(project, { build: { write: false, minify: false } });
  expect(output[0].code).toMatch(/"?eggs"?: ?1/);
  expect(output[0].code).not.toMatch(/sourceOf|LiveFile|reflectory:data|listener/);
});

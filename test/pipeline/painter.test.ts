import fs from "node:fs";
import { build } from "esbuild";
import type { Page } from "playwright-core";
import { afterAll, afterEach, beforeAll, expect, test } from "vitest";
import { sharedBrowser, WEBGL } from "../support/shared.js";
import { createStageProject } from "./support.js";

const FROZEN = new URL("../frozen/pipeline-1/", import.meta.url);
/** White in linear light, at a half, in sRGB. */
const HALF = 188;
const grey = (level) => Array.from({ length: 3 }, () => expect.closeTo(level, -0.5));

let page: Page;
const errors: string[] = [];
beforeAll(async () => {
  const [browser, project] = await Promise.all([sharedBrowser(WEBGL), createStageProject()]);
  project.link("three");
  const { outputFiles } = await build({
    entryPoints: [project.path("page.js")],
    conditions: ["reflectory-source"],
    bundle: true,
    target: "es2022",
    write: false,
  });
  page = await browser.newPage();
  page.on("pageerror", (error) => errors.push(error.stack ?? error.message));
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  await page.route("**", (route) => route.fulfill({ contentType: "text/html", body: "<main>" }));
  await page.goto("https://game.test/");
  await page.addScriptTag({ content: outputFiles[0].text });
});
afterAll(() => page?.close());
afterEach(() => expect(errors.splice(0)).toEqual([]));

test("a chain draws the pixels that it drew before graphs, with as many calls and no more targets", async () => {
  const recorded = JSON.parse(fs.readFileSync(new URL("chains.json", FROZEN), "utf8"));
  const found = await page.evaluate((chains) => {
    // Its slanted edges show whether it was drawn with several samples.
    kit.square.rotation.z = 0.3;
    const costs = chains.map(({ stages, antialias }) => {
      const chain = kit.chain(...stages);
      const options = { antialias, background: new kit.Color(0.2, 0.4, 0.6) };
      const before = kit.show(chain, options).cost();
      // A node that is added writes the chain out, and is left out itself.
      return [before, kit.show(chain.add("Blur"), options).cost()];
    });
    kit.square.rotation.z = 0;
    return costs;
  }, recorded);
  for (const [at, { stages, antialias, isSmooth, draws, targets }] of recorded.entries()) {
    // With antialiasing, a shader before the first render method read black in place of the background.
    const wasWrong = antialias && /^Gain.*Draw/.test(String(stages));
    const colors = recorded[wasWrong ? at - 1 : at].colors.map((it) => expect.closeTo(it, -0.5));
    for (const cost of found[at]) {
      expect({ stages, ...cost }).toMatchObject({ stages, colors, isSmooth, draws });
      expect(cost.targets, String(stages)).toBeLessThanOrEqual(targets);
    }
  }
});

test.each(["Combine", "HookedCombine"])(
  "bloom through %s lights what is beside the square",
  async (type) => {
    const [beside, far, inside, weaker] = await page.evaluate((type) => {
      const board = kit.bloom().reopen((text) => text.replaceAll('"Combine"', `"${type}"`));
      const { pixel, world } = kit.show(board);
      const lit = [pixel(1.2), pixel(0, 1.8), pixel(0)];
      world.pipeline.stages[4].strength = 0;
      return [...lit, pixel(1.2)];
    }, type);
    // Two of the blur's five samples, which are 4 pixels apart, meet the square's excess of 0.5 beside it,
    // and four in its middle. The last stage halves the sum.
    expect([beside, far, inside, weaker]).toEqual([grey(89), grey(0), grey(218), grey(0)]);
  },
);

test.each([
  ["the scene", ["Outline"], ["Scene.depth > Outline.depth"], 3],
  ["a render method", ["DrawWithDepth", "Outline"], ["Draw with depth.depth > Outline.depth"], 3],
])("an outline is drawn from the depth of %s", async (_, types, links, draws) => {
  const found = await page.evaluate(
    ([types, links]) =>
      [false, true].map((antialias) => {
        const { pixel, cost } = kit.show(kit.chain(...types).connect(...links), { antialias });
        return [pixel(-1.2), pixel(0), pixel(0.8), pixel(1.5), cost().draws];
      }),
    [types, links],
  );
  const expected = [[255, 0, 0], grey(255), [255, 0, 0], grey(0), draws];
  expect(found).toEqual([expected, expected]);
});

test("a shader with a depth input can tell the distance from the camera", async () => {
  const found = await page.evaluate(() => {
    const board = kit.chain().add("Distance");
    return kit.show(board.connect("Scene.depth > Distance.depth", "Distance > Screen")).pixel();
  });
  // The square is 10 m away.
  expect(found).toEqual(grey(HALF));
});

test("a render method draws the scene at its output's scale and format", async () => {
  const found = await page.evaluate(() =>
    [false, true].map((antialias) => {
      const { pixel } = kit.show(kit.chain("DrawSmall", "Gain"), { antialias });
      return [pixel(0), pixel(1.1), pixel(1.9)];
    }),
  );
  // One of its pixels is four of the screen's, so the first pixel beside the square has 3/8 of its light.
  const expected = [grey(HALF), grey(120), grey(0)];
  expect(found).toEqual([expected, expected]);
});

test("a shader writes several colours, and a depth", async () => {
  const found = await page.evaluate(() => {
    const split = kit.chain("Split").add("Combine").connect("Split.green > Screen");
    const green = kit.show(split).pixel();
    split.connect("Split.red > Combine.base", "Split.green > Combine.glow", "Combine > Screen");
    const yellow = kit.show(split).pixel();
    const { pixel } = kit.show(
      kit.chain("Halves", "Outline").connect("Halves.depth > Outline.depth"),
    );
    return [green, yellow, pixel(-0.2), pixel(1)];
  });
  expect(found).toEqual([
    [0, 255, 0],
    [255, 255, 0],
    [255, 0, 0],
    [0, 0, 255],
  ]);
});

test("a stage that draws over its input leaves it whole for the others that read it", async () => {
  const found = await page.evaluate(() => {
    const board = kit.chain("Gain").add("Draw", "Combine").set("Gain", "gain", 0.25);
    board.connect("Gain > Draw", "Draw > Combine.base", "Gain > Combine.glow", "Combine > Screen");
    board.add("Gain").connect("Combine > Gain 2", "Gain 2 > Screen");
    return kit.show(board).pixel();
  });
  // Half of 1 + 0.25.
  expect(found).toEqual(grey(207));
});

test("targets are shared, none is allocated in a frame, and a resize or a dispose frees them", async () => {
  const found = await page.evaluate(() => {
    const board = kit.bloom().add("Gain", "Gain", "Gain");
    board.connect("Gain > Gain 2", "Gain 2 > Gain 3", "Gain 3 > Gain 4", "Gain 4 > Screen");
    for (const name of ["Gain 2", "Gain 3", "Gain 4"]) board.set(name, "gain", 1);
    board
      .add("Outline")
      .connect("Gain 4 > Outline", "Scene.depth > Outline.depth", "Outline > Screen");
    const { paint, cost, pixel, close } = kit.show(board, { antialias: true });
    const [first, second] = [kit.count(paint), kit.count(paint)];
    const { targets } = cost();
    kit.renderer.setSize(64, 64);
    const [resized, after] = [kit.count(paint), kit.count(paint)];
    return { first, second, targets, resized, after, lit: pixel(0), closed: kit.count(close) };
  });
  // The method's, the scene's with its depth, one for each half-size format, and two for the six other stages.
  expect([found.targets, found.lit]).toEqual([6, grey(225)]);
  for (const frame of [found.second, found.after]) {
    expect(Object.keys(frame).sort()).toEqual(["drawArrays", "drawElements"]);
  }
  for (const kind of ["Texture", "Framebuffer", "Renderbuffer"]) {
    const made = found.first[`create${kind}`];
    const { [`create${kind}`]: remade, [`delete${kind}`]: freed } = found.resized;
    expect([kind, remade, freed, found.closed[`delete${kind}`]]).toEqual([kind, made, made, made]);
  }
});

test("a game draws the scene without a faulty branch, and says why once", async () => {
  const found = await page.evaluate(() =>
    Object.entries(kit.FAULTY).map(([kind, spoil]) => {
      const { pixel, heard } = kit.show(spoil(kit.bloom()));
      return [kind, pixel(1.2), pixel(0), heard];
    }),
  );
  const drawn = (kind, ...said) => [
    kind,
    grey(0),
    grey(HALF),
    said.map((text) => expect.stringContaining(text)),
  ];
  expect(found).toEqual([
    drawn("cycle", 'BrightPass: "Bright pass" would need its own output'),
    drawn("unconnected input", 'Blur: The input "frame" of "Blur" is not connected'),
    drawn("colour to depth", 'Blur: The input "frame" of "Blur" takes a colour'),
    drawn("output that has gone", '"Bright pass" has no output "bright"'),
    drawn("input that has gone", '"glow" of "Combine"', '"Combine" has no input "shine"'),
    drawn("class that has gone", 'The class of "Old pass" has gone'),
    ["no path to the screen", grey(0), grey(255), [expect.stringContaining('"Screen"')]],
  ]);
});

test("a game may push a stage to a graph, and take one out", async () => {
  const found = await page.evaluate(() => {
    const { pixel, world, heard, paint } = kit.show(kit.bloom().set("Combine", "strength", 0));
    const { stages } = world.pipeline;
    const before = pixel();
    stages.push(new kit.Gain());
    const pushed = pixel();
    stages.splice(1, 1);
    const taken = pixel();
    stages.splice(1, 2);
    return [before, pushed, taken, kit.count(paint).deleteFramebuffer, heard];
  });
  expect(found).toEqual([grey(HALF), grey(137), grey(HALF), 2, []]);
});

test("a preview shows each node's outputs, also those that do not reach the screen", async () => {
  const found = await page.evaluate(() => {
    const board = kit
      .bloom()
      .add("GainTwice", "Split", "Gain")
      .connect("Draw > Gain twice", "Draw > Split");
    const { painter, world, cost } = kit.show(board);
    const [before, previews] = [cost(), new kit.Previews(painter, 8, 8)];
    kit.log.length = 0;
    const middles = [...previews.paint(world)].flatMap(([key, outputs]) =>
      [...outputs].map(([port, { data }]) => [
        `${board.graph.nodes.get(key).name}.${port}`,
        Array.from(data.subarray(144, 147)),
      ]),
    );
    const few = previews.paint(world, (key) => key === board.key("Blur")).size;
    previews.dispose();
    return {
      middles: Object.fromEntries(middles),
      few,
      log: kit.log.slice(0, 3),
      costs: [before, cost()],
    };
  });
  expect(found.middles).toEqual({
    "Scene.color": grey(255),
    "Scene.depth": grey(128),
    "Draw.frame": grey(255),
    "Bright pass.frame": grey(HALF),
    "Blur.frame": [expect.any(Number), expect.any(Number), expect.any(Number)],
    "Combine.frame": grey(255),
    "Gain.frame": found.middles["Screen.frame"],
    "Screen.frame": [expect.closeTo(220, -1.3), expect.any(Number), expect.any(Number)],
    "Gain twice.frame": grey(137),
    "Split.red": [255, 0, 0],
    "Split.green": [0, 255, 0],
  });
  expect([found.few, found.log, found.costs[1]]).toEqual([
    1,
    ["init", "frame", "cleanup"],
    found.costs[0],
  ]);
});

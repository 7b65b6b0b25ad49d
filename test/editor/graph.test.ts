import fs from "node:fs";
import axe from "axe-core";
import { expect, test } from "vitest";
import { bundleForPage } from "../support/browser.js";
import { REPOSITORY } from "../support/project.js";
import { drawSeldom } from "../support/shared.js";
import { step } from "../support/step.js";
import { documentText } from "./document.js";
import { eventually, gameProject, keepPictures, useEditor } from "./support.js";

/** The built game, in an element of the size that the address gives. */
const MAIN = `
import { mountGame } from "reflectory/three";
import { createGame, openBuild } from "reflectory/world";
import { registry } from "./generated/index.js";

const read = async (name) => (await fetch(name)).arrayBuffer();
const game = createGame(openBuild(registry, { classes: await read("classes.bin"), game: await read("game.bin") }));
game.load();
document.body.style.cssText = decodeURIComponent(location.hash.slice(1));
const host = mountGame(document.body, game);
await host.ready();
host.paused = true;`;

const project = gameProject({
  "bloom.ts": fs.readFileSync(`${REPOSITORY}/sample-game/rendering/bloom.ts`),
  "main.js": MAIN,
  "content/look.json": documentText("look", [{ $id: "p", $type: "reflectory:Pipeline" }]),
  // A white square on black, before both the game's camera and the viewport's.
  "content/night.json": documentText("night", [
    {
      $id: "scene",
      $type: "reflectory:Scene",
      background: [0, 0, 0, 1],
      pipeline: { $ref: "p", $document: "look" },
      entities: [{ $ref: "lamp" }],
    },
    {
      $id: "lamp",
      $type: "reflectory:Entity",
      name: "Lamp",
      position: [0, 0, -4],
      components: [{ $ref: "square" }],
    },
    { $id: "square", $type: "reflectory:Sprite", size: [2, 2] },
  ]),
});
const session = useEditor(project);

const panel = () => session.ui.panel("Graph");
const node = (name: string) => panel().getByRole("group", { name, exact: true });
/** A port, as "Blur.frame". */
const port = (side: "Input" | "Output", name: string) =>
  node(name.split(".")[0]!).getByRole("button", { name: `${side} ${name.split(".")[1]}` });
const sourceOf = (input: string) =>
  eventually(
    async () => /from (.*)/.exec((await port("Input", input).getAttribute("title"))!)?.[1],
  );
const placeOf = (name: string) => node(name).evaluate((element) => element.style.translate);
const press = (keys: string) => session.ui.page.keyboard.press(keys);

async function drag(from: { x: number; y: number }, to: { x: number; y: number }, during?) {
  const { mouse } = session.ui.page;
  await mouse.move(from.x, from.y);
  await mouse.down();
  await mouse.move(to.x, to.y, { steps: 3 });
  await during?.();
  await mouse.up();
}

async function middleOf(target) {
  const { x, y, width, height } = await target.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

async function wire(from: string, to: string) {
  await drag(await middleOf(port("Output", from)), await middleOf(port("Input", to)));
}

/** The red of each pixel, from a canvas's middle to its right edge. */
function middleRow(canvas: HTMLCanvasElement): number[] {
  const [width, y] = [canvas.width >> 1, canvas.height >> 1];
  const context = new OffscreenCanvas(width, 1).getContext("2d")!;
  context.drawImage(canvas, -width, -y);
  return [...context.getImageData(0, 0, width, 1).data].filter((_, index) => index % 4 === 0);
}

/** How many pixels of a row are neither black nor white. */
const glowOf = (row: number[]) => row.filter((red) => red > 8 && red < 250).length;

test("bloom is wired in the graph, and the built game shows the same", async () => {
  const { ui } = session;
  const { page } = ui;
  const played = () => page.getByLabel("Game", { exact: true }).locator("canvas");
  const glow = () => eventually(async () => glowOf(await played().evaluate(middleRow)));
  await page.evaluate(keepPictures);

  await step("a pipeline opens as a chain, and nodes are added from the classes", async () => {
    await ui.entity("Lamp").click();
    await press("Control+c");
    await ui.button("Frame the selection").click();
    await ui.tab("Pipelines");
    await ui.tile("look").dblclick();
    await sourceOf("Screen.frame").toBe("Scene: color");
    for (const name of ["Bright pass", "Blur", "Combine"]) {
      await ui.button("Add a node").click();
      await ui.pick(name);
      await node(name).waitFor();
    }
    // The panel is wide and low, so they come in a row, and are all in view to be wired.
    const view = (await panel().getByRole("application").boundingBox())!;
    for (const name of ["Scene", "Bright pass", "Blur", "Combine"]) {
      const { x, y } = await middleOf(node(name));
      expect(
        [x > view.x, x < view.x + view.width, y > view.y, y < view.y + view.height],
        name,
      ).not.toContain(false);
    }
    await ui.button("Lay out").click();
    const lefts = await Promise.all(["Scene", "Bright pass", "Blur", "Combine"].map(placeOf));
    expect(new Set(lefts.map(parseFloat)).size).toBe(4);
  });

  await step("connections are dragged, from either end, and the nodes are laid out", async () => {
    await wire("Scene.color", "Bright pass.frame");
    await wire("Bright pass.frame", "Blur.frame");
    await wire("Scene.color", "Combine.base");
    await drag(
      await middleOf(port("Input", "Combine.glow")),
      await middleOf(port("Output", "Blur.frame")),
    );
    await sourceOf("Combine.glow").toBe("Blur: frame");
    await ui.button("Lay out").click();
    const columns = await Promise.all(
      ["Scene", "Bright pass", "Blur", "Combine", "Screen"].map(placeOf),
    );
    const lefts = columns.map((place) => parseFloat(place));
    expect(lefts).toEqual([...new Set(lefts)].toSorted((a, b) => a - b));
  });

  await step("a cycle and a depth for a colour are refused by name", async () => {
    await wire("Combine.frame", "Bright pass.frame");
    await page
      .getByRole("alert")
      .filter({ hasText: /own output:.*Bright pass → Blur/ })
      .click();
    await wire("Scene.depth", "Blur.frame");
    await page.getByRole("alert").filter({ hasText: `"frame" of "Blur" takes a colour` }).click();
    await sourceOf("Bright pass.frame").toBe("Scene: color");
    await sourceOf("Blur.frame").toBe("Bright pass: frame");
  });

  await step("the selected node is tuned in the inspector, and each has its picture", async () => {
    await node("Blur").click();
    await ui.type(ui.section("Blur").locator("input[type=text]"), "0.05");
    const picture = (name: string) => node(name).locator("canvas").evaluate(middleRow);
    await eventually(async () => (await picture("Scene"))[0]).toBe(255);
    // What is above the threshold of 0.8 is 0.2, which is 124 in sRGB.
    await eventually(async () => (await picture("Bright pass"))[0]).toBeCloseTo(124, -1);
    await eventually(async () => glowOf(await picture("Combine"))).toBeGreaterThan(2);
    expect(glowOf(await picture("Screen"))).toBeLessThan(2);
  });

  let shown = { row: [] as number[], size: "" };
  await step("Play shows the glow once it reaches the screen, and follows undo", async () => {
    const usual = await page.evaluateHandle(() => ({ requestAnimationFrame }));
    await page.evaluate(drawSeldom);
    await ui.button("Play").click();
    await eventually(async () => (await played().evaluate(middleRow))[0]).toBe(255);
    await ui.button("Pause").click();
    await glow().toBeLessThan(2);
    await wire("Combine.frame", "Screen.frame");
    await glow().toBeGreaterThan(6);
    await press("Control+z");
    await glow().toBeLessThan(2);
    await press("Control+y");
    await glow().toBeGreaterThan(6);
    shown = {
      row: await played().evaluate(middleRow),
      size: await played().evaluate(({ width, height }) => `width:${width}px;height:${height}px`),
    };
    await ui.button("Stop").click();
    await usual.evaluate((frames) => void Object.assign(globalThis, frames));
  });

  await step("it is saved and built, and the built game has the same pixels", async () => {
    await ui.save();
    expect(project.read("content/look.json")).toContain("reflectory:NodePosition");
    await ui.button("Build").click();
    await page.getByRole("status").getByText("built").waitFor();
    const script = await bundleForPage(project, "main.js", "esm");
    const game = await page.context().newPage();
    await game.addInitScript(keepPictures);
    await game.addInitScript(drawSeldom);
    await game.route("**", (route) => {
      const name = new URL(route.request().url()).pathname;
      if (name.endsWith(".bin")) return route.fulfill({ path: project.path(`build${name}`) });
      if (name === "/main.js")
        return route.fulfill({ contentType: "text/javascript", body: script });
      const body = `<!doctype html><body><script type="module" src="main.js"></script>`;
      return route.fulfill({ contentType: "text/html", body });
    });
    await game.goto(`https://game.test/#${shown.size}`);
    await eventually(() => game.locator("canvas").evaluate(middleRow)).toEqual(shown.row);
    await game.close();
  });

  await step(
    "a node is moved by pointer, in one undo step, and Escape takes a move back",
    async () => {
      const before = await placeOf("Blur");
      const from = await middleOf(node("Blur").locator("canvas"));
      await drag(from, { x: from.x + 40, y: from.y + 30 }, () => press("Escape"));
      expect(await placeOf("Blur")).toBe(before);
      await drag(from, { x: from.x + 40, y: from.y + 30 });
      await ui.unsaved().waitFor();
      expect(await placeOf("Blur")).not.toBe(before);
      await press("Control+z");
      await eventually(() => placeOf("Blur")).toBe(before);
      await ui.unsaved().waitFor({ state: "detached" });
    },
  );

  await step("the wheel zooms, and a drag of the ground pans", async () => {
    const { x, y, width } = (await node("Blur").boundingBox())!;
    const ground = (await panel().getByRole("application").boundingBox())!;
    const corner = { x: ground.x + 4, y: ground.y + 4 };
    await drag(corner, { x: corner.x + 25, y: corner.y + 10 });
    const panned = (await node("Blur").boundingBox())!;
    expect([panned.x - x, panned.y - y].map(Math.round)).toEqual([25, 10]);
    await page.mouse.wheel(0, 200);
    await eventually(async () => (await node("Blur").boundingBox())!.width).toBeLessThan(width);
    expect(await ui.unsaved().count()).toBe(0);
  });

  await step("all of it can be done by keyboard", async () => {
    await press("Control+v");
    await page.getByRole("status").getByText("Nodes cannot be copied").waitFor();
    expect(await ui.entities()).toEqual(["Lamp"]);
    await press("f");
    await press("a");
    await ui.pick("Tint");
    await eventually(() => page.locator(":focus").getAttribute("aria-label")).toBe("Tint");
    const top = parseFloat((await placeOf("Tint")).split(" ")[1] ?? "0");
    await press("Shift+ArrowDown");
    await eventually(async () => parseFloat((await placeOf("Tint")).split(" ")[1]!)).toBe(top + 50);
    await press("Tab");
    await press("Enter");
    await ui.pick("Combine");
    await sourceOf("Tint.frame").toBe("Combine: frame");
    await press("Tab");
    await press("Enter");
    await ui.pick("Screen");
    await sourceOf("Screen.frame").toBe("Tint: frame");
    await press("Shift+Tab");
    await press("Delete");
    await sourceOf("Tint.frame").toBe(undefined);
  });

  await step("Problems names the open input, and leads to its node", async () => {
    await page.evaluate(axe.source);
    const { violations } = await page.evaluate(`axe.run(".graph", { preload: false })`);
    expect(violations.map(({ id, nodes }) => [id, nodes[0].html])).toEqual([]);
    await node("Blur").click();
    await ui.tab("Problems");
    await ui
      .panel("Problems")
      .getByText(/Tint.*frame|frame.*Tint/)
      .click();
    await eventually(() => node("Tint").getAttribute("aria-current")).toBe("true");
    await ui.section("Tint").waitFor();
    await node("Tint").click();
    await press("Delete");
    await node("Tint").waitFor({ state: "detached" });
    expect(await ui.entities()).toEqual(["Lamp"]);
    await ui.button("Show all").click();
    await wire("Combine.frame", "Screen.frame");
    await sourceOf("Screen.frame").toBe("Combine: frame");
    await ui.save();
  });

  await step("the inspector's list of stages keeps the connections in step", async () => {
    await node("Scene").click();
    await ui.field("Pipeline", "Stages 1").selectOption({ label: "Tint" });
    await sourceOf("Combine.glow").toBe("Tint: frame");
    await sourceOf("Tint.frame").toBe("Bright pass: frame");
    await ui.button("Remove Stages 1").click();
    await sourceOf("Combine.glow").toBe(undefined);
    for (let count = 0; count < 2; count++) await ui.button("Undo change stages").click();
    await ui.unsaved().waitFor({ state: "detached" });
  });

  await step("a variant is rewired and tuned, and its base stays as it is", async () => {
    const base = project.read("content/look.json");
    await ui.tab("Pipelines");
    await ui.contextMenu(ui.tile("look"), "Make a variant…");
    await ui.name("sharp");
    await ui.tile("sharp").dblclick();
    await ui.button("sharp", panel()).waitFor();
    await ui.button("Show all").click();
    await wire("Bright pass.frame", "Combine.glow");
    await sourceOf("Combine.glow").toBe("Bright pass: frame");
    await node("Combine").click();
    await ui.type(ui.section("Combine").locator("input[type=text]"), "2");
    await ui.button("Revert Strength").waitFor();
    await ui.save();
    expect(project.read("content/sharp.json")).toMatch(/"strength": 2/);
    expect(project.read("content/look.json")).toBe(base);
  });

  await step("a variant's connections are listed by their inputs, and reverted whole", async () => {
    await node("Blur").click();
    await press("Delete");
    await page.getByRole("button", { name: /^\d+ overrides$/ }).click();
    const listed = page.getByRole("list", { name: "Overrides" }).locator("span");
    expect((await listed.allTextContents()).toSorted()).toEqual([
      "Blur (removed)",
      "Combine › Strength",
      "Connection to Blur: frame (removed)",
      "Connection to Combine: glow",
      "Position of Blur (removed)",
    ]);
    await press("Control+z");
    await ui.button("Revert the override Connection to Combine: glow").click();
    await sourceOf("Combine.glow").toBe("Blur: frame");
  });

  await step("a node whose shader does not compile is marked until it is mended", async () => {
    const source = project.read("bloom.ts");
    project.write({ "bloom.ts": source.replace("gl_FragColor", "gl_FragColour") });
    const mark = node("Bright pass").getByRole("img", { name: /does not compile.*gl_FragColour/s });
    await mark.waitFor();
    project.write({ "bloom.ts": source });
    await mark.waitFor({ state: "detached" });
  });

  expect(session.errors).toEqual([]);
}, 300_000);

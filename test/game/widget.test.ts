import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { expect, test } from "vitest";
import { sharedBrowser } from "../support/shared.js";

const PAGE = `
  import { mountInspector } from "reflectory/editor";
  import { widgets } from "../generated/editor/index.js";
  import { registry } from "../generated/index.js";
  import { CollisionPolygon, Displayable } from "./definitions/displayable.js";
  import { customWidgets } from "./editor.js";

  const crate = Object.assign(new Displayable(), { collisions: [new CollisionPolygon()] });
  globalThis.points = () => crate.collisions[0].outline.points;
  globalThis.inspector = mountInspector(document.body, { registry, widgets, customWidgets, targets: [crate] });`;

test("the polygon widget moves, adds and removes corners, and keeps to 3 to 8 of them", async ({
  onTestFinished,
}) => {
  const { outputFiles } = await build({
    stdin: {
      contents: PAGE,
      resolveDir: fileURLToPath(new URL("../../sample-game", import.meta.url)),
    },
    conditions: ["reflectory-source"],
    bundle: true,
    format: "esm",
    write: false,
  });
  const browser = await sharedBrowser("--disable-gpu");
  const page = await browser.newPage({ viewport: { width: 480, height: 640 } });
  onTestFinished(() => page.close());
  await page.setContent("<!doctype html><body>");
  await page.addScriptTag({ content: outputFiles[0]!.text, type: "module" });
  const points = () => page.evaluate<number[][]>("points()");
  const corner = page.getByRole("button", { name: /corner 1:/ });

  await corner.press("ArrowLeft");
  expect((await points())[0]).toEqual([-0.55, -0.5]);

  await corner.hover();
  const { x, y } = (await corner.boundingBox())!;
  await page.mouse.down();
  await page.mouse.move(x + 40, y + 30, { steps: 3 });
  await page.mouse.up();
  expect((await points())[0]![0]).toBeGreaterThan(-0.4);
  await page.evaluate("inspector.undo()");
  expect((await points())[0]).toEqual([-0.55, -0.5]);

  for (const [key, count] of [
    ["+", 8],
    ["Delete", 3],
  ] as const) {
    for (let presses = 0; presses < 7; presses++) await corner.press(key);
    expect(await points()).toHaveLength(count);
  }
});

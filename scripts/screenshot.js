// Takes the pictures in docs/images.
import fs from "node:fs";
import { preview } from "vite";
import { bundle, createProject, generate, REPOSITORY } from "../test/bench/support.js";
import { drive } from "../test/editor/driver.js";
import { serve } from "../test/editor/serve.js";
import { launch } from "./browser.js";
import { buildGame, viteConfig } from "./build-game.js";

const showcase = fs.readFileSync(`${REPOSITORY}/test/inspector/fixtures/showcase.ts`, "utf8");
const root = createProject({ "src/game.ts": showcase });
generate(root);
const script = await bundle(
  root,
  `import { TriggerRef, Vec3 } from "reflectory";
  import { mountInspector } from "reflectory/editor";
  import { widgets } from "./generated/editor/index.js";
  import { registry } from "./generated/index.js";
  import { Turret, Zone } from "./src/game.js";

  const zone = Object.assign(new Zone(), { name: "Courtyard" });
  const turret = (name, x, range) => {
    const made = Object.assign(new Turret(), { name, range, homing: true, sound: "shot" });
    made.transform.position = new Vec3(x, 6, -4.5);
    made.wakesOn = new TriggerRef(zone, "firstEnter");
    return made;
  };
  const [north, south] = [turret("North tower", 12, 32), turret("South tower", -12, 32)];
  const assets = () => [{ id: "shot", type: "sound", name: "cannon.ogg" }];
  for (const [theme, targets] of [["light", [north]], ["dark", [north, south]]]) {
    mountInspector(document.querySelector("main"), { registry, widgets, targets, theme, assets });
  }`,
);

const browser = await launch();
const page = await browser.newPage({ deviceScaleFactor: 2 });
await page.setContent(`<!doctype html><style>
  main { display: inline-grid; grid-template-columns: 400px 400px; gap: 16px; align-items: start }
  reflectory-inspector { border: 1px solid #8886; border-radius: 8px; overflow: hidden }
</style><main></main>`);
await page.addScriptTag({ content: script });
const path = `${REPOSITORY}/docs/images/inspector.png`;
await page.locator("main").screenshot({ path, omitBackground: true });

await buildGame();
const game = await preview({ ...viteConfig(), preview: { host: "127.0.0.1", port: 0 } });
const server = await serve(REPOSITORY);
try {
  const viewport = { width: 1520, height: 920 };
  const ui = drive(await browser.newPage({ viewport, deviceScaleFactor: 1.25 }));
  ui.page.setDefaultTimeout(120_000);
  await ui.page.goto(server.address);
  await ui.ready();
  await ui.tab("Prefabs");
  const search = ui.page.getByLabel("Search entities");
  await search.fill("lever");
  await ui.entity("Lever").click();
  await search.fill("");
  await ui.entity("Courtyard").dblclick();
  await ui.entity("Lever").click();
  for (const title of ["Model", "Body"]) await ui.button(title, ui.section(title)).click();
  await ui.panel("Viewport").hover();
  await ui.page.mouse.wheel(0, -1350);
  await ui.page.waitForFunction(() => !document.querySelector(".tile canvas[aria-busy=true]"));
  await ui.page.screenshot({ path: `${REPOSITORY}/docs/images/editor.png` });

  await ui.tab("Pipelines");
  await ui.tile("pipeline").dblclick();
  await ui.button("Show all").click();
  const lastPicture = ui.panel("Graph").getByRole("group", { name: "Screen" }).locator("canvas");
  await ui.page.waitForFunction(
    (canvas) => canvas.getContext("2d").getImageData(0, 0, 1, 1).data[3] > 0,
    await lastPicture.elementHandle(),
  );
  await ui.panel("Graph").screenshot({ path: `${REPOSITORY}/docs/images/graph.png` });
  await ui.page.close();

  const played = await browser.newPage({ viewport: { width: 1280, height: 720 } });
  played.setDefaultTimeout(120_000);
  await played.goto(game.resolvedUrls.local[0]);
  await played.waitForFunction("globalThis.lastBeacon?.game.world.time > 1000");
  await played.screenshot({ path: `${REPOSITORY}/docs/images/sample-game.jpg`, quality: 85 });
} finally {
  await browser.close();
  await server.stop();
  await game.close();
}

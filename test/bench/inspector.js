// Opening a large object beside Tweakpane and lil-gui, and scrolling a long list, in Chromium.
import assert from "node:assert/strict";
import { launch } from "../../scripts/browser.js";
import {
  bundle,
  createProject,
  generate,
  gzippedKilobytes,
  median,
  printTable,
  quantile,
} from "./support.js";

const FIELDS = 200;
const ITEMS = 10_000;
const PAGES = 9;

const DECLARATIONS = [
  "@persistent NAME = 1.5;",
  "@persistent({ min: 0, max: 10 }) NAME = 2;",
  `@persistent NAME = "text";`,
  "@persistent NAME = true;",
  `@persistent NAME: "a" | "b" | "c" = "a";`,
];
const fields = Array.from({ length: FIELDS }, (_, at) =>
  DECLARATIONS[at % 5].replace("NAME", `field${at}`),
);

const GAME = `import { component, persistent, struct, Vec3 } from "reflectory";
  @component export class Wide { ${fields.join("\n")} }
  @struct export class Stop { @persistent at = new Vec3(); @persistent wait = 1; }
  @component export class Numbers { @persistent items: number[] = []; }
  @component export class Stops { @persistent items: Stop[] = []; }`;

const IMPORTS = `import { mountInspector } from "reflectory/editor";
  import { registry } from "./generated/index.js";
  import { widgets } from "./generated/editor/index.js";
  import { Numbers, Stop, Stops, Wide } from "./src/game.js";
  const mount = (target) => mountInspector(document.body, { registry, widgets, targets: [target] });`;

const OPENERS = {
  Reflectory: `${IMPORTS} window.start = () => mount(new Wide());`,
  Tweakpane: `import { Pane } from "tweakpane"; import { Wide } from "./src/game.js";
    window.start = () => {
      const [pane, object] = [new Pane({ container: document.body }), new Wide()];
      const options = [{}, { min: 0, max: 10 }, {}, {}, { options: { a: "a", b: "b", c: "c" } }];
      Object.keys(object).forEach((key, at) => pane.addBinding(object, key, options[at % 5]));
    };`,
  "lil-gui": `import GUI from "lil-gui"; import { Wide } from "./src/game.js";
    window.start = () => {
      const [gui, object] = [new GUI({ container: document.body }), new Wide()];
      const options = [[], [0, 10], [], [], [["a", "b", "c"]]];
      Object.keys(object).forEach((key, at) => gui.add(object, key, ...options[at % 5]));
    };`,
};

const LISTS = {
  numbers: `Object.assign(new Numbers(), { items: Array.from({ length: ${ITEMS} }, (_, at) => at) })`,
  structs: `Object.assign(new Stops(), { items: Array.from({ length: ${ITEMS} }, () => new Stop()) })`,
};

async function inNewPage(browser, script, measure) {
  const page = await browser.newPage({ viewport: { width: 400, height: 900 } });
  await page.setContent("<!doctype html><p>Inspector</p>");
  await page.addScriptTag({ content: script });
  await page.evaluate(
    () => new Promise((done) => requestAnimationFrame(() => setTimeout(done, 200))),
  );
  const result = await measure(page);
  await page.close();
  return result;
}

/**
 * In a page that has not run the code before, the times from the call until the window is filled and
 * laid out, until that is painted, and until every field has its control and is painted.
 */
async function open(page) {
  const { times, isFilled } = await page.evaluate(async (count) => {
    const start = performance.now();
    const painted = () =>
      new Promise((done) =>
        requestAnimationFrame(() => setTimeout(() => done(performance.now() - start))),
      );
    const firstFrame = painted();
    window.start();
    document.body.getBoundingClientRect();
    const laidOut = performance.now() - start;

    const panel = document.querySelector("reflectory-inspector")?.shadowRoot ?? document;
    const controls = () => [...panel.querySelectorAll("input:not([type=range]), select")];
    let isWhole = controls().length >= count;
    const reaches = isWhole || controls().at(-1).getBoundingClientRect().bottom >= innerHeight;
    const first = await firstFrame;
    let whole = first;
    while (!isWhole) {
      await new Promise((done) => setTimeout(done));
      isWhole = controls().length >= count;
      if (isWhole) whole = await painted();
    }
    return { times: [laidOut, first, whole], isFilled: reaches };
  }, FIELDS);
  assert(isFilled);
  assert((await page.locator("input, select").count()) >= FIELDS);
  return times;
}

async function scroll(page) {
  await page.evaluate(() => window.start());
  const gaps = await page.locator(".viewport").evaluate(async (viewport) => {
    const times = [];
    for (let frame = 0; frame <= 300; frame++) {
      viewport.scrollTop += 60;
      await new Promise(requestAnimationFrame);
      times.push(performance.now());
    }
    return times.slice(1).map((time, at) => time - times[at]);
  });
  assert(Number(await page.locator(".item").first().getAttribute("data-index")) > 600);
  return gaps;
}

export async function run() {
  const root = createProject({ "src/game.ts": GAME });
  generate(root);
  const browser = await launch();

  const openers = await Promise.all(
    Object.entries(OPENERS).map(async ([name, text]) => ({
      name,
      script: await bundle(root, text),
      times: [],
    })),
  );
  for (let round = 0; round < PAGES; round++) {
    for (const { script, times } of openers) times.push(await inNewPage(browser, script, open));
  }
  const imports = {
    Reflectory: `{ mountInspector, startDrag } from "reflectory/editor"`,
    Tweakpane: `* from "tweakpane"`,
    "lil-gui": `* from "lil-gui"`,
  };
  const rows = [];
  for (const { name, times } of openers) {
    rows.push([
      name,
      ...times[0].map((_, at) => median(times.map((each) => each[at]))),
      await gzippedKilobytes(root, `export ${imports[name]};`),
    ]);
  }
  printTable(
    `Opening an object of ${FIELDS} fields`,
    ["Inspector", "Open, ms", "Painted, ms", "Every row painted, ms", "Size, kB gzipped"],
    rows,
  );

  const lists = [];
  for (const [name, target] of Object.entries(LISTS)) {
    const script = await bundle(root, `${IMPORTS} window.start = () => mount(${target});`);
    const gaps = await inNewPage(browser, script, scroll);
    lists.push([name, median(gaps), quantile(gaps, 0.95), Math.max(...gaps)]);
  }
  const head = ["List of", "Median frame, ms", "95th percentile", "Longest"];
  printTable(`Scrolling ${ITEMS.toLocaleString("en")} items`, head, lists);
  await browser.close();
}

import fs from "node:fs";
import path from "node:path";
import { preview } from "vite";
import { expect, onTestFinished, test } from "vitest";
import { REPOSITORY } from "../support/project.js";
import { sharedBrowser } from "../support/shared.js";
import { buildProject, DIALECTS, serve, viteProject } from "./support.js";

const HTML = `<!doctype html><title>Game</title><main></main><script type="module" src="/src/main.ts"></script>`;
const marked = (
  name: string,
  fields: string,
) => `import { component, persistent } from "reflectory";
  @component export class ${name} { ${fields} }`;
const door = (fields: string) => ({ "src/door.ts": marked("Door", fields) });
const OPEN = "@persistent open = false;";

/** Each run of the page reports its class's fields, and those that its bindings know. */
const INSPECTED = {
  "index.html": HTML,
  "src/main.ts": `
    import { getParameters } from "reflectory";
    import { mountInspector } from "reflectory/editor";
    import { widgets } from "../generated/editor/index.js";
    import { registry } from "../generated/index.js";
    import { Door } from "./door.js";
    const door = new Door();
    console.info("ran", Object.keys(door) + "/" + getParameters(registry, door).map(({ key }) => key));
    mountInspector(document.querySelector("main")!, { registry, widgets, targets: [door] });`,
};

const eventually = (read) => expect.poll(read, { timeout: 60_000 });

async function open(url: string) {
  const browser = await sharedBrowser("--disable-gpu");
  const page = await browser.newPage();
  onTestFinished(() => page.close());
  page.setDefaultTimeout(60_000);
  const runs: string[] = [];
  page.on("console", (line) => line.text().startsWith("ran ") && runs.push(line.text().slice(4)));
  page.on("pageerror", (error) => runs.push(error.message));
  await page.goto(url);
  const overlay = page.locator("vite-error-overlay");
  return {
    page,
    runs,
    overlay,
    message: () => overlay.locator(".message-body").innerText(),
    field: (label: string) => page.getByText(label, { exact: true }).waitFor(),
  };
}

test("an edit shows in the inspector, an error in the overlay, and a fix clears it", async () => {
  const project = viteProject({ ...INSPECTED, ...door(OPEN) });
  const { url, log } = await serve(project);
  const first = await open(url);
  await first.field("Open");

  project.write(door(`${OPEN} @persistent swingSpeed = 2;`));
  await first.field("Swing speed");
  expect(log).toEqual([]);

  project.write(door(`${OPEN} @persistent key = Symbol();`));
  expect(await first.message()).toMatch(/error\[RF\d+\][^]*src\/door\.ts:2[^]*key = Symbol\(\)/);
  expect(log).toEqual([expect.stringContaining("key = Symbol()")]);
  const late = await open(url);
  expect(await late.message()).toBe(await first.message());

  project.write(door(`${OPEN} @persistent key = "brass";`));
  for (const { field, overlay } of [first, late]) {
    await field("Key");
    expect(await overlay.count()).toBe(0);
  }
  const [one, two, three] = ["open", "open,swingSpeed", "open,key"].map(
    (keys) => `${keys}/${keys}`,
  );
  expect([...new Set(first.runs)]).toEqual([one, two, three]);
  expect([...new Set(late.runs)]).toEqual([three]);
});

test("a server that starts on an error recovers, and follows files that come and go", async () => {
  const project = viteProject({
    ...INSPECTED,
    ...door(OPEN),
    "src/lamp.ts": marked("Lamp", "@persistent lit = ;"),
  });
  const { url } = await serve(project);
  const { message, field, overlay, runs } = await open(url);
  expect(await message()).toContain("src/lamp.ts:2");

  project.remove("src/lamp.ts");
  await field("Open");
  expect(await overlay.count()).toBe(0);

  const before = runs.length;
  project.write({ "src/bell.ts": marked("Bell", "@persistent pitch = 1;") });
  await eventually(() => runs.length).toBeGreaterThan(before);
  expect(project.exists("generated/Bell.bindings.ts")).toBe(true);

  const between = runs.length;
  project.remove("src/bell.ts");
  await eventually(() => runs.length).toBeGreaterThan(between);
  expect(project.exists("generated/Bell.bindings.ts")).toBe(false);
  expect([...new Set(runs)]).toEqual(["open/open"]);
});

test("with the package installed and pre-bundled, a hot update brings its bindings", async () => {
  const project = viteProject(
    {
      "index.html": HTML,
      "src/marks.ts": `export { persistent as mark } from "reflectory";`,
      "src/door.ts": `import { mark } from "./marks.js"; ${marked("Door", "@mark open = false;")}`,
      "src/main.ts": `
      import { getParameters } from "reflectory";
      import { registry } from "../generated/index.js";
      import { Door } from "./door.js";
      const keys = getParameters(registry, new Door()).map(({ key }) => key);
      console.info("ran", [(window.count = (window.count ?? 0) + 1), ...keys, window.foreign].join());
      import.meta.hot.accept();`,
    },
    true,
  );
  project.remove("node_modules/reflectory");
  for (const part of ["package.json", "dist/runtime", "runtime/builtins/generated/model.json"]) {
    const copy = project.path(`node_modules/reflectory/${part}`);
    fs.cpSync(path.join(REPOSITORY, part), copy, { recursive: true });
  }
  const { url, log } = await serve(project);
  const { runs } = await open(url);
  await eventually(() => runs).toEqual(["1,open,"]);
  expect(project.exists("node_modules/.vite/deps/reflectory.js")).toBe(true);

  project.write({
    "src/door.ts": project.read("src/door.ts").replace("@mark", "@persistent a = 1; @mark"),
  });
  await eventually(() => runs).toEqual(["1,open,", "2,a,open,"]);

  // The class's own file stays as it is, but its decorator is no longer ours to remove.
  project.write({
    "src/marks.ts": `export function mark(..._: unknown[]) { window.foreign = "yes"; }`,
  });
  await eventually(() => runs).toEqual(["1,open,", "2,a,open,", "3,a,yes"]);
  expect(log).toEqual([]);
});

test.each(DIALECTS)("a worker runs the %s dialect, served and built", async (_, legacy) => {
  const project = viteProject(
    {
      "index.html": HTML,
      ...door("@persistent({ min: 0 }) accessor width = 2;"),
      "src/main.ts": `new Worker(new URL("./worker.ts", import.meta.url), { type: "module" })
        .addEventListener("message", ({ data }) => console.info("ran", data));`,
      "src/worker.ts": `
        import { toJson } from "reflectory";
        import { registry } from "../generated/index.js";
        import { Door } from "./door.js";
        postMessage(toJson(registry, new Door(), { compact: true }));`,
    },
    legacy,
  );
  const served = await open((await serve(project)).url);
  await eventually(() => served.runs[0]).toContain(`"width":2`);

  await buildProject(project, { build: { minify: false } });
  expect(
    Object.values(project.snapshot("dist"))
      .join()
      .match(/_decorate/g),
  ).toBeNull();
  const server = await preview({
    root: project.root,
    configFile: false,
    preview: { host: "127.0.0.1", port: 0 },
  });
  onTestFinished(() => server.close());
  const built = await open(server.resolvedUrls.local[0]);
  await eventually(() => built.runs[0]).toContain(`"width":2`);
});

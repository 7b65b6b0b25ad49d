// Reflectory beside other versions of its peers and of its own dependencies.
import fs from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { drive } from "../editor/driver.js";
import { serve } from "../editor/serve.js";
import { withScripts } from "../python/support.js";
import { tsconfig } from "../support/project.js";
import { createConsumer, openPage } from "./harness.js";

const WEB = { lib: ["es2023", "dom"], module: "esnext", moduleResolution: "bundler" };
const eventually = (read) => expect.poll(read, { timeout: 30_000 });

const decorated = (fields: string) => `import { component, persistent, Vec3 } from "reflectory";
  @component export class Door {
    @persistent open = false;
    @persistent({ label: "Hinge" }) hinge = new Vec3();
    ${fields.replace("@", "@persistent")}
  }`;
const commented = (fields: string) => `import { Vec3 } from "reflectory";
  /** @component */
  export class Door {
    /** @persistent */ open = false;
    /** @persistent */ hinge = new Vec3();
    ${fields.replace("@", "/** @persistent */")}
  }`;

/** A page that shows what it saves, what a worker saves, and how often it has run since it loaded. */
const game = (language: string) => ({
  "src/index.html": `<title>Game</title><script type="module" src="./main.${language}"></script>`,
  [`src/save.${language}`]: `import { fromJson, toJson, Vec3 } from "reflectory";
    import { registry } from "../generated/index.js";
    import { Door } from "./door.js";
    export const saved = toJson(registry, new Door(), { compact: true });
    if (!(fromJson(registry, saved).hinge instanceof Vec3)) throw new Error("Two runtimes");`,
  [`src/worker.${language}`]: `import { saved } from "./save.js"; postMessage(saved);
    if (import.meta.hot) import.meta.hot.accept();`,
  [`src/main.${language}`]: `import { saved } from "./save.js";
    const run = (globalThis.runs = (globalThis.runs ?? 0) + 1);
    document.body.textContent = "run " + run + " " + saved;
    new Worker(new URL("./worker.${language}", import.meta.url), { type: "module" }).onmessage =
      ({ data, target }) => (target.terminate(), (document.title = data));
    if (import.meta.hot) import.meta.hot.accept();`,
  "src/door.test.js": `import { expect, onTestFinished, test } from "vitest";
    import { saved } from "./save.${language}";
    test("saves", () => expect(saved).toContain('"key":"brass"'));`,
});
const settings = `{ root: "src", plugins: [reflectory()], server: { host: "127.0.0.1" } }`;
const CONFIG = `import reflectory from "reflectory/vite";
  import { defineConfig } from "vite";
  export default defineConfig(${settings});`;

test.for([
  {
    name: "Vite 5.0, in a CommonJS project",
    packages: ["vite@5.0.0", "vitest@1.6.1"],
    manager: "npm",
    type: "commonjs",
    config: "vite.config.ts",
    language: "ts",
    files: { "tsconfig.json": tsconfig({ ...WEB, experimentalDecorators: true }) },
  },
  {
    name: "Vite 6.0, with its configuration in a folder",
    packages: ["vite@6.0.0", "vitest@3.0.9"],
    manager: "npm",
    type: "commonjs",
    config: "vite/config.dev.ts",
    language: "ts",
    files: {
      "tsconfig.json": tsconfig({ ...WEB, allowImportingTsExtensions: true }),
      "reflectory.config.json": `{ "importExtension": ".ts" }`,
    },
  },
  {
    name: "Vite 7, in a JavaScript project under pnpm",
    packages: ["vite@7.3.8", "vitest@4.1.11"],
    manager: "pnpm",
    type: "module",
    config: "vite/config.dev.mjs",
    language: "js",
    files: {
      "jsconfig.json": tsconfig(WEB, { include: ["src"] }),
      "reflectory.config.json": `{ "commentMarkers": true, "language": "js", "importExtension": "" }`,
    },
  },
] as const)("the plugin serves, builds and tests on $name", async (row) => {
  const { packages, manager, type, config, language, files } = row;
  const door = (fields: string) => ({
    [`src/door.${language}`]: (language === "ts" ? decorated : commented)(fields),
  });
  const project = createConsumer({
    "package.json": JSON.stringify({ name: "game", type }),
    [config]: CONFIG,
    ...game(language),
    ...door(""),
    ...files,
  });
  project.install([...packages, "typescript@5.9.3"], manager);
  const check = "--noEmit --strict --skipLibCheck --checkJs --allowJs --target es2022";
  project.run(`npx tsc ${check} --module esnext --moduleResolution bundler ${config}`);

  const page = await openPage(await project.start(`npx vite --config ${config}`));
  const shown = () => page.locator("body").innerText();
  await eventually(shown).toMatch(/^run 1 .*"open":false/);
  await eventually(() => page.title()).toContain(`"open":false`);
  // Renamed into place, since a watcher can see a plain write as two changes.
  project.write({ edited: door("@ width = 2;")[`src/door.${language}`] });
  fs.renameSync(project.path("edited"), project.path(`src/door.${language}`));
  await eventually(shown).toMatch(/^run 2 .*"width":2/);
  project.write(door("@ key = Symbol();"));
  const overlay = page.locator("vite-error-overlay");
  expect(await overlay.locator(".message-body").innerText()).toMatch(/error\[RF\d+\][^]*src\/door/);
  expect(await shown()).toContain(`"width":2`);
  project.write(door(`@ key = "brass";`));
  await eventually(shown).toContain(`"key":"brass"`);
  expect(await overlay.count()).toBe(0);
  await page.goto("about:blank");

  project.write(door("@ key = Symbol();"));
  expect(project.shell(`npx vite build --config ${config}`)).toEqual({
    status: 1,
    said: expect.stringMatching(/error\[RF\d+\][^]*src\/door/),
  });
  project.write(door(`@ key = "brass";`));
  expect(project.run(`npx vitest run --config "${project.path(config)}"`)).toContain("1 passed");
  project.run(`npx vite build --config ${config} --outDir ../dist --minify false`);
  const built = Object.values(project.snapshot("dist")).join();
  expect(built).not.toMatch(/_decorate|@persistent key/);
  // The code for `into` is left out, and the rest of a load is not.
  expect(["LiveGraph", "function loadJson("].map((text) => built.includes(text))).toEqual([
    false,
    true,
  ]);
  await page.goto(await project.serve("dist"));
  await eventually(shown).toContain(`"key":"brass"`);
  await eventually(() => page.title()).toContain(`"key":"brass"`);

  project.write({
    "node_modules/legacy/package.json": `{ "name": "legacy" }`,
    "node_modules/legacy/index.js": `exports.x = new (require("reflectory").Vec3)(7).x;`,
    [`src/main.${language}`]: `import legacy from "legacy"; document.title = "required " + legacy.x;`,
  });
  project.run(`npx vite build --config ${config} --outDir ../required`);
  await page.goto(await project.serve("required"));
  await eventually(() => page.title()).toBe("required 7");
});

test("beside old peers it installs, and each part works or says what it needs", async () => {
  const project = createConsumer({
    "package.json": `{ "name": "game", "type": "module" }`,
    "tsconfig.json": tsconfig({ ...WEB, experimentalDecorators: true }),
    "vite.config.js": CONFIG,
    "lamp.ts": `import { component, persistent } from "reflectory";
      import "reflectory/three";
      import { Color, Euler, Matrix4, Vector3 } from "three";
      @component export class Lamp {
        @persistent place = new Vector3(1, 2, 3);
        @persistent color = new Color("white");
        @persistent turn = new Euler(1, 0, 0, "YXZ");
        @persistent frame = new Matrix4().makeScale(2, 2, 2);
      }`,
    "main.js": `import { fromJson, toJson } from "reflectory";
      import { mountGame } from "reflectory/three";
      import { registry } from "./generated/index.js";
      import { Lamp } from "./lamp.js";
      const { place, color, turn, frame } = fromJson(registry, toJson(registry, new Lamp()));
      console.log([place.z, color.getHexString(), turn.order, frame.determinant()].join());
      try { mountGame(); } catch (error) { console.log(error.message); }`,
  });
  project.env.npm_config_loglevel = "warn";
  project.env.npm_config_strict_peer_deps = "true";
  const three = ["three@0.160.1", "@types/three@0.160.0"];
  const peers = ["vite@4.5.14", "pyodide@0.29.5", "dockview@4.13.1", ...three];
  project.install([...peers, "esbuild@0.18.20", "prettier@2.8.8", "lit@2.8.0", "ts-morph@18.0.0"]);

  project.run("npx reflectory generate");
  project.run("npx reflectory lock && npx reflectory check");
  expect(project.run("npx prettier --check generated")).toContain("All matched files");
  project.run("npx esbuild main.js --bundle --format=esm --outfile=out.js");
  expect(project.run("node out.js").split("\n")).toEqual([
    "3,ffffff,YXZ,8",
    "The three.js host needs three 0.180 or later (found 0.160). Upgrade with `npm install three@0.180`",
    "",
  ]);
  expect(project.shell("npx reflectory editor --no-open")).toEqual({
    status: 2,
    said: "error: The editor needs vite 5 or later (found 4.5.14) and three 0.180 or later (found 0.160.1) and dockview 8 or later (found 4.13.1). Upgrade with `npm install vite@5 three@0.180 dockview@8`.\n",
  });
  expect(project.shell("npx vite build").said).toContain("needs vite 5 or later (found 4.5.14)");
  project.write(withScripts({ empty: "" }));
  expect(project.shell("npx reflectory python").said).toContain(
    "Python needs pyodide 314 or later (found 0.29.5). Upgrade with `npm install pyodide@314`.",
  );
});

test("the editor of a JavaScript project with `paths` listens on loopback alone", async () => {
  const project = createConsumer({
    "package.json": `{ "name": "game", "type": "module" }`,
    "jsconfig.json": tsconfig({ ...WEB, paths: { "@/*": ["./src/*"] } }, { include: ["src"] }),
    "reflectory.config.json": `{ "commentMarkers": true, "language": "js" }`,
    "src/sizes.js": "export const WIDTH = 2;",
    "src/door.js": `import { WIDTH } from "@/sizes.js";\n${commented("@ width = WIDTH;")}`,
    "listeners.cjs": `const { Server } = require("node:net"), { listen } = Server.prototype;
      Server.prototype.listen = function (...args) {
        const note = () => require("node:fs").appendFileSync("listeners", this.address().address + " ");
        return listen.apply(this.once("listening", note), args);
      };`,
  });
  project.install(["three@0.180.0", "dockview@8.0.0"]);
  const cli = project.path("node_modules/reflectory/dist/cli/main.js");
  const env = { ...project.env, NODE_OPTIONS: "--require ./listeners.cjs" };
  for (const vite of ["vite@8.0.0", "vite@5.4.21"]) {
    project.run(`npm install ${vite}`);
    project.remove("listeners");
    const server = await serve(project.root, { cli, env });
    onTestFinished(server.stop);
    const page = await openPage(server.address);
    const ui = drive(page);
    await ui.ready();
    await ui.button("New scene", ui.panel("Viewport")).click();
    await ui.name("first");
    await ui.create("Empty entity", "Top");
    await ui.addComponent("door");
    expect(await ui.field("Door", "Width").inputValue()).toBe("2");
    expect(project.read("listeners")).toBe("127.0.0.1 ");
    await page.close();
    await server.stop();
  }
});

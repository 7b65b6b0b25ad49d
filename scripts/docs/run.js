// Runs a project's samples in their order: in Chromium those that need a page, and the others in Node.
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { launch } from "../browser.js";
import { closureOf } from "./modules.js";

const PROBE = fileURLToPath(new URL("probe.js", import.meta.url));
const OF_A_PAGE = /^(document|window|localStorage|localStore|requestAnimationFrame)$/;
const TIMEOUT = 120_000;

const needsPage = (module) =>
  closureOf(module).some(({ used }) => [...used].some((name) => OF_A_PAGE.test(name)));

export async function runProjects(projects, report) {
  let browser;
  const inPage = async (folder, modules) => {
    const code = await bundle(folder, modules, "globalThis.faults = faults", {});
    browser ??= await launch({ args: ["--enable-unsafe-swiftshader"] });
    const page = await browser.newPage({ viewport: { width: 320, height: 240 } });
    try {
      // A page needs an origin to have a storage. No request leaves the browser.
      await page.route("**", (route) =>
        route.request().isNavigationRequest()
          ? route.fulfill({ contentType: "text/html", body: "<main></main>" })
          : route.fulfill({ status: 404 }),
      );
      await page.goto("http://127.0.0.1/");
      await page.addScriptTag({ type: "module", content: code });
      const faults = await page.waitForFunction("globalThis.faults", null, { timeout: TIMEOUT });
      return await faults.jsonValue();
    } finally {
      await page.close();
    }
  };

  for (const { folder, shown } of projects) {
    const modules = shown.filter(
      (module) =>
        module.sample.outcome === "run" && !closureOf(module).some(({ sample }) => sample.failed),
    );
    for (const run of [inNode, inPage]) {
      const list = modules.filter((module) => needsPage(module) === (run === inPage));
      if (list.length === 0) continue;
      try {
        const faults = await run(folder, list);
        for (const { name, sample } of list) {
          if (faults[name]) report(sample, faults[name]);
          else if (shown.findLast((module) => module.sample === sample).name === name) {
            for (const result of sample.results ?? []) {
              const fault = faults[result.id] ?? "This line never ran";
              if (fault) report(result, fault);
            }
          }
        }
      } catch (error) {
        report(list[0].sample, `The samples from here on did not run: ${error.message}`);
      }
    }
  }
  await browser?.close();
}

async function inNode(folder, modules) {
  const ending = `process.stdout.write("\\n" + JSON.stringify(faults), () => process.exit())`;
  const code = await bundle(folder, modules, ending, { platform: "node", packages: "external" });
  fs.writeFileSync(path.join(folder, "run.mjs"), code);
  const options = { cwd: folder, encoding: "utf8", timeout: TIMEOUT };
  const { status, stdout, stderr } = spawnSync(process.execPath, ["run.mjs"], options);
  if (status !== 0) throw new Error(stderr);
  return JSON.parse(stdout.split("\n").at(-1));
}

async function bundle(folder, modules, ending, options) {
  const loaders = modules.map(({ name }) => `["${name}", () => import("./${name}.js")]`);
  const contents = `
    import { runSamples } from ${JSON.stringify(PROBE)};
    const faults = await runSamples([${loaders}]);
    ${ending};`;
  const { outputFiles } = await build({
    stdin: { contents, resolveDir: folder },
    bundle: true,
    format: "esm",
    target: "es2022",
    keepNames: true,
    write: false,
    logLevel: "silent",
    ...options,
  });
  return outputFiles[0].text;
}

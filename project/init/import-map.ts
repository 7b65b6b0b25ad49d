// The import map by which a page without a bundler finds Reflectory, and Lit for the inspector.
import fs from "node:fs";
import path from "node:path";
import { findAbove, importPath, realPath } from "../../generator/internal.js";
import type { Plan } from "./plan.js";
import { dependsOn, installedFolder } from "./toolchain.js";

const ENTRY_POINTS = [
  "",
  "/codegen",
  "/bindings",
  "/widgets",
  "/cvars",
  "/editor",
  "/world",
  "/world/bindings",
  "/world/widgets",
];
const THREE = ["/three", "/three/bindings", "/three/widgets"];
/** Lit's packages, each with its main file for browsers. */
const LIT = {
  lit: "index.js",
  "lit-html": "lit-html.js",
  "lit-element": "index.js",
  "@lit/reactive-element": "reactive-element.js",
};

/** Advises an import map for the first page that loads modules, unless that page has one for Reflectory. */
export function adviseImportMap(plan: Plan): void {
  const { pages } = plan.found;
  const loaders = pages.filter((page) => /<script[^>]*\btype=["']?module/i.test(plan.read(page)!));
  const page =
    loaders.find((each) => path.basename(each) === "index.html") ?? loaders[0] ?? pages[0];
  if (!page || plan.read(page)!.includes("reflectory/codegen")) return;
  const installed = installedFolder(plan.root);
  if (!fs.existsSync(installed)) {
    plan.advice.push(
      "Once Reflectory is in node_modules, run this again for the page's import map.",
    );
    return;
  }
  if (loaders.length === 0) {
    plan.advice.push(
      'Marked classes have to be exported from modules, which a page loads with <script type="module">.',
    );
  }

  const own = realPath(installed);
  const urlOf = (file: string): string =>
    importPath(
      path.dirname(page),
      file.replace(own + path.sep, () => installed + path.sep),
    );
  const { exports } = JSON.parse(fs.readFileSync(path.join(own, "package.json"), "utf8"));
  const imports: Record<string, string> = {};
  for (const entry of [...ENTRY_POINTS, ...(dependsOn(plan.manifest, "three") ? THREE : [])]) {
    imports[`reflectory${entry}`] = urlOf(path.join(own, exports[`.${entry}`].default));
  }
  // pnpm keeps a package's dependencies beside its real folder, and out of the project's sight.
  const folderOf = (name: string, from: string): string =>
    realPath(findAbove(from, `node_modules/${name}`) ?? path.join(from, name));
  for (const [name, main] of Object.entries(LIT)) {
    const folder = folderOf(name, name === "lit" ? own : folderOf("lit", own));
    imports[name] = urlOf(path.join(folder, main));
    imports[`${name}/`] = `${urlOf(folder)}/`;
  }

  const name = plan.nameOf(page);
  const where = /type=["']?importmap/i.test(plan.read(page)!)
    ? `Add these entries to the import map in ${name}`
    : `Put this in ${name}, above its first script`;
  const map = JSON.stringify({ imports }, null, 2);
  plan.advice.push(
    `${where}, and serve node_modules with the page:\n<script type="importmap">\n${map}\n</script>`,
  );
  const folder = path.posix.dirname(name);
  if (folder !== ".") {
    plan.advice.push(
      `If your server shows only ${folder}, put a link to node_modules in that folder.`,
    );
  }
}

import fs from "node:fs";
import path from "node:path";
import type { Plugin, ResolvedConfig } from "vite";
import { resolveFrom } from "../../generator/internal.js";
import { outdatedPeers } from "../../runtime/internal.js";
import { configOf } from "./environments.js";

/** Pyodide finds these by name in one folder, so they cannot go through the bundler. */
const FILES = new Map([
  ["pyodide.mjs", "text/javascript"],
  ["pyodide.asm.mjs", "text/javascript"],
  ["pyodide.asm.wasm", "application/wasm"],
  ["python_stdlib.zip", "application/zip"],
  ["pyodide-lock.json", "application/json"],
]);
const MANIFEST = "pyodide/package.json";
/** Matches `pyodide/<file>` under any base. A page's own import of the package is left to Vite. */
const REQUEST = /(?<!node_modules)\/pyodide\/([^/?]+)(\?|$)/;
/** A bundle has this module only if it has the generated record of Python scripts. */
const CLASSES = /\/integrations\/python\/classes\.[jt]s$/;

/** The folder of Pyodide, which is an optional peer: the game's copy, or else the one we see. */
function installedIn(root: string): string | undefined {
  const file = resolveFrom(root, MANIFEST) ?? resolveFrom(import.meta.dirname, MANIFEST);
  return file && path.dirname(file);
}

/** Serves the installed Pyodide as `pyodide/`, and copies it into a build that has Python classes. */
export function pyodidePlugin(): Plugin {
  let config: ResolvedConfig;
  return {
    name: "reflectory:pyodide",
    configResolved: (resolved) => void (config = resolved),
    configureServer({ middlewares }) {
      middlewares.use((request, response, next) => {
        const name = REQUEST.exec(request.url ?? "")?.[1] ?? "";
        const folder = FILES.has(name) && installedIn(config.root);
        if (!folder) return next();
        response.writeHead(200, { "content-type": FILES.get(name)! });
        if (request.method === "HEAD") response.end();
        else fs.createReadStream(path.join(folder, name)).on("error", next).pipe(response);
      });
    },
    generateBundle(_, bundle) {
      const { root, build } = configOf(this, config);
      const modules = Object.values(bundle).flatMap((out) =>
        "moduleIds" in out ? out.moduleIds : [],
      );
      const hasPython = modules.some((id) => CLASSES.test(id.replaceAll("\\", "/")));
      if (build.ssr || !hasPython) return;
      const folder =
        installedIn(root) ??
        this.error("Python scripts need Pyodide. Install it with `npm install pyodide`.");
      const { version } = JSON.parse(fs.readFileSync(path.join(folder, "package.json"), "utf8"));
      const outdated = outdatedPeers("Python", { pyodide: version });
      if (outdated) this.error(`${outdated}.`);
      for (const name of FILES.keys()) {
        const source = fs.readFileSync(path.join(folder, name));
        this.emitFile({ type: "asset", fileName: `pyodide/${name}`, source });
      }
    },
  };
}

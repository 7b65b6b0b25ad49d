// Reflectory's own modules, joined into a few files. Served one by one, they take most of the
// time in which the page opens.
import { createRequire } from "node:module";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { normalizePath, type Plugin } from "vite";
import { OWN_CODE } from "./page.js";

const HERE = fileURLToPath(import.meta.url);
const NOT_FOR_PAGES = ["./generator", "./vite", "./package.json"];
const PREFIX = "/@reflectory";
/** The address of the code that entries share. */
const CHUNKS = `${PREFIX}/chunks/`;

function fileOf(specifier: string): string {
  return fileURLToPath(import.meta.resolve(specifier));
}

/**
 * Returns the text of each file by its path. The page's entry and each public one keep their paths and
 * exports, and share all code, so the game and the editor have the same classes.
 */
async function bundle(): Promise<Map<string, string>> {
  const { exports } = createRequire(HERE)("reflectory/package.json") as { exports: object };
  const entries = Object.keys(exports)
    .filter((name) => !NOT_FOR_PAGES.includes(name))
    .map((name) => fileOf(`reflectory${name.slice(1)}`));
  const { outputFiles } = await build({
    entryPoints: [fileOf("../app/main.js"), ...entries],
    absWorkingDir: OWN_CODE,
    outbase: OWN_CODE,
    outdir: OWN_CODE,
    publicPath: PREFIX,
    chunkNames: "chunks/[name]-[hash]",
    write: false,
    allowOverwrite: true,
    bundle: true,
    splitting: true,
    format: "esm",
    packages: "external",
    keepNames: true,
    ignoreAnnotations: true,
    tsconfigRaw: {},
    logLevel: "silent",
    plugins: [
      {
        name: "own name",
        setup: ({ onResolve }) =>
          onResolve({ filter: /^reflectory(\/|$)/ }, (asked) => ({ path: fileOf(asked.path) })),
      },
    ],
  });
  return new Map(outputFiles.map((file) => [normalizePath(file.path), file.text]));
}

/** Serves the bundle in place of the package's files. It is made when a page first asks. */
export function bundlePlugin(): Plugin {
  let files: Promise<Map<string, string>> | undefined;
  async function codeOf(id: string): Promise<string | undefined> {
    const place = id.startsWith(CHUNKS) ? path.join(OWN_CODE, id.slice(PREFIX.length)) : id;
    const file = normalizePath(place.replace(/\?.*/s, ""));
    return file.startsWith(normalizePath(OWN_CODE))
      ? (await (files ??= bundle())).get(file)
      : undefined;
  }
  return {
    name: "reflectory:bundle",
    resolveId: {
      order: "pre",
      handler(id, importer) {
        if (id.startsWith(CHUNKS)) return id;
        // A chunk has no folder from which to find a package.
        return importer?.startsWith(CHUNKS) ? this.resolve(id, HERE) : undefined;
      },
    },
    // The code comes only after the plugins that read source, which would parse all of it for nothing.
    load: async (id) => ((await codeOf(id)) === undefined ? undefined : ""),
    async transform(_, id) {
      const code = await codeOf(id);
      return code === undefined ? undefined : { code, map: { mappings: "" } };
    },
  };
}

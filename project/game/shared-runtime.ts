import { fileURLToPath } from "node:url";
import type { Plugin } from "esbuild";
import { memo } from "../../generator/internal.js";
import { GUARDS } from "./source/edits.js";

/** The global that holds what `codegenFor` gives. */
export const CODEGEN: string = `${GUARDS}Codegen`;

/** The game must share this process's runtime: kept data and links are known by their classes. */
export const SHARED_RUNTIME: Plugin = {
  name: "runtime",
  setup(bundler) {
    const urls = new Map<string, string>();
    bundler.onResolve({ filter: /^reflectory(\/[\w/]+)?$/ }, ({ path, kind, namespace }) => {
      if (path === "reflectory/codegen" && namespace !== "codegen")
        return { path, namespace: "codegen" };
      const url = memo(urls, path, () => import.meta.resolve(path));
      // These name the classes of three.js, which have to be those of the game's bundled copy.
      if (path.startsWith("reflectory/three/")) return { path: fileURLToPath(url) };
      return { path: kind === "require-call" ? fileURLToPath(url) : url, external: true };
    });
    bundler.onLoad({ filter: /./, namespace: "codegen" }, () => ({
      contents: `export * from "reflectory/codegen";
export const { createRegistry, createRegistry: defineRegistry, defineObject, inPlace } = ${CODEGEN};`,
    }));
  },
};

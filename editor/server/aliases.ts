import path from "node:path";
import { normalizePath, type Plugin } from "vite";
import type { PathAliases } from "../../generator/scan/internal.js";

/**
 * Follows the project's `paths` for the imports that Vite cannot resolve. It reads a tsconfig's only
 * from version 8.
 */
export function aliasPlugin(tsconfig: string): Plugin {
  let aliases: PathAliases | undefined;
  return {
    name: "reflectory:aliases",
    async resolveId(id, importer, options) {
      if (!importer || /^[.\0]/.test(id) || path.isAbsolute(id)) return undefined;
      // This loads the compiler, which most projects never need here.
      const { readPathAliases } = await import("../../generator/scan/internal.js");
      for (const target of (aliases ??= readPathAliases(tsconfig))(id)) {
        const found = await this.resolve(normalizePath(target), importer, options);
        if (found) return found;
      }
      return undefined;
    },
  };
}

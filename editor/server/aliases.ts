import path from "node:path";
import { normalizePath, type Plugin } from "vite";
import type { ServedProject } from "./project.js";

/**
 * Follows the project's `paths` for the imports that Vite cannot resolve. It reads a tsconfig's only
 * from version 8.
 */
export function aliasPlugin(project: ServedProject): Plugin {
  let aliases: ReturnType<ServedProject["readAliases"]> | undefined;
  return {
    name: "reflectory:aliases",
    async resolveId(id, importer, options) {
      if (!importer || /^[.\0]/.test(id) || path.isAbsolute(id)) return undefined;
      for (const target of (await (aliases ??= project.readAliases()))(id)) {
        const found = await this.resolve(normalizePath(target), importer, options);
        if (found) return found;
      }
      return undefined;
    },
  };
}

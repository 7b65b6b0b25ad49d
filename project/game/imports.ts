// Puts a small module between the game and each package or asset, so that an unavailable import
// fails where it is used, and not where it is imported.
import path from "node:path";
import type { OnResolveArgs, OnResolveResult, Plugin, PluginBuild } from "esbuild";
import { memo, realPath, type SoundProject } from "../../generator/internal.js";
import { packageNameOf } from "../../generator/scan/internal.js";
import type { ModuleGraph } from "./graph.js";
import { GUARDS } from "./source/edits.js";

export const CODE = /\.([cm]?[jt]sx?|json)$/;
const ASSET =
  /\?|^[^./]*!|^virtual:|\.(png|jpe?g|gif|webp|svg|css|gl[bt]f?|mp3|ogg|wav|woff2?|ttf)$/;
const quote = JSON.stringify;

/** Whether a file is the game's own, or part of a package that ships marked classes. */
export function isOwn({ model }: SoundProject, file: string): boolean {
  const parts = file.split(/[\\/]node_modules[\\/]/);
  const name = packageNameOf(parts.at(-1)!.replaceAll("\\", "/"));
  return parts.length === 1 || model.uses.some(({ bindings }) => packageNameOf(bindings) === name);
}

/** What an import leads to: a file, or else the specifier, with the code that gives its exports. */
interface Target {
  module: string;
  exports?: { imported: string; required: string };
}

/** A module whose exports are those of an object, so that the bundler misses none of them. */
export function moduleOf(exports: string): string {
  const inner = quote(`guarded:module.exports = ${exports};`);
  return `import * as all from ${inner}; export * from ${inner}; export default all.default ?? all;`;
}

function asset(module: string): Target {
  const address = `${GUARDS}.asset(${quote(module)})`;
  const imported = `{ __esModule: true, default: ${address} }`;
  return { module, exports: { imported, required: address } };
}

export function guardImports(sound: SoundProject, graph: ModuleGraph): Plugin {
  const targets = new Map<string, Promise<Target | undefined>>();

  const find = async (bundler: PluginBuild, args: OnResolveArgs): Promise<Target | undefined> => {
    const { path: specifier, resolveDir, importer, kind } = args;
    if (ASSET.test(specifier)) return asset(specifier);
    const options = { resolveDir, importer, kind, pluginData: true };
    const found = await bundler.resolve(specifier, options);
    if (found.external) return undefined;
    const { path: file, errors } = found;
    const isMissing = errors.length > 0;
    if (!isMissing && !CODE.test(file)) return asset(specifier);
    if (!isMissing && isOwn(sound, file)) return { module: file };
    const why =
      "cannot be found. The tsconfig's `paths` apply here, and a bundler's aliases do not";
    const imported = isMissing
      ? `${GUARDS}.missing(${quote(specifier)}, ${quote(why)})`
      : `${GUARDS}.package(${quote(specifier)}, () => require(${quote(file)}))`;
    const required = `${imported}; ${GUARDS}.required(${quote(specifier)})`;
    return { module: specifier, exports: { imported, required } };
  };

  return {
    name: "imports",
    setup(bundler) {
      const texts = new Map<string, string>();
      const virtual = (contents: string): OnResolveResult => {
        const name = memo(texts, contents, () => `import-${texts.size}`);
        return { path: name, namespace: "guarded", pluginData: contents };
      };
      bundler.onResolve({ filter: /^guarded:/ }, (args) => virtual(args.path.slice(8)));
      bundler.onResolve({ filter: /./, namespace: "file" }, async (args) => {
        const { path: specifier, importer, kind, pluginData } = args;
        if (pluginData || !graph.modules.has(importer)) return undefined;
        // The scanner knows the `paths` of each referenced project.
        const scanned = sound.imports.get(importer)?.get(specifier);
        const isSource =
          scanned && isOwn(sound, scanned) && !/\.d\.([\w.]+\.)?[cm]?ts$/.test(scanned);
        const key = `${kind} ${specifier} ${path.dirname(importer)}`;
        const target: Target | undefined = isSource
          ? { module: realPath(scanned) }
          : await memo(targets, key, () => find(bundler, args));
        if (!target) return undefined;
        if (kind !== "dynamic-import") graph.addImport(importer, specifier, target.module);
        if (!target.exports)
          return isSource && !specifier.startsWith(".") ? { path: target.module } : undefined;
        const { imported, required } = target.exports;
        if (kind === "require-call") return virtual(`module.exports = ${required};`);
        return virtual(moduleOf(imported));
      });
      const resolveDir = sound.project.root;
      bundler.onLoad({ filter: /./, namespace: "guarded" }, ({ pluginData }) => ({
        contents: pluginData as string,
        resolveDir,
      }));
    },
  };
}

import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { build, type Message, type Plugin } from "esbuild";
import type { Analysis } from "../../generator/analyse.js";
import { errorCause } from "../../generator/diagnostics/system-error.js";
import { emit } from "../../generator/emit/index.js";
import { INDEX } from "../../generator/emit/names.js";
import { Stop } from "../../generator/lock/codes.js";
import type { Registry } from "../../runtime/bindings/registry.js";

const CODE = /\.([cm]?[jt]sx?|json)$/;

/** The bindings are made in memory, so that it does not matter whether those on disk are current. */
function freshBindings({ project, model, importStyle }: NonNullable<Analysis["sound"]>): Plugin {
  const emitted = emit(model, { root: project.root, out: project.out, importStyle });
  const texts = new Map(emitted.map((file) => [path.join(project.out, file.path), file.text]));
  return {
    name: "bindings",
    setup(bundler) {
      bundler.onResolve(
        { filter: /^[./]|^[A-Za-z]:/ },
        ({ path: specifier, resolveDir, importer }) => {
          const base = path
            .resolve(importer ? path.dirname(importer) : resolveDir, specifier)
            .replace(/\.[jt]s$/, "");
          const file = [`${base}.ts`, path.join(base, INDEX)].find((candidate) =>
            texts.has(candidate),
          );
          return file === undefined ? undefined : { path: file };
        },
      );
      bundler.onLoad({ filter: /\.ts$/ }, ({ path: file }) => {
        const contents = texts.get(file);
        return contents === undefined
          ? undefined
          : { contents, loader: "ts", resolveDir: project.root };
      });
      // The output folder may not exist, and nothing is resolved from a folder that does not.
      bundler.onResolve({ filter: /^\./ }, async ({ path: specifier, importer, kind }) => {
        if (!texts.has(importer)) return undefined;
        const target = path.relative(project.root, path.resolve(path.dirname(importer), specifier));
        return bundler.resolve(`./${target}`, { resolveDir: project.root, kind });
      });
    },
  };
}

const OUTSIDE: Plugin = {
  name: "outside",
  setup(bundler) {
    // The game must share this process's runtime: kept data and links are known by their classes.
    bundler.onResolve(
      { filter: /^reflectory(\/(codegen|bindings|widgets))?$/ },
      ({ path: specifier }) => ({
        path: import.meta.resolve(specifier),
        external: true,
      }),
    );
    // Pictures, style sheets and a bundler's special imports mean nothing to saved data.
    bundler.onResolve({ filter: /\?|^virtual:/ }, ({ path: name }) => ({
      path: name,
      namespace: "asset",
    }));
    bundler.onLoad({ filter: /./ }, ({ path: file, namespace }) =>
      namespace === "asset" || !CODE.test(file)
        ? { contents: `module.exports = "";`, loader: "js" }
        : undefined,
    );
  },
};

/**
 * Bundles the marked classes and runs their modules. Only migrations, defaults and hand-written types
 * call for this.
 * @throws {Stop}
 */
export async function loadRegistry(sound: NonNullable<Analysis["sound"]>): Promise<Registry> {
  const { project } = sound;
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "reflectory-"));
  const outfile = path.join(folder, "registry.mjs");
  const base = JSON.stringify(path.join(project.root, "package.json"));
  try {
    await build({
      absWorkingDir: project.root,
      entryPoints: [path.join(project.out, INDEX)],
      outfile,
      bundle: true,
      format: "esm",
      platform: "node",
      target: "node20",
      logLevel: "silent",
      define: { "import.meta.env": "{}" },
      banner: { js: `const require = (await import("node:module")).createRequire(${base});` },
      plugins: [OUTSIDE, freshBindings(sound)],
    });
    // Standard output is the command's, and may be data.
    globalThis.console = new console.Console(process.stderr);
    const { registry } = (await import(pathToFileURL(outfile).href)) as { registry: Registry };
    // Hand-written types run their constructors here, and not in the middle of some file.
    for (const binding of registry.classes()) void binding.fields;
    return registry;
  } catch (error) {
    const [first] = (error as { errors?: Message[] } | null)?.errors ?? [];
    const at = first?.location;
    const site = at && {
      file: path.resolve(project.root, at.file),
      line: at.line,
      column: at.column + 1,
      endLine: at.line,
      endColumn: at.column + 1 + at.length,
    };
    const remedy =
      "This command imports the modules of your marked classes in Node. Move what needs a page or a running game out of their top level.";
    throw new Stop(
      "RF808",
      `The game's classes cannot be loaded: ${first?.text ?? errorCause(error)}`,
      remedy,
      site ?? undefined,
    );
  } finally {
    fs.rmSync(folder, { recursive: true, force: true });
  }
}

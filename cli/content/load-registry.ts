import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { build, transform, type Message, type Plugin } from "esbuild";
import type { SoundProject } from "../../generator/analyse.js";
import { errorCause } from "../../generator/diagnostics/system-error.js";
import { emit } from "../../generator/emit/index.js";
import { editorIndexPath, indexPath } from "../../generator/emit/names.js";
import { Stop } from "../../generator/diagnostics/stop.js";
import { decodeText } from "../../generator/text.js";
import { encodingOf } from "../../runtime/data/encoding.js";
import { runGame, type GameCode } from "./run-game.js";

const [INDEX, EDITOR_INDEX] = [indexPath("ts"), editorIndexPath("ts")];
const CODE = /\.([cm]?[jt]sx?|json)$/;
const ASSET = /\?|^virtual:|\.(png|jpe?g|gif|webp|svg|css|gl[bt]f?|mp3|ogg|wav|woff2?|ttf)$/;

/**
 * Renames a binding's top-level `fields`. Beside that name the bundler would rename each migration's
 * parameter, and errors would speak of a `fields5` that nobody wrote.
 */
async function withoutFields(text: string): Promise<string> {
  const declared = text.replace(/^const fields =/m, () => "const $fields =");
  const options = { loader: "ts", define: { fields: "$fields" } } as const;
  return declared === text ? text : (await transform(declared, options)).code;
}

/** The bindings are made in memory, so that it does not matter whether those on disk are current. */
function freshBindings({ project, model, importExtension }: SoundProject): Plugin {
  const emitted = emit(model, { ...project, language: "ts", importExtension });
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
      bundler.onLoad({ filter: /\.ts$/ }, async ({ path: file }) => {
        const contents = texts.get(file);
        return contents === undefined
          ? undefined
          : { contents: await withoutFields(contents), loader: "ts", resolveDir: project.root };
      });
      // The output folder may not exist, and nothing is resolved from a folder that does not.
      bundler.onResolve({ filter: /^\./ }, async ({ path: specifier, importer, kind }) => {
        if (!texts.has(importer)) return undefined;
        const target = path.relative(project.root, path.resolve(path.dirname(importer), specifier));
        return bundler.resolve(`./${target}`, { resolveDir: project.root, kind });
      });
      // Nor does an alias from `paths` lead into it then, so one that ends in its name is taken to.
      bundler.onResolve({ filter: /^[^./]/ }, ({ path: specifier }) => {
        const index = path.join(project.out, INDEX);
        const name = /(\w[^/]*)$/.exec(specifier.replace(/\/index(\.[jt]s)?$/, ""))?.[1];
        const meant = name === path.basename(project.out) && !fs.existsSync(index);
        return meant ? { path: index } : undefined;
      });
    },
  };
}

/** Puts today's record of the Python scripts in place of the one on disk. */
function freshRecord(record: string | undefined, contents: string | undefined): Plugin {
  return {
    name: "python",
    setup(bundler) {
      if (record === undefined || contents === undefined) return;
      const real = fs.realpathSync(record);
      bundler.onLoad({ filter: /ts$/ }, ({ path: file }) =>
        file === real || file === record ? { contents, loader: "ts" } : undefined,
      );
    },
  };
}

const OUTSIDE: Plugin = {
  name: "outside",
  setup(bundler) {
    // The game must share this process's runtime: kept data and links are known by their classes.
    bundler.onResolve({ filter: /^reflectory(\/[\w/]+)?$/ }, ({ path: specifier }) => ({
      path: import.meta.resolve(specifier),
      external: true,
    }));
    // Pictures, style sheets and a bundler's special imports mean nothing to saved data.
    bundler.onResolve({ filter: ASSET }, ({ path: name }) => ({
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

function isUtf16(file: string): boolean {
  return fs.existsSync(file) && encodingOf(fs.readFileSync(file)) !== "utf-8";
}

/**
 * Bundles the marked classes and runs their modules. Only migrations, defaults and hand-written types
 * call for this.
 * @throws {Stop}
 */
export async function loadRegistry(sound: SoundProject, record?: string): Promise<GameCode> {
  const { project, tsconfig } = sound;
  const absWorkingDir = path.dirname(tsconfig);
  const folder = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "reflectory-")));
  const outfile = path.join(folder, "registry.mjs");
  const base = JSON.stringify(path.join(project.root, "package.json"));
  const entry = [INDEX, EDITOR_INDEX].map(
    (index) => `export * from ${JSON.stringify(path.join(project.out, index))};`,
  );
  try {
    await build({
      absWorkingDir,
      stdin: { contents: entry.join("\n"), resolveDir: project.root },
      outfile,
      // The bundler cannot read UTF-16. It takes this text for a file in its working folder.
      tsconfigRaw: decodeText(fs.readFileSync(tsconfig)),
      sourcemap: "external",
      sourcesContent: false,
      bundle: true,
      format: "esm",
      platform: "node",
      target: "node20",
      logLevel: "silent",
      define: { "import.meta.env": "{}" },
      banner: { js: `const require = (await import("node:module")).createRequire(${base});` },
      plugins: [OUTSIDE, freshBindings(sound), freshRecord(project.python, record)],
    });
    return await runGame(outfile);
  } catch (error) {
    if (error instanceof Stop) throw error;
    const [first] = (error as { errors?: Message[] } | null)?.errors ?? [];
    const at = first?.location;
    const site = at && {
      file: path.resolve(absWorkingDir, at.file),
      line: at.line,
      column: at.column + 1,
      endLine: at.line,
      endColumn: at.column + 1 + at.length,
    };
    const remedy =
      site && isUtf16(site.file)
        ? "This file is UTF-16, which the bundler cannot read. Save it as UTF-8."
        : "This command bundles the modules of your marked classes. It knows the tsconfig's `paths`, but not your bundler's aliases and plugins.";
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

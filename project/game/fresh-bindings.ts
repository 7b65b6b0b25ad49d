import fs from "node:fs";
import path from "node:path";
import { transform, type Plugin } from "esbuild";
import { emit, indexPath, lockForBindings, type SoundProject } from "../../generator/internal.js";

const INDEX = indexPath("ts");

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
export function freshBindings(sound: SoundProject): Plugin {
  const { project, model, importExtension, firstImports } = sound;
  // A package that the index imported would be outside the guards, and so fail the whole bundle.
  const registry = firstImports.registry.filter((first) => "file" in first);
  const options = { ...project, language: "ts", importExtension } as const;
  const emitted = emit(
    model,
    options,
    { registry, widgets: [] },
    lockForBindings(project, model, () => sound.packages),
  );
  const texts = new Map(emitted.map((file) => [path.join(project.out, file.path), file.text]));
  return {
    name: "bindings",
    setup(bundler) {
      bundler.onResolve({ filter: /^[./]|^[A-Za-z]:/ }, (args) => {
        const folder = args.importer ? path.dirname(args.importer) : args.resolveDir;
        const base = path.resolve(folder, args.path).replace(/\.[jt]s$/, "");
        const file = [`${base}.ts`, path.join(base, INDEX)].find((each) => texts.has(each));
        return file === undefined ? undefined : { path: file };
      });
      bundler.onLoad({ filter: /\.ts$/ }, async ({ path: file }) => {
        const text = texts.get(file);
        if (text === undefined) return undefined;
        return { contents: await withoutFields(text), loader: "ts", resolveDir: project.root };
      });
      // The output folder may not exist, and nothing is resolved from a folder that does not.
      bundler.onResolve({ filter: /^\./ }, async ({ path: specifier, importer, kind }) => {
        if (!texts.has(importer)) return undefined;
        const target = path.relative(project.root, path.resolve(path.dirname(importer), specifier));
        return bundler.resolve(`./${target}`, { resolveDir: project.root, kind });
      });
      // A `paths` alias cannot resolve into a missing output folder, so it is matched by the folder's name.
      bundler.onResolve({ filter: /^[^./]/ }, ({ path: specifier }) => {
        const index = path.join(project.out, INDEX);
        const name = /(\w[^/]*)$/.exec(specifier.replace(/\/index(\.[jt]s)?$/, ""))?.[1];
        const meant = name === path.basename(project.out) && !fs.existsSync(index);
        return meant ? { path: index } : undefined;
      });
    },
  };
}

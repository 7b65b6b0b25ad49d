import fs from "node:fs";
import path from "node:path";
import type { Plugin } from "esbuild";
import type { Model } from "../../generator/index.js";
import {
  emit,
  indexPath,
  lockForBindings,
  realPath,
  type Purpose,
  type SoundProject,
} from "../../generator/internal.js";
import { stepsIndex } from "./steps-index.js";

const INDEX = indexPath("ts");

/** A package's abstract class may have its subclasses only in games. Its steps are then tried in its own objects. */
export function withTriableSteps(model: Model): Model {
  if (!model.package) return model;
  const extended = new Set(
    model.classes.flatMap((each) => (each.construct === "abstract" ? [] : each.bases)),
  );
  const classes = model.classes.map((each) =>
    each.construct === "abstract" && each.version > 1 && !extended.has(each.id)
      ? { ...each, construct: "new" as const }
      : each,
  );
  return { ...model, classes };
}

/** What a command needs of a game's code. With `steps`, its registry cannot load. */
export type Need = Purpose | "steps";

function filesFor(sound: SoundProject, purpose: Need): { path: string; text: string }[] {
  if (purpose === "steps") return [{ path: INDEX, text: stepsIndex(sound) }];
  const { project, model, importExtension, firstImports } = sound;
  // A package that the index imported would be outside the guards, and so fail the whole bundle.
  const registry = firstImports.registry.filter((first) => "file" in first);
  const options = { ...project, language: "ts", importExtension, purpose } as const;
  return emit(
    withTriableSteps(model),
    options,
    { registry, widgets: [] },
    lockForBindings(project, model, () => sound.packages),
  );
}

/** The bindings are made in memory, so that it does not matter whether those on disk are current. */
export function freshBindings(sound: SoundProject, need: Need): Plugin {
  const { project, model } = sound;
  const texts = new Map(
    filesFor(sound, need).map((file) => [path.join(project.out, file.path), file.text]),
  );
  const sources = new Set(
    model.classes.map((each) => path.resolve(project.root, each.export.file)),
  );
  /** A class's own `.ts` file needs no search, unless a compiled one beside it might be meant. */
  const sourceAt = (base: string): string | undefined =>
    sources.has(`${base}.ts`) && !fs.existsSync(`${base}.js`) ? realPath(`${base}.ts`) : undefined;
  return {
    name: "bindings",
    setup(bundler) {
      bundler.onResolve({ filter: /^[./]|^[A-Za-z]:/ }, (args) => {
        const folder = args.importer ? path.dirname(args.importer) : args.resolveDir;
        const base = path.resolve(folder, args.path).replace(/\.[jt]s$/, "");
        const file =
          [`${base}.ts`, path.join(base, INDEX)].find((each) => texts.has(each)) ??
          (texts.has(args.importer) ? sourceAt(base) : undefined);
        return file === undefined ? undefined : { path: file };
      });
      bundler.onLoad({ filter: /\.ts$/ }, ({ path: file }) => {
        const text = texts.get(file);
        if (text === undefined) return undefined;
        return { contents: text, loader: "ts", resolveDir: project.root };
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

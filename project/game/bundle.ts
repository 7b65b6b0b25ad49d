import fs from "node:fs";
import path from "node:path";
import { build, type BuildFailure, type Loader, type Message, type Plugin } from "esbuild";
import {
  editorIndexPath,
  errorCause,
  indexPath,
  realPath,
  siteOnLine,
  Stop,
  type SoundProject,
} from "../../generator/internal.js";
import { decodeText, encodingOf } from "../../runtime/internal.js";
import { freshBindings, type Need } from "./fresh-bindings.js";
import { ModuleGraph } from "./graph.js";
import { CODE, guardImports, isOwn, moduleOf } from "./imports.js";
import { SHARED_RUNTIME } from "./shared-runtime.js";
import { Edits, GUARDS, type Part } from "./source/edits.js";
import { guardReads } from "./source/guard-reads.js";
import { guardStatements } from "./source/guard-statements.js";
import { readModule } from "./source/module.js";

export interface Bundle {
  file: string;
  graph: ModuleGraph;
  parts: Part[];
  /** The text of the source map, which is needed after the files are removed. */
  sourceMap: string;
}

/** `replaced` has, by file, the text to take in place of the one on disk. */
function guardSources(
  sound: SoundProject,
  { graph, parts }: Bundle,
  replaced: Map<string, string>,
): Plugin {
  return {
    name: "sources",
    setup(bundler) {
      bundler.onLoad({ filter: /./, namespace: "file" }, ({ path: file }) => {
        if (!CODE.test(file))
          return { contents: `export default ${GUARDS}.asset(${JSON.stringify(file)});` };
        const text = replaced.get(file);
        if (file.endsWith(".json") || !isOwn(sound, file))
          return text === undefined ? undefined : { contents: text };
        const module = readModule(file, text ?? decodeText(fs.readFileSync(file)));
        graph.modules.set(file, module);
        const edits = new Edits(module, parts);
        guardStatements(edits);
        guardReads(edits);
        const loader = path.extname(file).replace(/^\.[cm]?/, "") as Loader;
        return { contents: edits.toString(), loader: loader === "js" ? "jsx" : loader };
      });
    },
  };
}

function cannotBundle(error: unknown, folder: string): Stop {
  const [first] = (error as { errors?: Message[] } | null)?.errors ?? [];
  const at = first?.location;
  const site = at && siteOnLine(path.resolve(folder, at.file), at.line, at.column + 1, at.length);
  const isUtf16 =
    site && fs.existsSync(site.file) && encodingOf(fs.readFileSync(site.file)) !== "utf-8";
  const remedy = isUtf16
    ? "This file is UTF-16, which the bundler cannot read. Save it as UTF-8."
    : "This command bundles the modules of your marked classes with esbuild. Correct what it names.";
  const message = `The game's classes cannot be loaded: ${first?.text ?? errorCause(error)}`;
  return new Stop("RF808", message, remedy, site ?? undefined);
}

/**
 * Writes the generated indexes and all that they import as one module. `record` is today's record of
 * the Python scripts. A file that cannot be bundled becomes one that fails where it is used.
 * @throws {Stop}
 */
export async function bundleGame(
  sound: SoundProject,
  file: string,
  record: string | undefined,
  need: Need,
): Promise<Bundle> {
  const { project, tsconfig } = sound;
  const absWorkingDir = path.dirname(tsconfig);
  const base = JSON.stringify(path.join(project.root, "package.json"));
  const indexes = [indexPath("ts"), ...(need === "content" ? [editorIndexPath("ts")] : [])];
  const entry = indexes.map(
    (index) => `export * from ${JSON.stringify(path.join(project.out, index))};`,
  );
  const replaced = new Map<string, string>();
  if (record !== undefined) replaced.set(realPath(project.python!), record);
  for (;;) {
    const bundle: Bundle = { file, graph: new ModuleGraph(), parts: [], sourceMap: "" };
    try {
      await build({
        absWorkingDir,
        stdin: { contents: entry.join("\n"), resolveDir: project.root },
        outfile: file,
        // The bundler cannot read UTF-16. It takes this text for a file in its working folder.
        tsconfigRaw: decodeText(fs.readFileSync(tsconfig)),
        sourcemap: "external",
        sourcesContent: false,
        bundle: true,
        keepNames: true,
        format: "esm",
        platform: "node",
        target: "node20",
        logLevel: "silent",
        define: { "import.meta.env": "{}" },
        banner: { js: `const require = (await import("node:module")).createRequire(${base});` },
        plugins: [
          SHARED_RUNTIME,
          freshBindings(sound, need),
          guardImports(sound, bundle.graph),
          guardSources(sound, bundle, replaced),
        ],
      });
      return { ...bundle, sourceMap: fs.readFileSync(`${file}.map`, "utf8") };
    } catch (error) {
      const known = replaced.size;
      for (const { location, text } of (error as Partial<BuildFailure>).errors ?? []) {
        const broken = path.resolve(absWorkingDir, location?.file ?? "");
        if (!/\.[cm]?[jt]sx?$/.test(broken) || !fs.existsSync(broken)) continue;
        const why = `cannot be bundled, at line ${location!.line}: ${text}`;
        const fails = isOwn(sound, broken)
          ? `${GUARDS}.missing(${JSON.stringify(broken)}, ${JSON.stringify(why)})`
          : `(() => { throw new Error(${JSON.stringify(text)}); })()`;
        if (!replaced.has(broken)) replaced.set(broken, moduleOf(fails));
      }
      if (replaced.size === known) throw cannotBundle(error, absWorkingDir);
    }
  }
}

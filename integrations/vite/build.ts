import fs from "node:fs";
import path from "node:path";
import type { Logger, Plugin, ResolvedConfig } from "vite";
import { configOf } from "./environments.js";
import type { Generation } from "./generation.js";

/** Generates before a build, and before each rebuild of `vite build --watch`. */
export function buildPlugin(generationAt: (root: string) => Generation): Plugin {
  let config: ResolvedConfig;
  let watching: Generation | undefined;
  return {
    name: "reflectory:build",
    apply: "build",
    enforce: "pre",
    configResolved: (resolved) => void (config = resolved),
    // Rolldown wraps what any later hook throws in an error of its own, with a stack trace.
    async options() {
      const { root, build, logger } = configOf(this, config);
      if (build.watch) return;
      const generation = generationAt(root);
      await generateOrThrow(generation, logger).finally(() => generation.session.close());
    },
    async buildStart() {
      const { root, build, logger } = configOf(this, config);
      if (!build.watch) return;
      const { session } = (watching ??= generationAt(root));
      try {
        await generateOrThrow(watching, logger);
      } finally {
        // Bindings also depend on files that the bundle leaves out, such as those of types alone.
        const outDir = path.resolve(root, build.outDir);
        for (const file of session.watched().flatMap((place) => filesAt(place, outDir))) {
          if (session.affects(file)) this.addWatchFile(file);
        }
      }
    },
    async closeWatcher() {
      await watching?.session.close();
      watching = undefined;
    },
  };
}

async function generateOrThrow(generation: Generation, logger: Logger): Promise<void> {
  const outcome = await generation.run();
  if (outcome.failed) throw generation.error(outcome);
  generation.log(outcome, logger);
}

/** Lists files one by one. Watching a folder would include the build's output, and rebuild for ever. */
function filesAt(place: string, outDir: string): string[] {
  const stats = fs.lstatSync(place, { throwIfNoEntry: false });
  if (!stats || place === outDir) return [];
  if (!stats.isDirectory()) return [place];
  return fs
    .readdirSync(place)
    .filter((name) => name !== "node_modules" && !name.startsWith("."))
    .flatMap((name) => filesAt(path.join(place, name), outDir));
}

import path from "node:path";
import { normalizePath, type Plugin, type ResolvedConfig, type ResolveFn, type Rollup } from "vite";
import { memo } from "../../../runtime/internal.js";
import { environmentsOf } from "../environments.js";
import { HELPER } from "./compiled.js";
import { isInstalled, isScript, isUnrelatedPackage } from "./modules.js";
import { stripMarkers } from "./strip.js";
import { Tracer, type Resolve } from "./tracer.js";

/** Text without any of these has no decorator, no `accessor` field and no kind of its own. */
const WORTH_PARSING = /(?:^|[^"'])@|__decorate|accessor|reflectory/;

/** Removes the markers before Vite compiles a module. It needs no scan, only the text in hand. */
export function stripPlugin(): Plugin {
  /** By file, the modules whose markers were traced through it. */
  const dependents = new Map<string, Set<string>>();
  let config: ResolvedConfig;
  let resolvePlainly: ResolveFn;

  function resolverFor(context: Rollup.TransformPluginContext): Resolve {
    const known = new Map<string, ReturnType<Resolve>>();
    const resolve: Resolve = async (specifier, importer) => {
      const found = await context.resolve(specifier, importer);
      // Neither an external package's name nor a pre-bundled copy says where a marker is declared.
      const isSource = found && !found.external && !found.id.startsWith(config.cacheDir);
      const id = isSource ? found.id : await resolvePlainly(specifier, importer);
      return id && path.isAbsolute(id) ? fileOf(id) : undefined;
    };
    return (...asked) => memo(known, asked.join("\0"), () => resolve(...asked));
  }

  return {
    name: "reflectory:strip",
    enforce: "pre",
    configResolved(resolved) {
      config = resolved;
      resolvePlainly = config.createResolver();
    },

    transform: {
      filter: { id: /\.[cm]?[jt]sx?(?:\?|$)/, code: WORTH_PARSING },
      async handler(text, id) {
        const file = fileOf(id);
        // An installed package's JavaScript has been compiled, so it has no decorator syntax.
        const isCompiled = isInstalled(file) && file.endsWith("js");
        if (isCompiled && (!text.includes(HELPER) || isUnrelatedPackage(file))) return undefined;
        // Vite before 6.3 ignores the filter.
        if (!isScript(file) || !WORTH_PARSING.test(text)) return undefined;
        const tracer = new Tracer(resolverFor(this));
        const edits = await stripMarkers(file, text, tracer, async () => {
          const { findMarkerDecorators } = await import("../../../generator/scan/internal.js");
          const found = await findMarkerDecorators(file, text);
          for (const source of found.sources) tracer.consulted.add(normalizePath(source));
          return found.offsets;
        });
        for (const other of tracer.consulted) {
          if (other === file || isInstalled(other)) continue;
          // The import of this file may have been removed, and then Vite would not watch it.
          this.addWatchFile(other);
          memo(dependents, other, () => new Set()).add(file);
        }
        if (!edits) return undefined;
        return { code: edits.toString(), map: edits.generateMap({ hires: "boundary" }) };
      },
    },

    // When an import changes, Vite keeps the importer's code and only renews the import's address.
    configureServer(server) {
      const environments = environmentsOf(server);
      server.watcher.on("all", (_event, changed) => {
        for (const file of dependents.get(normalizePath(changed)) ?? []) {
          for (const { moduleGraph } of Object.values(environments)) moduleGraph.onFileChange(file);
        }
      });
    },
  };
}

function fileOf(id: string): string {
  return normalizePath(id.replace(/\?.*/s, ""));
}

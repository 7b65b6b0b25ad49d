// The page, and the two modules that join the editor to a project.
import { hash } from "node:crypto";
import { createRequire } from "node:module";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { normalizePath, type Plugin, type ViteDevServer } from "vite";
import { editorIndexPath, indexPath, type Project } from "../../generator/internal.js";
import type { ProjectInfo } from "./protocol.js";

const HERE = fileURLToPath(import.meta.url);
/** The folder of the compiled package. */
export const OWN_CODE = fileURLToPath(new URL("../..", import.meta.url));
const ENTRY = "/@reflectory/editor.js";
const CODE = "/@reflectory/project.js";

/** React's plugins refuse to run a component unless the page has these, which they add to the game's. */
const REACT_PREAMBLE = `window.$RefreshReg$ = () => {};
    window.$RefreshSig$ = () => (type) => type;
    window.__vite_plugin_react_preamble_installed__ = true;`;

export const PAGE = `<!doctype html>
<html lang="en" style="background: #17181c; color-scheme: dark">
  <meta charset="utf-8" />
  <meta name="viewport" content="width=device-width" />
  <title>Reflectory</title>
  <link rel="icon" href="data:," />
  <script type="module" src="/@vite/client"></script>
  <script type="module" src="${ENTRY}"></script>
  <body></body>
</html>
`;

function specifier(file: string): string {
  return JSON.stringify(normalizePath(file));
}

/** The project's code is imported late, so that the editor is there to say why that failed. */
function entryModule({ root, content }: Project): string {
  const key = hash("sha256", content).slice(0, 16);
  const info: ProjectInfo = { name: path.basename(root), key, content };
  return `
    import ${specifier(createRequire(HERE).resolve("dockview/dist/styles/dockview.css"))};
    import { start } from ${specifier(path.join(HERE, "../../app/main.js"))};
    ${REACT_PREAMBLE}
    const editor = start(${JSON.stringify(info)}, () => import("${CODE}"));
    import.meta.hot.accept("${CODE}", (code) => editor.codeChanged(code));
    import.meta.hot.on("vite:error", () => editor.tryBuild("error"));
    import.meta.hot.on("reflectory:lock", () => editor.tryBuild("files"));
    import.meta.hot.on("reflectory:mended", () => editor.codeMended());
    import.meta.hot.on("reflectory:content", (location) => editor.contentChanged(location));`;
}

/** The generated registry's file, and then the widgets'. */
export function indexesOf({ out, language }: Project): [string, string] {
  return [path.join(out, indexPath(language)), path.join(out, editorIndexPath(language))];
}

function codeModule(project: Project): string {
  const [registry, widgets] = indexesOf(project);
  const { editor } = project;
  return `
    export { registry } from ${specifier(registry)};
    export { widgets } from ${specifier(widgets)};
    export const loadExtras = async () => ${editor ? `import(${specifier(editor)})` : "({})"};`;
}

/** Has each page import all of the project's own modules anew, and keep running. */
async function reloadCode({ moduleGraph, ws, reloadModule }: ViteDevServer): Promise<void> {
  ws.send("reflectory:mended");
  const code = moduleGraph.getModuleById(CODE);
  if (!code) return;
  const [modules, now] = [new Set([code]), Date.now()];
  for (const module of modules) {
    moduleGraph.invalidateModule(module, new Set(), now, true);
    for (const each of module.importedModules) {
      const file = each.file ?? "";
      const isShared = file.startsWith(normalizePath(OWN_CODE)) || /\/node_modules\//.test(file);
      if (!isShared) modules.add(each);
    }
  }
  await reloadModule(code);
}

/** As much of Vite's module graph as both version 5 and the later ones have. */
interface ModuleGraph<Module> {
  getModuleById(id: string): Module | undefined;
  invalidateModule(module: Module, seen: Set<Module>, timestamp: number, isHmr: boolean): void;
}

/**
 * The modules to update for a changed file. Vite reloads the page, which ends the undo history, for any
 * HTML file, and for a change that reaches a module which nothing imports any more, such as the bindings
 * of a renamed class. For those the page imports the project's code anew instead.
 */
function withoutReload<Module extends { importers: Set<Module> }>(
  graph: ModuleGraph<Module>,
  { file, modules, timestamp }: { file: string; modules: Module[]; timestamp: number },
): Module[] {
  const code = graph.getModuleById(CODE);
  if (!code) return modules;
  const reached = new Set(modules);
  for (const module of reached) {
    if (module !== code) for (const importer of module.importers) reached.add(importer);
  }
  const reloads = file.endsWith(".html") || [...reached].some((each) => each.importers.size === 0);
  if (!reloads) return modules;
  for (const module of modules) graph.invalidateModule(module, new Set(), timestamp, true);
  return [code];
}

export function pagePlugin(project: Project): Plugin {
  const generated = indexesOf(project).map(normalizePath);
  return {
    name: "reflectory:editor",
    enforce: "pre",
    api: { reloadCode },
    resolveId(id) {
      if (id === ENTRY || id === CODE) return id;
      // Until the first run succeeds these are missing, and Vite's error would hide the generator's.
      if (generated.includes(id)) return id;
      // Classes are known by identity, so the game and the editor must share one copy of these.
      if (/^reflectory(\/|$)/.test(id)) {
        return this.resolve(normalizePath(fileURLToPath(import.meta.resolve(id))), HERE);
      }
      return /^three(\/|$)/.test(id) ? this.resolve(id, HERE) : undefined;
    },
    load: (id) => (id === ENTRY ? entryModule(project) : id === CODE ? codeModule(project) : null),
    // Left alone, Vite makes up a source map for each, which for three.js takes longer than all else.
    transform: (code, id) =>
      id.startsWith(normalizePath(OWN_CODE)) ||
      /\/node_modules\/(three|dockview|@?lit|@xyflow|@dagrejs|d3-)/.test(id)
        ? { code, map: { mappings: "" } }
        : null,
    hotUpdate: {
      order: "post",
      handler(change) {
        return withoutReload(this.environment.moduleGraph, change);
      },
    },
    // Vite calls this only where it does not know `hotUpdate`, which is in version 5.
    handleHotUpdate: {
      order: "post",
      handler: (change) => withoutReload(change.server.moduleGraph, change),
    },
    configureServer({ watcher, ws }) {
      watcher.add([project.content, project.lock]);
      watcher.on("all", (_event, file) => {
        if (file === project.lock) ws.send("reflectory:lock");
        if (!file.startsWith(project.content + path.sep)) return;
        ws.send("reflectory:content", normalizePath(path.relative(project.content, file)));
      });
    },
  };
}

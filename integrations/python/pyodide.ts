// Finds Pyodide and starts instances of it. Its address is computed, so no bundler follows it.
import type * as Pyodide from "pyodide";
import { memo, outdatedPeers, reason } from "../../runtime/internal.js";
import { LIBRARY } from "./generated/library.js";
import { node, settings } from "./settings.js";

type Options = NonNullable<Parameters<typeof Pyodide.loadPyodide>[0]>;
export type Streams = Pick<Options, "stdout" | "stderr">;

const INSTALL = "Python scripts need Pyodide. Install it with `npm install pyodide`";
const EMPTY_MODULE = [0, 97, 115, 109, 1, 0, 0, 0];

/** Imports the package `reflectory` from text. JSON's lists and strings are also Python's. */
const IMPORT_LIBRARY = `
def start(sources):
    import importlib.machinery, sys

    class Importer:
        def find_spec(self, name, path=None, target=None):
            if name in sources:
                return importlib.machinery.ModuleSpec(name, self, is_package="." not in name)

        def create_module(self, spec):
            return None

        def exec_module(self, module):
            exec(compile(sources[module.__name__], f"<{module.__name__}>", "exec"), vars(module))

    sys.meta_path.insert(0, Importer())
    import reflectory._bridge
    del sys.meta_path[0]

start(dict(${JSON.stringify(Object.entries(LIBRARY))}))
del start
`;

function folderInNode(process: NodeJS.Process): string {
  const path = process.getBuiltinModule("node:path");
  const { createRequire } = process.getBuiltinModule("node:module");
  const { fileURLToPath } = process.getBuiltinModule("node:url");
  const given = settings.pyodide;
  if (given !== undefined) {
    const folder = path.resolve(given.startsWith("file:") ? fileURLToPath(given) : given);
    const { existsSync } = process.getBuiltinModule("node:fs");
    if (existsSync(path.join(folder, "pyodide.asm.wasm"))) return folder + path.sep;
    throw new Error(`${INSTALL}. It is not in ${folder}`);
  }
  for (const from of [import.meta.url, path.resolve("package.json")]) {
    try {
      return path.dirname(createRequire(from).resolve("pyodide/package.json")) + path.sep;
    } catch {
      // A linked package does not see the game's dependencies, but the working folder may.
    }
  }
  throw new Error(INSTALL);
}

/** Pyodide waits for ever on WebAssembly that it cannot load, so the causes are looked for first. */
async function folderInPage(): Promise<string> {
  const base = (import.meta as { env?: { BASE_URL?: string } }).env?.BASE_URL ?? "";
  const given = (settings.pyodide ?? `${base}pyodide`).replace(/\/?$/, "/");
  const folder = new URL(given, globalThis.document?.baseURI ?? location.href).href;
  const answer = await fetch(`${folder}pyodide.asm.wasm`, { method: "HEAD" }).catch(() => {});
  if (!answer?.ok || answer.headers.get("content-type") !== "application/wasm") {
    throw new Error(
      `${INSTALL}, and serve its files at ${folder}, as the Vite plugin does. There is no pyodide.asm.wasm of the type application/wasm there`,
    );
  }
  await WebAssembly.compile(new Uint8Array(EMPTY_MODULE)).catch((error) => {
    throw new Error(`Python needs WebAssembly, which this page refuses: ${reason(error)}`);
  });
  return folder;
}

async function load(folder: string, options: Options): Promise<Pyodide.PyodideAPI> {
  const file = `${folder}pyodide.mjs`;
  const address = node ? node.getBuiltinModule("node:url").pathToFileURL(file).href : file;
  const loader: typeof Pyodide = await import(/* @vite-ignore */ /* webpackIgnore: true */ address);
  const outdated = outdatedPeers("Python", { pyodide: loader.version });
  if (outdated) throw new Error(outdated);
  // Without a `packageBaseUrl`, Pyodide falls back on its CDN for packages.
  const loading = loader.loadPyodide({ ...options, indexURL: folder, packageBaseUrl: folder });
  // As Python's `main` returns, Emscripten makes its 0 the exit code of the whole process.
  const exitCode = node?.exitCode;
  const pyodide = await loading;
  if (node?.exitCode === 0) node.exitCode = exitCode;
  return pyodide;
}

/**
 * The memory of an interpreter that has booted and run no script. Starting from it is ten times as
 * quick. Pyodide does not promise this API, so where it fails each interpreter boots by itself.
 */
async function takeSnapshot(folder: string): Promise<Uint8Array | undefined> {
  const pyodide = await load(folder, { _makeSnapshot: true });
  pyodide.runPython(IMPORT_LIBRARY);
  try {
    return pyodide.makeMemorySnapshot();
  } catch {
    return undefined;
  }
}

const snapshots = new Map<string, Promise<Uint8Array | undefined>>();

/** A new instance, with memory of its own, in which `reflectory` is imported. */
export async function startPyodide(streams: Streams): Promise<Pyodide.PyodideAPI> {
  const folder = node ? folderInNode(node) : await folderInPage();
  const snapshot = await memo(snapshots, folder, () => takeSnapshot(folder)).catch((error) => {
    snapshots.delete(folder);
    throw error;
  });
  const pyodide = await load(folder, { ...streams, ...(snapshot && { _loadSnapshot: snapshot }) });
  if (!snapshot) pyodide.runPython(IMPORT_LIBRARY);
  return pyodide;
}

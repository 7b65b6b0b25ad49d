// Lets a game import its data files as people save them, and in development reloads them into its live objects.
import path from "node:path";
import { normalizePath, type ErrorPayload, type Plugin, type ViteDevServer } from "vite";
import { renderDiagnostics } from "../../generator/index.js";
import { loadProject, realPath } from "../../generator/internal.js";
import type { DataFile } from "../../project/index.js";
import type { Problem } from "../../runtime/index.js";
import { attempt, decodeText, isPlain, type Data } from "../../runtime/internal.js";
import { GenerationError } from "./generation.js";
import { locateProject } from "./project-folder.js";

const CHANGED = "reflectory:data";
const REFUSED = "reflectory:data-refused";
const IS_JSON = /\.jsonc?$/;
const LIVE = "\0reflectory-data:";

const liveId = (file: string): string => `${LIVE}${file}.js`;

/** The commands' code, which a project without data files never loads. */
const commands = (): Promise<typeof import("../../project/index.js")> =>
  import("../../project/index.js");

/** A data file, whose `name` is its path from the project's root. */
type Files = Map<string, DataFile>;

async function findFiles(root: string, config: string | undefined): Promise<Files> {
  const { project } = loadProject(locateProject(root, config));
  const found = project?.data ? (await commands()).findDataFiles(project) : [];
  return new Map(
    found.map((each) => [
      normalizePath(each.file),
      { ...each, name: normalizePath(path.relative(realPath(project!.root), each.file)) },
    ]),
  );
}

/** The problems of a file as `check` prints them, each with its line. */
async function errorOf(
  source: DataFile,
  problems: readonly Problem[],
): Promise<ErrorPayload["err"]> {
  const { diagnose, readDataFile } = await commands();
  const text = decodeText(readDataFile(source.file));
  const diagnostics = diagnose({
    source: { ...source, text },
    problems,
    severity: "error",
    remedy: "Correct the file, and save it again.",
  });
  const site = diagnostics[0]?.site;
  const loc = site && { file: site.file, line: site.line, column: site.column };
  return {
    plugin: "reflectory",
    message: renderDiagnostics(diagnostics),
    stack: "",
    ...(loc && { loc }),
  };
}

/** The file as strict JSON, or else why it is none. */
async function read(source: DataFile): Promise<string | ErrorPayload["err"]> {
  const { parseDataFile, readDataFile } = await commands();
  return attempt(
    () => JSON.stringify(parseDataFile(readDataFile(source.file))),
    ({ problems }) => errorOf(source, problems),
  );
}

/** A page that has loaded nothing of the file with `fromPlain` can only start again. */
function liveModule({ name, entry: { type, holds } }: DataFile, json: string): string {
  const data = JSON.parse(json) as Data;
  const names = Object.keys(isPlain(data) ? data : {}).filter(
    (key) => /^[a-z_$][\w$]*$/i.test(key) && key !== "default",
  );
  return `import { openLiveFile } from "reflectory/codegen";
const spec = ${JSON.stringify({ file: name, type, holds })};
const live = openLiveFile(spec, ${JSON.stringify(json)});
export default live.data;
${names.map((key, index) => `const _${index} = live.data.${key}; export { _${index} as ${key} };`).join("\n")}
import.meta.hot?.on("${CHANGED}", ({ file, json }) => {
  if (file !== spec.file) return;
  if (!live.isLoaded) return globalThis.location.reload?.();
  const problems = live.update(json).map(({ path, message, segments }) => ({ path, message, segments }));
  if (problems.length > 0) import.meta.hot.send("${REFUSED}", { file, problems });
  else globalThis.document?.querySelectorAll("vite-error-overlay").forEach((overlay) => overlay.close());
});
`;
}

/** The problems that a page has sent, as far as they have the form of such. */
function problemsFrom(sent: unknown): Problem[] {
  return (Array.isArray(sent) ? sent : []).map((each: Partial<Problem> | null): Problem => {
    const keys = Array.isArray(each?.segments) ? each.segments.slice(1) : [];
    const segments = keys.filter((key) => typeof key === "string" || typeof key === "number");
    return {
      path: String(each?.path),
      message: String(each?.message),
      segments: ["", ...segments],
    };
  });
}

export function dataPlugin(config: string | undefined): Plugin {
  let root = "";
  /** Present if it serves pages. */
  let server: ViteDevServer | undefined;
  let files: Promise<Files> | undefined;
  const all = (): Promise<Files> => (files ??= findFiles(root, config));
  const find = async (file: string): Promise<DataFile | undefined> =>
    IS_JSON.test(file) ? (await all()).get(file) : undefined;
  /** The files that a page has asked for in vain. It has no objects, and starts again after the fix. */
  const failed = new Set<string>();

  return {
    name: "reflectory:data",
    enforce: "pre",
    configResolved: (resolved) => void (root = resolved.root),
    watchChange: (file) => void (IS_JSON.test(file) && (files = undefined)),

    configureServer(started) {
      const {
        ws,
        config: { logger, plugins },
      } = started;
      if (!plugins.some(({ name }) => name.startsWith("vitest"))) server = started;
      ws.on(REFUSED, async (sent: { file?: unknown; problems?: unknown } | null, client) => {
        const source = [...(await all()).values()].find(({ name }) => name === sent?.file);
        const err =
          source && (await errorOf(source, problemsFrom(sent!.problems)).catch(() => undefined));
        if (!err) return;
        logger.error(err.message);
        client.send({ type: "error", err });
      });
    },

    // Vite resolves no imports in a module whose id ends in `.json`, so a page gets a module with another id.
    async resolveId(specifier, importer, options) {
      if (!server || options.ssr || !IS_JSON.test(specifier)) return undefined;
      const resolved = await this.resolve(specifier, importer, { ...options, skipSelf: true });
      return resolved && (await find(resolved.id)) ? liveId(resolved.id) : resolved;
    },

    async load(id) {
      const isLive = id.startsWith(LIVE);
      const file = isLive ? id.slice(LIVE.length, -".js".length) : id;
      const source = await find(file);
      if (!source) return undefined;
      if (isLive) server?.watcher.add(file);
      const json = await read(source);
      if (typeof json !== "string") {
        failed.add(file);
        throw new GenerationError(json.message);
      }
      if (isLive) return liveModule(source, json);
      // Vite makes the module of a `.json` file.
      return id.endsWith(".json") ? json : `export default JSON.parse(${JSON.stringify(json)});`;
    },

    async handleHotUpdate({
      file,
      read: waitForText,
      server: {
        ws,
        moduleGraph,
        config: { logger },
      },
    }) {
      const module = moduleGraph.getModuleById(liveId(file));
      const source = module && (await find(file));
      if (!source) return;
      moduleGraph.invalidateModule(module);
      // An editor may empty the file before it writes.
      await waitForText();
      const json = await read(source);
      if (typeof json !== "string") {
        logger.error(json.message);
        // With no page connected, Vite would keep the message for the next page, even after the fix.
        if (ws.clients.size > 0) ws.send({ type: "error", err: json });
      } else if (failed.delete(file)) ws.send({ type: "full-reload" });
      else ws.send(CHANGED, { file: source.name, json });
    },
  };
}

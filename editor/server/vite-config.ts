// What the editor takes of a project's own Vite configuration: how its modules are found and compiled.
import fs from "node:fs";
import path from "node:path";
import {
  loadConfigFromFile,
  type Alias,
  type AliasOptions,
  type Plugin,
  type PluginOption,
  type UserConfig,
  type ViteDevServer,
} from "vite";
import { displayPath, errorCause } from "../../generator/internal.js";

/** In the order in which Vite looks for them. */
const NAMES = ["js", "mjs", "ts", "cjs", "mts", "cts"].map((ending) => `vite.config.${ending}`);
/** The editor and the game share one copy of each of these packages, so no alias may lead elsewhere. */
const SHARED = ["reflectory", "reflectory/world", "three", "three/addons/", "lit", "dockview"];

export interface ProjectSettings {
  plugins: Plugin[];
  alias: Alias[];
  define: NonNullable<UserConfig["define"]>;
}

const NO_SETTINGS: ProjectSettings = { plugins: [], alias: [], define: {} };

async function pluginsIn(option: PluginOption): Promise<Plugin[]> {
  const settled = await option;
  if (!Array.isArray(settled)) return settled ? [settled as Plugin] : [];
  return (await Promise.all(settled.map(pluginsIn))).flat();
}

/**
 * Keeps a plugin from adding routes, which the reading cookie would reach, and from answering the
 * editor's changes, which it might with a reload.
 */
function withoutServing(plugin: Plugin): Plugin {
  const { configureServer: hook } = plugin;
  const configure = typeof hook === "function" ? hook : hook?.handler;
  const middlewares = { stack: [], use: (): unknown => middlewares };
  const configureServer: Plugin["configureServer"] = async function (server) {
    // The hook may return a second one, which is for routes behind Vite's own.
    await configure?.call(
      this,
      Object.create(server, { middlewares: { value: middlewares } }) as ViteDevServer,
    );
  };
  return Object.assign(plugin, {
    configureServer,
    hotUpdate: undefined,
    handleHotUpdate: undefined,
  });
}

function aliasesIn(options: AliasOptions = []): Alias[] {
  return Array.isArray(options)
    ? options
    : Object.entries(options).map(([find, replacement]) => ({ find, replacement }));
}

/** An alias to `/src` starts at the game's root, which need not be the editor's. */
function fromRoot(alias: Alias, root: string): Alias {
  const first = /^\/[^/$]+/.exec(alias.replacement)?.[0];
  const isBelow =
    first && fs.existsSync(path.join(root, first)) && !alias.replacement.startsWith(root);
  return isBelow ? { ...alias, replacement: path.join(root, alias.replacement) } : alias;
}

/** Where in the project's own files an error was thrown. A syntax error's message has its place already. */
function placeOf(error: unknown, root: string): string | undefined {
  const frames = String((error as Error | undefined)?.stack).matchAll(
    /^ +at (?:.*? \()?(.+)(:\d+:\d+)\)?$/gm,
  );
  const [, file, line] =
    [...frames].find(([, each]) => each!.startsWith(root) && !each!.includes("node_modules")) ?? [];
  return file && displayPath(process.cwd(), file) + line;
}

async function readSettings(file: string, root: string): Promise<ProjectSettings> {
  const environment = {
    command: "serve",
    mode: "development",
    isSsrBuild: false,
    isPreview: false,
  } as const;
  const { config } = (await loadConfigFromFile(environment, file, root, "silent"))!;
  const gameRoot = path.resolve(root, config.root ?? "");
  // The editor brings Reflectory's plugins itself.
  const plugins = (await pluginsIn(config.plugins)).filter(
    ({ name = "" }) => !name.startsWith("reflectory:"),
  );
  return {
    plugins: plugins.map(withoutServing),
    alias: aliasesIn(config.resolve?.alias).map((each) => fromRoot(each, gameRoot)),
    define: config.define ?? {},
  };
}

/**
 * Runs `start` with the project's settings. If the configuration or one of its plugins throws, this
 * warns and runs `start` without them, since many projects' classes need none.
 */
export async function withViteConfig<Server>(
  root: string,
  start: (settings: ProjectSettings) => Promise<Server>,
): Promise<Server> {
  const file = NAMES.map((name) => path.join(root, name)).find((each) => fs.existsSync(each));
  if (!file) return start(NO_SETTINGS);
  let unfinished: ViteDevServer | undefined;
  const noteServer: Plugin = {
    name: "reflectory:note-server",
    enforce: "pre",
    configureServer: (server) => void (unfinished = server),
  };
  // Vite runs a bundle of the configuration, whose lines only its source map can tell.
  process.setSourceMapsEnabled(true);
  try {
    const settings = await readSettings(file, root);
    return await start({ ...settings, plugins: [noteServer, ...settings.plugins] });
  } catch (error) {
    // Its watcher would keep the process alive.
    await unfinished?.close();
    const place = placeOf(error, root) ?? displayPath(process.cwd(), file);
    console.warn(
      `warning: ${place}: The editor runs without this Vite configuration, which failed: ${errorCause(error)}`,
    );
    return await start(NO_SETTINGS);
  } finally {
    process.setSourceMapsEnabled(false);
  }
}

/** Runs after every other plugin, and puts the editor's `settings` back in place of what those made of them. */
export function settingsPlugin(settings: () => UserConfig): Plugin {
  const isShared = ({ find }: Alias): boolean =>
    SHARED.some((id) =>
      typeof find === "string" ? id === find || id.startsWith(`${find}/`) : id.search(find) >= 0,
    );
  return {
    name: "reflectory:settings",
    enforce: "post",
    config: {
      order: "post",
      handler(config) {
        const alias = aliasesIn(config.resolve?.alias).filter((each) => !isShared(each));
        Object.assign(config, settings(), { resolve: { ...config.resolve, alias } });
      },
    },
  };
}

import path from "node:path";
import { unescape } from "node:querystring";
import { normalizePath, type Plugin, type ResolvedConfig } from "vite";
import { environmentsOf, type HookContext } from "./environments.js";
import { GenerationError, type Generation } from "./generation.js";
import { serveKeep } from "./keep.js";
import { LiveBindings } from "./live-bindings.js";
import { isScript } from "./strip/modules.js";

const STOPPED = "Reflectory could not generate the bindings, for the reasons above.";

/** As much of Vitest's plugin interface as is used here. */
interface VitestHooks {
  configureVitest(context: { vitest: { config: { watch: boolean; reporters: unknown[] } } }): void;
}

/** Generates when a dev server or Vitest starts, and again on each change that matters. */
export function servePlugin(generationAt: (root: string) => Generation): Plugin & VitestHooks {
  // On a restart one plugin may serve two servers, as the new starts before the old has closed.
  const byEnvironment = new WeakMap<object, LiveBindings>();
  let newest: LiveBindings | undefined;
  let isTesting = false;
  const liveOf = ({ environment }: HookContext): LiveBindings | undefined =>
    environment ? byEnvironment.get(environment) : newest;

  return {
    name: "reflectory:serve",
    apply: "serve",
    enforce: "pre",

    async configureServer(server) {
      const live = new LiveBindings(generationAt(server.config.root), server);
      newest = live;
      isTesting = server.config.plugins.some(({ name }) => name.startsWith("vitest"));
      for (const environment of Object.values(environmentsOf(server)))
        byEnvironment.set(environment, live);
      await live.generate();
      serveKeep(server, live.generation.session);

      server.ws.on("connection", (socket) => {
        const overlay = live.overlay();
        if (overlay) socket.send(JSON.stringify(overlay));
      });
      // A page that loads during a run waits for it, and one that loads after a failure gets no code.
      server.middlewares.use(async (request, response, next) => {
        const file = requestedFile(server.config, request.url ?? "");
        if (!isScript(file)) return next();
        await live.settled();
        if (!live.failure || !live.isSource(file)) return next();
        response.writeHead(503, { "content-type": "text/plain; charset=utf-8" });
        response.end(live.generation.render(live.failure));
      });
    },

    async watchChange(file) {
      await liveOf(this)?.changed(file);
    },

    async hotUpdate({ file, modules }) {
      const live = liveOf(this);
      // Vite 6.0 does not wait for `watchChange`, as the others do.
      await live?.settled();
      return live?.modulesToUpdate(this.environment.name, file, modules);
    },

    // Vite calls this only where it does not know `hotUpdate`, which is in version 5.
    handleHotUpdate: ({ file, modules }) => newest?.modulesToUpdate("client", file, modules),

    // Vitest before 3.1 has no `configureVitest`, but it resolves a test file before each rerun.
    async resolveId(id) {
      if (isTesting && path.isAbsolute(id)) await liveOf(this)?.settled();
    },

    // Tests and server-side modules do not come through the middleware.
    async load(id, options) {
      const live = liveOf(this);
      if (!live || !(options?.ssr || isTesting) || !isScript(id)) return;
      await live.settled();
      if (live.failure && live.isSource(id)) throw live.generation.error(live.failure);
    },

    configureVitest({ vitest }) {
      const live = newest;
      // The errors are printed already. A single run has nothing to wait for.
      if (live?.failure && !vitest.config.watch) throw new GenerationError(STOPPED);
      // Vitest reruns as soon as its own watcher fires, but it does wait for its reporters.
      vitest.config.reporters.push({ onTestRunStart: () => live?.settled() });
    },

    async buildEnd() {
      await liveOf(this)?.generation.session.close();
    },
  };
}

/** The file that an address of the dev server names. It need not exist. */
function requestedFile({ root, base }: ResolvedConfig, url: string): string {
  const address = unescape(url.replace(/\?.*/, "")).replace(base, "/");
  const outside = /^\/@fs\/(.*)/.exec(address)?.[1];
  return normalizePath(outside ? path.resolve("/", outside) : path.join(root, address));
}

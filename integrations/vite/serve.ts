import type { Plugin } from "vite";
import { GenerationError, type Generation } from "./generation.js";
import { isSource, LiveBindings } from "./live-bindings.js";

const STOPPED = "Reflectory could not generate the bindings, for the reasons above.";

/** As much of Vitest's plugin interface as is used here. */
interface VitestHooks {
  configureVitest(context: { vitest: { config: { watch: boolean; reporters: unknown[] } } }): void;
}

/** Generates when a dev server or Vitest starts, and again on each change that matters. */
export function servePlugin(generationAt: (root: string) => Generation): Plugin & VitestHooks {
  // On a restart one plugin may serve two servers, as the new starts before the old has closed.
  const lives = new WeakMap<object, LiveBindings>();
  let newest: LiveBindings | undefined;

  return {
    name: "reflectory:serve",
    apply: "serve",
    enforce: "pre",

    async configureServer(server) {
      const live = new LiveBindings(generationAt(server.config.root), server);
      newest = live;
      for (const environment of Object.values(server.environments)) lives.set(environment, live);
      const outcome = await live.start();
      live.generation.log(outcome, server.config.logger);

      server.ws.on("vite:client:connect", (_data, client) => {
        const overlay = live.overlay();
        if (overlay) client.send(overlay);
      });
      // A page that loads during a run waits for it, and one that loads after a failure gets no code.
      server.middlewares.use(async (request, response, next) => {
        if (!isSource(request.url?.replace(/\?.*/, "") ?? "")) return next();
        await live.settled();
        if (!live.failure) return next();
        response.writeHead(503, { "content-type": "text/plain; charset=utf-8" });
        response.end(live.generation.render(live.failure));
      });
    },

    // Vite waits for this hook before it updates any page.
    async watchChange(file) {
      await lives.get(this.environment)?.changed(file);
    },

    hotUpdate({ file, modules }) {
      return lives.get(this.environment)?.modulesToUpdate(this.environment.name, file, modules);
    },

    // Tests and server-side modules do not come through the middleware.
    async load(id) {
      const live = lives.get(this.environment);
      if (!live || this.environment.config.consumer !== "server" || !isSource(id)) return;
      await live.settled();
      if (live.failure) throw live.generation.error(live.failure);
    },

    configureVitest({ vitest }) {
      const live = newest;
      // The errors are printed already. A single run has nothing to wait for.
      if (live?.failure && !vitest.config.watch) throw new GenerationError(STOPPED);
      // Vitest reruns on its own watcher's word, but it does wait for its reporters.
      vitest.config.reporters.push({ onTestRunStart: () => live?.settled() });
    },

    async buildEnd() {
      await lives.get(this.environment)?.generation.session.close();
    },
  };
}

// Vite 6 gave each environment its own modules and configuration. Vite 5 has one of each.
import type { DevEnvironment, ResolvedConfig, ViteDevServer } from "vite";

export type ServedEnvironment = Pick<DevEnvironment, "moduleGraph" | "hot">;

/** A hook's `this`, which has no environment in Vite 5. */
export interface HookContext {
  environment?: { config: ResolvedConfig };
}

/** A dev server's environments, by name. Vite 5's only one is called `client`. */
export function environmentsOf(server: ViteDevServer): Record<string, ServedEnvironment> {
  return server.environments ?? { client: { moduleGraph: server.moduleGraph, hot: server.ws } };
}

/** The configuration under which a hook runs. `shared` is what `configResolved` was given. */
export function configOf(context: HookContext, shared: ResolvedConfig): ResolvedConfig {
  return context.environment?.config ?? shared;
}

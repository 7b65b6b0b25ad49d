import { once } from "node:events";
import http, { type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import path from "node:path";
import {
  createServer,
  normalizePath,
  searchForWorkspaceRoot,
  type UserConfig,
  type ViteDevServer,
} from "vite";
import type { Project } from "../../generator/internal.js";
import { reflectory } from "../../integrations/vite/index.js";
import { reason } from "../../runtime/internal.js";
import { aliasPlugin } from "./aliases.js";
import { bundlePlugin } from "./bundle.js";
import { Guard } from "./guard.js";
import { indexesOf, OWN_CODE, PAGE, pagePlugin } from "./page.js";
import { API } from "./protocol.js";
import { Refusal } from "./refusal.js";
import { createRoutes, sendResource } from "./routes.js";
import { settingsPlugin, withViteConfig, type ProjectSettings } from "./vite-config.js";

const RESOURCE = `${API}file/`;
/** The browser keeps unsaved work by address, so the usual port is tried first. */
const USUAL_PORTS = Array.from({ length: 10 }, (_, index) => 5280 + index);

export interface EditorServer {
  /** The page's URL, with the token. */
  address: string;
  close(): Promise<void>;
}

async function listen(server: http.Server, [port, ...others]: number[]): Promise<number> {
  try {
    await once(server.listen(port, "127.0.0.1"), "listening");
    return (server.address() as AddressInfo).port;
  } catch (error) {
    if (others.length === 0) throw error;
    return listen(server, others);
  }
}

/** `sockets` never listens: it is handed the upgrades that the guard has admitted. */
function startVite(
  project: Project,
  sockets: http.Server,
  { plugins, alias, define }: ProjectSettings,
): Promise<ViteDevServer> {
  const { root, configFile, tsconfig, editor } = project;
  const settings = (): UserConfig => ({
    root,
    base: "/",
    appType: "custom",
    cacheDir: path.join(root, "node_modules/.cache/reflectory-editor"),
    build: {},
    experimental: {},
    server: {
      middlewareMode: true,
      cors: false,
      forwardConsole: false,
      // Older versions know only `hmr`. Without a server, Vite opens port 24678 on every interface.
      ws: { server: sockets },
      hmr: { server: sockets },
      fs: { allow: [searchForWorkspaceRoot(root), OWN_CODE] },
      watch: { ignored: [(file: string) => file.startsWith(OWN_CODE)] },
    },
  });
  return createServer({
    ...settings(),
    configFile: false,
    clearScreen: false,
    logLevel: "warn",
    define,
    plugins: [
      bundlePlugin(),
      pagePlugin(project),
      // The route of the Keep button would let a request write without the editor's token.
      reflectory(configFile ? { config: configFile } : {}).filter(
        ({ name }) => name !== "reflectory:keep",
      ),
      plugins,
      aliasPlugin(tsconfig),
      settingsPlugin(settings),
    ],
    resolve: { alias, tsconfigPaths: true, conditions: ["module", "browser", "production"] },
    optimizeDeps: {
      entries: [...indexesOf(project), editor].flatMap((file) => (file ? normalizePath(file) : [])),
      // A pre-bundled package would be a second copy beside the one that the editor imports.
      exclude: [
        "reflectory",
        "three",
        "lit",
        "lit-html",
        "lit-element",
        "@lit",
        "dockview",
        "dockview-core",
        "@xyflow/system",
        "@dagrejs/dagre",
        "pyodide",
      ],
    },
  });
}

function urlOf(request: IncomingMessage): URL {
  const text = `http://127.0.0.1${request.url}`;
  if (!request.url?.startsWith("/") || !URL.canParse(text)) throw new Refusal(400, "Bad address.");
  return new URL(text);
}

/** Serves the editor on loopback. Every request passes the guard before Vite or a route sees it. */
export async function serveEditor(project: Project, port?: number): Promise<EditorServer> {
  const [server, sockets] = [http.createServer(), http.createServer()];
  const bound = await listen(server, port === undefined ? [...USUAL_PORTS, 0] : [port]);
  const guard = new Guard(bound);
  const routes = createRoutes(project);
  const starting = withViteConfig(project.root, (settings) =>
    startVite(project, sockets, settings),
  );

  async function answer(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const url = urlOf(request);
    const { pathname } = url;
    const isResource = pathname.startsWith(RESOURCE);
    const isApi = pathname.startsWith(API) && !isResource;
    guard.admit(request, url, pathname === "/" || isApi ? "token" : "cookie");
    response.setHeader("x-content-type-options", "nosniff");
    if (pathname === "/") {
      response.writeHead(200, {
        "content-type": "text/html; charset=utf-8",
        "set-cookie": `${guard.cookie}; Path=/; HttpOnly; SameSite=Strict`,
        "cache-control": "no-store",
        "referrer-policy": "same-origin",
        "content-security-policy": "frame-ancestors 'none'",
      });
      response.end(PAGE);
    } else if (isResource) {
      await sendResource(project, decodeURIComponent(pathname.slice(RESOURCE.length)), response);
    } else if (isApi) {
      const route = routes[`${request.method} ${pathname.slice(API.length)}`];
      if (!route) throw new Refusal(404, "There is no such route.");
      const text = JSON.stringify(await route(request, url));
      response.writeHead(200, { "content-type": "application/json", "cache-control": "no-store" });
      response.end(text);
    } else (await starting).middlewares(request, response);
  }

  server.on("request", (request, response) => {
    answer(request, response).catch((error: unknown) => {
      if (response.headersSent) return void response.destroy();
      const status = error instanceof Refusal ? error.status : 500;
      response.writeHead(status, { "content-type": "text/plain; charset=utf-8" });
      response.end(reason(error));
    });
  });
  server.on("upgrade", (request, socket, head) => {
    socket.on("error", () => socket.destroy());
    try {
      guard.admit(request, urlOf(request), "cookie");
      sockets.emit("upgrade", request, socket, head);
    } catch {
      socket.end("HTTP/1.1 403 Forbidden\r\nConnection: close\r\nContent-Length: 0\r\n\r\n");
    }
  });

  const stopListening = (): void => server.close().closeAllConnections();
  const vite = await starting.catch((error: unknown) => {
    stopListening();
    throw error;
  });
  return {
    address: `http://127.0.0.1:${bound}/?token=${guard.token}`,
    close() {
      stopListening();
      return vite.close();
    },
  };
}

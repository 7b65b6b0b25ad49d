// The inspector's Keep button in development: a script for the page, and the route that it posts changes to.
import { randomUUID } from "node:crypto";
import type { IncomingMessage, ServerResponse } from "node:http";
import { isIP } from "node:net";
import type { Plugin, ResolvedConfig, ViteDevServer } from "vite";
import type { Diagnostic } from "../../generator/index.js";
import { displayPath, isError, Stop, type Session } from "../../generator/internal.js";
import { parseJson, reason } from "../../runtime/internal.js";

const PLUGIN = "reflectory:keep";
const ROUTE = "@reflectory/keep";
const TOKEN_HEADER = "x-reflectory-token";
const MAX_BYTES = 8 * 1024 * 1024;

/** Looking the function up posts an empty list, so that the compiler is loaded before the first press. */
const script = (token: string): string => `
async function keep(changes) {
  const response = await fetch(new URL("keep", import.meta.url), {
    method: "POST",
    headers: { "content-type": "application/json", "${TOKEN_HEADER}": "${token}" },
    body: JSON.stringify(changes),
  }).catch((cause) => {
    throw new Error("The dev server does not answer.", { cause });
  });
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}
let warmed;
Object.defineProperty(globalThis, Symbol.for("reflectory.keep"), {
  configurable: true,
  get: () => ((warmed ??= keep([]).catch(() => {})), keep),
});
`;

/** A request that is answered with this status and message. */
class Refusal extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

/** Adds the script to each page of a dev server. */
export function keepPlugin(): Plugin {
  let base = "/";
  return {
    name: PLUGIN,
    apply: "serve",
    configResolved: (config) => void (base = config.base),
    transformIndexHtml: () => [
      { tag: "script", attrs: { type: "module", src: `${base}${ROUTE}.js` } },
    ],
  };
}

/** Serves the script and the route, unless `keepPlugin` was left out. */
export function serveKeep({ config, middlewares }: ViteDevServer, session: Session): void {
  if (!config.plugins.some(({ name }) => name === PLUGIN)) return;
  const token = randomUUID();
  const route = config.base + ROUTE;
  middlewares.use(async (request, response, next) => {
    const address = request.url?.replace(/\?.*/, "");
    if (address !== route && address !== `${route}.js`) return next();
    try {
      requireOwnHost(config, request);
      if (address !== route) return answer(response, 200, "text/javascript", script(token));
      requireOwnPage(request, token);
      const result = await keep(session, await readBody(request));
      answer(response, 200, "application/json", JSON.stringify(result));
    } catch (error) {
      answer(response, error instanceof Refusal ? error.status : 500, "text/plain", reason(error));
    }
  });
}

function answer(response: ServerResponse, status: number, type: string, body: string): void {
  response.writeHead(status, {
    "content-type": `${type}; charset=utf-8`,
    "cache-control": "no-store",
    "cross-origin-resource-policy": "same-origin",
  });
  response.end(body);
}

function hostOf({ headers }: IncomingMessage): string {
  return String(headers[":authority"] ?? headers.host);
}

/** Another site's name may lead to this machine. Before version 7, Vite looks only after the plugins have. */
function requireOwnHost({ server }: ResolvedConfig, request: IncomingMessage): void {
  const name = hostOf(request)
    .replace(/:\d+$/, "")
    .replace(/^\[(.*)\]$/, "$1");
  const listed = Array.isArray(server.allowedHosts) ? server.allowedHosts : [];
  const allows = (host: string): boolean =>
    host === name || (host.startsWith(".") && `.${name}`.endsWith(host));
  if (!isIP(name) && name !== server.host && ![".localhost", ...listed].some(allows))
    throw new Refusal(403, "This host may not keep changes. List it in `server.allowedHosts`.");
}

function requireOwnPage(request: IncomingMessage, token: string): void {
  const { method, headers } = request;
  if (method !== "POST") throw new Refusal(405, "Changes are sent with POST.");
  if (headers.origin?.replace(/^https?:\/\//, "") !== hostOf(request))
    throw new Refusal(403, "Only a page of this dev server may keep changes.");
  if (headers[TOKEN_HEADER] !== token)
    throw new Refusal(403, "This page is not from the dev server that runs now. Reload it.");
}

async function readBody(request: IncomingMessage): Promise<unknown> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of request as AsyncIterable<Buffer>) {
    size += chunk.length;
    if (size <= MAX_BYTES) chunks.push(chunk);
  }
  if (size > MAX_BYTES) throw new Refusal(413, "The changes are larger than 8 MB.");
  try {
    return parseJson(Buffer.concat(chunks).toString());
  } catch (error) {
    throw new Refusal(400, `The changes cannot be read: ${reason(error)}`);
  }
}

async function keep(session: Session, list: unknown): Promise<object> {
  const { keepChanges } = await import("../../project/keep/index.js");
  const { sound, diagnostics } = await session.analyse();
  const root = sound?.project.root ?? process.cwd();
  if (!sound)
    throw new Refusal(409, `Nothing was kept. ${inWords(diagnostics.find(isError)!, root)}`);
  try {
    const { kept, left } = await keepChanges(session, sound, list);
    return {
      kept,
      left: left.map(({ change, warning }) => ({ change, message: inWords(warning, root) })),
    };
  } catch (error) {
    throw error instanceof Stop ? new Refusal(400, inWords(error.diagnostic, root)) : error;
  }
}

function inWords({ site, message, remedy }: Diagnostic, root: string): string {
  const place = site ? `${displayPath(root, site.file)}:${site.line}:${site.column}: ` : "";
  return `${place}${message}. ${remedy}`;
}

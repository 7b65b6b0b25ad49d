import fs from "node:fs";
import type { IncomingMessage, ServerResponse } from "node:http";
import { pipeline } from "node:stream/promises";
import { attempt, type Project } from "../../generator/internal.js";
import { checkFile } from "../../project/index.js";
import { MAX_SIZE, quote } from "../../runtime/internal.js";
import type { AssetRecord } from "../../world/internal.js";
import { Builder } from "./builder.js";
import { ContentFolder } from "./content-folder.js";
import type { FileChange, TrialCause } from "./protocol.js";
import { Refusal } from "./refusal.js";

async function bodyOf(request: IncomingMessage): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of request as AsyncIterable<Buffer>) {
    size += chunk.length;
    if (size > MAX_SIZE) throw new Refusal(413, "The file is too large: the limit is 512 MB.");
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

async function listOf<Item>(
  request: IncomingMessage,
  isItem: (item: Item) => boolean,
): Promise<Item[]> {
  const text = (await bodyOf(request)).toString();
  const list = attempt(() => JSON.parse(text)) as Item[];
  if (attempt(() => list.every(isItem))) return list;
  throw new Refusal(400, "The request is malformed.");
}

function isChange({ path, expected, body }: FileChange): boolean {
  const isBody = body === null || typeof ("text" in body ? body.text : body.base64) === "string";
  return typeof path === "string" && (expected === null || typeof expected === "string") && isBody;
}

function isRecord({ type, location }: AssetRecord): boolean {
  return typeof type === "string" && typeof location === "string";
}

type Route = (request: IncomingMessage, url: URL) => unknown;

/** The editor's own routes, by method and name. Each gives what is sent back as JSON. */
export function createRoutes(project: Project): Record<`${string} ${string}`, Route> {
  const folder = new ContentFolder(project);
  const builder = new Builder(project);
  return {
    "GET content": () => folder.list(),
    "POST save": async (request) => folder.save(await listOf(request, isChange)),
    "POST import": async (request, url) =>
      folder.add(url.searchParams.get("to") ?? "", await bodyOf(request)),
    "POST locations": async (request) => {
      const locations = await listOf<string>(request, (item) => typeof item === "string");
      return locations.map((location) => {
        const fault = checkFile(project.content, { type: "data", location });
        return fault ? `${quote(location)} ${fault.why}` : null;
      });
    },
    "POST files": async (request) =>
      (await listOf(request, isRecord)).map((each) => checkFile(project.content, each) ?? null),
    "POST build": () => builder.build(),
    "POST try-build": (_, url) => builder.try(url.searchParams.get("cause") as TrialCause),
  };
}

/** Sends a resource. It may be anything that someone dropped, so it can never run as a page. */
export async function sendResource(
  project: Project,
  location: string,
  response: ServerResponse,
): Promise<void> {
  const file = new ContentFolder(project).locate(location.replace(/(?<=.)\/+/g, "/"));
  if (!fs.existsSync(file) || !fs.statSync(file).isFile()) {
    throw new Refusal(404, `${JSON.stringify(location)} does not exist.`);
  }
  response.writeHead(200, {
    "content-type": /\.svg$/i.test(file) ? "image/svg+xml" : "application/octet-stream",
    "content-length": fs.statSync(file).size,
    "content-security-policy": "sandbox",
    "cache-control": "no-cache",
  });
  await pipeline(fs.createReadStream(file), response);
}

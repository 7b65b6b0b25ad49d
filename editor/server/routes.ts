import { execFile } from "node:child_process";
import fs from "node:fs";
import type { IncomingMessage, ServerResponse } from "node:http";
import { pipeline } from "node:stream/promises";
import { attempt, type Project } from "../../generator/internal.js";
import { checkLocation, commandArguments } from "../../project/index.js";
import { MAX_SIZE } from "../../runtime/internal.js";
import { ContentFolder } from "./content-folder.js";
import type { BuildResult, FileChange } from "./protocol.js";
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

/** A build runs the game's code, so it gets a process of its own. */
function build(project: Project): Promise<BuildResult> {
  const options = { cwd: project.root, maxBuffer: 1 << 26 };
  return new Promise((resolve) => {
    execFile(process.execPath, commandArguments(project, "build"), options, (error, out, log) =>
      resolve({ ok: !error, output: `${log}${out}` || String(error?.message) }),
    );
  });
}

type Route = (request: IncomingMessage, url: URL) => unknown;

/** The editor's own routes, by method and name. Each gives what is sent back as JSON. */
export function createRoutes(project: Project): Record<`${string} ${string}`, Route> {
  const folder = new ContentFolder(project);
  let building: Promise<unknown> = Promise.resolve();
  return {
    "GET content": () => folder.list(),
    "POST save": async (request) => folder.save(await listOf(request, isChange)),
    "POST import": async (request, url) =>
      folder.add(url.searchParams.get("to") ?? "", await bodyOf(request)),
    "POST locations": async (request) => {
      const locations = await listOf<string>(request, (item) => typeof item === "string");
      return locations.map((location) => checkLocation(project.content, location) ?? null);
    },
    // Builds run one at a time, since they write the same files.
    "POST build": () => (building = building.then(() => build(project))),
  };
}

/** Sends a resource. It may be anything that someone dropped, so it can never run as a page. */
export async function sendResource(
  project: Project,
  location: string,
  response: ServerResponse,
): Promise<void> {
  const file = new ContentFolder(project).locate(location);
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

import fs from "node:fs";
import http from "node:http";
import { afterAll, beforeAll, beforeEach, expect, test } from "vitest";
import { createProject } from "../support/project.js";
import { serve } from "./serve.js";
import { sceneText } from "./support.js";

const CONTENT = { "content/a.json": sceneText("a", {}) };
const project = createProject({
  "game.ts": `import { component } from "reflectory"; @component export class Door {}`,
  ...CONTENT,
  "outside/secret.json": "outside",
});
let server: Awaited<ReturnType<typeof serve>>;
let token: string;
let cookie: string;

async function start(options?: Parameters<typeof serve>[1]): Promise<void> {
  server = await serve(project.root, options);
  token = server.url.searchParams.get("token")!;
  cookie = (await fetch(server.address)).headers.getSetCookie()[0]!.split(";")[0]!;
}

beforeAll(() => start());
beforeEach(() => project.write({ content: null, ...CONTENT }));
afterAll(() => server?.stop());

function send(path: string, headers: Record<string, string>, body?: string) {
  const method = body === undefined ? "GET" : "POST";
  const options = { host: "127.0.0.1", port: server.url.port, path, method, headers, agent: false };
  return new Promise<{ status: number; text: string }>((resolve, reject) => {
    const request = http.request(options, async (response) => {
      resolve({ status: response.statusCode!, text: (await response.toArray()).join("") });
    });
    request.on("upgrade", (_, socket) => (socket.destroy(), resolve({ status: 101, text: "" })));
    request.on("error", reject).end(body);
  });
}

const api = (route: string, body?: string) =>
  send(`/@editor/${route}`, { "x-reflectory-token": token }, body);
const save = (...changes: object[]) => api("save", JSON.stringify(changes));
const fresh = (path: string) => ({ path, expected: null, body: { text: "new" } });
const versionOfA = async (): Promise<string> =>
  JSON.parse((await api("content")).text).files[0].version;

const SOCKET = {
  connection: "Upgrade",
  upgrade: "websocket",
  "sec-websocket-version": "13",
  "sec-websocket-key": "dGhlIHNhbXBsZSBub25jZQ==",
  "sec-websocket-protocol": "vite-hmr",
};

/** The answers of the page, the API, a resource, two of Vite's routes and its WebSocket. */
async function statuses(headers: Record<string, string>): Promise<number[]> {
  const paths = ["/", "/@editor/content", "/@editor/file/a.json", "/@vite/client", "/game.ts"];
  const answers = [
    ...paths.map((path) => send(path, headers)),
    send("/", { ...SOCKET, ...headers }),
  ];
  return (await Promise.all(answers)).map(({ status }) => status);
}
const REFUSED = Array(6).fill(403);

test("it listens on loopback only", () => {
  expect(server.url.hostname).toBe("127.0.0.1");
  if (process.platform !== "linux") return;
  const port = Number(server.url.port).toString(16).toUpperCase().padStart(4, "0");
  const listening = ["tcp", "tcp6"]
    .map((table) => `/proc/net/${table}`)
    .flatMap((file) => (fs.existsSync(file) ? fs.readFileSync(file, "utf8").split("\n") : []))
    .map((line) => line.trim().split(/\s+/))
    .filter(([, local, , state]) => state === "0A" && local!.endsWith(`:${port}`));
  expect(listening.map(([, local]) => local)).toEqual([`0100007F:${port}`]);
});

test("every route needs the token, and the cookie is good only for reading", async () => {
  expect(await statuses({ "x-reflectory-token": token }), server.output()).toEqual([
    200, 200, 200, 200, 200, 101,
  ]);
  expect(await statuses({})).toEqual(REFUSED);
  expect(await statuses({ "x-reflectory-token": "0".repeat(token.length) })).toEqual(REFUSED);
  expect(await statuses({ cookie })).toEqual([403, 403, 200, 200, 200, 101]);
  expect(await statuses({ cookie, "sec-fetch-site": "same-site" })).toEqual(REFUSED);
  expect(cookie).not.toContain(token);
});

test("the Vite plugin's route for keeping values is not there", async () => {
  expect((await send("/@reflectory/keep.js", { cookie })).status).toBe(404);
  expect((await send("/@reflectory/keep", { cookie }, "[]")).status).toBe(404);
});

test("another Host or Origin is refused, even with the token", async () => {
  const { port } = server.url;
  for (const header of [
    { host: `game.test:${port}` },
    { origin: "http://game.test" },
    { origin: `http://127.0.0.1:${Number(port) + 1}` },
    { origin: "null" },
  ]) {
    expect(await statuses({ "x-reflectory-token": token, cookie, ...header })).toEqual(REFUSED);
  }
});

test("it writes only inside the content folder, through symbolic links too", async () => {
  fs.symlinkSync(project.path("outside"), project.path("content/folder"));
  fs.symlinkSync(project.path("outside/secret.json"), project.path("content/file.json"));
  fs.symlinkSync(project.path("outside/absent.json"), project.path("content/dangling.json"));
  for (const path of [
    "../outside/new.json",
    "a/../../outside/new.json",
    "..\\outside\\new.json",
    project.path("outside/new.json"),
    "folder/new.json",
    "folder/deep/new.json",
    "file.json",
    "dangling.json",
    "",
  ]) {
    expect((await save(fresh(path))).status, path).toBe(403);
    expect((await save({ ...fresh(path), body: null })).status, path).toBe(403);
    expect((await api(`import?to=${encodeURIComponent(path)}`, "new")).status, path).toBe(403);
  }
  expect(project.snapshot("outside")).toEqual({ "secret.json": "outside" });
  expect((await api("file/..%2Foutside%2Fsecret.json")).status).toBe(403);
});

test("a save replaces a file in one step, and all of its files or none", async () => {
  const [old, next] = [project.read("content/a.json"), sceneText("a", { Door: [] })];
  const change = { path: "a.json", expected: await versionOfA(), body: { text: next } };
  // The second cannot be written, since its folder is a file.
  expect((await save(change, fresh("a.json/b.json"))).status).toBe(500);
  expect(project.snapshot("content")).toEqual({ "a.json": old });

  const reader = fs.openSync(project.path("content/a.json"), "r");
  await save(change);
  expect(fs.readFileSync(reader, "utf8")).toBe(old);
  fs.closeSync(reader);
  expect(project.snapshot("content")).toEqual({ "a.json": next });
});

test("a file that is not the expected one is neither replaced nor deleted", async () => {
  const [before, version] = [project.snapshot("content"), await versionOfA()];
  for (const change of [fresh("a.json"), { path: "a.json", expected: "old", body: null }]) {
    const { text } = await save(fresh("b.json"), change);
    expect(JSON.parse(text)).toEqual({ conflicts: { "a.json": version } });
  }
  expect((await api("import?to=a.json", "other")).text).toBe(`"a-2.json"`);
  expect(project.snapshot("content")).toEqual({ ...before, "a-2.json": "other" });
});

test("a malformed request is refused, and the server carries on", async () => {
  for (const body of ["{", "{}", "[null]", `[{ "path": 1 }]`]) {
    expect((await api("save", body)).status).toBe(400);
  }
  expect((await api("content")).status).toBe(200);
});

test("a port that is taken, or is none, gets a clear message", () => {
  const taken = project.cli("editor", "--no-open", "--port", server.url.port);
  expect(taken).toMatchObject({ status: 2, stderr: expect.stringContaining("is in use") });
  expect(project.cli("editor", "--port", "many").stderr).toContain("--port takes a number");
});

test("each start has a new token, and carries on where no browser can be opened", async () => {
  const former = { "x-reflectory-token": token, cookie };
  expect(await server.stop()).toBe(0);
  await start({ args: [], env: { ...process.env, PATH: "" } });
  expect(await statuses(former)).toEqual(REFUSED);
  expect((await fetch(server.address)).status).toBe(200);
});

// What the editor's server takes of a project's Vite configuration, and what it leaves.
import { createServer } from "vite";
import { expect, onTestFinished, test, vi } from "vitest";
import { withViteConfig } from "../../editor/server/vite-config.js";
import { createProject } from "../support/project.js";
import { serve } from "./serve.js";

const CONFIG = `import { reflectory } from "reflectory/vite";
const shaders = {
  name: "shaders",
  config: () => ({ base: "/game/", server: { cors: true, fs: { strict: false } } }),
  transform: (text, id) => (id.endsWith(".glsl") ? \`export default \${JSON.stringify(text)};\` : null),
  configureServer({ middlewares }) {
    middlewares.use("/mock", (_, response) => response.end("mock"));
    return () => middlewares.stack.find(({ handle }) => handle.name === "viteTransformMiddleware").route;
  },
};
export default async () => ({
  root: "web",
  plugins: [reflectory(), false, [Promise.resolve(shaders)]],
  resolve: { alias: { "@shared": "/lib", three: "/lib/other-three.js" } },
});`;

test("aliases and plugins apply, and the configuration cannot change the server", async () => {
  const project = createProject({
    "vite.config.js": CONFIG,
    "game.ts": `import { component } from "reflectory"; @component export class Door {}`,
    "web/lib/glow.glsl": "void main() {}",
    "web/lib/other-three.js": "",
    "web/look.js": `export { default } from "@shared/glow.glsl"; export * from "three";`,
    "../outside.js": "export {};",
  });
  project.link("three");
  const server = await serve(project.root);
  try {
    const cookie = (await fetch(server.address)).headers.getSetCookie()[0]!.split(";")[0]!;
    const get = (path: string) => fetch(new URL(path, server.url), { headers: { cookie } });
    const response = await get("/web/look.js");
    const [shader, three] = [...(await response.text()).matchAll(/from "(.+?)"/g)].map(
      ([, url]) => url!,
    );
    expect(await (await get(shader!)).text()).toContain(`export default "void main() {}";`);
    expect(three).toContain("/three/build/");
    expect(response.headers.get("access-control-allow-origin")).toBeNull();
    expect(await (await get("/mock")).text()).not.toBe("mock");
    expect((await get(`/@fs${project.path("../outside.js")}`)).ok).toBe(false);
  } finally {
    await server.stop();
  }
});

test.for([
  ["throws", `export default () => { throw new Error("no key"); };`, "no key", 1],
  ["is cut off", `export default {`, "", 1],
  [
    "has a plugin that throws",
    `export default { plugins: [{ name: "p", buildStart() { throw new Error("no port"); } }] };`,
    "no port",
    2,
  ],
] as const)(
  "a configuration that %s is left out, with a warning",
  async ([, text, cause, starts]) => {
    const warn = vi.spyOn(console, "warn").mockImplementation(() => {});
    onTestFinished(() => warn.mockRestore());
    const { root } = createProject({ "vite.config.js": text });
    const watchers = [];
    const spy = { name: "spy", configureServer: ({ watcher }) => void watchers.push(watcher) };
    const vite = await withViteConfig(root, ({ plugins }) =>
      createServer({
        root,
        configFile: false,
        plugins: [spy, plugins],
        server: { middlewareMode: true, ws: false },
      }),
    );
    await vite.close();
    expect(watchers.map(({ closed }) => closed)).toEqual(Array(starts).fill(true));
    expect(warn.mock.lastCall![0]).toMatch(
      new RegExp(`vite.config.js.*: The editor runs without .*${cause}`),
    );
  },
);

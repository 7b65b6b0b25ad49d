import path from "node:path";
import { build, createLogger, createServer } from "vite";
import { onTestFinished } from "vitest";
import { createProject, REPOSITORY, tsconfig, type Files } from "../support/project.js";

export const DIALECTS = [
  ["standard", false],
  ["experimental", true],
] as const;

export const CONFIG = `
  import reflectory from "reflectory/vite";
  export default { plugins: [reflectory()] };
`;

/** A project as Vite's own template sets one up, where an import stays unless it is removed. */
export function viteProject(files: Files, experimentalDecorators = false) {
  const options = { module: "esnext", moduleResolution: "bundler", lib: ["es2023", "dom"] };
  const project = createProject({
    "tsconfig.json": tsconfig(
      { ...options, verbatimModuleSyntax: true, experimentalDecorators },
      { include: ["src"] },
    ),
    ...files,
  });
  project.link("vite");
  return project;
}

export function runVite(project, ...args: string[]) {
  return project.node(path.join(REPOSITORY, "node_modules/vite/bin/vite.js"), ...args);
}

async function settings(project, log: string[], options?) {
  // From its source, so that it uses the worker's warm generator. `runVite` runs it as built.
  const { reflectory } = await import("../../integrations/vite/index.js");
  const note = (text: string) => void log.push(text);
  const customLogger = { ...createLogger("silent"), warn: note, error: note };
  return {
    root: project.root,
    configFile: false,
    logLevel: "warn",
    customLogger,
    plugins: [reflectory(options)],
  };
}

export async function buildProject(project, config = {}, options?) {
  return build({ ...(await settings(project, [], options)), ...config });
}

/** A dev server on the loopback address, closed after the test. `log` has its warnings and errors. */
export async function serve(project, config = {}) {
  const log: string[] = [];
  const server = await createServer({
    ...(await settings(project, log)),
    server: { host: "127.0.0.1", port: 0, fs: { allow: [project.root, REPOSITORY] } },
    ...config,
  });
  onTestFinished(() => server.close());
  await server.listen();
  return { server, log, url: server.resolvedUrls.local[0] };
}

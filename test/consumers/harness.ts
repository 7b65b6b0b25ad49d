// Projects as users have them: real installs from the registry, and Reflectory from its tarball.
import { execSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { stripVTControlCharacters } from "node:util";
import { context } from "esbuild";
import type { Page } from "playwright-core";
import { beforeAll, beforeEach, expect, inject, onTestFinished } from "vitest";
import { launch } from "../../scripts/browser.js";
import { createProject, type Files, TestProject } from "../support/project.js";

/** The package as `npm pack` makes it. */
export const TARBALL: string = inject("tarball");

/** For each package manager, the package that provides it and the command that adds packages. */
const MANAGERS = {
  npm: { tool: undefined, add: "npm install --save-exact" },
  pnpm: { tool: "pnpm@10.34.10", add: "pnpm add --save-exact" },
  yarn: { tool: "@yarnpkg/cli-dist@4.19.0", add: "yarn add --exact" },
  "yarn-classic": { tool: "yarn@1.22.22", add: "yarn add --exact" },
};

/** What `npm run`, Vitest and CI add to the environment, and a user's terminal does not have. */
const INHERITED =
  /^(npm_(?!config_)|npm_config_(user_agent|local_prefix)$|VITEST|(INIT_CWD|NODE_ENV|NODE_PATH|TEST|CI|GITHUB_ACTIONS|FORCE_COLOR)$)/;

const REGISTRY = execSync("npm config get registry", { encoding: "utf8" }).trim();

/** A project in a temporary folder, removed after the test file. It has nothing but `files`. */
export function createConsumer(files: Files = {}, folderName = "game"): Consumer {
  const empty = { node_modules: null, "package.json": null, "tsconfig.json": null };
  return new Consumer(createProject({ ...empty, ...files }, folderName).root);
}

/**
 * A project that is installed and set up once for the tests of a file. Each test starts with the
 * files that `setUp` left, and only `node_modules` carries over.
 */
export function useConsumer(setUp: (project: Consumer) => void): Consumer {
  const project = createConsumer();
  const backup = project.path("../backup");
  const ownNames = () => fs.readdirSync(project.root).filter((name) => name !== "node_modules");
  beforeAll(() => {
    setUp(project);
    for (const name of ownNames()) {
      fs.cpSync(project.path(name), path.join(backup, name), { recursive: true });
    }
  });
  beforeEach(() => {
    for (const name of ownNames()) project.remove(name);
    fs.cpSync(backup, project.root, { recursive: true });
  });
  return project;
}

export class Consumer extends TestProject {
  /** The environment of `shell`, `run` and `start`. Its PATH has none of this repository's tools. */
  readonly env: NodeJS.ProcessEnv = {
    ...Object.fromEntries(Object.entries(process.env).filter(([key]) => !INHERITED.test(key))),
    PATH: process.env.PATH.split(path.delimiter)
      .filter((folder) => !folder.includes("node_modules"))
      .join(path.delimiter),
    NO_COLOR: "1",
    npm_config_prefer_offline: "true",
    npm_config_audit: "false",
    npm_config_fund: "false",
    npm_config_loglevel: "error",
  };

  /** Copies in a folder of `fixtures`. */
  copy(fixture: string): void {
    fs.cpSync(path.join(import.meta.dirname, "fixtures", fixture), this.root, { recursive: true });
  }

  /** Replaces a text, which the file must have. */
  edit(file: string, before: string, after: string): void {
    expect(this.read(file)).toContain(before);
    this.write({ [file]: this.read(file).replace(before, () => after) });
  }

  /** Runs a command line. `said` is its standard error and then its output. */
  shell(line: string): { status: number | null; said: string } {
    const options = { cwd: this.root, env: this.env, shell: true, encoding: "utf8" } as const;
    const { status, stdout, stderr } = spawnSync(line, { ...options, timeout: 280_000 });
    return { status, said: stderr + stdout };
  }

  /** Runs a command line that must succeed, and gives what it said. */
  run(line: string): string {
    const { status, said } = this.shell(line);
    expect(status, `${line}\n${said}`).toBe(0);
    return said;
  }

  /** Puts a package's commands first on the PATH, as a global install would: `node@24.24.0`. */
  useTool(spec: string): void {
    const folder = path.join(this.root, "../tools", spec.replace(/\W/g, "_"));
    if (fs.existsSync(folder)) return;
    this.run(`npm install --prefix "${folder}" ${spec}`);
    this.env.PATH = path.join(folder, "node_modules/.bin") + path.delimiter + this.env.PATH;
  }

  /**
   * Installs what package.json lists, these packages (give exact versions) and the tarball.
   * The package manager stays on the PATH.
   */
  install(packages: string[] = [], manager: keyof typeof MANAGERS = "npm"): void {
    const { tool, add } = MANAGERS[manager];
    if (tool) this.useTool(tool);
    // Yarn has a default registry of its own, and each major version refuses the other's setting.
    if (manager === "yarn") this.env.YARN_NPM_REGISTRY_SERVER = REGISTRY;
    if (manager === "yarn-classic") this.env.YARN_REGISTRY = REGISTRY;
    this.run(`${add} ${packages.join(" ")} "reflectory@file:${TARBALL}"`);
  }

  /** Serves a folder's files on loopback until the test ends, and gives the address. */
  async serve(folder = "."): Promise<string> {
    const server = await context({ logLevel: "silent" });
    onTestFinished(() => server.dispose());
    const { port } = await server.serve({
      servedir: this.path(folder),
      host: "127.0.0.1",
      port: 0,
    });
    return `http://127.0.0.1:${port}/`;
  }

  /** Runs a dev server until the test ends, and gives the first loopback address that it prints. */
  start(line: string): Promise<string> {
    // Detached, so that the shell and all that it starts are one group, which one signal ends.
    const child = spawn(line, { cwd: this.root, env: this.env, shell: true, detached: true });
    const closed = once(child, "close");
    onTestFinished(async () => {
      if (child.exitCode === null) process.kill(-child.pid, "SIGKILL");
      await closed;
    });
    return new Promise((resolve, reject) => {
      let said = "";
      const listen = (chunk: Buffer) => {
        said += stripVTControlCharacters(String(chunk));
        const address = /http:\/\/(127\.0\.0\.1|localhost):\d+\//.exec(said);
        if (address) resolve(address[0]);
      };
      child.stdout.on("data", listen);
      child.stderr.on("data", listen);
      void closed.then(() => reject(new Error(`${line} ended:\n${said}`)));
    });
  }
}

/** Opens a page in Chromium until the test ends. An uncaught or logged error fails the test. */
export async function openPage(address: string): Promise<Page> {
  // Engines need WebGL, which a machine without a GPU has only in software.
  const browser = await launch({ args: ["--enable-unsafe-swiftshader"] });
  const errors: string[] = [];
  onTestFinished(async () => {
    await browser.close();
    expect(errors).toEqual([]);
  });
  const page = await browser.newPage({ viewport: { width: 800, height: 600 } });
  page.setDefaultTimeout(60_000);
  page.on("pageerror", (error) => errors.push(error.stack ?? error.message));
  page.on("console", (message) => {
    const { url } = message.location();
    if (message.type() !== "error" || url.endsWith("/favicon.ico")) return;
    errors.push(`${message.text()} (${url})`);
  });
  await page.goto(address);
  return page;
}

import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { build, type BuildOptions } from "esbuild";
import { afterAll } from "vitest";
import type { GenerateOptions, GenerateResult } from "../../generator/index.js";
import { removeInBackground } from "./remove.js";

export const REPOSITORY = fileURLToPath(new URL("../..", import.meta.url));
export const CLI = path.join(REPOSITORY, "dist/cli/main.js");

/** By relative path. `null` leaves out a file that a project has by default. */
export type Files = Record<string, string | Uint8Array | null>;

export interface Run {
  status: number | null;
  stdout: string;
  stderr: string;
}

/** The text of a strict `tsconfig.json`, with these compiler options and keys laid over it. */
export function tsconfig(compilerOptions: object = {}, rest: object = {}): string {
  const strict = {
    target: "es2022",
    lib: ["es2023"],
    module: "nodenext",
    types: [],
    noEmit: true,
    skipLibCheck: true,
    strict: true,
    exactOptionalPropertyTypes: true,
    noImplicitOverride: true,
    noImplicitReturns: true,
    noUncheckedIndexedAccess: true,
  };
  return JSON.stringify({ compilerOptions: { ...strict, ...compilerOptions }, ...rest }, null, 2);
}

const folders: string[] = [];
afterAll(() => removeInBackground(folders.splice(0)));

/**
 * A user's project in a temporary folder, removed after the test file. It gets a `package.json` and
 * a `tsconfig.json` unless `files` has them, and its `reflectory` is this repository's `dist/`.
 */
export function createProject(files: Files = {}, folderName = "game"): TestProject {
  const parent = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "reflectory-")));
  folders.push(parent);
  const project = new TestProject(path.join(parent, folderName));
  project.link("reflectory", REPOSITORY);
  project.write({
    "package.json": `{ "name": "game", "type": "module" }\n`,
    "tsconfig.json": tsconfig(),
    ...files,
  });
  return project;
}

export class TestProject {
  private bundles = 0;

  constructor(readonly root: string) {}

  path(file: string): string {
    return path.join(this.root, file);
  }

  write(files: Files): void {
    for (const [file, content] of Object.entries(files)) {
      if (content === null) {
        this.remove(file);
      } else {
        fs.mkdirSync(path.dirname(this.path(file)), { recursive: true });
        fs.writeFileSync(this.path(file), content);
      }
    }
  }

  read(file: string): string {
    return fs.readFileSync(this.path(file), "utf8");
  }

  exists(file: string): boolean {
    return fs.existsSync(this.path(file));
  }

  remove(file: string): void {
    fs.rmSync(this.path(file), { recursive: true, force: true });
  }

  /** The text of every file under a folder, by its path from there, in sorted order. */
  snapshot(folder = "generated"): Record<string, string> {
    if (!this.exists(folder)) return {};
    const names = fs.readdirSync(this.path(folder), { recursive: true, encoding: "utf8" });
    return Object.fromEntries(
      names
        .map((name) => name.replaceAll(path.sep, "/"))
        .filter((name) => fs.lstatSync(this.path(`${folder}/${name}`)).isFile())
        .toSorted()
        .map((name) => [name, this.read(`${folder}/${name}`)]),
    );
  }

  /** The text of every file outside `node_modules`, from which `createProject` makes a copy. */
  files(): Record<string, string> {
    const entries = fs.readdirSync(this.root, { withFileTypes: true });
    return Object.fromEntries(
      entries.flatMap((entry) => {
        const { name } = entry;
        if (name === "node_modules") return [];
        if (entry.isFile()) return [[name, this.read(name)]];
        return Object.entries(this.snapshot(name)).map(([file, text]) => [`${name}/${file}`, text]);
      }),
    );
  }

  /** Installs a package as a link: by default, to this repository's copy of it. */
  link(name: string, target = path.join(REPOSITORY, "node_modules", name)): void {
    const link = this.path(`node_modules/${name}`);
    fs.mkdirSync(path.dirname(link), { recursive: true });
    fs.symlinkSync(target, link, "junction");
  }

  /** Runs the generator in this process, from its source. */
  async generate(options: GenerateOptions = {}): Promise<GenerateResult> {
    const { generate } = await import("../../generator/index.js");
    return generate({ cwd: this.root, ...options });
  }

  /** Runs the built command. */
  cli(...args: string[]): Run {
    return this.node(CLI, ...args);
  }

  /** Runs the real compiler, which prints its errors on `stdout`. */
  tsc(...args: string[]): Run {
    return this.node(path.join(REPOSITORY, "node_modules/typescript/bin/tsc"), ...args);
  }

  node(...args: string[]): Run {
    const options = { cwd: this.root, encoding: "utf8", maxBuffer: 1 << 28 } as const;
    const { status, stdout, stderr } = spawnSync(process.execPath, args, options);
    return { status, stdout, stderr };
  }

  /**
   * Bundles a module with all that it imports, and imports the bundle. Each call has its own copy of
   * the runtime, so the entry should export what the test needs of `reflectory` too.
   */
  async load<Exports>(entry: string, options: BuildOptions = {}): Promise<Exports> {
    // Under node_modules, so that Vitest hands the file to Node untouched.
    const outfile = this.path(`node_modules/.bundles/${this.bundles++}.mjs`);
    await build({
      absWorkingDir: this.root,
      entryPoints: [this.path(entry)],
      bundle: true,
      format: "esm",
      platform: "node",
      target: "node20",
      logLevel: "silent",
      ...options,
      outfile,
    });
    return import(pathToFileURL(outfile).href);
  }
}

import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";

export const REPOSITORY = fileURLToPath(new URL("../..", import.meta.url));
export const CLI = path.join(REPOSITORY, "dist/cli/main.js");

/** A user's project with these files, in a temporary folder that goes when the process ends. */
export function createProject(files) {
  const root = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "reflectory-bench-")));
  process.once("exit", () => fs.rmSync(root, { recursive: true, force: true }));
  const compilerOptions = {
    target: "es2022",
    module: "nodenext",
    types: [],
    strict: true,
    noEmit: true,
    skipLibCheck: true,
    experimentalDecorators: true,
  };
  const all = {
    "package.json": `{ "type": "module" }`,
    "tsconfig.json": JSON.stringify({ compilerOptions, include: ["src"] }),
    ...files,
  };
  for (const [file, text] of Object.entries(all)) {
    fs.mkdirSync(path.dirname(path.join(root, file)), { recursive: true });
    fs.writeFileSync(path.join(root, file), text);
  }
  fs.mkdirSync(path.join(root, "node_modules"));
  fs.symlinkSync(REPOSITORY, path.join(root, "node_modules/reflectory"), "junction");
  return root;
}

export function generate(root) {
  execFileSync(process.execPath, [CLI, "generate"], {
    cwd: root,
    stdio: ["ignore", "ignore", "inherit"],
  });
}

/** The bundle of a module's text, which may import the project's files and the peers. */
export async function bundle(root, contents, options = {}) {
  const { outputFiles } = await build({
    stdin: { contents, resolveDir: root, loader: "ts" },
    nodePaths: [fileURLToPath(new URL("node_modules", import.meta.url))],
    bundle: true,
    write: false,
    ...options,
  });
  return outputFiles[0].text;
}

/** Generates and locks a release of the game, and imports its bundle. */
export async function release(root, source, name) {
  fs.writeFileSync(`${root}/src/game.ts`, source);
  generate(root);
  execFileSync(process.execPath, [CLI, "lock"], { cwd: root, stdio: "ignore" });
  const entry = `export * from "reflectory"; export * from "./src/game.js"; export * from "./generated/index.js";`;
  fs.writeFileSync(`${root}/${name}.mjs`, await bundle(root, entry, { format: "esm" }));
  return import(pathToFileURL(`${root}/${name}.mjs`));
}

export async function gzippedKilobytes(root, contents, define = {}) {
  const text = await bundle(root, contents, { minify: true, format: "esm", define });
  return gzipSync(text, { level: 9 }).length / 1000;
}

export function quantile(samples, share) {
  const sorted = samples.toSorted((a, b) => a - b);
  return sorted[Math.min(sorted.length - 1, Math.floor(sorted.length * share))];
}

export function median(samples) {
  return quantile(samples, 0.5);
}

export function printTable(title, head, rows) {
  const cell = (value) => (typeof value === "number" ? value.toFixed(value < 100 ? 1 : 0) : value);
  const lines = [head, head.map(() => "---"), ...rows].map(
    (row) => `| ${row.map(cell).join(" | ")} |`,
  );
  console.log(`\n### ${title}\n\n${lines.join("\n")}`);
}

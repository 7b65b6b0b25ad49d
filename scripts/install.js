// Installs the dependencies unless node_modules already matches the lock file.
// It runs on a fresh clone, so it imports nothing but Node.
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";

const root = fileURLToPath(new URL("..", import.meta.url));

if (!isInstalled()) {
  console.error("Installing the dependencies and building the package. That takes about a minute.");
  // Through a shell, because on Windows npm is a batch file.
  const { status } = spawnSync("npm ci --include=dev", {
    cwd: root,
    shell: true,
    stdio: "inherit",
  });
  process.exitCode = status ?? 1;
}

function isInstalled() {
  // npm writes this record last, so an interrupted install has none.
  if (!readJson("node_modules/.package-lock.json")) return false;
  const locked = readJson("package-lock.json")?.packages;
  if (!locked) return false;
  return Object.entries(locked).every(([folder, { version, optional }]) => {
    const installed = readJson(`${folder || "."}/package.json`);
    return folder === "" || (installed ? installed.version === version : optional);
  });
}

function readJson(file) {
  try {
    return JSON.parse(fs.readFileSync(path.join(root, file), "utf8"));
  } catch {
    return undefined;
  }
}

// Finds the Chromium that tests and benchmarks drive. Run as a script, it installs one if need be.
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

const SETTING = "REFLECTORY_CHROMIUM";
const COMMANDS = ["chromium", "chromium-browser", "google-chrome"];
const ADVICE = `Set ${SETTING} to the path of Chromium or Chrome`;

/** The browser's path. Throws, saying what to set, when there is none. */
export function browserPath() {
  const found = findBrowser();
  if (found) return found;
  throw new Error(`No browser was found. ${ADVICE}, or run "node scripts/browser.js".`);
}

/**
 * Starts a headless browser that makes no requests of its own.
 * @param {import("playwright-core").LaunchOptions} [options]
 */
export function launch(options = {}) {
  const quiet = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
  ];
  const args = [...quiet, ...(options.args ?? [])];
  return chromium.launch({ executablePath: browserPath(), ...options, args });
}

function findBrowser() {
  const named = process.env[SETTING];
  if (!named) return [...COMMANDS.map(onPath), chromium.executablePath()].find(isProgram);
  // A wrong setting never falls back on another browser: whoever set it wants that one tested.
  const found = [path.resolve(named), onPath(named)].find(isProgram);
  if (found) return found;
  throw new Error(`${SETTING} is "${named}", which is not a program. ${ADVICE}, or unset it.`);
}

function onPath(command) {
  const name = process.platform === "win32" ? `${command}.exe` : command;
  const folders = (process.env.PATH ?? "").split(path.delimiter).filter(Boolean);
  return folders.map((folder) => path.resolve(folder, name)).find(isProgram);
}

function isProgram(file) {
  try {
    fs.accessSync(file, fs.constants.X_OK);
    return fs.statSync(file).isFile();
  } catch {
    return false;
  }
}

function run(command, ...args) {
  const env = { ...process.env, DEBIAN_FRONTEND: "noninteractive" };
  return spawnSync(command, args, { stdio: "inherit", env }).status === 0;
}

function install() {
  if (process.getuid?.() === 0 && onPath("apt-get")) {
    console.error("No browser was found: installing the system's chromium package.");
    run("apt-get", "update");
    if (run("apt-get", "install", "--yes", "--no-install-recommends", "chromium")) return;
  }
  console.error("No browser was found: downloading Playwright's Chromium.");
  const manifest = fileURLToPath(import.meta.resolve("playwright-core/package.json"));
  const cli = path.join(path.dirname(manifest), "cli.js");
  run(process.execPath, cli, "install", "--no-shell", "chromium");
}

const script = process.argv[1];
if (script && fs.existsSync(script) && fs.realpathSync(script) === fileURLToPath(import.meta.url)) {
  try {
    if (!findBrowser()) install();
    if (!findBrowser()) throw new Error(`No browser could be installed. ${ADVICE}.`);
  } catch (error) {
    console.error(error.message);
    process.exitCode = 1;
  }
}

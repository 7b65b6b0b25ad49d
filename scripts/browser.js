// Finds the browsers that tests and benchmarks drive. Run as a script, it installs Chromium if need
// be, and Firefox too if it is given the argument `firefox`.
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { chromium, firefox } from "playwright-core";

const CHROMIUM = {
  name: "Chromium or Chrome",
  setting: "REFLECTORY_CHROMIUM",
  // The headless shell draws no tabs or toolbars, so a page costs less.
  commands: ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"],
  places: [chromium.executablePath()],
  systemPackages: ["chromium-headless-shell", "chromium"],
};
const FIREFOX = {
  name: "Firefox",
  setting: "REFLECTORY_FIREFOX",
  commands: ["firefox", "firefox-esr"],
  places: ["/Applications/Firefox.app/Contents/MacOS/firefox"],
  systemPackages: ["firefox-esr"],
};

const advice = ({ setting, name }) => `Set ${setting} to the path of ${name}`;

/** The browser's path. Throws, saying what to set, when there is none. */
export function browserPath(browser = CHROMIUM) {
  const found = findBrowser(browser);
  if (found) return found;
  const command = `node scripts/browser.js${browser === FIREFOX ? " firefox" : ""}`;
  throw new Error(`No browser was found. ${advice(browser)}, or run "${command}".`);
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

/**
 * Starts a stock Firefox without a window, over WebDriver BiDi.
 * @param {import("playwright-core").LaunchOptions} [options]
 */
export function launchFirefox(options = {}) {
  return firefox.launch({
    channel: "moz-firefox",
    executablePath: browserPath(FIREFOX),
    ...options,
  });
}

function findBrowser(browser) {
  const { setting, commands, places } = browser;
  const named = process.env[setting];
  if (!named) return [...commands.map(onPath), ...places].find(isProgram);
  // A wrong setting never falls back on another browser: whoever set it wants that one tested.
  const found = [path.resolve(named), onPath(named)].find(isProgram);
  if (found) return found;
  throw new Error(
    `${setting} is "${named}", which is not a program. ${advice(browser)}, or unset it.`,
  );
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

function install(browser) {
  if (process.getuid?.() === 0 && onPath("apt-get")) {
    console.error("No browser was found: installing the system's package.");
    run("apt-get", "update");
    const installs = (name) => run("apt-get", "install", "--yes", "--no-install-recommends", name);
    if (browser.systemPackages.some(installs)) return;
  }
  // Playwright's Firefox is a fork that players do not have.
  if (browser === FIREFOX) return;
  console.error("No browser was found: downloading Playwright's Chromium.");
  const manifest = fileURLToPath(import.meta.resolve("playwright-core/package.json"));
  const cli = path.join(path.dirname(manifest), "cli.js");
  run(process.execPath, cli, "install", "--no-shell", "chromium");
}

const script = process.argv[1];
if (script && fs.existsSync(script) && fs.realpathSync(script) === fileURLToPath(import.meta.url)) {
  try {
    for (const browser of process.argv[2] === "firefox" ? [CHROMIUM, FIREFOX] : [CHROMIUM]) {
      if (!findBrowser(browser)) install(browser);
      if (!findBrowser(browser))
        throw new Error(`No browser could be installed. ${advice(browser)}.`);
    }
  } catch (error) {
    console.error(error.message);
    process.exitCode = 1;
  }
}

import { spawn } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import {
  attempt,
  displayPath,
  errorCause,
  errorCode,
  withParents,
  type Project,
} from "../generator/internal.js";
import type { ProjectOptions } from "../generator/index.js";
import { outdatedPeers } from "../runtime/internal.js";
import { ExitCode } from "./exit-code.js";
import { reportStop, withProject } from "./report.js";

const PEERS = ["vite", "three", "dockview"];

/** Not every package exports its package.json, so it is looked for above the entry point. */
function installedVersion(name: string): string | undefined {
  const entry = attempt(() => fileURLToPath(import.meta.resolve(name)));
  if (!entry) return undefined;
  return withParents(path.dirname(entry))
    .map((folder) => path.join(folder, "package.json"))
    .map((file) => attempt(() => JSON.parse(fs.readFileSync(file, "utf8")).version))
    .find(Boolean);
}

function fail(message: string): ExitCode {
  process.stderr.write(`error: ${message}\n`);
  return ExitCode.error;
}

/** The address is printed already, so a failure needs no words. */
function openBrowser(address: string): void {
  const openers: Partial<Record<string, string[]>> = {
    darwin: ["open"],
    win32: ["rundll32", "url.dll,FileProtocolHandler"],
  };
  const [command, ...args] = openers[process.platform] ?? ["xdg-open"];
  spawn(command!, [...args, address], { stdio: "ignore", detached: true })
    .on("error", () => {})
    .unref();
}

export async function run(
  options: ProjectOptions & { port?: string; open: boolean },
): Promise<ExitCode> {
  const port = options.port === undefined ? undefined : Number(options.port);
  if (port !== undefined && !(/^\d+$/.test(options.port!) && port < 65536)) {
    return fail(`--port takes a number from 0 to 65535, not ${JSON.stringify(options.port)}.`);
  }
  const versions: Record<string, string> = {};
  for (const name of PEERS) {
    const version = installedVersion(name);
    if (version) versions[name] = version;
  }
  const outdated = outdatedPeers("The editor", versions);
  if (outdated) fail(`${outdated}.`);
  const missing = PEERS.filter((name) => !versions[name]);
  if (missing.length > 0) {
    const install = `npm install --save-dev ${missing.join(" ")}`;
    return fail(`The editor needs packages that are not installed. Run:\n  ${install}`);
  }
  if (outdated) return ExitCode.error;
  return withProject(options, (project) => serve(project, port, options.open));
}

async function serve(project: Project, port: number | undefined, open: boolean): Promise<ExitCode> {
  for (const key of ["tsconfig", "editor"] as const) {
    const file = project[key];
    if (file === undefined || fs.existsSync(file)) continue;
    const name = displayPath(process.cwd(), file);
    return fail(`${name} does not exist. Create it, or set "${key}" in reflectory.config.json.`);
  }

  if (project.python !== undefined) {
    const { keepRecorded } = await import("../integrations/python/recording/index.js");
    await keepRecorded(project, project.python, reportStop);
  }
  const { serveEditor } = await import("../editor/server/index.js");
  let server;
  try {
    server = await serveEditor(project, port);
  } catch (error) {
    if (errorCode(error) === "EADDRINUSE") return fail(`Port ${port} is in use. Choose another.`);
    return fail(`The editor cannot start: ${errorCause(error)}`);
  }
  process.stdout.write(`The editor is at ${server.address}\nPress Ctrl+C to stop it.\n`);
  if (open) openBrowser(server.address);
  await new Promise((stop) => process.once("SIGINT", stop).once("SIGTERM", stop));
  await server.close();
  return ExitCode.ok;
}

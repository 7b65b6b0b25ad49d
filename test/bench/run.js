// Runs the named suites, or all, and prints their tables as Markdown.
import { execSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import { fileURLToPath } from "node:url";

const SUITES = [
  "serializers",
  "into",
  "generator",
  "check",
  "keep",
  "inspector",
  "cvars",
  "world",
  "editor",
  "graph",
  "python",
];

const chosen = process.argv.length > 2 ? process.argv.slice(2) : SUITES;
if (!chosen.every((name) => SUITES.includes(name))) {
  console.error(`Usage: npm run bench -- [${SUITES.join("] [")}]`);
  process.exit(2);
}

const folder = fileURLToPath(new URL(".", import.meta.url));
if (!fs.existsSync(`${folder}/node_modules/.package-lock.json`)) {
  execSync("npm ci", { cwd: folder, stdio: ["ignore", "ignore", "inherit"] });
}

console.log(`Node ${process.version}, ${os.availableParallelism()} cores of ${os.cpus()[0].model}`);
for (const name of chosen) await (await import(`./${name}.js`)).run();

// Removing a folder mostly waits for the disk, so a process of its own does it beside the tests.
import { spawn } from "node:child_process";
import os from "node:os";
import { oncePerWorker } from "./shared.js";

/** It outlives its worker, until it has removed all that it was sent. */
const SCRIPT = `readline.createInterface({ input: process.stdin }).on("line", (line) =>
  fs.rmSync(JSON.parse(line), { recursive: true, force: true, maxRetries: 3 }));`;

export async function removeInBackground(folders: string[]): Promise<void> {
  if (folders.length === 0) return;
  const { stdin } = await oncePerWorker("remover", async () =>
    spawn(process.execPath, ["--eval", SCRIPT], {
      cwd: os.tmpdir(),
      stdio: ["pipe", "ignore", "ignore"],
    }),
  );
  const lines = folders.map((folder) => `${JSON.stringify(folder)}\n`).join("");
  await new Promise((resolve) => stdin.write(lines, resolve));
}

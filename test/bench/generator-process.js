import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import readline from "node:readline";
import { fileURLToPath } from "node:url";
import { CLI } from "./support.js";

// With this set, Node reads its certificates at every start, which would hide a short run's cost.
const env = { ...process.env };
delete env.NODE_EXTRA_CA_CERTS;

const PEAK = fileURLToPath(new URL("generator-peak.cjs", import.meta.url));

/** Runs Node to its end, and gives its time in ms and its peak memory in MB. `printed` gives the text to expect. */
export function measure(cwd, args, printed) {
  const options = { cwd, env, encoding: "utf8", stdio: ["ignore", "pipe", "pipe", "pipe"] };
  const start = performance.now();
  const run = spawnSync(process.execPath, ["--require", PEAK, ...args], options);
  const time = performance.now() - start;
  if (run.status !== 0 || run.stdout !== printed() || run.stderr !== "") {
    throw new Error(`node ${args.join(" ")} gave ${run.status}:\n${run.stdout}${run.stderr}`);
  }
  return { time, memory: Number(run.output[3]) / 1024 };
}

/** Starts `generate --watch`. `nextLine` waits for what it prints. */
export async function startWatching(cwd) {
  const stdio = ["ignore", "pipe", "inherit", "pipe"];
  const args = ["--require", PEAK, CLI, "generate", "--watch"];
  const child = spawn(process.execPath, args, { cwd, env, stdio });
  const lines = readline.createInterface(child.stdout)[Symbol.asyncIterator]();
  const nextLine = async () => (await lines.next()).value;
  await nextLine();
  await nextLine();
  return {
    nextLine,
    /** Gives its peak memory in MB. */
    async stop() {
      child.kill();
      const [peak] = await once(child.stdio[3], "data");
      return Number(peak) / 1024;
    },
  };
}

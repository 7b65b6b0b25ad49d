// Most of a command's time goes on loading the compiler and warming it up. So each worker keeps a
// process with the built package, and hands it one command after another.
import { fork, type ChildProcess } from "node:child_process";
import os from "node:os";
import path from "node:path";
import type { Run } from "./project.js";
import { oncePerWorker } from "./shared.js";

export interface Place {
  cwd: string;
  env: NodeJS.ProcessEnv;
}

/** Runs the built command. It is rejected if the process ends, which no command may bring about. */
export async function runWarm(args: string[], place: Place): Promise<Run> {
  const idle = await oncePerWorker<ChildProcess[]>("idle commands", async () => []);
  const child = idle.pop() ?? start();
  const { isReusable, ...result } = await new Promise<Run & { isReusable: boolean }>(
    (resolve, reject) => {
      child.removeAllListeners().once("message", resolve).once("error", reject);
      child.once("exit", (code, signal) =>
        reject(new Error(`"${args.join(" ")}" ended its process with ${signal ?? code}`)),
      );
      child.send({ args, ...place });
    },
  );
  if (isReusable) idle.push(child);
  else child.disconnect();
  return result;
}

function start(): ChildProcess {
  const script = path.join(import.meta.dirname, "warm-cli-process.js");
  // Vitest's own flags would resolve the package to its source.
  return fork(script, {
    execArgv: [],
    cwd: os.tmpdir(),
    stdio: ["ignore", "ignore", "inherit", "ipc"],
  });
}

// Most of a command's time goes on loading the compiler and warming it up. So each worker keeps a
// process with the built package, and hands it one command after another.
import { fork, type ChildProcess } from "node:child_process";
import os from "node:os";
import path from "node:path";
import { afterAll } from "vitest";
import type { Run } from "./project.js";
import { oncePerWorker } from "./shared.js";

export interface Place {
  cwd: string;
  env: NodeJS.ProcessEnv;
}

const kept = await oncePerWorker("warm process", async () => ({
  child: undefined as ChildProcess | undefined,
  isBusy: false,
  last: Promise.resolve<unknown>(undefined),
}));

// A command that outlasted its test must not hold up those of the next file.
afterAll(() => void (kept.isBusy && kept.child?.kill()));

/** Runs the built command after those that wait. It is rejected if the command ends the process. */
export function runWarm(args: string[], place: Place): Promise<Run> {
  const result = kept.last.then(() => runNow(args, place));
  kept.last = result.catch(() => {});
  return result;
}

async function runNow(args: string[], place: Place): Promise<Run> {
  const child = kept.child?.connected ? kept.child : (kept.child = start());
  kept.isBusy = true;
  const { isReusable, ...result } = await new Promise<Run & { isReusable: boolean }>(
    (resolve, reject) => {
      child.removeAllListeners().once("message", resolve).once("error", reject);
      child.once("exit", (code, signal) =>
        reject(new Error(`"${args.join(" ")}" ended its process with ${signal ?? code}`)),
      );
      child.send({ args, ...place });
    },
  ).finally(() => (kept.isBusy = false));
  if (!isReusable) child.disconnect();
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

// The process of warm-cli.ts. It runs each command as `cli/main.ts` does, and then takes back what
// the command and the game's code did to the process.
import { runProgram } from "../../dist/cli/program.js";

// esbuild starts its helper in the folder where it was loaded, and a project's is soon removed.
import "esbuild";

const home = process.cwd();
const { stackTraceLimit } = Error;
const globals = Object.getOwnPropertyDescriptors(globalThis);

process.on("disconnect", () => process.exit());
process.on("message", async ({ args, cwd, env }) => {
  const printed = { stdout: "", stderr: "" };
  // No callback is called, since a command ends its process in that of its last write.
  for (const name of Object.keys(printed)) {
    process[name].write = (text) => ((printed[name] += text), true);
  }
  for (const name of Object.keys(process.env)) delete process.env[name];
  Object.assign(process.env, env);
  process.chdir(cwd);

  // A command tells a game's endless `await` by there being nothing left to wait for.
  process.channel.unref();
  const status = await runProgram(args).catch((error) => void console.error(error));
  process.channel.ref();
  process.send({ status: process.exitCode ?? status, ...printed, isReusable: restore() });
});

/** Says whether the process is as it was. A timer of the game's cannot be taken back. */
function restore() {
  process.chdir(home);
  process.exitCode = undefined;
  process.removeAllListeners("uncaughtException");
  Error.stackTraceLimit = stackTraceLimit;
  Object.defineProperties(globalThis, globals);
  const added = Reflect.ownKeys(globalThis).filter((key) => !Object.hasOwn(globals, key));
  return (
    added.every((key) => Reflect.deleteProperty(globalThis, key)) &&
    !process.getActiveResourcesInfo().includes("Timeout")
  );
}

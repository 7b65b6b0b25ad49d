// Starts the built command. The tests, the benchmark and the screenshot share it.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";

const CLI = fileURLToPath(new URL("../../dist/cli/main.js", import.meta.url));

/** Resolves once the editor of the project in `cwd` has printed its address. */
export function serve(cwd, { port = 0, cli = CLI, args = ["--no-open"], env } = {}) {
  const child = spawn(process.execPath, [cli, "editor", "--port", String(port), ...args], {
    cwd,
    env,
  });
  const exited = once(child, "exit");
  let output = "";
  return new Promise((resolve, reject) => {
    const hear = (chunk) => {
      output += chunk;
      const [address] = /http:\S+(?=\n)/.exec(output) ?? [];
      const stop = async () => (child.kill(), (await exited)[0]);
      if (address) resolve({ address, url: new URL(address), output: () => output, stop });
    };
    child.stdout.on("data", hear);
    child.stderr.on("data", hear);
    exited.then(() => reject(new Error(`The editor did not start:\n${output}`)));
  });
}

// Regenerates the bindings of the built-in types, then the sample game's. The former are compiled
// into the package that generates them, hence a build on either side.
import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";

const root = fileURLToPath(new URL("..", import.meta.url));
const BUILD = ["scripts/build.js"];
const GENERATE = ["dist/cli/main.js", "generate"];

// Stale bindings may not compile. The generator is emitted even so, and the second build decides.
const builtCleanly = node(BUILD, "ignore").status === 0;
const builtins = [...GENERATE, "--config", "runtime/builtins/reflectory.config.json"];
if (!builtCleanly || node([...builtins, "--check"], "ignore").status !== 0) {
  const { status } = node(builtins, "inherit");
  must(BUILD);
  if (status !== 0) process.exit(status ?? 1);
}
must(GENERATE);

function node(args, stdio) {
  return spawnSync(process.execPath, args, { cwd: root, stdio });
}

function must(args) {
  const { status } = node(args, "inherit");
  if (status !== 0) process.exit(status ?? 1);
}

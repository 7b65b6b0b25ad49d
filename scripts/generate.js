// Regenerates the bindings of the package's own classes, then the sample game's. The former are
// compiled into the package that generates them, hence a build on either side. With --check it only
// says what is stale.
import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";

const root = fileURLToPath(new URL("..", import.meta.url));
const BUILD = ["scripts/build.js"];
const GENERATE = ["dist/cli/main.js", "generate"];
/** The package's own projects, each after the projects that it uses. */
const OWN = ["runtime/builtins", "world", "integrations/three/values"].map((folder) => [
  ...GENERATE,
  "--config",
  `${folder}/reflectory.config.json`,
]);

must(["scripts/embed-python.js", ...process.argv.slice(2)]);
if (process.argv.includes("--check")) {
  for (const args of [...OWN, GENERATE]) must([...args, "--check"]);
} else {
  // Stale bindings may not compile. The generator is emitted even so, and the second build decides.
  const builtCleanly = node(BUILD, "ignore").status === 0;
  if (!builtCleanly || OWN.some((args) => node([...args, "--check"], "ignore").status !== 0)) {
    const failed = OWN.find((args) => node(args, "inherit").status !== 0);
    must(BUILD);
    if (failed) process.exit(2);
  }
  must(GENERATE);
}

function node(args, stdio) {
  return spawnSync(process.execPath, args, { cwd: root, stdio });
}

function must(args) {
  const { status } = node(args, "inherit");
  if (status !== 0) process.exit(status ?? 1);
}

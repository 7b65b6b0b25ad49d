// Bundles the sample game against the built package, as a user's bundler would, and runs it.
import path from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { build } from "esbuild";

const root = fileURLToPath(new URL("..", import.meta.url));
const outfile = path.join(root, "node_modules/.cache/reflectory/sample-game.mjs");

await build({
  absWorkingDir: root,
  entryPoints: ["sample-game/tour.ts"],
  bundle: true,
  format: "esm",
  platform: "node",
  target: "node20",
  sourcemap: "inline",
  outfile,
});
process.setSourceMapsEnabled(true);
await import(pathToFileURL(outfile).href);

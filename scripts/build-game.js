// Builds the sample game for shipping: the page by Vite, and its data by `reflectory build`.
import { execFileSync } from "node:child_process";
import path from "node:path";
import { fileURLToPath } from "node:url";
import reflectory from "reflectory/vite";
import { build } from "vite";

const repository = fileURLToPath(new URL("..", import.meta.url));

/** The settings of Vite that building and serving share. */
export function viteConfig(outDir = path.join(repository, "sample-game/build")) {
  return {
    root: path.join(repository, "sample-game"),
    configFile: false,
    base: "./",
    logLevel: "warn",
    // Rapier carries its WebAssembly inline, in one large chunk.
    build: { outDir, emptyOutDir: true, chunkSizeWarningLimit: 5000 },
  };
}

/** The result is static files, which any web server can serve from any folder. */
export async function buildGame(outDir) {
  const config = viteConfig(outDir);
  await build({ ...config, plugins: [reflectory({ config: "../reflectory.config.json" })] });
  const data = path.join(config.build.outDir, "data");
  execFileSync(process.execPath, ["dist/cli/main.js", "build", "--out", data], {
    cwd: repository,
    stdio: "inherit",
  });
}

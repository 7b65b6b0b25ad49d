import path from "node:path";
import { defaultExclude, defineConfig } from "vitest/config";

/** For workers and the commands that they start. The compiler then collects less garbage. */
const LARGER_NURSERY = "--max-semi-space-size=64";
const QUICK_START = JSON.stringify(path.join(import.meta.dirname, "test/support/quick-start.cjs"));

export default defineConfig({
  ssr: { resolve: { conditions: ["reflectory-source"] } },
  test: {
    include: ["test/**/*.test.ts"],
    exclude: [...defaultExclude, "test/consumers/**"],
    isolate: false,
    setupFiles: ["test/support/setup.ts"],
    // The default leaves one core idle. More than the cores is slower: open pages draw all the while.
    maxWorkers: "100%",
    execArgv: [LARGER_NURSERY],
    env: { NODE_OPTIONS: `${LARGER_NURSERY} --require ${QUICK_START}` },
    testTimeout: 120_000,
    hookTimeout: 180_000,
  },
});

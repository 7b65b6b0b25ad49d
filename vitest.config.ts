import { defineConfig } from "vitest/config";

export default defineConfig({
  ssr: { resolve: { conditions: ["reflectory-source"] } },
  test: {
    include: ["test/**/*.test.ts"],
    isolate: false,
    setupFiles: ["test/support/setup.ts"],
    // The default leaves one core idle, which on a small CI machine is half of them.
    maxWorkers: "100%",
    testTimeout: 120_000,
    hookTimeout: 180_000,
  },
});

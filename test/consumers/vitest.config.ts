import { defineConfig } from "vitest/config";

export default defineConfig({
  ssr: { resolve: { conditions: ["reflectory-source"] } },
  test: {
    include: ["test/consumers/*.test.ts"],
    globalSetup: ["test/consumers/pack.ts"],
    maxWorkers: "100%",
    testTimeout: 300_000,
    hookTimeout: 300_000,
    expect: { poll: { timeout: 30_000 } },
  },
});

import { defineConfig } from "vitest/config";

export default defineConfig({
  ssr: { resolve: { conditions: ["reflectory-source"] } },
  test: {
    include: ["test/consumers/*.test.ts"],
    globalSetup: ["test/consumers/pack.ts"],
    maxWorkers: "100%",
    testTimeout: 600_000,
    hookTimeout: 600_000,
    expect: { poll: { timeout: 30_000 } },
  },
});

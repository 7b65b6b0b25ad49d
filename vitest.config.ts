import { defineConfig } from "vitest/config";

export default defineConfig({
  ssr: { resolve: { conditions: ["reflectory-source"] } },
  test: { include: ["test/**/*.test.ts"], testTimeout: 120_000, hookTimeout: 180_000 },
});

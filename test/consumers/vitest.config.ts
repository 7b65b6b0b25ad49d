import { defineConfig } from "vitest/config";

/** The inspector's main tests, which `npm test` runs in Chromium. */
const IN_FIREFOX = [
  "collections",
  "dialog",
  "flags",
  "keys",
  "narrow",
  "numbers",
  "pickers",
  "simple",
  "touch",
  "typing",
  "unions",
  "vectors",
];

export default defineConfig({
  ssr: { resolve: { conditions: ["reflectory-source"] } },
  test: {
    maxWorkers: "100%",
    testTimeout: 600_000,
    hookTimeout: 600_000,
    expect: { poll: { timeout: 30_000 } },
    projects: [
      {
        extends: true,
        test: {
          name: "consumers",
          include: ["test/consumers/*.test.ts"],
          globalSetup: ["test/consumers/pack.ts"],
        },
      },
      {
        extends: true,
        test: {
          name: "firefox",
          include: IN_FIREFOX.map((name) => `test/inspector/browser/${name}.test.ts`),
          env: { REFLECTORY_BROWSER: "firefox" },
          isolate: false,
          setupFiles: ["test/support/setup.ts"],
          // After the others, whose installs and builds would starve the browser.
          sequence: { groupOrder: 1 },
        },
      },
    ],
  },
});

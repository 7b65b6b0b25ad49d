import fs from "node:fs";
import { usePages } from "../../support/browser.js";

const read = (file) => fs.readFileSync(new URL(file, import.meta.url), "utf8");

/** Gives each test of the file a fresh page that has run `fixtures/main.ts`. */
export function useInspector(options?: { hasTouch: boolean }): void {
  usePages(
    "inspector",
    {
      "main.ts": read("../fixtures/main.ts"),
      "game.ts": read("../fixtures/game.ts"),
      "narrow.ts": read("../fixtures/narrow.ts"),
      "entries.ts": read("../fixtures/entries.ts"),
      "showcase.ts": read("../fixtures/showcase.ts"),
      "tuning.ts": read("../fixtures/tuning.ts"),
      "hand-written.ts": read("../../runtime/fixtures/hand-written.ts"),
      "reflectory.config.json": `{ "handWritten": "hand-written.ts" }`,
    },
    options,
  );
}

/** Likewise for `fixtures/engine-main.ts`. */
export function useEngine(): void {
  usePages("inspector on an engine", {
    "main.ts": read("../fixtures/engine-main.ts"),
    "engine.ts": read("../fixtures/engine.ts"),
  });
}

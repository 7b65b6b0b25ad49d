// The suites share one file, so that the fixtures are generated once and one browser is started.
import fs from "node:fs";
import { describe } from "vitest";
import { usePages } from "../support/browser.js";

const read = (file) => fs.readFileSync(new URL(file, import.meta.url), "utf8");

usePages({
  "main.ts": read("fixtures/main.ts"),
  "game.ts": read("fixtures/game.ts"),
  "showcase.ts": read("fixtures/showcase.ts"),
  "hand-written.ts": read("../runtime/fixtures/hand-written.ts"),
  "reflectory.config.json": `{ "handWritten": "hand-written.ts" }`,
});

describe("numbers", () => import("./browser/numbers.js"));
describe("simple values", () => import("./browser/simple.js"));
describe("vectors, colours and curves", () => import("./browser/vectors.js"));
describe("collections", () => import("./browser/collections.js"));
describe("nested values and pickers", () => import("./browser/pickers.js"));
describe("field options", () => import("./browser/options.js"));
describe("dragging and pasting", () => import("./browser/transfer.js"));
describe("several objects", () => import("./browser/selection.js"));
describe("the host page", () => import("./browser/host.js"));
describe("accessibility", () => import("./browser/accessibility.js"));

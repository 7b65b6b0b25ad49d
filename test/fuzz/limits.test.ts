import fs from "node:fs";
import { build } from "esbuild";
import { expect, test } from "vitest";
import { createGame, documentOf, headlines, runAlone } from "../evolution/commands/support.js";
import { REPOSITORY } from "../support/project.js";

const game = await createGame({
  "game.ts": `import { component, persistent } from "reflectory";
    export interface Nest { inner?: Nest }
    @component export class Link {
      @persistent next: Link | null = null;
      @persistent nest: Nest = {};
      @persistent list: number[] = [];
    }`,
  ".limits.js": `import { clone, fromBinary, fromJson, toBinary, toJson } from "reflectory";
    import { seal, unseal } from ${JSON.stringify(`${REPOSITORY}/dist/runtime/binary/envelope.js`)};
    import { Link } from "./game.js";
    import { registry } from "./generated/index.js";

    const nested = (depth) => Object.assign(new Link(), { nest: JSON.parse('{"inner":'.repeat(depth - 1) + "{}" + "}".repeat(depth - 1)) });
    const text = toJson(registry, new Link(), { compact: true });
    const cases = {
      "256 deep": () => fromBinary(registry, toBinary(registry, fromJson(registry, toJson(registry, nested(256))))),
      "257 deep, saved": () => toBinary(registry, nested(257)),
      "258 deep, copied": () => clone(registry, nested(258)),
      "a million deep, loaded": () => fromJson(registry, text.replace('"nest":{}', '"nest":' + '{"inner":'.repeat(1e6) + "{}" + "}".repeat(1e6))),
      "a million deep, unknown": () => fromJson(registry, text.replace('"nest":{}', '"other":' + "[".repeat(1e6) + "]".repeat(1e6))),
      "a million brackets, never closed": () => fromJson(registry, "[".repeat(1e6)),
      "513 MB": () => fromBinary(registry, new Uint8Array(513 * 2 ** 20)),
      "a list of 2^35": () => {
        const input = unseal(toBinary(registry, new Link()));
        const header = input.text();
        fromBinary(registry, seal(header, Uint8Array.of(...input.bytes.subarray(input.at, -1), 128, 128, 128, 128, 128, 1)));
      },
      "a chain of 100,000": () => {
        let head = null;
        for (let count = 0; count < 1e5; count++) head = Object.assign(new Link(), { next: head });
        fromJson(registry, toJson(registry, fromBinary(registry, toBinary(registry, head)), { compact: true }));
      },
    };
    for (const [name, attempt] of Object.entries(cases)) {
      try {
        attempt();
        console.log(name + ": fine");
      } catch (error) {
        console.log(name + ": " + (error.problems?.[0].message ?? error));
      }
    }`,
});

test("each limit is a clear refusal, within a heap of 256 MB", async () => {
  await build({
    entryPoints: [game.path(".limits.js")],
    outfile: game.path(".bundle.js"),
    bundle: true,
    format: "esm",
    target: "node20",
  });
  const { stdout, stderr } = game.node("--max-old-space-size=256", ".bundle.js");
  const deep = "Values are nested more than 256 deep";
  expect([stderr, ...stdout.trim().split("\n")]).toEqual([
    "",
    "256 deep: fine",
    `257 deep, saved: ${deep}`,
    `258 deep, copied: ${deep}`,
    `a million deep, loaded: ${deep}`,
    `a million deep, unknown: ${deep}`,
    expect.stringContaining("never closed: The text is cut short"),
    "513 MB: The document is too large: the limit is 512 MB",
    expect.stringMatching(/2\^35: .*length/),
    "a chain of 100,000: fine",
  ]);
});

test("a content file over 512 MB is refused without being read", async () => {
  game.write({ "content/huge.json": documentOf([{ $type: "Link" }]) });
  fs.truncateSync(game.path("content/huge.json"), 513 * 2 ** 20);
  const result = await runAlone(game, "check", { NODE_OPTIONS: "--max-old-space-size=256" });
  expect([result.status, headlines(result).at(-1)]).toEqual([
    1,
    expect.stringContaining("the limit is 512 MB"),
  ]);
});

// Follows docs/tutorial.md word for word in an empty folder, with the package as `npm pack` makes it.
import path from "node:path";
import { expect, test } from "vitest";
import { createConsumer, TARBALL } from "./harness.js";
import { blocksOf, paste } from "./manual.js";

const project = createConsumer({}, "my-game");

test("the tutorial does what it says", () => {
  for (const block of blocksOf("tutorial.md")) {
    const { language, text } = block;
    if (language === "sh") {
      for (const line of text.trim().split("\n")) {
        project.run(line.replace("/path/to", JSON.stringify(path.dirname(TARBALL))));
      }
    } else if (language === "console") {
      for (const [, line, said] of text.matchAll(/^\$ (.*)\n((?:[^$].*\n|\n)*)/gm)) {
        expect(project.shell(line).said, line).toBe(said);
      }
    } else paste(project, block);
  }
  // Someone who only generates and plays headless has none of the optional peers.
  const peers = Object.keys(
    JSON.parse(project.read("node_modules/reflectory/package.json")).peerDependencies,
  );
  expect(peers.filter((name) => project.exists(`node_modules/${name}`))).toEqual([]);
});

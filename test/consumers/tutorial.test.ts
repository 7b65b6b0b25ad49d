// Follows docs/tutorial.md word for word in an empty folder, with the package as `npm pack` makes it.
import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { REPOSITORY } from "../support/project.js";
import { createConsumer, TARBALL } from "./harness.js";

const project = createConsumer({}, "my-game");

test("the tutorial does what it says", () => {
  const tutorial = fs.readFileSync(path.join(REPOSITORY, "docs/tutorial.md"), "utf8");
  const blocks = [
    ...tutorial.matchAll(/(?:`([\w./]+)`[^`\n]*(?:`\w+`)?:\n\n)?^```(\w+)\n([^]*?)^```$/gm),
  ];
  expect(blocks).toHaveLength(tutorial.match(/^```\w/gm).length);

  for (const [, file, language, text] of blocks) {
    if (language === "ts" || language === "json") project.write({ [file]: text });
    else if (language === "diff") {
      const [before, after] = [/^\+.*\n/gm, /^-.*\n/gm].map((other) =>
        text.replace(other, "").replace(/^./gm, ""),
      );
      expect(project.read(file)).toContain(before);
      project.write({ [file]: project.read(file).replace(before, after) });
    } else if (language === "sh") {
      for (const line of text.trim().split("\n")) {
        project.run(line.replace("/path/to", JSON.stringify(path.dirname(TARBALL))));
      }
    } else {
      for (const [, line, said] of text.matchAll(/^\$ (.*)\n((?:[^$].*\n|\n)*)/gm)) {
        expect(project.shell(line).said, line).toBe(said);
      }
    }
  }
  // Someone who only generates and plays headless has none of the optional peers.
  const peers = Object.keys(
    JSON.parse(project.read("node_modules/reflectory/package.json")).peerDependencies,
  );
  expect(peers.filter((name) => project.exists(`node_modules/${name}`))).toEqual([]);
});

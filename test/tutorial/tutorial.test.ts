// Follows docs/tutorial.md word for word in an empty folder, with the package as `npm pack` makes it.
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { createProject, REPOSITORY } from "../support/project.js";

const project = createProject(
  { node_modules: null, "package.json": null, "tsconfig.json": null },
  "my-game",
);
const env = {
  ...process.env,
  GITHUB_ACTIONS: "",
  NO_COLOR: "1",
  npm_config_prefer_offline: "true",
  npm_config_audit: "false",
  npm_config_loglevel: "error",
};
delete env.FORCE_COLOR;

function shell(line: string, cwd = project.root) {
  const { status, stdout, stderr } = spawnSync(line, { cwd, env, shell: true, encoding: "utf8" });
  return { status, said: stderr + stdout };
}

test("the tutorial does what it says", { timeout: 300_000 }, () => {
  const folder = JSON.stringify(path.dirname(project.root));
  expect(shell(`npm pack --ignore-scripts --pack-destination ${folder}`, REPOSITORY).status).toBe(
    0,
  );
  const tutorial = fs.readFileSync(path.join(REPOSITORY, "docs/tutorial.md"), "utf8");
  const blocks = [
    ...tutorial.matchAll(/(?:`([\w.]+)`[^`\n]*(?:`\w+`)?:\n\n)?^```(\w+)\n([^]*?)^```$/gm),
  ];
  expect(blocks).toHaveLength(tutorial.match(/^```\w/gm).length);

  for (const [, file, language, text] of blocks) {
    if (language === "ts") project.write({ [file]: text });
    else if (language === "diff") {
      const [before, after] = [/^\+.*\n/gm, /^-.*\n/gm].map((other) =>
        text.replace(other, "").replace(/^./gm, ""),
      );
      expect(project.read(file)).toContain(before);
      project.write({ [file]: project.read(file).replace(before, after) });
    } else if (language === "sh") {
      for (const line of text.trim().split("\n")) {
        const { status, said } = shell(line.replace("/path/to", ".."));
        expect(status, `${line}\n${said}`).toBe(0);
      }
    } else {
      for (const [, line, said] of text.matchAll(/^\$ (.*)\n((?:[^$].*\n|\n)*)/gm)) {
        expect(shell(line).said, line).toBe(said);
      }
    }
  }
  // Someone who only generates and plays headless has none of the optional peers.
  const peers = Object.keys(
    JSON.parse(project.read("node_modules/reflectory/package.json")).peerDependencies,
  );
  expect(peers.filter((name) => project.exists(`node_modules/${name}`))).toEqual([]);
});

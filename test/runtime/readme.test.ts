import fs from "node:fs";
import { expect, test } from "vitest";
import { createProject } from "../support/project.js";

test("the README's example generates the lines it shows, compiles and runs", async () => {
  const readme = fs.readFileSync(new URL("../../README.md", import.meta.url), "utf8");
  const [source, excerpt, usage] = [...readme.matchAll(/```ts\n([^]*?)```/g)].map(
    ([, code]) => code,
  );
  const project = createProject({
    "turret.ts": source,
    "main.ts": `${usage}\ndeclare const console: { log(value: unknown): void };`,
    ".prettierrc": `{ "printWidth": 100 }`,
  });
  expect((await project.generate()).diagnostics).toEqual([]);

  const lines = (text) => text.split("\n").map((line) => line.trim());
  const generated = lines(Object.values(project.snapshot()).join("\n"));
  expect(lines(excerpt).filter((line) => !generated.includes(line))).toEqual([]);
  expect(project.tsc("--noEmit", "false", "--outDir", "out").stdout).toBe("");
  expect(project.node("out/main.js").stdout).toBe("Blue\n");
});

import fs from "node:fs";
import { globSync } from "tinyglobby";
import { expect, test } from "vitest";

test("each user-select of the inspector and the editor has the prefixed twin that Safari needs", () => {
  const cwd = new URL("../../editor", import.meta.url);
  const rules = globSync("**/*.ts", { cwd, absolute: true }).flatMap((file) =>
    [
      ...fs
        .readFileSync(file, "utf8")
        .matchAll(/(?:-webkit-user-select: (\w+);\s*)?user-select: (\w+)/g),
    ].map(([, prefixed, plain]) => ({ file, prefixed, plain })),
  );
  expect(rules.length).toBeGreaterThan(0);
  expect(rules.filter(({ prefixed, plain }) => prefixed !== plain)).toEqual([]);
});

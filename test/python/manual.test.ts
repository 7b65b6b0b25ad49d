import fs from "node:fs";
import { expect, test } from "vitest";
import { createPythonProject } from "./support.js";

const MANUAL = fs.readFileSync(new URL("../../docs/python.md", import.meta.url), "utf8");
const [sentry, heal] = [...MANUAL.matchAll(/^```python\n([^]*?)^```$/gm)].map(([, code]) => code);

test("the manual's scripts are recorded with the parameters that they declare", async () => {
  const project = await createPythonProject(
    { sentry, heal },
    {
      "entry.ts": `export * from "reflectory"; export * from "./python.js"; export * from "./generated/index.js";`,
    },
  );
  const { getParameters, registry, Sentry, Heal } = await project.load("entry.ts");
  expect(getParameters(registry, new Sentry())).toMatchObject([
    { key: "speed", value: 2, min: 0, unit: "m/s" },
    { key: "lamp", requestType: "LIGHT", isSet: false },
  ]);
  expect(getParameters(registry, new Heal())).toMatchObject([{ key: "amount", value: 10 }]);
});

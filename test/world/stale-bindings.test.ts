import { expect, test } from "vitest";
import { generate } from "../evolution/commands/support.js";
import { createProject } from "../support/project.js";

const DOOR = `import { component } from "reflectory";\n@component export class Door {}`;

test("saving a scene with bindings from before the game had worlds says to generate again, which helps", async () => {
  const game = createProject({
    "game.ts": DOOR,
    "entry.js": `export { toBinary, toJson } from "reflectory";
      export { Scene } from "reflectory/world";
      export { registry } from "./generated/index.js";`,
  });
  await generate(game);
  game.write({
    "level.ts": `import { Scene } from "reflectory/world";\nexport const level = new Scene();`,
  });
  const stale = await game.load("entry.js");
  for (const save of [stale.toJson, stale.toBinary]) {
    expect(() => save(stale.registry, new stale.Scene())).toThrow(
      /Scene\d*, which is not in the registry\. .* generate again$/,
    );
  }
  await generate(game);
  const { toJson, registry, Scene } = await game.load("entry.js");
  expect(toJson(registry, new Scene())).toContain(`"reflectory:Scene"`);
});

// An abstract class's step may have been written for subclasses that have since changed or gone.
import { expect, test } from "vitest";
import { checkSchema, planLock } from "../../project/index.js";
import { openWorkspace } from "../support/commands.js";
import { createProject } from "../support/project.js";

const HEAD = `import { component, persistent, type Migrations } from "reflectory";\n`;

const base = (name: string, step: string) => `
@component({ version: 2 }) export abstract class ${name} {
  static migrations: Migrations = { 2(f) { ${step}; delete f.old } };
  @persistent made = 0;
}`;
const subclass = (name: string, of: string, fields = "") =>
  `\n@component export class ${name} extends ${of} { ${fields} }`;

test("a locked step may leave the field of a retired subclass, but no misspelt one", async () => {
  const step = "f.made = f.old; f.own = f.old";
  const first = (name: string) =>
    `\n@component export abstract class ${name} { @persistent old = 1 }${subclass(`${name}1`, name)}`;
  const game = createProject({ "game.ts": HEAD + ["Kept", "Edited", "Late"].map(first).join("") });
  const lock = async () => (await planLock(await openWorkspace(game), {})).plan!.write();
  await lock();
  const second = (name: string) =>
    base(name, step) + subclass(`${name}1`, name, "@persistent own = 0");
  game.write({ "game.ts": HEAD + second("Kept") + second("Edited") + first("Late") });
  await lock();

  game.write({
    "reflectory.config.json": JSON.stringify({ retired: ["Kept1"] }),
    "game.ts": [
      HEAD + base("Kept", step) + subclass("Kept2", "Kept"),
      second("Edited").replace("f.made", "f.mode"),
      base("Late", step) + subclass("Late1", "Late"),
    ].join(""),
  });
  const { diagnostics } = await checkSchema(await openWorkspace(game), undefined);
  const errors = diagnostics.filter(({ severity }) => severity === "error");
  expect(errors.map(({ message }) => message).sort()).toEqual([
    "The migration of `Edited` to version 2 leaves `mode`, which is no field",
    "The migration of `Late` to version 2 leaves `own`, which is no field",
  ]);
});

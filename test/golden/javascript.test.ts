import { expect, test } from "vitest";
import { compile } from "../support/compile.js";
import { generateCleanly, goldenProject, fixtureProject } from "./golden.js";

const JAVASCRIPT = { "reflectory.config.json": `{ "language": "js", "commentMarkers": true }` };
const project = goldenProject("javascript", { allowJs: true, checkJs: true }, JAVASCRIPT);

test("Node runs the output as it is", () => {
  project.write({
    "play.mjs": `import * as game from "./src/main.js";
      const [siege, turret] = [new game.Siege(), new game.Turret()];
      Object.assign(turret, { hp: 7, team: "amber", heat: 2, partner: turret, frame: 9 });
      turret.drops.set("head", { item: "gear", extras: [{ item: "bolt", chance: 0.5, extras: [] }] });
      turret.muzzle.x = 3;
      siege.turrets = [turret];
      const [loaded] = game.fromBinary(game.registry, game.toBinary(game.registry, siege)).turrets;
      const { hp, team, heat, frame, muzzle, drops, partner } = loaded;
      const fov = game.createCvars(game.registry).get("r_fov").value;
      console.log(JSON.stringify([hp, team, heat, frame, muzzle.x, drops.get("head").extras[0].chance, partner === loaded, fov]));`,
  });
  const run = project.node("play.mjs");
  project.remove("play.mjs");
  expect(run).toEqual({ status: 0, stdout: '[7,"amber",2,0,3,0.5,true,90]\n', stderr: "" });
});

test("the compiler knows the output's types", () => {
  project.write({
    "src/slip.js": `import { registry } from "../generated/index.js"; registry.typo();`,
  });
  const errors = compile(project);
  project.remove("src/slip.js");
  expect(errors).toContain("Property 'typo' does not exist on type 'Registry'");
});

test("a change of language leaves no file of the other behind, and a jsconfig is found", async () => {
  const game = fixtureProject("javascript");
  const config = `{ "compilerOptions": { "module": "commonjs" } }`;
  game.write({ "tsconfig.json": null, "jsconfig.json": config });
  game.write({ "reflectory.config.json": `{ "commentMarkers": true }` });
  await generateCleanly(game);
  expect(game.read("generated/index.ts")).toContain(`from "./Turret.bindings";`);
  game.write(JAVASCRIPT);
  await generateCleanly(game);
  expect(game.snapshot()).toEqual(project.snapshot());
});

test("check points at a renamed field of a constructor", () => {
  const game = fixtureProject("javascript", { allowJs: true });
  game.write(JAVASCRIPT);
  expect(game.cli("lock").status).toBe(0);
  game.write({ "src/turret.js": game.read("src/turret.js").replace("this.arc", "this.path") });
  expect(game.cli("check").stderr).toMatch(
    /RF801.*`Turret\.arc` is gone[^]*this\.path = "high";\n.*\^{4}\n/,
  );
});

import { describe, expect, test } from "vitest";
import { createRecordedProject, filesOf, kit, make, play, texts, useScripts } from "./kit.js";

describe("bad input", () => {
  const cast = () => [
    kit.entity("Broken", make("Annotated", { long: 77 })),
    kit.entity("Faulty", make("Faulty")),
    kit.entity("Walker", make("Walker")),
  ];

  test("a syntax error and an exception are placed, and the world goes on with all data", async () => {
    useScripts({
      values: texts.values!.replace("class Team(enum.Enum):", "class Team(enum.Enum)"),
    });
    const { game, world, heard } = await play(cast());
    world.step();
    world.step();
    const line = texts.points!.split("\n").findIndex((code) => code.includes("1 / by")) + 1;
    expect(heard).toHaveLength(2);
    expect(heard[0]).toMatch(
      /scripts\/values.py:7: SyntaxError: expected ':'\n.*line 7\n +class Team/,
    );
    expect(heard[1]).toContain(
      `Faulty on "Faulty": play threw: scripts/points.py:${line}: ZeroDivisionError: division by zero
Traceback (most recent call last):
  File "scripts/points.py", line ${line - 3}, in play
    self._divide(0)`,
    );
    expect(world.find("Walker").get(kit.Walker).steps).toBe(2);
    expect(game.saveAsJson()).toContain(`"long": 77`);
  });

  test("a class that no longer fits its record does not run", async () => {
    useScripts({ points: texts.points!.replaceAll("speed", "pace") });
    const { world, heard } = await play(cast().slice(2));
    world.step();
    expect(heard).toEqual([
      expect.stringMatching(/Walker has other parameters .* `reflectory python`/),
    ]);
    expect(world.find("Walker").get(kit.Walker)).toMatchObject({ speed: 2, steps: 0 });
  });

  test("a script that is not where it was recorded says what to do", async () => {
    kit.configurePython({});
    const { heard } = await play(cast().slice(2));
    expect(heard).toEqual([
      expect.stringMatching(/points.py cannot be read: ENOENT.*`readScript`/),
    ]);
  });

  test("without Pyodide the message says what to install, and the world goes on", async () => {
    const project = createRecordedProject();
    await project.load("entry.ts");
    project.write({
      "files.json": JSON.stringify(filesOf(cast())),
      "main.mjs": `
        import fs from "node:fs";
        import * as api from "./node_modules/.bundles/0.mjs";
        const content = api.openContent(api.registry, JSON.parse(fs.readFileSync("files.json")));
        const game = api.createGame(content, { onProblem: ({ message }) => console.log(message) });
        (await api.pythonReady(game.load("level"))).step(16);
        console.log(game.world.time, game.saveAsJson().includes('"long": 77'));`,
    });
    expect(project.node("main.mjs").stdout).toMatch(
      /^Python could not start: .*`npm install pyodide`.*\n16 true\n$/,
    );
  });
});

import { expect, test } from "vitest";
import { createProject } from "../support/project.js";
import { edit, expectSameAsCold, MARKERS, TSCONFIG } from "./support.js";

test("a field of an interface follows classes in files that its own does not import", async () => {
  const game = createProject({
    "tsconfig.json": TSCONFIG,
    "src/guard.ts": `${MARKERS}interface State { update(): void }
      @component export class Guard { @persistent state?: number; }`,
    "src/idle.ts": `${MARKERS}@component export class Idle { update() {} }`,
    "src/walk.ts": `${MARKERS}@component export class Walk { /**/ }`,
  });
  await game.generate();
  const steps: [() => void, string][] = [
    [() => edit(game, "src/guard.ts", "number", "State"), `"Idle"`],
    [() => edit(game, "src/walk.ts", "/**/", "update() {}"), `"Idle", "Walk"`],
    [() => game.remove("src/idle.ts"), `"Walk"`],
  ];
  for (const [change, types] of steps) {
    change();
    await expectSameAsCold(game, undefined, types);
    expect(game.read("generated/Guard.bindings.ts")).toContain(`r.reference(${types})`);
  }
});

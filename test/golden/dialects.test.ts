import { build } from "esbuild";
import { beforeAll, expect, test } from "vitest";
import { compile } from "../support/compile.js";
import { createProject, tsconfig } from "../support/project.js";
import { generateCleanly, STRICTEST } from "./golden.js";

const project = createProject({
  "src/unit.ts": `
    import { actor, button, persistent, struct, Vec3 } from "reflectory";
    @struct export class Gear { @persistent weight = 1; }
    @actor({ id: "unit" }) export class Unit {
      @persistent({ min: 0 }) hp = 10;
      @persistent nick?: string;
      @persistent boss!: Unit;
      @persistent private readonly gear: Gear[] = [new Gear()];
      @persistent accessor mood = "calm";
      #fov = 60;
      @persistent get fov(): number { return this.#fov; }
      set fov(value: number) { this.#fov = value; }
      @button drop(): void { this.gear.pop(); }
    }
    @actor export class Scout extends Unit {
      @persistent override hp = 5;
      @persistent at = new Vec3(1, 2, 3);
    }`,
  "src/main.ts": `
    import { clone, fromJson, toJson } from "reflectory";
    import { registry } from "../generated/index.js";
    import { Scout, Unit } from "./unit.js";
    declare const console: { log(text: string): void };
    const scout = Object.assign(new Scout(), { nick: "Kit", boss: new Unit(), mood: "wary", fov: 90 });
    const loaded = fromJson(registry, toJson(registry, scout), { as: Scout });
    console.log(toJson(registry, clone(registry, loaded)));`,
});

async function runBundle() {
  await build({
    absWorkingDir: project.root,
    entryPoints: ["src/main.ts"],
    outfile: "out/bundle.js",
    bundle: true,
    minify: true,
    format: "esm",
    target: "node20",
  });
  return project.node("out/bundle.js");
}

let output;
let saved;
beforeAll(async () => {
  await generateCleanly(project);
  output = project.snapshot();
  saved = (await runBundle()).stdout;
});

test.each([
  { experimentalDecorators: false, useDefineForClassFields: true },
  { experimentalDecorators: false, useDefineForClassFields: false },
  { experimentalDecorators: true, useDefineForClassFields: true },
  { experimentalDecorators: true, useDefineForClassFields: false },
])("tsc and esbuild save the same bytes with %j", async (dialect) => {
  const options = { ...STRICTEST, ...dialect, noEmit: false, rootDir: ".", outDir: "out" };
  project.write({ "tsconfig.json": tsconfig(options), out: null });
  await generateCleanly(project);
  expect(project.snapshot()).toEqual(output);

  expect(compile(project)).toBe("");
  for (const { stdout, stderr } of [project.node("out/src/main.js"), await runBundle()]) {
    expect(stderr).toBe("");
    expect(stdout).toBe(saved);
    expect(JSON.parse(stdout).objects).toMatchObject([
      { $type: "unit", hp: 10, gear: [{ weight: 1 }], mood: "calm", fov: 60 },
      { $type: "Scout", hp: 5, nick: "Kit", mood: "wary", fov: 90, at: [1, 2, 3] },
    ]);
  }
});

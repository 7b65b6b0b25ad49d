// One game, in a folder with spaces and accents and with CRLF sources, under each compiler that users have.
// Vite and Vitest are in test/vite, and esbuild in test/golden.
import { execSync } from "node:child_process";
import path from "node:path";
import { beforeAll, expect, test } from "vitest";
import { createProject, REPOSITORY, tsconfig } from "../support/project.js";

const crlf = (text: string) => text.replaceAll("\n", "\r\n");
const project = createProject(
  {
    "tsconfig.json": tsconfig({ experimentalDecorators: true }),
    "src/lamp.ts": crlf(`import { component, cvar, persistent, Vec3, type Int } from "reflectory";
      import { Light, type Entity } from "reflectory/world";
      export enum Fuel { Oil, Gas }
      export class Settings { @cvar("r_lamps") static lamps: Int = 4; }
      @component export class Lamp extends Light {
        /** Two
         * lines. */
        @persistent private fuel = Fuel.Gas;
        @persistent readonly wick = new Vec3(0, 1, 0);
        @persistent owner: Entity | null = null;
        get isGas(): boolean { return this.fuel === Fuel.Gas; }
      }`),
    "src/main.ts": crlf(`import { fromBinary, toBinary } from "reflectory";
      import { createCvars } from "reflectory/cvars";
      import { widgets } from "../generated/editor/index.js";
      import { registry } from "../generated/index.js";
      import { Lamp } from "./lamp.js";
      declare const console: { log(text: string): void };
      const lamp = fromBinary(registry, toBinary(registry, Object.assign(new Lamp(), { range: 7 })), { as: Lamp });
      console.log([lamp.range, lamp.isGas, widgets.has("Lamp"), createCvars(registry).get("r_lamps")?.value].join());`),
  },
  "mon jeu à l'été",
);
const OUTPUT = { status: 0, stdout: "7,true,true,4\n", stderr: "" };
const COMPILERS = path.join(import.meta.dirname, "compilers");
const bin = (file: string) =>
  path.join(file.startsWith("typescript-") ? COMPILERS : REPOSITORY, "node_modules", file);

beforeAll(() => {
  execSync("npm ci --prefer-offline --no-audit --no-fund", { cwd: COMPILERS, stdio: "pipe" });
  expect(project.cli("generate")).toMatchObject({ status: 0, stderr: "" });
});

test.each([
  ["typescript-5", "nodenext", true],
  ["typescript-5", "bundler", false],
  ["typescript", "nodenext", false],
  ["typescript", "bundler", true],
  ["typescript-7", "nodenext", true],
  ["typescript-7", "bundler", false],
])(
  "%s compiles it with %s resolution, and it runs (experimental decorators: %s)",
  (compiler, resolution, experimentalDecorators) => {
    const outDir = `out/${compiler}-${resolution}`;
    const module = resolution === "bundler" ? "esnext" : "nodenext";
    const options = {
      module,
      moduleResolution: resolution,
      experimentalDecorators,
      noEmit: false,
      skipLibCheck: false,
      rootDir: ".",
      outDir,
    };
    project.write({ "build.json": tsconfig(options, { include: ["src", "generated"] }) });
    expect(project.node(bin(`${compiler}/bin/tsc`), "--project", "build.json")).toMatchObject({
      status: 0,
      stdout: "",
    });
    expect(project.node(`${outDir}/src/main.js`)).toEqual(OUTPUT);
  },
);

test("tsx runs it", () => {
  expect(project.node(bin("tsx/dist/cli.mjs"), "src/main.ts")).toEqual(OUTPUT);
});

test("no carriage return reaches the output", () => {
  const output = Object.values(project.snapshot()).join();
  expect(output).toContain("Two");
  expect(output).not.toMatch(/\r|\\r/);
});

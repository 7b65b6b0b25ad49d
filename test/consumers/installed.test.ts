import fs from "node:fs";
import path from "node:path";
import { build } from "esbuild";
import { beforeAll, expect, test } from "vitest";
import { REPOSITORY, tsconfig } from "../support/project.js";
import { createConsumer } from "./harness.js";

const project = createConsumer({
  "package.json": `{ "name": "game", "type": "module" }\n`,
  "tsconfig.json": tsconfig({ lib: ["es2023", "dom"] }),
  "src/three-types.ts": `
    import { defineValueType } from "reflectory";
    import { Color, Vector3 } from "three";
    export const vector3 = defineValueType(Vector3, {
      id: "Vector3",
      toData: (v) => [v.x, v.y, v.z],
      fromData: (data) => new Vector3(...data),
    });
    export const color = defineValueType(Color, {
      id: "Color",
      toData: (c) => c.getHexString(),
      fromData: (hex) => new Color("#" + hex),
    });`,
  "src/lamp.ts": `
    import { component, persistent } from "reflectory";
    import * as THREE from "three";
    @component export class Lamp {
      @persistent readonly position = new THREE.Vector3();
      @persistent color = new THREE.Color();
      @persistent path: THREE.Vector3[] = [];
    }`,
  "src/main.ts": `
    import { fromJson, toJson } from "reflectory";
    import { Vector3 } from "three";
    import { registry } from "../generated/index.js";
    import { Lamp } from "./lamp.js";
    const lamp = new Lamp();
    lamp.position.set(3, 4, 0);
    lamp.color.set("#ff8000");
    lamp.path.push(new Vector3(0, 0, 2));
    const text = toJson(registry, lamp, { compact: true });
    const { position, color, path } = fromJson(registry, text, { as: Lamp });
    const seen = [position.length(), color.getStyle(), path[0]?.length()];
    console.log(JSON.stringify({ text, seen }));`,
});

beforeAll(() => {
  const peers = ["three", "@types/three"].map((name) => {
    const manifest = path.join(REPOSITORY, "node_modules", name, "package.json");
    return `${name}@${JSON.parse(fs.readFileSync(manifest, "utf8")).version}`;
  });
  project.install(peers);
  project.run("npx reflectory generate");
});

test("the installed command's output passes strict tsc", () => {
  expect(fs.lstatSync(project.path("node_modules/reflectory")).isDirectory()).toBe(true);
  expect(project.read("generated/Lamp.bindings.ts")).toContain(`r.value("Vector3")`);
  expect(project.tsc()).toMatchObject({ status: 0, stdout: "" });
});

test("the declarations of the runtime and of worlds pass without skipLibCheck, Node's types or the DOM's", () => {
  project.write({
    "check/use.ts": `export * from "reflectory"; export * as codegen from "reflectory/codegen";
      export * as world from "reflectory/world";`,
    "check/tsconfig.json": tsconfig({ skipLibCheck: false, lib: ["es2022"] }),
  });
  const run = project.tsc("--project", "check");
  project.remove("check");
  expect(run).toMatchObject({ status: 0, stdout: "" });
});

test("three.js's Vector3 and Color come back from a minified browser bundle", async () => {
  await build({
    absWorkingDir: project.root,
    entryPoints: ["src/main.ts"],
    outfile: "bundle.js",
    bundle: true,
    minify: true,
    format: "esm",
    platform: "browser",
    target: "es2022",
  });
  const { stdout, stderr } = project.node("bundle.js");
  expect(stderr).toBe("");
  const { text, seen } = JSON.parse(stdout);
  expect(text).toContain(`"$type":"Lamp","position":[3,4,0],"color":"ff8000","path":[[0,0,2]]`);
  expect(seen).toEqual([5, "rgb(255,128,0)", 2]);
});

import fs from "node:fs";
import { expect } from "vitest";
import { createProject, type Files } from "../support/project.js";

export const ENTRY = `export * from "reflectory";
  export * from "reflectory/world";
  export * from "reflectory/python";
  export * from "./game.js";
  export * from "./python.js";
  export * from "./generated/index.js";`;

export function fixture(name: string): string {
  return fs.readFileSync(new URL(`fixtures/${name}`, import.meta.url), "utf8");
}

/** The files of a project with these scripts, by module name. */
export function withScripts(scripts: Record<string, string>): Files {
  const assets = Object.keys(scripts).map((name) => [
    `${name}-id`,
    { name, type: "script", location: `scripts/${name}.py` },
  ]);
  const manifest = {
    reflectory: 1,
    profile: "authoring",
    document: "assets",
    types: { "reflectory:AssetManifest": { version: 1 } },
    root: { $ref: "1" },
    objects: [{ $id: "1", $type: "reflectory:AssetManifest", assets: Object.fromEntries(assets) }],
  };
  return {
    "reflectory.config.json": `{ "python": "python.ts" }`,
    "content/assets.json": JSON.stringify(manifest),
    ...Object.fromEntries(
      Object.entries(scripts).map(([name, text]) => [`content/scripts/${name}.py`, text]),
    ),
  };
}

/** A project whose scripts are recorded. */
export async function createPythonProject(scripts: Record<string, string>, files: Files = {}) {
  const project = createProject({ ...withScripts(scripts), ...files });
  const { run } = await import("../../cli/python.js");
  expect(await run({ cwd: project.root })).toBe(0);
  return project;
}

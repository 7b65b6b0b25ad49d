import { createProject, type Files, type TestProject } from "../support/project.js";

export function component(name: string, fields = "@persistent hp = 1;"): string {
  return `import { component, persistent } from "reflectory";
@component
export class ${name} {
  ${fields}
}
`;
}

/** A project with one marked class, `Door`. */
export function createGame(files: Files = {}, folderName?: string): TestProject {
  return createProject({ "src/door.ts": component("Door"), ...files }, folderName);
}

export const DOOR_OUTPUT = [
  "generated/Door.bindings.ts",
  "generated/editor/Door.widgets.ts",
  "generated/editor/index.ts",
  "generated/index.ts",
];

export const STACK_FRAME = /^\s+at .*:\d+/m;

import fs from "node:fs";
import { expect } from "vitest";
import { createProject, tsconfig } from "../support/project.js";
import { oncePerWorker } from "../support/shared.js";

/** A new project with the files of `fixtures/` and their bindings. */
export async function createStageProject() {
  const files = await oncePerWorker("pipeline", async () => {
    const folder = new URL("fixtures/", import.meta.url);
    const project = createProject({ "tsconfig.json": tsconfig({ experimentalDecorators: true }) });
    for (const name of fs.readdirSync(folder)) {
      project.write({ [name]: fs.readFileSync(new URL(name, folder)) });
    }
    expect((await project.generate()).diagnostics).toEqual([]);
    return project.files();
  });
  return createProject(files);
}

/** The `kit` of fixtures/kit.js. */
export async function loadKit() {
  const project = await createStageProject();
  const { kit } = await project.load("kit.js", { conditions: ["reflectory-source"] });
  return { ...kit, project };
}

export const inContent = (files) =>
  Object.fromEntries(Object.entries(files).map(([name, text]) => [`content/${name}`, text]));

import fs from "node:fs";
import { expect, vi } from "vitest";
import { run } from "../../cli/init.js";
import { createProject, type Files, type TestProject } from "../support/project.js";

export const json = (value: object) => `${JSON.stringify(value, null, 2)}\n`;

export function filesOf(project: TestProject) {
  const link = project.path("node_modules");
  fs.renameSync(link, `${project.root}-modules`);
  const files = Object.entries(project.snapshot(".")).filter(([name]) => !name.startsWith(".git/"));
  fs.renameSync(`${project.root}-modules`, link);
  return Object.fromEntries(files);
}

/** Runs it in this process, which spares each test the loading of the compiler. */
export async function runInit(project: TestProject, folder = ".") {
  const spies = [process.stdout, process.stderr].map((each) =>
    vi.spyOn(each, "write").mockReturnValue(true),
  );
  try {
    const status = await run({ cwd: project.path(folder) });
    return { status, said: spies.flatMap((spy) => spy.mock.calls.map(([text]) => text)).join("") };
  } finally {
    for (const spy of spies) spy.mockRestore();
  }
}

/** A project after `init`, which a second run leaves as it is. */
export async function initialised(files: Files) {
  const project = createProject(files);
  const { status, said } = await runInit(project);
  expect(status, said).toBe(0);
  const after = filesOf(project);
  expect((await runInit(project)).said).toMatch(/^All is set up/);
  expect(filesOf(project)).toEqual(after);
  return { project, said, config: JSON.parse(project.read("reflectory.config.json")) };
}

import { pathToFileURL } from "node:url";
import { expect } from "vitest";
import { analyse } from "../../../generator/analyse.js";
import { Workspace } from "../../../project/index.js";
import type { TestProject } from "../../support/project.js";

/** The project as the commands see it, without a process of its own. */
export async function workspaceOf({ root }: TestProject): Promise<Workspace> {
  const { sound, diagnostics } = await analyse({ cwd: root });
  expect(diagnostics).toEqual([]);
  const importBundle = (file: string) => import(pathToFileURL(file).href);
  return new Workspace({ importBundle, warn() {} }, sound!);
}

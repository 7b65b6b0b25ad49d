import path from "node:path";
import { isError, realPath, Stop } from "../../generator/internal.js";
import { collectWidgets } from "../../runtime/internal.js";
import { widgets as builtIn } from "../../world/generated/editor/index.js";
import { withWorld } from "../../world/internal.js";
import { contentSchema, dataSchema } from "../content/json-schema.js";
import { diagnose } from "../content/problems.js";
import { checkEntries, formOfEntry } from "../data/open.js";
import type { Workspace } from "../schema/workspace.js";
import type { Planned } from "./planned.js";

/**
 * The JSON Schema of all content, or of one data file.
 * @throws {Stop}
 */
export async function jsonSchemaOf(
  workspace: Workspace,
  dataFile?: string,
): Promise<Planned<object>> {
  const { sound, dataFiles } = workspace;
  const code = await workspace.code();
  const registry = withWorld(code.registry);
  const widgets = collectWidgets({ uses: [builtIn, code.widgets], types: [] });
  const diagnostics = checkEntries(registry, sound, dataFiles).flatMap(diagnose);
  if (diagnostics.some(isError)) return { diagnostics };
  if (dataFile === undefined) {
    const forms = (sound.project.data ?? []).map((entry) => formOfEntry(registry, entry, sound)!);
    return { diagnostics, plan: contentSchema(registry, widgets, forms) };
  }
  const found = dataFiles.find(({ file }) => file === realPath(path.resolve(dataFile)));
  if (!found) {
    const remedy =
      'Name a file that exists, and that a glob of "data" in the configuration matches.';
    throw new Stop("RF809", `\`${dataFile}\` is not a data file`, remedy);
  }
  return {
    diagnostics,
    plan: dataSchema(registry, widgets, formOfEntry(registry, found.entry, sound)!),
  };
}

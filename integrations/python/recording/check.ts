import type { Diagnostic } from "../../../generator/index.js";
import { displayPath } from "../../../generator/internal.js";
import { withWorld } from "../../../world/internal.js";
import type { Workspace } from "../../../project/index.js";
import type { Script } from "./find.js";
import { siteInScripts } from "./wording.js";

/** A script names TypeScript's classes by id, and only here are both at hand. */
async function checkReferences(
  workspace: Workspace,
  scripts: readonly Script[],
  file: string,
): Promise<Diagnostic[]> {
  const recorded = workspace.sound.model.handWritten.filter((type) => type.export.file === file);
  if (recorded.length === 0) return [];
  const registry = withWorld((await workspace.code()).registry);
  return recorded.flatMap(({ id, name }) =>
    registry.find(id)!.fields.flatMap(({ key, descriptor }): Diagnostic[] => {
      const { requestType, valueType, types = [] } = descriptor;
      if (valueType !== "REFERENCE" || requestType === "TRIGGER") return [];
      const wrong = types.find((type) => (registry.find(type)?.kind ?? "struct") === "struct");
      if (wrong === undefined) return [];
      const why = registry.find(wrong) ? "is a struct" : "is no class's id";
      const message = `\`${name}.${key}\` refers to ${JSON.stringify(wrong)}, which ${why}`;
      const remedy = "Name a class of a kind, such as a component or a definition.";
      const site = siteInScripts(scripts, name, key);
      return [{ code: "RF820", severity: "error", message, remedy, ...(site && { site }) }];
    }),
  );
}

/** @throws {Stop} */
export async function checkScripts(
  workspace: Workspace,
  scripts: readonly Script[],
  record: string,
): Promise<Diagnostic[]> {
  const found = await checkReferences(
    workspace,
    scripts,
    displayPath(workspace.project.root, record),
  );
  if (workspace.scripts?.freshRecord === undefined) return found;
  const message = `The scripts have changed since ${displayPath(process.cwd(), record)} was written`;
  return [
    { code: "RF810", severity: "error", message, remedy: "Run `reflectory python`." },
    ...found,
  ];
}

import type { Diagnostic } from "../../../generator/index.js";
import { withWorld } from "../../../world/internal.js";
import type { Workspace } from "../../../project/index.js";
import type { Script } from "./find.js";
import { siteInScripts } from "./wording.js";

/**
 * Checks the classes that scripts refer to. A script names them by id, and only here are both at hand.
 * @throws {Stop}
 */
export async function checkReferences(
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

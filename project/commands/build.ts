import path from "node:path";
import { isError, isWithin, realPath, Stop } from "../../generator/internal.js";
import { pack } from "../../world/internal.js";
import { diagnose } from "../content/problems.js";
import { Resources, writeProducts } from "../content/products.js";
import { diagnoseBreaks } from "../schema/findings.js";
import type { Workspace } from "../schema/workspace.js";
import type { Planned } from "./planned.js";

export interface BuildPlan {
  /** The folder to write. */
  out: string;
  /** Packs the content and writes it. Gives the numbers of documents and resources. @throws {Stop} */
  write(): { documents: number; resources: number };
}

/** @throws {Stop} */
export async function planBuild(
  workspace: Workspace,
  folder?: string,
): Promise<Planned<BuildPlan>> {
  const { root, content } = workspace.project;
  const out = folder === undefined ? path.join(root, "build") : path.resolve(folder);
  if (isWithin(realPath(content), realPath(out))) {
    const remedy = "Choose another with --out: the next build would take this one for content.";
    throw new Stop("RF809", "The build cannot be written inside the content folder", remedy);
  }

  // After an unexplained rename, the build would have defaults in place of what designers entered.
  const diagnostics = await diagnoseBreaks(workspace);
  const loaded = diagnostics.some(isError) ? undefined : await workspace.open(true);
  const findings = [...workspace.broken, ...(loaded?.findings ?? []), ...(loaded?.flaws ?? [])];
  diagnostics.push(...findings.flatMap(diagnose));
  if (!loaded || diagnostics.some(isError)) return { diagnostics };

  const write: BuildPlan["write"] = () => {
    const authored = loaded.opened.filter(({ document }) => document.profile === "authoring");
    const resources = new Resources(content);
    const products = pack(
      loaded.library.registry,
      new Map(authored.map(({ key, objects }) => [key, objects])),
      (location) => resources.add(location),
    );
    writeProducts(out, products, resources);
    return { documents: authored.length, resources: resources.files.size };
  };
  return { diagnostics, plan: { out, write } };
}

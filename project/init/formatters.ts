// Lets the project's own Prettier and Biome lay out what `init` writes.
import { spawnSync } from "node:child_process";
import path from "node:path";
import { loadPrettier, optionsFor, resolveFrom } from "../../generator/internal.js";
import type { Plan } from "./plan.js";
import { dependsOn } from "./toolchain.js";

/** Says whether the project uses Prettier. New files get CRLF if Prettier gives that to the generated `index`. */
export async function findPrettier(plan: Plan, index: string): Promise<boolean> {
  const prettier = await loadPrettier(plan.root);
  // A configuration that does not load is for `generate` to report.
  const options = await prettier.resolveConfig(index, { editorconfig: true }).catch(() => null);
  const file = await prettier.resolveConfigFile(index).catch(() => null);
  if (options?.endOfLine === "crlf") plan.lineEnd = "\r\n";
  return dependsOn(plan.manifest, "prettier") || file !== null;
}

export async function formatWithPrettier(plan: Plan): Promise<void> {
  const prettier = await loadPrettier(plan.root);
  const format = async (file: string, text: string): Promise<string> =>
    prettier.format(text, await optionsFor(prettier, file, plan.root));
  // Prettier refuses a file of a kind that it does not know, such as .gitattributes.
  await plan.format((file, text) => format(file, text).catch(() => undefined));
}

/** Biome's `check` also sorts imports. */
export async function formatWithBiome(plan: Plan): Promise<void> {
  const biome = resolveFrom(plan.root, "@biomejs/biome/bin/biome");
  if (!biome) return;
  await plan.format(async (file, input) => {
    if (!/\.(?:jsonc?|[cm]?[jt]s)$/.test(file)) return undefined;
    const args = [biome, "check", "--write", `--stdin-file-path=${path.relative(plan.root, file)}`];
    const { status, stdout } = spawnSync(process.execPath, args, {
      cwd: plan.root,
      input,
      encoding: "utf8",
    });
    return status === 0 ? stdout : undefined;
  });
}

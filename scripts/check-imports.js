// Has dependency-cruiser check every source file against import-rules.js. Usage: check-imports.js [ROOT]
import fs from "node:fs";
import { fileURLToPath } from "node:url";
import { cruise } from "dependency-cruiser";
import { FOLDERS, FORBIDDEN } from "./import-rules.js";

process.chdir(process.argv[2] ?? fileURLToPath(new URL("..", import.meta.url)));
const { output } = await cruise(
  FOLDERS.filter((folder) => fs.existsSync(folder)),
  {
    validate: true,
    ruleSet: { forbidden: FORBIDDEN },
    tsPreCompilationDeps: true,
    skipAnalysisNotInRules: true,
    doNotFollow: "node_modules",
    // The built sample game is no source.
    exclude: "^sample-game/build/",
    preserveSymlinks: true,
  },
);

for (const { from, unresolvedTo, dependencyTypes, rule } of output.summary.violations) {
  const lines = fs.readFileSync(from, "utf8").split("\n");
  const prefix = dependencyTypes?.includes("core") ? "node:" : "";
  const specifier = unresolvedTo ? ` "${prefix}${unresolvedTo}"` : "";
  const line = lines.findIndex((text) => text.includes(specifier.trim())) + 1;
  console.error(`${from}:${line || 1}: ${rule.name}${specifier}`);
  process.exitCode = 1;
}
const files = output.modules.filter(({ source }) => FOLDERS.includes(source.split("/")[0]));
if (!process.exitCode) console.log(`The imports of ${files.length} files follow the rules.`);

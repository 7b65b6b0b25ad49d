import { count, displayPath, Stop } from "../generator/internal.js";
import type { ProjectOptions } from "../generator/index.js";
import { scriptsOf, writeRecord } from "../integrations/python/recording/index.js";
import { ExitCode } from "./exit-code.js";
import { run as generate } from "./generate.js";
import { withProject } from "./report.js";

export function run(options: ProjectOptions): Promise<ExitCode> {
  return withProject(options, async (project) => {
    if (project.python === undefined) {
      const remedy = `Add "python": "python.ts" to reflectory.config.json. This command writes that file.`;
      throw new Stop("RF820", "The configuration does not say where to record the scripts", remedy);
    }
    const scripts = scriptsOf(project);
    const { extensions, written } = await writeRecord(project.python, scripts);
    const name = displayPath(process.cwd(), project.python);
    const found = `${count(extensions.length, "extension")} in ${count(scripts.length, "script")}`;
    process.stdout.write(`${name} ${written ? "written" : "is up to date"}, with ${found}.\n`);
    if (scripts.length === 0) {
      process.stderr.write(`warning: The manifest has no .py asset of the type "script".\n`);
    }
    // The index lists each class.
    return generate(options);
  });
}

import { count, displayPath, loadProject, Stop } from "../generator/internal.js";
import type { ProjectOptions } from "../generator/index.js";
import { scriptsOf, writeRecord } from "../integrations/python/recording/index.js";
import { ExitCode } from "./exit-code.js";
import { run as generate } from "./generate.js";
import { report, reportStop } from "./report.js";

export async function run(options: ProjectOptions): Promise<ExitCode> {
  const { project, diagnostics } = loadProject(options);
  report(diagnostics);
  if (!project) return ExitCode.error;
  try {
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
  } catch (error) {
    return reportStop(error);
  }
  // The index lists each class.
  return generate(options);
}

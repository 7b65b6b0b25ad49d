import { configFileOf, loadProject, type ProjectOptions } from "../generator/internal.js";
import { initProject } from "../project/init/index.js";
import { ExitCode } from "./exit-code.js";
import { report, reportStop } from "./report.js";

export async function run(options: ProjectOptions): Promise<ExitCode> {
  const { project, diagnostics } = loadProject(options);
  if (!project) {
    report(diagnostics);
    return ExitCode.error;
  }
  try {
    const { changes, advice, nextStep } = await initProject(project, configFileOf(options));
    const lines =
      changes.length === 0
        ? ["All is set up. Nothing was changed.", ...advice]
        : [...changes, "", ...advice.flatMap((each) => [each, ""]), ...nextStep];
    process.stdout.write(`${lines.join("\n")}\n`);
    return ExitCode.ok;
  } catch (error) {
    return reportStop(error);
  }
}

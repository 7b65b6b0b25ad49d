import { configFileOf, type ProjectOptions } from "../generator/internal.js";
import { initProject } from "../project/init/index.js";
import { ExitCode } from "./exit-code.js";
import { withProject } from "./report.js";

export function run(options: ProjectOptions): Promise<ExitCode> {
  return withProject(options, async (project) => {
    const { changes, advice, nextStep } = await initProject(project, configFileOf(options));
    const lines =
      changes.length === 0
        ? ["All is set up. Nothing was changed.", ...advice]
        : [...changes, "", ...advice.flatMap((each) => [each, ""]), ...nextStep];
    process.stdout.write(`${lines.join("\n")}\n`);
    return ExitCode.ok;
  });
}

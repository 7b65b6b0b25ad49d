import { jsonSchemaOf } from "../project/index.js";
import { ExitCode } from "./exit-code.js";
import { report } from "./report.js";
import { withWorkspace, type CommandOptions } from "./workspace.js";

export function run(options: CommandOptions, dataFile?: string): Promise<ExitCode> {
  return withWorkspace(options, async (workspace, warnings) => {
    const { diagnostics, plan: schema } = await jsonSchemaOf(workspace, dataFile);
    report([...warnings, ...diagnostics], options);
    if (!schema) return ExitCode.error;
    process.stdout.write(`${JSON.stringify(schema, null, 2)}\n`);
    return ExitCode.ok;
  });
}

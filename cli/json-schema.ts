import { collectWidgets } from "../runtime/internal.js";
import { withWorld } from "../world/internal.js";
import { widgets as builtIn } from "../world/generated/editor/index.js";
import { contentSchema } from "../project/index.js";
import { ExitCode } from "./exit-code.js";
import { report } from "./report.js";
import { withWorkspace, type CommandOptions } from "./workspace.js";

export function run(options: CommandOptions): Promise<ExitCode> {
  return withWorkspace(options, async (workspace, warnings) => {
    const { registry, widgets } = await workspace.code();
    const all = collectWidgets({ uses: [builtIn, widgets], types: [] });
    report(warnings, options);
    process.stdout.write(`${JSON.stringify(contentSchema(withWorld(registry), all), null, 2)}\n`);
    return ExitCode.ok;
  });
}

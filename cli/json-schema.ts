import { collectWidgets } from "../runtime/widgets.js";
import { withWorld } from "../runtime/world/content/files.js";
import { widgets as builtIn } from "../runtime/world/generated/editor/index.js";
import { contentSchema } from "./content/json-schema.js";
import { ExitCode } from "./exit-code.js";
import { report } from "./report.js";
import { withWorkspace, type CommandOptions } from "./schema/workspace.js";

export function run(options: CommandOptions): Promise<ExitCode> {
  return withWorkspace(options, async (workspace, warnings) => {
    const { registry, widgets } = await workspace.code();
    const all = collectWidgets({ uses: [builtIn, widgets], types: [] });
    report(warnings, options);
    process.stdout.write(`${JSON.stringify(contentSchema(withWorld(registry), all), null, 2)}\n`);
    return ExitCode.ok;
  });
}

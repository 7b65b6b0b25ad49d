import path from "node:path";
import { displayPath, isError, isWithin, realPath, Stop } from "../generator/internal.js";
import { pack } from "../world/internal.js";
import {
  count,
  diagnose,
  diagnoseBreaks,
  Resources,
  withWorkspace,
  writeProducts,
  type CommandOptions,
} from "../project/index.js";
import { ExitCode } from "./exit-code.js";
import { report } from "./report.js";

export function run(options: CommandOptions & { out?: string }): Promise<ExitCode> {
  return withWorkspace(options, async (workspace, warnings) => {
    const { root, content } = workspace.project;
    const out = options.out === undefined ? path.join(root, "build") : path.resolve(options.out);
    if (isWithin(realPath(content), realPath(out))) {
      const remedy = "Choose another with --out: the next build would take this one for content.";
      throw new Stop("RF809", "The build cannot be written inside the content folder", remedy);
    }

    // After an unexplained rename, the build would have defaults in place of what designers entered.
    const all = [...warnings, ...(await diagnoseBreaks(workspace))];
    const loaded = all.some(isError) ? undefined : await workspace.forBuild();
    const findings = [...workspace.broken, ...(loaded?.findings ?? []), ...(loaded?.flaws ?? [])];
    all.push(...findings.flatMap(diagnose));
    report(all, options);
    if (!loaded || all.some(isError)) {
      process.stderr.write("Nothing was built.\n");
      return ExitCode.stale;
    }

    const authored = loaded.opened.filter(({ document }) => document.profile === "authoring");
    const resources = new Resources(content);
    const products = pack(
      loaded.library.registry,
      new Map(authored.map(({ key, objects }) => [key, objects])),
      (location) => resources.add(location),
    );
    writeProducts(out, products, resources);
    const parts = `${count(authored.length, "document")} and ${count(resources.files.size, "resource")}`;
    process.stdout.write(`${parts} built into ${displayPath(process.cwd(), out)}.\n`);
    return ExitCode.ok;
  });
}

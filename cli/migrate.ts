import jsonc from "jsonc-parser";
import { readLock } from "../generator/lock/baseline.js";
import { toBinary } from "../runtime/binary/binary.js";
import type { Registry } from "../runtime/bindings/registry.js";
import { toJson } from "../runtime/json/json.js";
import { parseJson } from "../runtime/json/parse.js";
import { problemsOf, type OpenFile } from "./content/open.js";
import { diagnose } from "./content/problems.js";
import { replaceAll } from "./content/replace.js";
import { ExitCode } from "./exit-code.js";
import { count, report } from "./report.js";
import { diagnoseChanges } from "./schema/findings.js";
import { withWorkspace, type CommandOptions } from "./schema/workspace.js";

/** The file as today's classes save it, in the form that it has, unless that is the same data. */
function rewrite(registry: Registry, { root, text, bytes }: OpenFile): Uint8Array | undefined {
  if (text === undefined) {
    const saved = toBinary(registry, root);
    return bytes.equals(saved) ? undefined : saved;
  }
  const saved = toJson(registry, root, { compact: !text.trim().includes("\n") });
  if (JSON.stringify(parseJson(saved)) === JSON.stringify(parseJson(text))) return undefined;
  return Buffer.from(text.includes("\r\n") ? saved.replaceAll("\n", "\r\n") : saved);
}

export function run(options: CommandOptions & { dryRun?: boolean }): Promise<ExitCode> {
  return withWorkspace(options, async (workspace, warnings) => {
    // Saving after an unexplained rename would put a default under the new name, which would then win.
    const lock = readLock(workspace.project);
    const changes = lock ? await workspace.changesSince(lock) : [];
    const breaks = diagnoseChanges(
      workspace,
      changes.filter(({ verdict }) => verdict === "breaking"),
    );
    const { opened, diagnostics } =
      breaks.length > 0 ? { opened: [], diagnostics: [] } : await workspace.opened();
    const broken = workspace.content.broken.flatMap((file) =>
      diagnose(file, file.problems, "error"),
    );
    const all = [...warnings, ...breaks, ...broken, ...diagnostics];

    const changed: (OpenFile & { after: Uint8Array })[] = [];
    for (const file of opened) {
      try {
        const after = rewrite(await workspace.registry(), file);
        if (after) changed.push({ ...file, after });
      } catch (error) {
        all.push(...diagnose(file, problemsOf(error), "error"));
      }
    }
    report(all, options);
    if (all.some(({ severity }) => severity === "error")) {
      process.stderr.write("No file was changed.\n");
      return ExitCode.stale;
    }

    for (const { name, text } of changed) {
      const comments = text !== undefined && jsonc.stripComments(text) !== text;
      if (comments) process.stderr.write(`warning: Rewriting ${name} drops its comments.\n`);
    }
    if (!options.dryRun)
      replaceAll(
        changed.map(({ file, bytes, after }) => ({ file, before: bytes, after })),
        "RF809",
      );
    const verb = options.dryRun ? "would be rewritten" : "rewritten";
    const lines = changed.map(({ name }) => `${name}\n`).join("");
    process.stdout.write(
      `${lines}${count(changed.length, "file")} ${verb}, ${opened.length - changed.length} up to date.\n`,
    );
    return ExitCode.ok;
  });
}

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
import { lockProblem } from "./schema/history.js";
import { withWorkspace, type CommandOptions } from "./schema/workspace.js";

/** Text in the encoding that the file had: whatever reads it expects that one. */
function encodeLike(original: Buffer, text: string): Buffer {
  const [first, second] = original;
  const marked = first === 0xef || first === 0xff || first === 0xfe ? `\uFEFF${text}` : text;
  if (first === 0xfe || first === 0) return Buffer.from(marked, "utf16le").swap16();
  return Buffer.from(marked, first === 0xff || second === 0 ? "utf16le" : "utf8");
}

/** The file as today's classes save it, in the form that it has, unless that is the same data. */
function rewrite(registry: Registry, file: OpenFile): Uint8Array | undefined {
  const { root, text, bytes } = file;
  const { document } = file.document;
  if (text === undefined) {
    const saved = toBinary(registry, root, { document });
    return bytes.equals(saved) ? undefined : saved;
  }
  const saved = toJson(registry, root, { document, compact: !text.trim().includes("\n") });
  if (JSON.stringify(parseJson(saved)) === JSON.stringify(parseJson(text))) return undefined;
  return encodeLike(bytes, text.includes("\r\n") ? saved.replaceAll("\n", "\r\n") : saved);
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
    const { opened, findings } =
      breaks.length > 0 ? { opened: [], findings: [] } : await workspace.opened();
    const all = [...warnings, ...breaks, ...[...workspace.broken, ...findings].flatMap(diagnose)];
    if (!lock && opened.length > 0)
      all.push(lockProblem("There is no lock, so a rename without `was` would go unnoticed"));
    // Saving one would fill in, at their defaults, the fields that its profile leaves out.
    const whole = opened.filter(({ document }) => document.profile === "authoring");

    const changed: (OpenFile & { after: Uint8Array })[] = [];
    for (const file of whole) {
      try {
        const after = rewrite(await workspace.registry(), file);
        if (after) changed.push({ ...file, after });
      } catch (error) {
        all.push(...diagnose({ source: file, problems: problemsOf(error), severity: "error" }));
      }
    }
    report(all, options);
    if (all.some(({ severity }) => severity === "error")) {
      process.stderr.write("No file was changed.\n");
      return ExitCode.stale;
    }

    for (const { name, document } of opened) {
      if (document.profile !== "authoring")
        process.stderr.write(
          `warning: ${name} has the profile "${document.profile}", and is left as it is.\n`,
        );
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
      `${lines}${count(changed.length, "file")} ${verb}, ${whole.length - changed.length} up to date.\n`,
    );
    return ExitCode.ok;
  });
}

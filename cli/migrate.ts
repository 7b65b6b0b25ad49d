import { isError, readLock } from "../generator/internal.js";
import { encodeDocument, parseJson, printDocument } from "../runtime/internal.js";
import { resave, type Library } from "../world/internal.js";
import {
  count,
  diagnose,
  diagnoseBreaks,
  encodeLike,
  hasComments,
  lockProblem,
  problemsOf,
  replaceAll,
  withWorkspace,
  type CommandOptions,
  type OpenFile,
} from "../project/index.js";
import { ExitCode } from "./exit-code.js";
import { report } from "./report.js";

/** The file as today's classes save it, in the form that it has, unless that is the same data. */
function rewrite(library: Library, { key, text, bytes }: OpenFile): Uint8Array | undefined {
  const document = resave(library, key);
  if (text === undefined) {
    const saved = encodeDocument(library.registry, document);
    return bytes.equals(saved) ? undefined : saved;
  }
  const saved = printDocument(document, !text.trim().includes("\n"));
  if (JSON.stringify(parseJson(saved)) === JSON.stringify(parseJson(text))) return undefined;
  return encodeLike(bytes, saved);
}

export function run(options: CommandOptions & { dryRun?: boolean }): Promise<ExitCode> {
  return withWorkspace(options, async (workspace, warnings) => {
    // Saving after an unexplained rename would put a default under the new name, which would then win.
    const breaks = await diagnoseBreaks(workspace);
    const loaded = breaks.length > 0 ? undefined : await workspace.opened();
    const { opened = [], findings = [], flaws = [] } = loaded ?? {};
    const all = [...warnings, ...breaks, ...[...workspace.broken, ...findings].flatMap(diagnose)];
    // These files are rewritten all the same: what they lack is kept as it is.
    all.push(...flaws.flatMap((flaw) => diagnose({ ...flaw, severity: "warning" })));
    if (!readLock(workspace.project) && opened.length > 0)
      all.push(lockProblem("There is no lock, so a rename without `was` would go unnoticed"));
    // Saving one would fill in, at their defaults, the fields that its profile leaves out.
    const whole = opened.filter(({ document }) => document.profile === "authoring");

    const changed: (OpenFile & { after: Uint8Array })[] = [];
    for (const file of whole) {
      try {
        const after = rewrite(loaded!.library, file);
        if (after) changed.push({ ...file, after });
      } catch (error) {
        all.push(...diagnose({ source: file, problems: problemsOf(error), severity: "error" }));
      }
    }
    report(all, options);
    if (all.some(isError)) {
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
      const comments = text !== undefined && hasComments(text);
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

import { isError, readLock, type FileChange } from "../../generator/internal.js";
import { encodeDocument, parseJson, printDocument, problemsOf } from "../../runtime/internal.js";
import { resave, type Library } from "../../world/internal.js";
import { encodeLike, hasComments } from "../content/encoding.js";
import type { OpenFile } from "../content/open.js";
import { instancesFirst } from "../content/order.js";
import { diagnose } from "../content/problems.js";
import { replaceAll } from "../content/replace.js";
import { rewriteDataFile } from "../data/migrate.js";
import { diagnoseBreaks } from "../schema/findings.js";
import { lockProblem } from "../schema/history.js";
import type { Workspace } from "../schema/workspace.js";
import type { Planned } from "./planned.js";

type Rewrite = FileChange & { name: string; dropsComments: boolean };

export interface MigrationPlan {
  changed: Rewrite[];
  upToDate: number;
  /** Files of another profile. Saving one would fill in, at their defaults, the fields that it leaves out. */
  skipped: OpenFile[];
  /** @throws {Stop} */
  write(): void;
}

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

/** @throws {Stop} */
export async function planMigration(workspace: Workspace): Promise<Planned<MigrationPlan>> {
  // Saving after an unexplained rename would put a default under the new name, which would then win.
  const breaks = await diagnoseBreaks(workspace);
  const loaded = breaks.length > 0 ? undefined : await workspace.opened();
  const { opened = [], findings = [], flaws = [] } = loaded ?? {};
  const data = loaded && (await workspace.data());
  const all = [...workspace.broken, ...findings, ...(data?.findings ?? [])];
  const diagnostics = [...breaks, ...all.flatMap(diagnose)];
  // These files are rewritten all the same: what they lack is kept as it is.
  diagnostics.push(...flaws.flatMap((flaw) => diagnose({ ...flaw, severity: "warning" })));
  if (!readLock(workspace.project) && opened.length + workspace.dataFiles.length > 0)
    diagnostics.push(lockProblem("There is no lock, so a rename without `was` would go unnoticed"));

  const documents: (Rewrite & { key: string })[] = [];
  const dataFiles: Rewrite[] = [];
  const write = (): void =>
    replaceAll([...instancesFirst(loaded!.library, documents), ...dataFiles], "RF809");
  const plan: MigrationPlan = { changed: [], upToDate: 0, skipped: [], write };
  for (const source of opened) {
    const { file, name, key, bytes, text = "", document } = source;
    if (document.profile !== "authoring") {
      plan.skipped.push(source);
      continue;
    }
    try {
      const after = rewrite(loaded!.library, source);
      const dropsComments = after !== undefined && hasComments(text);
      if (after) documents.push({ file, name, key, before: bytes, after, dropsComments });
      else plan.upToDate++;
    } catch (error) {
      diagnostics.push(...diagnose({ source, problems: problemsOf(error), severity: "error" }));
    }
  }
  for (const source of diagnostics.some(isError) ? [] : data!.migrated) {
    const { file, name, bytes } = source;
    try {
      const after = rewriteDataFile((await workspace.code()).registry, source);
      if (after) dataFiles.push({ file, name, before: bytes, after, dropsComments: false });
      else plan.upToDate++;
    } catch (error) {
      diagnostics.push(...diagnose({ source, problems: problemsOf(error), severity: "error" }));
    }
  }
  plan.changed = [...documents, ...dataFiles];
  return diagnostics.some(isError) ? { diagnostics } : { diagnostics, plan };
}

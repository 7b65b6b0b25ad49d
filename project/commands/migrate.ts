import { isError, readLock, type FileChange } from "../../generator/internal.js";
import { encodeDocument, parseJson, printDocument, problemsOf } from "../../runtime/internal.js";
import { resave, type Library } from "../../world/internal.js";
import { encodeLike, hasComments } from "../content/encoding.js";
import type { OpenFile } from "../content/open.js";
import { instancesFirst } from "../content/order.js";
import { diagnose } from "../content/problems.js";
import { replaceAll } from "../content/replace.js";
import { diagnoseBreaks } from "../schema/findings.js";
import { lockProblem } from "../schema/history.js";
import type { Workspace } from "../schema/workspace.js";
import type { Planned } from "./planned.js";

export interface MigrationPlan {
  changed: (FileChange & { name: string; key: string; dropsComments: boolean })[];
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
  const diagnostics = [...breaks, ...[...workspace.broken, ...findings].flatMap(diagnose)];
  // These files are rewritten all the same: what they lack is kept as it is.
  diagnostics.push(...flaws.flatMap((flaw) => diagnose({ ...flaw, severity: "warning" })));
  if (!readLock(workspace.project) && opened.length > 0)
    diagnostics.push(lockProblem("There is no lock, so a rename without `was` would go unnoticed"));

  const write = (): void => replaceAll(instancesFirst(loaded!.library, plan.changed), "RF809");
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
      if (after) plan.changed.push({ file, name, key, before: bytes, after, dropsComments });
      else plan.upToDate++;
    } catch (error) {
      diagnostics.push(...diagnose({ source, problems: problemsOf(error), severity: "error" }));
    }
  }
  return diagnostics.some(isError) ? { diagnostics } : { diagnostics, plan };
}

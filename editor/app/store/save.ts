import { reason } from "../../../runtime/internal.js";
import { rootOf } from "../../../world/internal.js";
import type { FileChange } from "../../server/internal.js";
import type { Editor } from "./editor.js";
import type { server } from "./server.js";

/** What a save asks the user. Each gives whether to go on, and may change the documents first. */
export interface Questions {
  /** Has to settle the document's conflicts with its file. */
  conflicts(name: string): Promise<boolean>;
  /** The files of these documents would be deleted because of an undo or a redo. */
  deletions(names: string[]): Promise<boolean>;
  /** These documents are about to be written. */
  contents(names: string[]): Promise<boolean>;
  /** These files have comments, which would be lost. */
  comments(paths: string[]): Promise<boolean>;
}

/** Why a document with unsaved edits cannot be saved, for each whose file cannot be read. */
export function refusalsOf({ work }: Editor): string[] {
  return [...work.blocked()].map(([name, { path, hasMarkers }]) => {
    const state = hasMarkers ? "has conflict markers" : "is not a valid document";
    return `${path} ${state}, so ${name} cannot be saved. Mend the file, and your changes are merged into it.`;
  });
}

/** The documents that an undo has taken away, unless that only gave them another name. */
function undoneDocuments({ disk, work, documents }: Editor): string[] {
  const unsaved = disk.unsaved(documents);
  const created = unsaved.filter((name) => !disk.files.has(name));
  const rootIds = created.map((name) => rootOf(documents.get(name)!)?.$id);
  return unsaved.filter(
    (name) =>
      !documents.has(name) &&
      work.layers.get(name)!.findLast(({ before }) => before)?.kind !== "edit" &&
      !rootIds.includes(rootOf(disk.saved.get(name)!)?.$id ?? ""),
  );
}

/**
 * Writes every unsaved document, merged with its file as that is now. Returns what was written, or
 * `undefined` if the user stopped it.
 * @throws if nothing could be written. The edits are then as they were.
 */
export async function saveAll(
  editor: Editor,
  folder: Pick<typeof server, "list" | "save">,
  ask: Questions,
): Promise<Map<string, FileChange> | undefined> {
  const { disk, work } = editor;
  const unsaved = (): string[] => disk.unsaved(editor.documents);
  for (;;) {
    editor.readDisk(await folder.list());
    const refusals = refusalsOf(editor);
    if (refusals.length > 0) throw new Error(refusals.join("\n"));
    for (const name of work.conflicts.keys()) if (!(await ask.conflicts(name))) return undefined;
    const undone = undoneDocuments(editor);
    if (undone.length > 0 && !(await ask.deletions(undone))) return undefined;
    if (unsaved().length === 0) return new Map();
    if (!(await ask.contents(unsaved()))) return undefined;

    const [sent, plan] = [editor.documents, disk.plan(editor.library)];
    const files = [...plan.keys()].flatMap((name) => disk.files.get(name)?.file ?? []);
    const commented = files.filter(({ hasComments }) => hasComments).map(({ path }) => path);
    if (commented.length > 0 && !(await ask.comments(commented))) return undefined;
    const { saved, conflicts = {} } = await folder.save([...plan.values()]).catch((error) => {
      throw new Error(`${reason(error)} Your changes are kept, to be saved later.`, {
        cause: error,
      });
    });
    if (saved) {
      editor.markSaved(plan, saved, sent);
      return plan;
    }
    // A file has changed since the listing, or is in the way of a new one.
    for (const { path, expected } of plan.values()) {
      if (expected === null && Object.hasOwn(conflicts, path)) disk.occupied.add(path);
    }
  }
}

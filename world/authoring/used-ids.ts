// Keeps a document's `highestId` true while its rows are edited as data, so that no id is used again.
import { noteId, type DocumentData } from "../../runtime/internal.js";
import { localIdsIn } from "../content/references.js";

/** The highest counted id that a document has ever used. */
export function highestIdOf({ highestId = 0, objects }: DocumentData): number {
  const used = { highestId };
  for (const { $id } of objects) noteId(used, $id);
  return used.highestId;
}

/** `document` as one that has used the ids up to `highestId`. It has the key only where a save would write it. */
export function withUsedIds(document: DocumentData, highestId: number): DocumentData {
  const { highestId: _, types, root, objects, ...header } = document;
  const bare = { ...header, types, root, objects };
  const isShown =
    highestId <= highestIdOf(bare) || localIdsIn([root, objects]).includes(String(highestId));
  return isShown ? bare : { ...header, highestId, types, root, objects };
}

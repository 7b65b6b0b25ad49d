// Objects can be merged only where both sides' data is of the same version.
import {
  problemAt,
  sameData,
  type Data,
  type DocumentData,
  type Versions,
} from "../../runtime/internal.js";
import type { Problem } from "../../runtime/index.js";
import { rowsOf, typesIn } from "../../world/internal.js";
import { mergeFaults } from "./faults.js";
import { mapThree, otherThan, own, SIDES, type Side, type Three } from "./three.js";

function isBehind(one: Versions | undefined, other: Versions | undefined): boolean {
  if (!one || !other) return false;
  const bases = Object.entries(one.bases ?? {});
  return (
    one.version < other.version ||
    bases.some(([id, version]) => version < (own(other.bases, id) ?? 0))
  );
}

/** Whether a step lies between the two. */
export function areApart(one: Versions | undefined, other: Versions | undefined): boolean {
  return isBehind(one, other) || isBehind(other, one);
}

/** The versions of a class in the merged document. A cherry-pick or a revert may take them back. */
export function mergeVersions(three: Three<DocumentData>, id: string): Versions | undefined {
  const { base, ours, theirs } = mapThree(three, ({ types }) => own(types, id));
  if (sameData(theirs, base)) return ours ?? theirs;
  return sameData(ours, base) || isBehind(ours, theirs) ? (theirs ?? ours) : (ours ?? theirs);
}

/** The classes that occur where `side` differs from `other`. */
function typesDiffering(side: DocumentData, other: DocumentData): Set<string> {
  const rows = rowsOf(other);
  const differing: Data[] = side.objects.filter((row) => !sameData(row, rows.get(row.$id)));
  return typesIn(sameData(side.root, other.root) ? differing : [side.root, differing], false);
}

/**
 * An edit at one version cannot be laid over another. And two branches' steps may have one number and
 * be different steps, which their data cannot tell from one step with different edits.
 */
export function findVersionConflicts(three: Three<DocumentData>): Problem[] {
  const versions = (side: Side | "base", id: string): Versions | undefined =>
    own(three[side].types, id);
  const outdated = SIDES.flatMap((side) =>
    [...typesDiffering(three[side], three.base)].filter((id) =>
      areApart(versions(side, id), mergeVersions(three, id)),
    ),
  );
  const twice = SIDES.flatMap((side) => [
    ...typesDiffering(three[side], three[otherThan(side)]),
  ]).filter((id) => SIDES.every((side) => areApart(versions("base", id), versions(side, id))));
  return [...new Set([...twice, ...outdated])].map((id) =>
    problemAt(
      ["types", id],
      (twice.includes(id) ? mergeFaults.migratedTwice : mergeFaults.migratedAndEdited)(id),
    ),
  );
}

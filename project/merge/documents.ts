import {
  compareIds,
  problemAt,
  sameData,
  type Data,
  type DataObject,
  type DocumentData,
  type Path,
  type Row,
} from "../../runtime/internal.js";
import type { Problem } from "../../runtime/index.js";
import {
  closure,
  headOf,
  highestIdOf,
  isInstance,
  localIdsIn,
  rowsOf,
  typesIn,
  withUsedIds,
} from "../../world/internal.js";
import { CONNECTION } from "../../world/pipeline/internal.js";
import { sideOfConnection } from "./connections.js";
import { findDisputes } from "./disputes.js";
import { mergeFaults } from "./faults.js";
import { NO_HINTS, type MergeHints } from "./hints.js";
import { findRenumbering } from "./identity.js";
import { mergeInstance } from "./instances.js";
import { mapThree, otherThan, sideToTake, type Side, type Three } from "./three.js";
import { ValueMerge } from "./values.js";
import { findVersionConflicts, mergeVersions } from "./versions.js";

/** The merged document twice: with every conflict settled for one side, and for the other. */
export interface Merged extends Record<Side, DocumentData> {
  conflicts: Problem[];
}

function reachable(root: Data, rows: Map<string, Row>): Map<string, Row> {
  return closure(
    localIdsIn(root).map(headOf),
    (id) => rows.get(id),
    (row) => localIdsIn(row).map(headOf),
  );
}

function settle(
  three: Three<DocumentData>,
  prefer: Side,
  disputed: Set<string>,
  schema: MergeHints,
): [DocumentData, Path[]] {
  const values = new ValueMerge(prefer, disputed, schema);
  const heads = mapThree(three, (document) => ({
    ...document,
    highestId: 0,
    types: null,
    objects: null,
  }));
  const head = values.merge(heads as Three<DataObject>, [""]) as unknown as DocumentData;
  const all = mapThree(three, rowsOf);
  const rows = new Map<string, Row>();
  for (const id of new Set([...all.ours.keys(), ...all.theirs.keys()])) {
    const sides = mapThree(all, (each) => each.get(id));
    const path: Path = [(sides.ours ?? sides.theirs)!];
    let row: Row | undefined;
    if (!sides.ours || !sides.theirs) {
      if (disputed.has(id)) row = sides[prefer];
      else if (!sides.base) row = sides.ours ?? sides.theirs;
    } else if (sides.ours.$type === CONNECTION && !sideToTake(sides) && !disputed.has(id)) {
      const side = sideOfConnection(sides);
      if (!side) values.conflicts.push(path);
      const isDisputed = localIdsIn([sides.ours, sides.theirs]).some((each) => disputed.has(each));
      row = sides[side && !isDisputed ? side : prefer];
    } else if (!sides.base && !sameData(sides.ours, sides.theirs)) {
      if (!disputed.has(id)) values.conflicts.push(path);
      row = sides[prefer];
    } else if (isInstance(sides.ours) && isInstance(sides.theirs)) {
      row = mergeInstance(sides, path, values);
    } else row = values.merge(sides, path) as Row;
    if (row) rows.set(id, row);
  }

  const other = otherThan(prefer);
  // A value that was settled for one side may hold what the other deleted, along with all mention of it.
  const mentioned = new Set(values.conflicts.length > 0 ? localIdsIn(three[other].objects) : []);
  const isLost = (id: string): boolean => !rows.has(id) && !mentioned.has(id);
  const needed = values.conflicts.length > 0 ? localIdsIn([...rows.values()]) : [];
  const restored = closure(
    needed,
    (id) => (isLost(id) ? all[prefer].get(id) : undefined),
    localIdsIn,
  );
  for (const [id, row] of restored) rows.set(id, row);

  // What the other side added goes with whatever led to it, if that is settled away.
  const [now, then] = [reachable(head.root, rows), reachable(three[other].root, all[other])];
  for (const id of then.keys()) if (!now.has(id) && !all[prefer].has(id)) rows.delete(id);

  const objects = [...rows.values()].sort((a, b) => compareIds(a.$id, b.$id));
  const types = [...typesIn([head.root, objects], true)].sort().flatMap((id) => {
    const versions = mergeVersions(three, id);
    return versions ? [[id, versions]] : [];
  });
  const merged = { ...head, types: Object.fromEntries(types), objects };
  const highestId = Math.max(highestIdOf(three.ours), highestIdOf(three.theirs));
  return [withUsedIds(merged, highestId), values.conflicts];
}

/** An object that both sides lead to, and that the merge has put in a cycle to which nothing leads. */
function findCutOff(three: Three<DocumentData>, merged: DocumentData): Problem[] {
  const rows = rowsOf(merged);
  const [now, ...before] = [merged, three.ours, three.theirs].map((each) =>
    reachable(each.root, rowsOf(each)),
  );
  const lost = merged.objects.filter(
    ({ $id }) => !now!.has($id) && before.every((each) => each.has($id)),
  );
  const held = new Set(localIdsIn(lost));
  const free = lost.flatMap(({ $id }) => (held.has($id) ? [] : [$id]));
  const unlinked = closure(free, (id) => rows.get(id));
  const row = lost.find(({ $id }) => !unlinked.has($id));
  return row ? [problemAt(row, mergeFaults.movedIntoItself)] : [];
}

/** Merges by object and field. It needs no classes, since in a merge the code may not compile. */
export function mergeDocuments(three: Three<DocumentData>, schema: MergeHints = NO_HINTS): Merged {
  const side = sideToTake(three as unknown as Three<Data>);
  if (side) return { ours: three[side], theirs: three[side], conflicts: [] };
  const whole = (conflicts: Problem[]): Merged => ({
    ours: three.ours,
    theirs: three.theirs,
    conflicts,
  });
  const obstacles = [...findVersionConflicts(three), ...findRenumbering(three)];
  if (obstacles.length > 0) return whole(obstacles);

  const { ids, problems } = findDisputes(three, schema);
  const [ours, paths] = settle(three, "ours", ids, schema);
  const conflicts = [
    ...problems,
    ...paths.map((path) => problemAt(path, mergeFaults.changedTwice)),
  ];
  const theirs = conflicts.length > 0 ? settle(three, "theirs", ids, schema)[0] : ours;
  const cutOff = findCutOff(three, ours).concat(theirs === ours ? [] : findCutOff(three, theirs));
  if (cutOff.length > 0) return whole([...conflicts, cutOff[0]!]);
  // A conflict that both ways settle alike would have no markers.
  const isHidden =
    conflicts.length > 0 && sameData(ours as unknown as Data, theirs as unknown as Data);
  return isHidden ? whole(conflicts) : { ours, theirs, conflicts };
}

import {
  compareIds,
  problemAt,
  sameData,
  type Data,
  type DataObject,
  type DocumentData,
  type Path,
  type Row,
  type Versions,
} from "../../runtime/internal.js";
import type { Problem } from "../../runtime/index.js";
import {
  closure,
  headOf,
  isInstance,
  localIdsIn,
  renamed,
  rootOf,
  rowsOf,
  SCENE,
  typesIn,
} from "../../world/internal.js";
import { findDisputes } from "./disputes.js";
import { mergeFaults } from "./faults.js";
import { mergeInstance } from "./instances.js";
import { mapThree, ValueMerge, type Side, type Three } from "./values.js";

/** The merged document twice: with every conflict settled for one side, and for the other. */
export interface Merged extends Record<Side, DocumentData> {
  conflicts: Problem[];
}

function isBehind(own: Versions | undefined, other: Versions | undefined): boolean {
  if (!own || !other) return false;
  const bases = Object.entries(own.bases ?? {});
  return (
    own.version < other.version || bases.some(([id, version]) => version < (other.bases?.[id] ?? 0))
  );
}

/** What one side edited at a version that the other has migrated from cannot be laid over that. */
function findOutdated(three: Three<DocumentData>): Problem[] {
  return (["ours", "theirs"] as const).flatMap((side) => {
    const [own, other] = [three[side], three[side === "ours" ? "theirs" : "ours"]];
    const before = rowsOf(three.base);
    const edited = own.objects.filter((row) => !sameData(row, before.get(row.$id)));
    const root = sameData(own.root, three.base.root) ? null : own.root;
    const behind = [...typesIn([root, edited], false)].filter((id) =>
      isBehind(own.types[id], other.types[id]),
    );
    return behind.map((id) => problemAt(["types", id], mergeFaults.migratedAndEdited(id)));
  });
}

/**
 * Two sides that count their ids give one id to two new objects. Theirs gets another, unless something
 * outside the document could be referring to it.
 */
function renumberTheirs({ base, ours, theirs }: Three<DocumentData>): DocumentData {
  const [before, mine] = [rowsOf(base), rowsOf(ours)];
  const isPrivate = theirs.document === undefined || rootOf(theirs)?.$type === SCENE;
  const twins = theirs.objects.filter(
    ({ $id }) => /^\d+$/.test($id) && mine.has($id) && !before.has($id),
  );
  const alike = twins.every((row) => sameData(row, mine.get(row.$id)));
  if (!isPrivate || before.size === 0 || alike) return theirs;
  const ids = [base, ours, theirs].flatMap(({ objects }) => [
    ...objects.map(({ $id }) => $id),
    ...localIdsIn(objects),
  ]);
  let highest = ids.reduce((most, id) => Math.max(most, Number(id) || 0), 0);
  const fresh = new Map(twins.map(({ $id }) => [$id, String(++highest)]));
  const to = (id: string): string =>
    (fresh.get(headOf(id)) ?? headOf(id)) + id.slice(headOf(id).length);
  const objects = theirs.objects.map((row) => ({ ...renamed(row, to), $id: to(row.$id) }));
  return { ...theirs, root: renamed(theirs.root, to), objects };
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
): [DocumentData, Path[]] {
  const values = new ValueMerge(prefer, disputed);
  const heads = mapThree(three, (document) => ({ ...document, types: null, objects: null }));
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
    } else if (!sides.base && !sameData(sides.ours, sides.theirs)) {
      values.conflicts.push(path);
      row = sides[prefer];
    } else if (isInstance(sides.ours) && isInstance(sides.theirs)) {
      row = mergeInstance(sides, path, values);
    } else row = values.merge(sides, path) as Row;
    if (row) rows.set(id, row);
  }

  const other = prefer === "ours" ? "theirs" : "ours";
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
    const { ours, theirs, base } = mapThree(three, (document) => document.types[id]);
    const versions =
      isBehind(ours, theirs) || sameData(ours, base) ? (theirs ?? ours) : (ours ?? theirs);
    return versions ? [[id, versions]] : [];
  });
  return [{ ...head, types: Object.fromEntries(types), objects }, values.conflicts];
}

/** Merges by object and field. It needs no classes, since in a merge the code may not compile. */
export function mergeDocuments(given: Three<DocumentData>): Merged {
  const outdated = findOutdated(given);
  if (outdated.length > 0) return { ours: given.ours, theirs: given.theirs, conflicts: outdated };
  const three = { ...given, theirs: renumberTheirs(given) };
  const { ids, problems } = findDisputes(mapThree(three, rowsOf));
  const [ours, paths] = settle(three, "ours", ids);
  const conflicts = [
    ...problems,
    ...paths.map((path) => problemAt(path, mergeFaults.changedTwice)),
  ];
  return { ours, theirs: conflicts.length > 0 ? settle(three, "theirs", ids)[0] : ours, conflicts };
}

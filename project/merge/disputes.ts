// The conflicts that no single value shows: about whether an object exists, and where.
import {
  describePath,
  problemAt,
  sameData,
  type Data,
  type DataObject,
  type DocumentData,
  type Fault,
  type Row,
} from "../../runtime/internal.js";
import type { Problem } from "../../runtime/index.js";
import {
  ENTITY,
  headOf,
  isInstance,
  keyOf,
  localIdsIn,
  mapOverrides,
  ROOT_KEY,
  rowsOf,
  SCENE,
} from "../../world/internal.js";
import { mergeFaults } from "./faults.js";
import type { MergeHints } from "./hints.js";
import { findTwins, holdersIn } from "./identity.js";
import { mapThree, type Side, type Three } from "./three.js";

export type Rows = Map<string, Row>;

export interface Disputes {
  problems: Problem[];
  /** The objects whose existence and place follow the side that a conflict is settled for. */
  ids: Set<string>;
}

const PAIRS: [Side, Side][] = [
  ["ours", "theirs"],
  ["theirs", "ours"],
];

/** How often each of `row`'s targets is referred to. */
function tally(row: Row | undefined): Map<string, number> {
  const counts = new Map<string, number>();
  for (const id of row ? localIdsIn(row) : []) counts.set(id, (counts.get(id) ?? 0) + 1);
  return counts;
}

/** Whether an instance has removed this object of its prefab. */
function isRemoved(rows: Rows, id: string): boolean {
  const row = rows.get(headOf(id));
  return isInstance(row) && row.overrides?.[keyOf(id)]?.removed === true;
}

/** Whether two rows differ at most in the names of renamed fields. */
function isUnchanged(row: Row, before: Row, schema: MergeHints): boolean {
  const aliased = (fields: DataObject, type: string): DataObject => {
    const aliases = schema.aliases(type, "fields");
    return Object.fromEntries(
      Object.entries(fields).map(([name, value]) => [aliases.get(name) ?? name, value]),
    );
  };
  const normal = (each: Row): DataObject =>
    isInstance(each)
      ? mapOverrides(each, (override) => ({
          ...override,
          fields: aliased(override.fields ?? {}, override.type),
        }))
      : aliased(each, each.$type);
  return sameData(normal(row), normal(before));
}

function findDeletions(three: Three<Rows>, schema: MergeHints, { problems, ids }: Disputes): void {
  const { base } = three;
  for (const [deleter, keeper] of PAIRS) {
    const deleted = new Set(
      [...base.keys()].filter((id) => !three[deleter].has(id) && three[keeper].has(id)),
    );
    const wanted = new Set<string>();
    const dispute = (row: Row, what: string, id = row.$id): void => {
      if (wanted.has(id)) return;
      wanted.add(id);
      problems.push(problemAt(row, mergeFaults.deletedAndUsed(what)));
    };
    for (const [id, row] of three[keeper]) {
      if (sameData(row, base.get(id))) continue;
      if (deleted.has(id) && !isUnchanged(row, base.get(id)!, schema)) dispute(row, "changed it");
      const before = tally(base.get(id));
      for (const [target, count] of tally(row)) {
        if (count <= (before.get(target) ?? 0)) continue;
        const lost = isRemoved(three[deleter], target) && !isRemoved(three[keeper], target);
        if (!deleted.has(headOf(target)) && !lost) continue;
        dispute(three[keeper].get(headOf(target))!, `made ${describePath([row])} refer to it`);
        if (lost) ids.add(target);
      }
    }

    // To keep an object is to keep what it was deleted with: its owners, and all that they own.
    const neighbours = new Map([...deleted].map((id) => [id, [] as string[]]));
    for (const id of wanted.size > 0 ? deleted : []) {
      for (const other of localIdsIn(three[keeper].get(id)!).map(headOf)) {
        if (!deleted.has(other)) continue;
        neighbours.get(other)!.push(id);
        neighbours.get(id)!.push(other);
      }
    }
    for (const id of wanted) {
      for (const other of neighbours.get(id) ?? []) wanted.add(other);
      if (deleted.has(id)) ids.add(id);
    }
  }
}

/** Each entity's and component's owner. Only the built-in classes are known here to own anything. */
function ownersOf(rows: Rows): Map<string, string> {
  const owners = new Map<string, string>();
  const note = (owner: string, lists: (Data | undefined)[]): void => {
    for (const id of localIdsIn(lists.map((list) => list ?? null))) owners.set(id, owner);
  };
  for (const row of rows.values()) {
    if (row.$type === ENTITY || row.$type === SCENE)
      note(row.$id, [row.entities, row.children, row.components]);
    for (const [key, { added }] of isInstance(row) ? Object.entries(row.overrides ?? {}) : []) {
      note(key === ROOT_KEY ? row.$id : `${row.$id}/${key}`, [added]);
    }
  }
  return owners;
}

function findMoves(three: Three<Rows>, { problems, ids }: Disputes): void {
  const { base, ours, theirs } = mapThree(three, ownersOf);
  const merged = new Map(ours);
  const moved = new Set<string>();
  const dispute = (id: string, fault: Fault): void => {
    const row = three.ours.get(id) ?? three.theirs.get(id);
    if (row && !ids.has(id)) problems.push(problemAt(row, fault));
    ids.add(id);
  };
  for (const [id, owner] of theirs) {
    if (!ours.has(id) || ours.get(id) === base.get(id)) merged.set(id, owner);
    if (!ours.has(id) || ours.get(id) === owner) continue;
    if (base.get(id) === owner || base.get(id) === ours.get(id)) moved.add(id);
    else dispute(id, mergeFaults.movedTwice);
  }
  for (const id of moved) {
    // Moved under an object whose existence is disputed, it must not vanish with that.
    if (ids.has(headOf(merged.get(id)!)) || ids.has(merged.get(id)!)) ids.add(id);
    const chain = new Set([id]);
    let at = merged.get(id);
    for (; at !== undefined && !chain.has(headOf(at)); at = merged.get(headOf(at)))
      chain.add(headOf(at));
    if (at !== undefined && headOf(at) === id) dispute(id, mergeFaults.movedIntoItself);
  }
}

/** An object that both sides took from one field, each to another, may be owned by the field that has it. */
function findHandovers(
  three: Three<Rows>,
  holders: Three<Map<string, string[]>>,
  { problems, ids }: Disputes,
): void {
  const owned = ownersOf(three.base);
  for (const [id, before] of holders.base) {
    const [row, ours = [], theirs = []] = [
      three.base.get(id),
      holders.ours.get(id),
      holders.theirs.get(id),
    ];
    if (!row || owned.has(id) || ids.has(id)) continue;
    const hasMore = (one: string[], ...others: string[][]): boolean => {
      const known = new Set(others.flat());
      return one.some((holder) => !known.has(holder));
    };
    if (
      hasMore(before, ours, theirs) &&
      hasMore(ours, before, theirs) &&
      hasMore(theirs, before, ours)
    ) {
      problems.push(problemAt(row, mergeFaults.movedTwice));
      ids.add(id);
    }
  }
}

export function findDisputes(documents: Three<DocumentData>, schema: MergeHints): Disputes {
  const [three, holders] = [mapThree(documents, rowsOf), mapThree(documents, holdersIn)];
  const twins = findTwins(documents, holders);
  const disputes: Disputes = {
    problems: twins.map((row) => problemAt(row, mergeFaults.addedTwice)),
    ids: new Set(twins.map(({ $id }) => $id)),
  };
  findDeletions(three, schema, disputes);
  findMoves(three, disputes);
  findHandovers(three, holders, disputes);
  return disputes;
}

// An instance leaves out what is empty. To merge it, what one side lacks has to count as empty, not as
// deleted: one side may revert the only override of an object while the other adds a second.
import {
  describePath,
  sameData,
  type DataObject,
  type Path,
  type Row,
} from "../../runtime/internal.js";
import { isInstance, type InstanceRow, type Override } from "../../world/internal.js";
import { CONNECTION } from "../../world/pipeline/internal.js";
import { sideOfConnection } from "./connections.js";
import { mapThree, own, SIDES, sideToTake, type Three } from "./three.js";
import type { ValueMerge } from "./values.js";
import { areApart } from "./versions.js";

function trimmed({ fields = {}, added = {}, removed, ...head }: Override): Override | undefined {
  const lists = Object.entries(added).filter(([, items]) => items.length > 0);
  const body = {
    ...(Object.keys(fields).length > 0 && { fields }),
    ...(lists.length > 0 && { added: Object.fromEntries(lists) }),
    ...(removed && { removed }),
  };
  return Object.keys(body).length > 0 ? { ...head, ...body } : undefined;
}

/** Whether the two sides' changes to one override cannot be taken field by field. */
function clash(three: Three<Override | undefined>): boolean {
  const { base, ours, theirs } = three;
  if (sideToTake(three)) return false;
  const isMigrated = SIDES.some((side) => areApart(base, three[side]));
  if (isMigrated || !ours || !theirs) return isMigrated;
  if (ours.type === CONNECTION && !sideOfConnection(mapThree(three, (each) => each?.fields))) {
    return true;
  }
  return ours.removed !== theirs.removed || areApart(ours, theirs) || ours.type !== theirs.type;
}

function mergeOverride(
  three: Three<Override | undefined>,
  path: Path,
  values: ValueMerge,
): Override {
  const { ours, theirs } = three;
  const heads = mapThree(three, (each) =>
    each ? [each.type, each.version, each.bases ?? null] : null,
  );
  const head = (sideToTake(heads) === "theirs" ? (theirs ?? ours) : (ours ?? theirs))!;
  const part = (name: "fields" | "added"): DataObject =>
    values.fields(
      mapThree(three, (each) => each?.[name] ?? {}),
      [...path, name],
      head.type,
      name === "added",
    );
  const removed = mapThree(three, (each) => each?.removed ?? false);
  return {
    ...head,
    fields: part("fields"),
    added: part("added"),
    removed: removed[sideToTake(removed)!],
  } as Override;
}

export function mergeInstance(three: Three<Row | undefined>, path: Path, values: ValueMerge): Row {
  // Overrides are written for one prefab, and say nothing about another.
  const isOfAnother = SIDES.some((side) => !sameData(three[side]!.of, three.base?.of));
  if (isOfAnother && !sideToTake(three)) {
    values.conflicts.push(path);
    return three[values.prefer]!;
  }
  const heads = mapThree(three, (row) => row && { ...row, was: null, overrides: null });
  const { was: _, overrides: __, ...head } = values.merge(heads, path) as Row;
  const was = [...new Set(SIDES.flatMap((side) => (three[side] as InstanceRow).was ?? []))];
  const all = mapThree(three, (row) => (isInstance(row) && row.overrides) || {});
  const keys = Object.keys({ ...all.ours, ...all.theirs }).sort();
  const entries = keys.flatMap((key) => {
    const sides = mapThree(all, (overrides) => own(overrides, key));
    // A conflict shows the key whole and in brackets, even where it is a plain word.
    const at: Path = [`${describePath(path)}.overrides[${JSON.stringify(key)}]`];
    if (clash(sides)) values.conflicts.push(at);
    const isSettled = clash(sides) || values.disputed.has(`${head.$id}/${key}`);
    const merged = isSettled ? sides[values.prefer] : mergeOverride(sides, at, values);
    const override = merged && trimmed(merged);
    return override ? [[key, override]] : [];
  });
  const overrides = entries.length > 0 && { overrides: Object.fromEntries(entries) as DataObject };
  return { ...head, ...(was.length > 0 && { was }), ...overrides } as InstanceRow;
}

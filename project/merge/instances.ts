// An instance leaves out what is empty. To merge it, what one side lacks has to count as empty, not as
// deleted: one side may revert the only override of an object while the other adds a second.
import { own, unique } from "../../generator/internal.js";
import {
  describePath,
  sameData,
  type DataObject,
  type Path,
  type Row,
} from "../../runtime/internal.js";
import { isInstance, type InstanceRow, type Override } from "../../world/internal.js";
import { mapThree, type Three, type ValueMerge } from "./values.js";

function padded(override: Override | undefined, all: Override[]): Override {
  const { type, version, bases } = override ?? all[0]!;
  const lists = all.flatMap(({ added = {} }) => Object.keys(added).map((name) => [name, []]));
  const added = { ...Object.fromEntries(lists), ...override?.added };
  return { type, version, ...(bases && { bases }), fields: {}, ...override, added };
}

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
function clash({ base, ours, theirs }: Three<Override | undefined>): boolean {
  if (!ours || !theirs || sameData(ours, theirs) || sameData(base, ours) || sameData(base, theirs))
    return false;
  return (
    ours.removed !== theirs.removed ||
    ours.version !== theirs.version ||
    !sameData(ours.bases, theirs.bases)
  );
}

export function mergeInstance(three: Three<Row | undefined>, path: Path, values: ValueMerge): Row {
  const heads = mapThree(three, (row) => row && { ...row, was: null, overrides: null });
  const { was: _, overrides: __, ...head } = values.merge(heads, path) as Row;
  const was = unique([three.ours, three.theirs].flatMap((row) => (row as InstanceRow).was ?? []));
  const all = mapThree(three, (row) => (isInstance(row) && row.overrides) || {});
  const keys = unique([all.ours, all.theirs].flatMap(Object.keys)).sort();
  const entries = keys.flatMap((key) => {
    const sides = mapThree(all, (overrides) => own(overrides, key));
    // A conflict shows the key whole and in brackets, even where it is a plain word.
    const at: Path = [`${describePath(path)}.overrides[${JSON.stringify(key)}]`];
    if (clash(sides)) values.conflicts.push(at);
    const present = [sides.ours, sides.theirs, sides.base].filter((each) => each !== undefined);
    const whole = mapThree(sides, (each) => padded(each, present));
    const isSettled = clash(sides) || values.disputed.has(`${head.$id}/${key}`);
    const merged = isSettled ? sides[values.prefer] : (values.merge(whole, at) as Override);
    const override = merged && trimmed(merged);
    return override ? [[key, override]] : [];
  });
  const overrides = entries.length > 0 && { overrides: Object.fromEntries(entries) as DataObject };
  return { ...head, ...(was.length > 0 && { was }), ...overrides } as InstanceRow;
}

// Making prefabs and variants.
import {
  put,
  refuse,
  versionsOf,
  type Data,
  type DataObject,
  type Row,
} from "../../runtime/internal.js";
import {
  ENTITY,
  headOf,
  INSTANCE,
  isInstance,
  keyOf,
  mapOverrides,
  outerId,
  PREFAB,
  type Base,
  type InstanceRow,
  type Override,
} from "../content/instance.js";
import { rootOf } from "../content/library.js";
import { localIdsIn, referenceTo, renamed } from "../content/references.js";
import { asStored, type Edit } from "./edit.js";
import { editFaults } from "./faults.js";
import { updateIds, formerIds } from "./update-ids.js";
import { attach, detach, expandedClosure, outermost, placeOf } from "./structure.js";

/** A row that stands for a copy of a document's root. */
export function instanceRow(edit: Edit, id: string, base: string): InstanceRow {
  const document = edit.library.documents.get(base) ?? refuse(base, editFaults.noSuchDocument);
  const root = rootOf(document);
  if (!root || edit.library.isScene(base)) refuse(base, editFaults.notPrefab);
  return { $id: id, $type: INSTANCE, of: referenceTo(root.$id, base) };
}

export function createVariant(edit: Edit, base: string, name: string): string {
  const instance = instanceRow(edit, edit.newId(), base);
  const rows: Row[] = [instance];
  if (rootOf(edit.library.documents.get(base)!)!.$type === PREFAB) {
    rows.unshift({ $id: edit.newId(), $type: PREFAB, root: referenceTo(instance.$id) });
  }
  edit.create(name, referenceTo(rows[0]!.$id), { rows, types: {} });
  return instance.$id;
}

function positionOf(row: Row): number[] {
  const { position } = row;
  return [0, 1, 2].map((axis) => Number(Array.isArray(position) && position[axis]) || 0);
}

/**
 * Moves entities into a new prefab, and puts an instance in their place. Several get a new root at
 * their centre. A reference to an outside object is unset in the prefab, and becomes an override.
 */
export function createPrefab(
  edit: Edit,
  home: string,
  ids: readonly string[],
  name: string,
): string {
  const draft = edit.draft(home);
  const top = outermost(edit, home, ids);
  const places = top.map((id) => placeOf(edit, home, id));
  if (top.length === 0) refuse(home, editFaults.emptyPrefab);
  top.forEach((id, at) => {
    if (edit.row(home, id).$type !== ENTITY) refuse(home, editFaults.notEntity(id));
    if (!places[at]) refuse(home, editFaults.partOfPrefab(id));
    if (places[at].field === "root") refuse(home, editFaults.alreadyPrefab(id));
    if (places[at].owner !== places[0]!.owner) refuse(home, editFaults.severalParents);
  });
  const positions = top.map((id) => positionOf(edit.row(home, id)));
  // Inside a prefab, instances may override these positions, so their origin must not move.
  const centred = top.length === 1 || edit.library.isScene(home);
  const centre = [0, 1, 2].map((axis) =>
    centred ? positions.reduce((sum, at) => sum + at[axis]!, 0) / top.length : 0,
  );
  top.forEach((id, at) => {
    const relative = positions[at]!.map((value, axis) =>
      Number((value - centre[axis]!).toPrecision(12)),
    );
    edit.store(home, id, "position", relative);
  });

  const moved = edit.owned(home, top);
  const id = top.length === 1 ? top[0]! : edit.newId();
  const base: Base = { document: name, id, prefab: edit.newId() };
  const to = (old: string): string => (moved.has(headOf(old)) ? outerId(id, base, old) : old);
  const leadsOut = (value: Data): boolean =>
    localIdsIn(value).some((each) => !moved.has(headOf(each)));
  const inside = <Whole extends DataObject>(data: Whole): Whole =>
    Object.fromEntries(Object.entries(data).filter(([, value]) => !leadsOut(value))) as Whole;

  const overrides: Record<string, Override> = {};
  const override = (inner: string, type: string, fields: DataObject): void => {
    const [key, binding] = [keyOf(outerId(id, base, inner)), edit.registry.find(type)];
    const versions = binding ? versionsOf(edit.registry, binding) : draft.types[type]!;
    const all = { ...overrides[key]?.fields, ...renamed(asStored(fields, home), to) };
    if (Object.keys(all).length > 0) put(overrides, key, { type, ...versions, fields: all });
  };
  override(id, ENTITY, { position: centre });
  for (const row of expandedClosure(edit, home, top).values()) {
    const outward = Object.entries(row).filter(([, value]) => leadsOut(value));
    override(row.$id, row.$type, Object.fromEntries(outward));
  }

  const trim = (old: Override): Override => ({ ...old, fields: inside(old.fields ?? {}) });
  const rows = [...moved.values()].map((row) =>
    isInstance(row) ? mapOverrides(row, trim) : inside(row),
  );
  if (top.length > 1) {
    rows.push({ $id: id, $type: ENTITY, name, children: top.map((each) => referenceTo(each)) });
  }
  rows.push({ $id: base.prefab!, $type: PREFAB, root: referenceTo(id) });
  edit.create(name, referenceTo(base.prefab!), { rows, types: draft.types });

  if (top.length > 1) {
    attach(edit, home, [id], ENTITY, { ...places[0], before: top[0] });
    detach(edit, home, new Set(top));
  }
  for (const each of moved.keys()) draft.rows.delete(each);
  updateIds(edit, home, to);
  const [of, was] = [referenceTo(base.prefab!, name), formerIds(moved.values())];
  draft.rows.set(id, { $id: id, $type: INSTANCE, of, was, overrides });
  return id;
}

// Dropping overrides, and moving them into their prefab.
import { fieldNamed, put, refuse, type Data, Fault } from "../../runtime/internal.js";
import {
  ENTITY,
  headOf,
  innerId,
  keyOf,
  outerId,
  ROOT_KEY,
  type InstanceRow,
  type Override,
} from "../content/instance.js";
import { idOf, mapReferences, referenceTo, underTodaysNames } from "../content/references.js";
import { asStored, type Edit } from "./edit.js";
import { editFaults } from "./faults.js";
import { updateIds, formerIds } from "./update-ids.js";
import { attach, remove } from "./structure.js";

/** Whether a field places an instance. Applying or reverting a whole instance keeps its override. */
export function isPlacement(key: string, type: string, field: string): boolean {
  return key === ROOT_KEY && type === ENTITY && ["name", "position", "rotation"].includes(field);
}

/** An override, split into the part to apply or revert (`taken`) and the rest. */
interface Selection {
  key: string;
  original: Override;
  taken: Override;
  rest: Override;
}

/** Selects the overrides of one field, of one object, or (given its root) of a whole instance. */
function select(
  edit: Edit,
  name: string,
  id: string,
  key: string | undefined,
): [InstanceRow, Selection[]] {
  const instance = edit.instanceOf(name, id) ?? refuse(name, editFaults.notInInstance(id));
  const whole = key === undefined && id === instance.$id;
  const entries = Object.entries(instance.overrides ?? {}).filter(
    ([at]) => whole || at === keyOf(id),
  );
  const selections = entries.map(([at, override]): Selection => {
    const binding = edit.registry.find(override.type);
    const wanted = key === undefined ? undefined : (fieldNamed(binding, key)?.name ?? key);
    const stays = (field: string): boolean =>
      wanted === undefined ? whole && isPlacement(at, override.type, field) : field !== wanted;
    const split = <Value extends Data>(
      all: Record<string, Value> | undefined,
      staying: boolean,
    ): Record<string, Value> =>
      Object.fromEntries(
        Object.entries(underTodaysNames(binding, all ?? {})).filter(
          ([field]) => stays(field) === staying,
        ),
      );
    const part = (staying: boolean): Override => ({
      ...override,
      fields: split(override.fields, staying),
      added: split(override.added, staying),
      removed: override.removed === true && staying === (key !== undefined),
    });
    return { key: at, original: override, taken: part(false), rest: part(true) };
  });
  return [instance, selections];
}

function keepRest(edit: Edit, name: string, { $id }: InstanceRow, selections: Selection[]): void {
  const { rows } = edit.draft(name);
  const instance = rows.get($id) as InstanceRow;
  const overrides = { ...instance.overrides };
  for (const { key, rest } of selections) {
    const { fields = {}, added = {}, removed } = rest;
    if (removed || Object.keys({ ...fields, ...added }).length > 0) put(overrides, key, rest);
    else delete overrides[key];
  }
  rows.set($id, { ...instance, overrides });
}

export function revert(edit: Edit, name: string, id: string, key: string | undefined): void {
  const [instance, selections] = select(edit, name, id, key);
  edit.deletingOrphans(name, instance.$id, () => keepRest(edit, name, instance, selections));
}

/** Drops the whole override under one key of an instance, whether or not it can be used. */
export function dropOverride(edit: Edit, name: string, id: string, key: string): void {
  const instance = edit.instanceOf(name, id) ?? refuse(name, editFaults.notInInstance(id));
  const { [key]: _, ...overrides } = instance.overrides ?? {};
  edit.deletingOrphans(name, id, () => edit.draft(name).rows.set(id, { ...instance, overrides }));
}

/** Moves overrides into the prefab. Those that cannot be used stay on the instance. */
export function apply(edit: Edit, name: string, id: string, key: string | undefined): void {
  const [instance, all] = select(edit, name, id, key);
  const found = edit.library.baseOf(name, instance);
  const base = found instanceof Fault ? refuse(name, found) : found;
  const { registry } = edit;
  const selections = all.filter(({ key: at, original }) => {
    const target = edit.expander.row(base.document, innerId(base, at));
    const fits = target && registry.find(target.$type) === registry.find(original.type);
    return fits && !edit.library.migrated(name).conflicts.has(original);
  });
  const [source, target] = [edit.draft(name), edit.draft(base.document)];
  const taken = Object.fromEntries(selections.map((selection) => [selection.key, selection.taken]));
  const moved = edit.owned(name, edit.ownedBy({ ...instance, overrides: taken }));
  const fresh = new Map(
    [...moved.keys()].map((old) => [old, target.rows.has(old) ? edit.newId() : old]),
  );
  const movedId = (old: string): string => fresh.get(headOf(old))! + old.slice(headOf(old).length);

  const intoPrefab = <Whole extends Data>(data: Whole): Whole =>
    mapReferences(asStored(data, name), (reference) => {
      const old = idOf(reference);
      if (reference.$document !== undefined) return asStored(reference, base.document);
      if (headOf(old) === instance.$id) return referenceTo(innerId(base, keyOf(old)));
      if (fresh.has(headOf(old))) return referenceTo(movedId(old));
      if (name === base.document) return reference;
      if (!edit.library.isScene(name)) return referenceTo(old, name);
      return refuse(name, editFaults.referenceOutOfPrefab(old));
    });
  keepRest(edit, name, instance, selections);
  for (const old of moved.keys()) source.rows.delete(old);
  if (moved.size > 0) {
    updateIds(edit, name, (old) =>
      fresh.has(headOf(old)) ? outerId(instance.$id, base, movedId(old)) : old,
    );
    const row = source.rows.get(instance.$id) as InstanceRow;
    const unchanged = [...moved.values()].filter(({ $id }) => fresh.get($id) === $id);
    source.rows.set(row.$id, { ...row, was: [...(row.was ?? []), ...formerIds(unchanged)] });
  }
  target.include({
    rows: [...moved].map(([old, row]) => ({ ...intoPrefab(row), $id: movedId(old) })),
    types: source.types,
  });
  for (const { key: at, taken: override } of selections) {
    const owner = innerId(base, at);
    for (const [field, value] of Object.entries(override.fields!)) {
      edit.store(base.document, owner, field, intoPrefab(value));
    }
    for (const [field, items] of Object.entries(override.added!)) {
      for (const item of items.filter((each) => moved.has(idOf(each)))) {
        const { $type } = edit.row(name, idOf(item));
        attach(edit, base.document, [movedId(idOf(item))], $type, { owner, field });
      }
    }
  }
  const removed = selections.filter((each) => each.taken.removed);
  const removedIds = removed.map((each) => innerId(base, each.key));
  remove(edit, base.document, removedIds);
}

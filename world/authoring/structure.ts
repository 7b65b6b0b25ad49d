// Edits to the ownership tree: adding, moving, removing and copying objects.
import {
  fieldNamed,
  appended,
  assignData,
  Link,
  refuse,
  type Data,
  Fault,
  type Row,
} from "../../runtime/internal.js";
import {
  ENTITY,
  headOf,
  innerId,
  isInstance,
  mapOverrides,
  outerId,
  PREFAB,
  SCENE,
  type Override,
} from "../content/instance.js";
import { rootOf } from "../content/library.js";
import {
  closure,
  disowned,
  localId,
  localIdsIn,
  ownedIn,
  referenceTo,
  renamed,
  withOwned,
} from "../content/references.js";
import { createBlank } from "../content/stand-ins.js";
import { asStored, type Edit, type Fragment } from "./edit.js";
import { editFaults } from "./faults.js";
import { updateIds } from "./update-ids.js";

/** Where an object goes. */
export interface Place {
  /** The owner's id. It defaults to the scene, or to the prefab's root. */
  owner?: string | undefined;
  /** An `inline` field. It defaults to the one of an entity or a scene that fits. */
  field?: string | undefined;
  /** The id of the item to insert before. Without it the object goes last. */
  before?: string | undefined;
}

function topOf(edit: Edit, name: string): string {
  const root = rootOf(edit.draft(name).before);
  const top = root?.$type === PREFAB ? localId(root.root) : root?.$id;
  return top ?? refuse(name, editFaults.noOwner);
}

/** Makes stored rows the items of an `inline` field. `type` is the class of the first. */
export function attach(edit: Edit, name: string, ids: string[], type: string, place: Place): void {
  const { registry } = edit;
  const { owner = topOf(edit, name), before } = place;
  const row = edit.row(name, owner);
  const usual = row.$type === SCENE ? "entities" : type === ENTITY ? "children" : "components";
  const binding = registry.find(row.$type);
  const field = fieldNamed(binding, place.field ?? usual);
  if (!binding?.create || !field?.descriptor.inline) {
    refuse(name, editFaults.noInlineField(row.$type, place.field ?? usual));
  }
  const single = field.descriptor.valueType === "REFERENCE";
  const blank = createBlank(registry.find(type));
  if (blank) {
    const trial = { [field.name]: single ? new Link(blank) : [new Link(blank)] };
    assignData(registry, createBlank(binding)!, trial, { dryRun: true });
  }
  const references = ids.map((id) => referenceTo(id));
  if (single) {
    const stored = edit.instanceOf(name, owner) ? row : edit.draft(name).rows.get(owner)!;
    const held = localId(stored[field.name]);
    if (held !== undefined && held !== ids[0]) {
      refuse(name, editFaults.fieldFull(row.$type, field.key));
    }
    edit.store(name, owner, field.name, references[0]!);
    return;
  }
  const insert = (list: Data | undefined): Data => {
    // In a list with empty slots, no item may be moved from its index.
    const index = Array.isArray(list) ? list.findIndex((item) => localId(item) === before) : -1;
    return index < 0
      ? appended(list, references)
      : (list as Data[]).toSpliced(index, 0, ...references);
  };
  if (!edit.instanceOf(name, owner)) {
    const { rows } = edit.draft(name);
    const list = rows.get(owner)![field.name] ?? row[field.name];
    edit.store(name, owner, field.name, insert(list));
    return;
  }
  edit.override(name, owner, (override) => {
    const part = Object.hasOwn(override.fields!, field.name) ? "fields" : "added";
    return {
      ...override,
      [part]: { ...override[part], [field.name]: insert(override[part]![field.name]) },
    };
  });
}

/** The place that a stored row has, if something owns it. */
export function placeOf(edit: Edit, name: string, id: string): Place | undefined {
  const within = (owner: string, fields: object): Place | undefined => {
    for (const [field, value] of Object.entries(fields) as [string, Data][]) {
      const ids = localIdsIn(value);
      if (!ids.includes(id)) continue;
      const { $type } = edit.row(name, owner);
      const owns = ownedIn(edit.registry, { $type, [field]: value }).includes(id);
      if (owns) return { owner, field, before: ids[ids.indexOf(id) + 1] };
    }
    return undefined;
  };
  for (const row of edit.draft(name).rows.values()) {
    if (!isInstance(row)) {
      const place = within(row.$id, row);
      if (place) return place;
      continue;
    }
    for (const [key, { fields, added }] of Object.entries(row.overrides ?? {})) {
      if (!localIdsIn([fields ?? null, added ?? null]).includes(id)) continue;
      const base = edit.library.baseOf(name, row);
      const owner = !(base instanceof Fault) && outerId(row.$id, base, innerId(base, key));
      const place =
        owner && edit.expander.row(name, owner) && within(owner, { ...fields, ...added });
      if (place) return place;
    }
  }
  return undefined;
}

/** Removes stored rows from the fields that own them. Other references to them stay. */
export function detach(edit: Edit, name: string, ids: ReadonlySet<string>): void {
  const { registry } = edit;
  const { rows } = edit.draft(name);
  const gone = (id: string): boolean => ids.has(id);
  const trim = (override: Override): Override => {
    const row = { ...override.fields, $id: "", $type: override.type };
    const { $id: _, $type: __, ...fields } = disowned(registry, row, gone);
    const lists = Object.entries(override.added ?? {});
    const added = lists.map(([key, items]) => [key, items.filter((item) => !gone(localId(item)!))]);
    return { ...override, fields, added: Object.fromEntries(added) };
  };
  for (const [id, row] of rows) {
    if (!localIdsIn(row).some(gone)) continue;
    rows.set(id, isInstance(row) ? mapOverrides(row, trim) : disowned(registry, row, gone));
  }
}

/** An object as a game sees it, with all that it owns. */
export function expandedClosure(
  edit: Edit,
  name: string,
  ids: readonly string[],
): Map<string, Row> {
  return withOwned(edit.registry, ids, (id) => edit.expander.row(name, id));
}

export function remove(edit: Edit, name: string, ids: readonly string[]): void {
  const { rows, before } = edit.draft(name);
  const root = rootOf(before);
  const fixed = [...localIdsIn(before.root), root?.$type === PREFAB && localId(root.root)];
  const top = ids.find((id) => fixed.includes(id));
  if (top) refuse(name, editFaults.rootRemoval(top));
  for (const id of ids.filter((each) => !rows.has(each))) {
    // This document's overrides of the object, and of all that it owns, are removed with it.
    const inner = [...expandedClosure(edit, name, [id]).keys()].filter(
      (each) => headOf(each) === headOf(id),
    );
    edit.deletingOrphans(name, headOf(id), () => {
      for (const each of inner) {
        const removed = each === id;
        edit.override(name, each, (old) => ({ ...old, fields: {}, added: {}, removed }));
      }
    });
  }
  const own = ids.filter((id) => rows.has(id));
  const deleted = edit.owned(name, own);
  detach(edit, name, new Set(own));
  for (const id of deleted.keys()) rows.delete(id);
}

export function move(edit: Edit, name: string, id: string, place: Place): void {
  const { $type } = edit.row(name, id);
  if (!edit.draft(name).rows.has(id)) refuse(name, editFaults.moveWithinPrefab(id));
  const owner = place.owner ?? topOf(edit, name);
  if (edit.owned(name, [id]).has(headOf(owner))) refuse(name, editFaults.moveIntoItself(id));
  if (place.before === id) return;
  detach(edit, name, new Set([id]));
  attach(edit, name, [id], $type, place);
}

/** The ids in `ids` whose objects are not owned by another in `ids`. */
export function outermost(edit: Edit, name: string, ids: readonly string[]): string[] {
  const inner = ids.flatMap((id) => ownedIn(edit.registry, edit.row(name, id)));
  const below = expandedClosure(edit, name, inner);
  return [...new Set(ids)].filter((id) => !below.has(id));
}

/**
 * Copies objects and all that they own, with new ids. References among them point to the copies,
 * and others are unchanged. An instance stays an instance, and a part of one becomes a plain object.
 *
 * If `isGone` holds for every id, the objects were cut, and the copies take their places: the
 * document's own keep their ids. A part cannot keep its path, so `replaced` has its copy's id.
 */
export function copyOf(
  edit: Edit,
  name: string,
  ids: readonly string[],
  isGone: (id: string) => boolean = () => false,
): Fragment & { replaced: Map<string, string> } {
  const { rows, types } = edit.draft(name);
  const rowOf = (id: string): Row => rows.get(id) ?? asStored(edit.row(name, id), name);
  // An object of a prefab that nothing owns goes with the last part that refers to it.
  const wentAlong = (id: string): boolean =>
    !rows.has(id) &&
    isGone(id) &&
    !isGone(headOf(id)) &&
    edit.expander.row(name, id) !== undefined &&
    !expandedClosure(edit, name, [headOf(id)]).has(id);
  const sources = closure(ids, rowOf, (row) => [
    ...edit.ownedBy(row),
    ...localIdsIn(row).filter(wentAlong),
  ]);
  const wasCut = [...sources.keys()].every(isGone);
  const fresh = new Map(
    [...sources.keys()].map((id) => [id, wasCut && rows.has(id) ? id : edit.newId()]),
  );
  const to = (id: string): string => {
    const head = isInstance(sources.get(headOf(id))) && fresh.get(headOf(id));
    return fresh.get(id) ?? (head ? head + id.slice(headOf(id).length) : id);
  };
  return {
    top: ids.map(to),
    rows: [...sources].map(([id, row]) => {
      const copy: Row = { ...renamed(row, to), $id: to(id) };
      if (wasCut || !isInstance(row)) return copy;
      const { was: _, ...rest } = copy;
      return { ...rest, of: row.of } as Row;
    }),
    types: { ...edit.expander.expand(name).document.types, ...types },
    replaced: new Map(wasCut ? [...fresh].filter(([old, id]) => old !== id) : []),
  };
}

/**
 * Points the references to removed parts of instances at the objects that replace them. One that an
 * instance has from its prefab becomes an override.
 */
export function redirect(edit: Edit, name: string, replaced: ReadonlyMap<string, string>): void {
  if (replaced.size === 0) return;
  detach(edit, name, new Set(replaced.keys()));
  for (const head of new Set([...replaced.keys()].map(headOf))) {
    const instance = edit.instanceOf(name, head);
    for (const { $id, $type } of instance ? edit.expander.copy(name, instance).rows.values() : []) {
      for (const [field, value] of edit.registry.find($type)
        ? Object.entries(edit.row(name, $id))
        : []) {
        const leadsToPart = localIdsIn(value).some((id) => replaced.has(id));
        if (leadsToPart) edit.store(name, $id, field, asStored(value, name));
      }
    }
  }
  updateIds(edit, name, (id) => replaced.get(id) ?? id);
}

export function duplicate(edit: Edit, name: string, ids: readonly string[]): string[] {
  const top = outermost(edit, name, ids);
  const places = top.map((id) => placeOf(edit, name, id) ?? inheritedPlace(edit, name, id));
  const copy = copyOf(edit, name, top);
  edit.draft(name).include(copy);
  top.forEach((id, at) =>
    attach(edit, name, [copy.top[at]!], edit.row(name, id).$type, places[at]!),
  );
  return copy.top;
}

function inheritedPlace(edit: Edit, name: string, id: string): Place {
  for (const row of expandedClosure(edit, name, [headOf(id)]).values()) {
    for (const [field, value] of Object.entries(row)) {
      const owns = ownedIn(edit.registry, { $type: row.$type, [field]: value }).includes(id);
      if (owns && row.$type !== PREFAB) return { owner: row.$id, field };
    }
  }
  return refuse(name, editFaults.unheldObject(id));
}

// Writes an inspector's change to a live object into the object's document.
import {
  fieldNamed,
  isPlain,
  Link,
  liveData,
  LostTarget,
  mapChildren,
  Origins,
  refuse,
  sameData,
  UnknownObject,
  type Data,
  type Row,
} from "../../runtime/internal.js";
import { localIdsIn, referenceTo } from "../content/references.js";
import { asStored, type Edit } from "./edit.js";
import { editFaults } from "./faults.js";
import { attach } from "./structure.js";

/**
 * Stores a field's value, given as live data that has been checked. Unlike `setField` it accepts
 * objects that are in no document yet. They become rows, and their ids are added to `made`.
 */
export function storeLive(
  edit: Edit,
  name: string,
  id: string,
  field: string,
  live: Data,
  made: Map<object, string>,
): void {
  const { rows } = edit.draft(name);
  const refer = (target: object): Data => {
    if (target instanceof LostTarget) return target.reference;
    const origin = Origins.get(target);
    if (origin) {
      const home = origin.source.name ?? name;
      if (home !== name && edit.library.isScene(home)) {
        refuse(name, editFaults.referenceIntoScene(home));
      }
      return referenceTo(origin.id, home === name ? undefined : home);
    }
    if (!made.has(target)) {
      const $id = edit.newId();
      made.set(target, $id);
      const data = target instanceof UnknownObject ? target.data : liveData(edit.registry, target);
      rows.set($id, { ...(stored(data) as Row), $id });
    }
    return referenceTo(made.get(target)!);
  };
  const stored = (data: Data): Data => {
    if (data instanceof Link) return refer(data.target);
    if (!isPlain(data) || typeof data.$type !== "string") return mapChildren(data, stored);
    const { $versions: _, ...fields } = data;
    return mapChildren<Data, Data>(fields, stored);
  };

  const value = stored(live);
  const row = asStored(edit.row(name, id), name);
  const before = row[field];
  // What is appended to an instance's list is an addition, so that the list still follows its prefab.
  const isInline = fieldNamed(edit.registry.find(row.$type), field)?.descriptor.inline;
  if (isInline && edit.instanceOf(name, id) && Array.isArray(before) && Array.isArray(value)) {
    const added = value.slice(before.length);
    const ids = added.flatMap((item) => (isPlain(item) && item.$ref ? localIdsIn(item) : []));
    const appends = ids.length > 0 && ids.length === added.length && rows.has(ids[0]!);
    if (appends && sameData(value.slice(0, before.length), before)) {
      attach(edit, name, ids, rows.get(ids[0]!)!.$type, { owner: id, field });
      return;
    }
  }
  edit.store(name, id, field, value);
}

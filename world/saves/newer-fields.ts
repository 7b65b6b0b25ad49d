// A field that is newer than a save game has its value in the scene, where the same steps have run on it.
import type { Registry } from "../../runtime/index.js";
import {
  attempt,
  isPlain,
  put,
  sameData,
  underDaysNames,
  type Data,
  type DataObject,
  type Fields,
  type Path,
  type Row,
  type Run,
} from "../../runtime/internal.js";
import { overSupplied } from "../content/profiles.js";
import { fieldNamed } from "../content/references.js";
import { migrateState, type Scene } from "./migrate-state.js";

function only(data: DataObject, test: (name: string) => boolean): DataObject {
  return Object.fromEntries(Object.entries(data).filter(([name]) => test(name)));
}

/** Runs steps, and tells which fields they made of defaults and of `newer` alone. */
function trace(
  data: DataObject,
  newer: DataObject,
  due: Run,
  scene: Scene,
): [DataObject, DataObject] {
  const lean = only(data, (name) => !Object.hasOwn(newer, name));
  const carried = underDaysNames(newer, due) ?? newer;
  /** The fields that were assigned right after reads of such values alone. */
  const assigned = new Set<string>();
  let reads: boolean[] = [];
  let hasNewer = Object.keys(newer).length > 0;
  const watch = (fields: Fields): Fields =>
    new Proxy(fields, {
      get(_, name: string) {
        // A default that stands in for a field is an accessor.
        const isDefault = Object.getOwnPropertyDescriptor(fields, name)?.get !== undefined;
        reads.push(isDefault || Object.hasOwn(carried, name));
        hasNewer ||= isDefault;
        return fields[name];
      },
      set(_, name: string, value) {
        if (reads.length > 0 && reads.every(Boolean)) assigned.add(name);
        reads = [];
        return Reflect.set(fields, name, value);
      },
    });
  const migrated = migrateState(data, { ...due, watch }, scene);
  if (!hasNewer) return [migrated, {}];

  const trial = (given: DataObject, takesDefault: Run["takesDefault"]): DataObject | undefined =>
    attempt(() =>
      migrateState(given, { ...due, takesDefault, onBadResult() {} }, { ...scene, onLost() {} }),
    );
  const saved = underDaysNames(lean, due) ?? lean;
  const withoutSave = trial(
    { ...newer, $type: data.$type! },
    (name) => !Object.hasOwn(saved, name),
  );
  const withoutNewer = trial(lean, () => false);
  const isNewer = (name: string): boolean =>
    sameData(migrated[name], withoutSave?.[name]) &&
    (assigned.has(name) || !sameData(migrated[name], withoutNewer?.[name]));
  return [migrated, only(migrated, (name) => name !== "$type" && isNewer(name))];
}

/** Keeps what steps make of such fields for the later steps to read, and in the end leaves it to the scene. */
export class NewerFields {
  /** By the id of a row and the way from there to an object. */
  readonly #made = new Map<string, DataObject>();

  migrate(data: DataObject, due: Run, [row, ...keys]: Path, scene: Scene): DataObject {
    if (!scene.isAuthored) return migrateState(data, due, scene);
    const place = JSON.stringify([(row as Row).$id, ...keys]);
    const [migrated, made] = trace(data, this.#newerIn(data, place), due, scene);
    this.#made.set(place, made);
    return migrated;
  }

  /** Takes those values out of the migrated rows. `sceneRow` gives the row that a saved one lies over. */
  removeFrom(
    registry: Registry,
    rows: ReadonlyMap<string, Row>,
    sceneRow: (id: string) => Row | undefined,
  ): void {
    const valueAt = (whole: Data | undefined, keys: string[]): Data | undefined =>
      keys.reduce((at, key) => {
        if (!isPlain(at)) return undefined;
        const name = Object.hasOwn(at, key)
          ? key
          : fieldNamed(registry.find(at.$type as string), key)?.name;
        return name === undefined ? undefined : at[name];
      }, whole);
    for (const place of this.#made.keys()) {
      const [id, ...keys] = JSON.parse(place) as string[];
      const row = rows.get(id!);
      const data = valueAt(row, keys);
      if (!isPlain(data)) continue;
      for (const [name, value] of Object.entries(this.#newerIn(data, place))) {
        delete data[name];
        // A struct gets nothing from the scene if it has no twin there.
        if (data === row) continue;
        const whole = overSupplied(registry, row!, sceneRow(id!));
        if (valueAt(whole, [...keys, name]) === undefined) put(data, name, value);
      }
    }
  }

  #newerIn(data: DataObject, place: string): DataObject {
    const made = this.#made.get(place) ?? {};
    // A step of a struct's owner may have put a saved value there since.
    const isStill = (name: string): boolean => "$id" in data || sameData(data[name], made[name]);
    return only(data, (name) => Object.hasOwn(made, name) && isStill(name));
  }
}

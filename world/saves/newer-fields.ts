// A field that is newer than a save game has its value in the scene, where the same steps have run on it.
import {
  attempt,
  isPlain,
  sameData,
  underDaysNames,
  type Data,
  type DataObject,
  type Fields,
  type Path,
  type Row,
  type Run,
} from "../../runtime/internal.js";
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

  /** Takes those values out of the migrated rows. */
  removeFrom(rows: ReadonlyMap<string, Row>): void {
    for (const place of this.#made.keys()) {
      const [id, ...keys] = JSON.parse(place) as string[];
      const data = keys.reduce<Data | undefined>((at, key) => Object(at)[key], rows.get(id!));
      if (isPlain(data)) for (const name in this.#newerIn(data, place)) delete data[name];
    }
  }

  #newerIn(data: DataObject, place: string): DataObject {
    const made = this.#made.get(place) ?? {};
    // A step of a struct's owner may have put a saved value there since.
    const isStill = (name: string): boolean => "$id" in data || sameData(data[name], made[name]);
    return only(data, (name) => Object.hasOwn(made, name) && isStill(name));
  }
}

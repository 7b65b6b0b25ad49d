// A field that is newer than a save game has its value in the scene, where the same steps have run on it.
import type { Problem, Registry } from "../../runtime/index.js";
import {
  addTo,
  attempt,
  isPlain,
  memo,
  problemAt,
  put,
  sameData,
  underDaysNames,
  type DataObject,
  type Path,
  type Row,
  type Run,
} from "../../runtime/internal.js";
import { overSupplied } from "../content/profiles.js";
import { playFaults } from "../play/faults.js";
import { migrateState, type Scene } from "./migrate-state.js";
import { follow, withoutField, type SceneValues, type Way } from "./scene-values.js";
import { isFromScene, StepTrace, type Sources } from "./step-trace.js";

/** What steps have made of newer fields alone, in one object or struct. */
interface Made {
  way: Way;
  /** By the name of each such field. */
  sources: Map<string, Sources>;
}

function isSameWay(a: Way, b: Way): boolean {
  return a.length === b.length && a.every(([name], at) => b[at]!.includes(name!));
}

function only(data: DataObject, test: (name: string) => boolean): DataObject {
  return Object.fromEntries(Object.entries(data).filter(([name]) => test(name)));
}

function newerIn(data: DataObject, { sources }: Made): DataObject {
  return only(data, (name) => sources.has(name));
}

/** The field of `outer` that leads to `inner`, if one does. */
function fieldTo(inner: Made, outer: Made): string | undefined {
  const depth = outer.way.length;
  return sameData(inner.way.slice(0, depth), outer.way) ? inner.way[depth]?.[0] : undefined;
}

/**
 * Where the trace cannot tell, runs without some fields do: gives a test of whether a result seems to owe
 * nothing to the save. It can be wrong, so it serves only where the load warns.
 */
function guessNewer(
  data: DataObject,
  newer: DataObject,
  due: Run,
  scene: Scene,
): (name: string, value: DataObject[string], followsNewer: boolean) => boolean {
  const trial = (given: DataObject, takesDefault: Run["takesDefault"]): DataObject | undefined =>
    attempt(() =>
      migrateState(given, { ...due, takesDefault, onBadResult() {} }, { ...scene, onLost() {} }),
    );
  const lean = only(data, (name) => !Object.hasOwn(newer, name));
  const saved = underDaysNames(lean, due) ?? lean;
  const unsaved = { ...newer, $type: data.$type! };
  const withoutSave = [(name: string) => !Object.hasOwn(saved, name), () => true].map(
    (takesDefault) => trial(unsaved, takesDefault),
  );
  const withoutNewer = trial(lean, () => false);
  return (name, value, followsNewer) =>
    withoutSave.every((each) => sameData(value, each?.[name])) &&
    (followsNewer || !sameData(value, withoutNewer?.[name]));
}

/**
 * Gives steps the scene's values of such fields. What they make of those alone is kept for the later steps to
 * read, and in the end left to the scene. It warns where a value that is not known meets a saved one.
 */
export class NewerFields {
  /** By the id of a row, and by the way from there to an object. */
  readonly #made = new Map<string, Map<string, Made>>();
  /** By the id of a row, the fields that a step left at their defaults because of what was saved. */
  readonly #defaults = new Map<string, Way[]>();

  constructor(
    private readonly registry: Registry,
    private readonly values: SceneValues,
    private readonly warn: (warning: Problem) => void,
  ) {}

  migrate(data: DataObject, due: Run, path: Path): DataObject {
    const [row, ...keys] = path as [Row, ...string[]];
    const authored = this.values.rowOf(row.$id);
    const start = "$id" in data ? (data as Row) : due.binding.id;
    const scene: Scene = {
      supplied: "$id" in data ? authored : undefined,
      // Within a list no item answers to one of the scene's.
      isAuthored: authored !== undefined && !keys.some((key) => typeof key === "number"),
      onLost: (name) => this.warn(problemAt([start, name], playFaults.fieldReset)),
    };
    if (!scene.isAuthored) return migrateState(data, due, scene);

    const stops = follow(
      this.registry,
      authored,
      keys.map((key) => [key]),
    );
    const way = keys.map((key, at) => [stops[at]?.field?.name ?? key]);
    const ofRow = memo(this.#made, row.$id, () => new Map<string, Made>());
    const made = memo(ofRow, JSON.stringify(way), () => ({ way, sources: new Map() }));
    const newer = newerIn(data, made);
    const trace = this.#traceFor(data, due, made, ofRow);
    const unauthored = new Set(
      Object.keys(due.steps.at(-1)!.record?.spec.makes ?? {}).map((name) => trace.keyOf(name)),
    );
    const standIn: Run["standIn"] = (within, type, initial) => {
      const whole = [...way, ...within];
      const [key, unknown] = [trace.keyOf(within[0]![0]!), within.at(-1)![0]!];
      if (this.#defaults.get(row.$id)?.some((each) => isSameWay(each, whole))) {
        if (within.length === 1) trace.sources.set(key, { saved: true });
        return initial;
      }
      const { value, isKnown, isUnauthored } = this.values.standIn(row, whole, type, initial);
      if (isUnauthored && within.length === 1) unauthored.add(key);
      // The scene's struct need not answer to one that a step has made.
      const sources = { saved: within.length > 1 || (isUnauthored && way.length > 0), newer: true };
      if (!isKnown) trace.sources.set(key, { ...sources, unknown });
      else if (within.length === 1) trace.sources.set(key, sources);
      return value;
    };
    const watch: Run["watch"] = (fields) => trace.watch(fields);
    const migrated = migrateState(data, { ...due, standIn, watch }, scene);

    let doubt = trace.close();
    // The scene's object may have taken another branch of the step, so its value says nothing of this one.
    for (const key of doubt === undefined ? trace.passedOver() : []) {
      const sources = trace.sources.get(key);
      const isCarried = Object.keys(newer).some((name) => trace.keyOf(name) === key);
      if (isCarried && sources!.unknown === undefined) trace.sources.set(key, { saved: true });
      else if (unauthored.has(key)) addTo(this.#defaults, row.$id, [...way, [key]]);
      else if (isFromScene(sources)) doubt ??= key;
    }
    const guess = doubt === undefined ? undefined : guessNewer(data, newer, due, scene);
    made.sources = new Map();
    for (const [name, value] of Object.entries(migrated)) {
      const key = trace.keyOf(name);
      const sources = trace.sources.get(key);
      const isGuessed = sources?.unknown && guess?.(name, value, trace.followNewer.has(key));
      if (isFromScene(sources) || isGuessed) made.sources.set(name, { ...sources, saved: false });
    }
    // The step may have put saved values in any struct that it has used.
    for (const [place, inner] of ofRow) {
      const name = fieldTo(inner, made);
      if (name !== undefined && trace.used.has(trace.keyOf(name))) ofRow.delete(place);
    }
    // A struct that the scene no longer has cannot get its values from there.
    const hasTwin = keys.length === 0 || isPlain(stops[keys.length - 1]?.value);
    const unknown = doubt ?? (hasTwin ? undefined : unknownIn(made));
    if (unknown !== undefined) {
      const { owner, version } = due.steps[0]!;
      this.warn(problemAt(path, playFaults.unknownNewerField(owner.id, version, unknown)));
    }
    return migrated;
  }

  /** A trace that knows what earlier steps have made in an object, and in the structs within it. */
  #traceFor(data: DataObject, due: Run, made: Made, ofRow: Map<string, Made>): StepTrace {
    const newer = newerIn(data, made);
    const trace = new StepTrace(
      due,
      Object.keys(data).filter((name) => !Object.hasOwn(newer, name)),
    );
    for (const name of Object.keys(newer))
      trace.sources.set(trace.keyOf(name), made.sources.get(name)!);
    for (const inner of ofRow.values()) {
      const [name, unknown] = [fieldTo(inner, made), unknownIn(inner)];
      if (name !== undefined && unknown !== undefined)
        trace.sources.set(trace.keyOf(name), { saved: true, unknown });
    }
    return trace;
  }

  /** By the id of a saved row, the scene's without the fields that steps have left at their defaults. */
  sceneRows(): Map<string, Row> {
    const without = (row: Row, way: Way): Row => withoutField(this.registry, row, way);
    return new Map(
      [...this.#defaults].map(([id, ways]) => [id, ways.reduce(without, this.values.rowOf(id)!)]),
    );
  }

  /** Takes what is left to the scene out of the migrated rows. */
  removeFrom(rows: ReadonlyMap<string, Row>): void {
    const { registry } = this;
    for (const [id, ofRow] of this.#made) {
      const row = rows.get(id);
      const valueAt = (whole: Row | undefined, way: Way): unknown =>
        way.length === 0 ? whole : follow(registry, whole, way)[way.length - 1]?.value;
      for (const made of ofRow.values()) {
        const data = valueAt(row, made.way) as DataObject;
        if (!isPlain(data)) continue;
        for (const [name, value] of Object.entries(newerIn(data, made))) {
          delete data[name];
          // A struct gets nothing from the scene if it has no twin there.
          if (data === row) continue;
          const whole = overSupplied(registry, row!, this.values.rowOf(id));
          if (valueAt(whole, [...made.way, [name]]) === undefined) put(data, name, value);
        }
      }
    }
  }
}

function unknownIn({ sources }: Made): string | undefined {
  return [...sources.values()].find(({ unknown }) => unknown !== undefined)?.unknown;
}

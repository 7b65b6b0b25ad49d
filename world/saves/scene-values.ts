// A field that is newer than a save game had its value in the scene. This finds that value for a step.
import type { Registry } from "../../runtime/index.js";
import {
  entryFor,
  isPlain,
  memo,
  put,
  sameData,
  stepsFrom,
  type ClassBinding,
  type Data,
  type DataObject,
  type DocumentData,
  type Field,
  type Row,
  type Step,
  type Versions,
} from "../../runtime/internal.js";
import { isInstance } from "../content/instance.js";
import type { Library } from "../content/library.js";
import { underTodaysNames } from "../content/references.js";

/** The fields from an object down to one of its structs' fields, each by all the names that it is known under. */
export type Way = string[][];

export interface StandIn {
  value: Data | undefined;
  /** `false` if the scene may have had another value, which can no longer be told. */
  isKnown: boolean;
  /** Whether the scene had no value of its own for the field. */
  isUnauthored?: boolean;
}

/** What some documents, before any migration, have of one class. */
interface Usage {
  names: Set<string>;
  versions: Set<Versions>;
}

/** The data of a class in today's form, and one of its fields. */
interface Stop {
  binding: ClassBinding;
  field: Field | undefined;
  value: Data | undefined;
}

/** Follows a way through data of today for as long as it leads through structs. */
export function follow(registry: Registry, start: Data | undefined, way: Way): Stop[] {
  const stops: Stop[] = [];
  let at = start;
  for (const names of way) {
    const binding = isPlain(at) ? registry.find(at.$type as string) : undefined;
    if (!binding) break;
    const field = binding.fields.find(({ name, was }) =>
      [name, ...was].some((each) => names.includes(each)),
    );
    const fields = underTodaysNames(binding, at as DataObject);
    at = field && Object.hasOwn(fields, field.name) ? fields[field.name] : undefined;
    stops.push({ binding, field, value: at });
  }
  return stops;
}

/** A copy of `data` without the field at the end of `way`. */
export function withoutField<Whole extends Data>(registry: Registry, data: Whole, way: Way): Whole {
  const [stop] = follow(registry, data, way);
  if (stop?.value === undefined) return data;
  const { name } = stop.field!;
  const copy = { ...underTodaysNames(stop.binding, data as DataObject) };
  if (way.length === 1) delete copy[name];
  else put(copy, name, withoutField(registry, stop.value, way.slice(1)));
  return copy as Whole;
}

function usageIn(registry: Registry, documents: Iterable<DocumentData>): Map<unknown, Usage> {
  const usage = new Map<unknown, Usage>();
  const note = (type: string, fields: object, versions: Versions | undefined): void => {
    const of = memo(usage, registry.find(type), (): Usage => ({
      names: new Set(),
      versions: new Set(),
    }));
    for (const name of Object.keys(fields)) of.names.add(name);
    if (versions) of.versions.add(versions);
  };
  for (const { objects, types } of documents) {
    const pending: Data[] = [...objects];
    for (const data of pending) {
      if (typeof data !== "object" || data === null) continue;
      const { $type } = data as DataObject;
      if (typeof $type === "string") note($type, data, types[$type]);
      for (const child of Object.values(data) as Data[]) pending.push(child);
    }
    for (const { overrides = {} } of objects.filter(isInstance))
      for (const each of Object.values(overrides)) note(each.type, each.fields ?? {}, each);
  }
  return usage;
}

/** Whether the names within a field's value are those that it always had. An object type may hide former ones. */
function hasOneForm(registry: Registry, { shape }: Field, value: Data): boolean {
  const hasFormerNames = (part: unknown): boolean => {
    const { fromData, saved } = Object(part) as { fromData?: Map<unknown, unknown>; saved: [] };
    return typeof part === "function" || (fromData !== undefined && fromData.size > saved.length);
  };
  const isUnchanged = (data: Data): boolean => {
    if (typeof data !== "object" || data === null) return true;
    const binding = registry.find((data as DataObject).$type as string);
    if (!binding) return (Object.values(data) as Data[]).every(isUnchanged);
    const { was, retired, fields } = binding;
    return (
      was.length + retired.length + stepsFrom(registry, binding, undefined).length === 0 &&
      fields.every(
        (field) =>
          field.was.length === 0 &&
          hasOneForm(registry, field, (data as DataObject)[field.name] ?? null),
      )
    );
  };
  return !([shape] as unknown[]).flat(Infinity).some(hasFormerNames) && isUnchanged(value);
}

export class SceneValues {
  #inContent: Map<unknown, Usage> | undefined;
  #inSave: Map<unknown, Usage> | undefined;
  readonly #isOlder = new Map<string, boolean>();
  /** By the id of a row and a way from there, the values of the scene that steps were given. */
  readonly #given = new Map<string, [id: string, Way]>();
  readonly #withheld = new Set<string>();

  constructor(
    private readonly library: Library,
    private readonly save: DocumentData,
    readonly rowOf: (id: string) => Row | undefined,
  ) {}

  /** For a field of the class `type` that `row` lacks at the end of `way`, and whose default was `initial`. */
  standIn(row: Row, way: Way, type: string, initial: Data | undefined): StandIn {
    const { registry, documents } = this.library;
    const inContent = (this.#inContent ??= usageIn(registry, documents.values()));
    const inSave = (this.#inSave ??= usageIn(registry, [this.save]));
    const names = way.at(-1)!;
    const [known, unknown] = [true, false].map((isKnown) => ({ value: initial, isKnown }));
    const isIn = (usage: Map<unknown, Usage>): boolean =>
      names.some((name) => usage.get(registry.find(type))?.names.has(name));
    // A struct that a step has made may lack a field that is no newer than the save.
    const isLeftOutByStep = way.length > 1 && (isIn(inSave) || !inSave.has(registry.find(type)));
    const isNewerThanScene =
      !isIn(inContent) && [row.$type, type].every((each) => this.#isAsOldAsSave(each));
    if (isLeftOutByStep || isNewerThanScene) return { ...known!, isUnauthored: true };

    const key = JSON.stringify([row.$id, way]);
    const stops = follow(registry, this.rowOf(row.$id), way);
    const isGone = ({ binding, field }: Stop, at: number): boolean =>
      !field ||
      this.#stepsDue(binding).some(({ record }) =>
        record?.spec.gone?.some((name) => way[at]!.includes(name)),
      );
    if (this.#withheld.has(key) || stops.some(isGone)) return unknown!;
    const { field, value } = stops[way.length - 1] ?? {};
    if (value === undefined) return known!;
    if (!sameData(value, initial) && !hasOneForm(registry, field!, value)) return unknown!;
    this.#given.set(key, [row.$id, way]);
    return { value, isKnown: true };
  }

  /**
   * A field that a step has written is in the migrated `rows`. The scene's value has then been through that
   * step too, and must not stand in again. Tells whether there was any such field.
   */
  withholdRewritten(rows: ReadonlyMap<string, Row>): boolean {
    return this.#withhold(
      (id, way) =>
        follow(this.library.registry, rows.get(id), way)[way.length - 1]?.value !== undefined,
    );
  }

  /** Lets none of the scene's values stand in again, and tells whether any has. */
  withholdAll(): boolean {
    return this.#withhold(() => true);
  }

  #withhold(test: (id: string, way: Way) => boolean): boolean {
    const { size } = this.#withheld;
    for (const [key, place] of this.#given) if (test(...place)) this.#withheld.add(key);
    return this.#withheld.size > size;
  }

  #stepsDue(binding: ClassBinding): Step[] {
    return stepsFrom(this.library.registry, binding, entryFor(this.save.types, binding));
  }

  /** Whether no file has been through a step of this class that the save has yet to go through. */
  #isAsOldAsSave(type: string): boolean {
    return memo(this.#isOlder, type, () => {
      const { registry } = this.library;
      const binding = registry.find(type);
      if (!binding) return false;
      const due = this.#stepsDue(binding).length;
      const { versions = [] } = this.#inContent!.get(binding) ?? {};
      return [...versions].every((each) => stepsFrom(registry, binding, each).length >= due);
    });
  }
}

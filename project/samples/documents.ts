import { own, present, type LockedStep, type Snapshot } from "../../generator/internal.js";
import type { Registry } from "../../runtime/index.js";
import {
  DOCUMENT_FORMAT,
  entryFor,
  escapeKey,
  isStruct,
  type ClassBinding,
  type DataObject,
  type DocumentData,
  type Versions,
} from "../../runtime/internal.js";
import { Sampler } from "./data.js";

export interface Samples {
  all: { fields: DataObject; document: DocumentData }[];
  /** The fields that the samples lack, though real saves have them. */
  unknown: Set<string>;
}

/** The numbers that the step has to round, which whole samples would not show. */
function fractions({ from, makes }: LockedStep, first: DataObject): DataObject[] {
  return Object.entries(from!.fields).flatMap(([key, { type, becomes = key }]) => {
    const made = own(makes?.fields, becomes);
    if (present(type) !== "number" || !made || present(made.type) !== "Int") return [];
    return [{ ...first, [escapeKey(key)]: Math.floor(first[escapeKey(key)] as number) + 0.5 }];
  });
}

/** What a step is given in an object of a subclass, but for the fields that are for that class's own steps. */
function withSubclass({ from, makes }: LockedStep, below: Snapshot | undefined): Snapshot {
  const fields = Object.entries(below?.fields ?? {}).filter(
    ([key, { becomes = key }]) => own(from!.fields, key) ?? own(makes?.fields, becomes),
  );
  return {
    ...from,
    fields: { ...from!.fields, ...Object.fromEntries(fields) },
    objects: { ...from!.objects, ...below?.objects },
    structs: { ...from!.structs, ...below?.structs },
  };
}

/** Documents as they were saved just before the step of `owner` to `version`, which `record` describes. */
export function samplesFor(
  registry: Registry,
  owner: ClassBinding,
  version: number,
  record: LockedStep,
): Samples {
  const find = (id: string): ClassBinding | undefined => registry.find(id);
  const reached = new Map(Object.entries(record.versions ?? {}).map(([id, at]) => [find(id), at]));
  const versionsOf = (id: string, { bases = [] }: Snapshot): Required<Versions> => ({
    version: reached.get(find(id)) ?? 1,
    bases: Object.fromEntries(bases.map((base) => [base, reached.get(find(base)) ?? 1])),
  });
  const isOfFamily = (type: ClassBinding | undefined): boolean =>
    type === owner || type?.bases.includes(owner.id) === true;

  // An abstract class is tried in an object of a subclass, whose own steps have nothing left to do.
  const wentThrough = (type: ClassBinding): boolean =>
    type.bases.includes(owner.id) &&
    (entryFor(registry.historyOf(type)?.joined, owner) ?? 1) < version;
  const type = owner.create
    ? owner
    : ([...registry.classes()].find((each) => each.create && wentThrough(each)) ?? owner);
  const from = withSubclass(record, entryFor(record.subclasses, type));

  // A file has one version of a class, and the record has that of a struct within itself after the step.
  const structs = Object.entries(from.structs ?? {}).filter(([id]) => !isOfFamily(find(id)));
  const types = Object.fromEntries(structs.map(([id, each]) => [id, versionsOf(id, each)]));

  const { bases } = versionsOf(owner.id, from);
  const versionOf = (each: ClassBinding): number => (each === owner ? version - 1 : each.version);
  for (const id of type.bases.slice(owner.bases.length)) bases[id] = versionOf(find(id)!);
  types[type.id] = { version: versionOf(type), bases };

  const sampler = new Sampler(Object.fromEntries(structs));
  const objects = sampler.objectsOf(from);
  const all = [...objects, ...fractions(record, objects[0]!)].map((fields) => {
    const data = { $type: type.id, ...fields };
    const body = isStruct(type)
      ? { root: data, objects: [] }
      : { root: { $ref: "1" }, objects: [{ $id: "1", ...data }] };
    return {
      fields,
      document: { reflectory: DOCUMENT_FORMAT, profile: "authoring", types, ...body },
    };
  });
  return { all: all as Samples["all"], unknown: sampler.unknown };
}

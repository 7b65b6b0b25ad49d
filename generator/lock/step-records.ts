// Makes the record of a migration step, from the lock before it and today's schema.
import { isDeepStrictEqual } from "node:util";
import { definedOnly } from "../scan/collections.js";
import { TypeComparison } from "./compare-types.js";
import { sortedRecord, tidy } from "./from-model.js";
import {
  membersOf,
  namesObjects,
  own,
  present,
  type LockedClass,
  type LockedField,
  type LockedStep,
  type Snapshot,
} from "./lock.js";
import { successor } from "./pairing.js";
import type { Release } from "./release.js";

/** A lock of format 1 has only the initializer's text, which tells the value if it is plain enough. */
function initialOf({ initial, default: text, type }: LockedField, today?: LockedField): unknown {
  if (initial !== undefined || text === undefined) return initial;
  if (text === today?.default && isDeepStrictEqual(type, today.type)) return today.initial;
  const member = /^[\w.]+\.(\w+)$/.exec(text)?.[1];
  if (member) return membersOf(present(type))?.find((each) => each === member);
  if (/^new (Map|Set)(<.*>)?\(\)$/.test(text)) return [];
  const isPlain = /^(-?[\d_.]+|true|false|null|\[\]|"[^"\\]*"|'[^"'\\]*')$/.test(text);
  if (!isPlain) return undefined;
  if (/^["']/.test(text)) return text.slice(1, -1);
  return /\d/.test(text) ? Number(text.replaceAll("_", "")) : JSON.parse(text);
}

/** Of a class, what a step needs to know. `now` gives the names that its fields have come to have. */
function snapshotOf(type: LockedClass, now = type): Snapshot {
  const fields = Object.entries(type.fields).map(([key, field]) => {
    const { required, min, max, added, constant, was } = field;
    const heir = successor(key, now.fields);
    const initial = type === now ? field.initial : initialOf(field, now.fields[heir ?? key]);
    const becomes = heir === key ? undefined : heir;
    const rest = definedOnly({ required, min, max, initial, added, constant, was, becomes });
    return [key, { type: field.type, ...rest }] as const;
  });
  const { abstract, bases, was, retired, objects } = type;
  return tidy<Snapshot>({ abstract, bases, was, retired, fields: sortedRecord(fields), objects });
}

/** A locked class as the new steps of its bases leave it. */
function afterBases(release: Release, type: LockedClass, now: LockedClass | undefined): Snapshot {
  const snapshot = snapshotOf(type, now ?? { ...type, fields: {} });
  for (const base of (type.bases ?? []).flatMap((id) => release.heirOf(id) ?? [])) {
    if (!now?.bases?.includes(base) || !release.hasNewSteps(base)) continue;
    const fields = { ...snapshot.fields };
    for (const key of Object.keys(release.before(base)!.fields)) {
      const hasMovedDown = own(now.fields, key) && !own(release.today[base]!.fields, key);
      if (!hasMovedDown) delete fields[key];
    }
    const made = Object.entries(snapshotOf(now).fields).filter(
      ([key]) => own(release.today[base]!.fields, key) && !own(fields, key),
    );
    snapshot.fields = sortedRecord([...Object.entries(fields), ...made]);
    if (now.objects) snapshot.objects = { ...now.objects, ...snapshot.objects };
  }
  return snapshot;
}

/** Old fields with the structs that they hold, whose own new steps run before their owner's. */
function withStructs(release: Release, from: Snapshot): Snapshot {
  const structs = release.structsHeld([from], release.either, (struct) => {
    const [old, heir] = [own(release.old, struct), release.heirOf(struct)];
    const now = heir === undefined ? undefined : release.today[heir];
    return old && !(now && release.hasNewSteps(heir!))
      ? afterBases(release, old, now)
      : snapshotOf(now!);
  });
  return tidy<Snapshot>({ ...from, structs: sortedRecord(structs) });
}

/** Some of a class's fields, with its object types if they use any. */
function partOf(fields: [string, LockedField][], objects: Snapshot["objects"]): Snapshot {
  const usesObjects = fields.some(([, { type }]) => namesObjects(type));
  return tidy<Snapshot>({ fields: sortedRecord(fields), objects: usesObjects && objects });
}

/** Today's fields that a load could not fill from `from`: the new and the retyped ones. */
function makesOf(release: Release, from: Snapshot, now: LockedClass): Snapshot {
  const { fields, objects } = snapshotOf(now);
  const made = Object.entries(fields).filter(([key, { type }]) => {
    const name = Object.keys(from.fields).find((each) => successor(each, fields) === key);
    if (name === undefined) return true;
    const comparison = new TypeComparison(release.locks, [{ ...now, ...from }, now]);
    comparison.compare(from.fields[name]!.type, type, { path: key, place: "" });
    return comparison.findings.some(({ loses }) => loses);
  });
  const makes = partOf(made, objects);
  const structs = release.structsHeld([makes], release.today, (id) =>
    snapshotOf(release.today[id]!),
  );
  return tidy<Snapshot>({ ...makes, structs: sortedRecord(structs) });
}

/**
 * By subclass, the fields that a base's step may meet there in another form: with another default or
 * further names, or on their way up to the base or down from it. `becomes` marks the last kind.
 */
function subclassesOf(release: Release, id: string, from: Snapshot): Record<string, Snapshot> {
  const [before, now] = [release.before(id)!, release.today[id]!];
  const subclasses = release.familyOf(release.formerIdsOf(id)[0]!, release.old).flatMap((each) => {
    const heir = release.heirOf(each);
    if (heir === undefined || heir === id) return [];
    const today = release.today[heir]!;
    const { fields, objects } = snapshotOf(release.old[each]!, today);
    const differing = Object.entries(fields).flatMap(([key, field]): [string, LockedField][] => {
      const [base, kept] = [own(from.fields, key), successor(key, today.fields)];
      const isBases = successor(key, now.fields) !== undefined;
      if (!base) return !own(before.fields, key) && (isBases || !kept) ? [[key, field]] : [];
      if (kept && !isBases) return [[key, { ...field, becomes: kept }]];
      const isSame = isDeepStrictEqual([field.initial, field.was], [base.initial, base.was]);
      return !isSame && isDeepStrictEqual(field.type, base.type) ? [[key, field]] : [];
    });
    if (differing.length === 0) return [];
    return [[each, withStructs(release, partOf(differing, objects))] as const];
  });
  return sortedRecord(subclasses);
}

/** Today's versions of all whose steps run before those of this class, in its subclasses' objects too. */
function versionsOf(release: Release, id: string): Record<string, number> {
  const { today } = release;
  const family = release.familyOf(id, today);
  const holders = family.flatMap((each) => [today[each]!, release.before(each) ?? []].flat());
  const earlier = [...release.structsHeld(holders, today).keys()]
    .flatMap((each) => [each, ...(today[each]!.bases ?? [])])
    .concat(today[id]!.bases ?? []);
  const versions = earlier.map((each) => [each, own(today, each)?.version ?? 1] as const);
  return sortedRecord(versions.filter(([, version]) => version > 1));
}

/**
 * The records of a class's steps that the lock has not seen. Of several, the first knows what it is
 * given and the last what it makes: no lock saw what lay between them.
 */
export function recordSteps(release: Release, id: string): Record<string, LockedStep> {
  const [before, now] = [release.before(id), release.today[id]!];
  const first = (before?.version ?? 1) + 1;
  if (first > now.version) return {};
  const versions = versionsOf(release, id);
  const steps: Record<string, LockedStep> = {};
  for (let version = first; version <= now.version; version++)
    steps[version] = tidy<LockedStep>({ versions });
  if (!before) return steps;
  const from = withStructs(release, afterBases(release, before, now));
  const subclasses = subclassesOf(release, id, from);
  const gone = Object.keys(from.fields).filter((key) => !successor(key, now.fields));
  Object.assign(steps[first]!, { from }, tidy({ subclasses }));
  Object.assign(steps[now.version]!, { makes: makesOf(release, from, now) }, tidy({ gone }));
  return steps;
}

// What a lock knows of the past: the day of each migration step, and when fields and bases came.
import { own, type Lock, type LockedClass, type LockedFields } from "./lock.js";
import { successor } from "./pairing.js";
import { Release } from "./release.js";
import { recordSteps } from "./step-records.js";

/** Marks the fields that older saves lack, and for which nothing can stand in. */
function withAdded(now: LockedClass, before: LockedClass[], hasNewSteps: boolean): LockedFields {
  const fields = Object.entries(now.fields).map(([key, field]) => {
    const lacks = ({ fields: old }: LockedClass): boolean => {
      const name = Object.keys(old).find((each) => successor(each, now.fields) === key);
      return name === undefined ? !hasNewSteps : old[name]!.added === true;
    };
    const isAdded = field.initial === undefined && before.some(lacks);
    return [key, isAdded ? { ...field, added: true } : field];
  });
  return Object.fromEntries(fields) as LockedFields;
}

function joinedOf(release: Release, now: LockedClass, before: LockedClass[]): [string, number][] {
  return (now.bases ?? []).flatMap((base) => {
    const versions = before.map(({ bases = [], joined }) => {
      const name = bases.find((each) => release.heirOf(each) === base);
      return name === undefined ? own(release.today, base)?.version : own(joined, name);
    });
    const version = versions.find((each) => each !== undefined);
    return version === undefined ? [] : [[base, version]];
  });
}

/**
 * Today's schema with the history that `old` has, and with records of what has happened since. The
 * generator and `lock` both call this, so that locking never changes a generated file.
 */
export function withHistory(today: Lock, old: Lock | undefined): Lock {
  if (!old) return today;
  const release = new Release([old, today]);
  const classes = Object.entries(today.classes).map(([id, now]): [string, LockedClass] => {
    const before = release.formerIdsOf(id).map((each) => release.old[each]!);
    const joined = joinedOf(release, now, before);
    const steps = { ...before[0]?.steps, ...recordSteps(release, id) };
    const hasNewSteps = [id, ...(now.bases ?? [])].some((each) => release.hasNewSteps(each));
    return [
      id,
      {
        ...now,
        fields: withAdded(now, before, hasNewSteps),
        ...(joined.length > 0 && { joined: Object.fromEntries(joined) }),
        ...(Object.keys(steps).length > 0 && { steps }),
      },
    ];
  });
  return { ...today, classes: Object.fromEntries(classes) };
}

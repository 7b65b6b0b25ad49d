import { distance } from "fastest-levenshtein";
import { own } from "./lock.js";

interface Renamable {
  was?: string[];
}

type Names = Record<string, Renamable>;

/** Today's name for what was called `name`. */
export function successor(name: string, today: Names): string | undefined {
  return own(today, name)
    ? name
    : Object.keys(today).find((key) => today[key]!.was?.includes(name));
}

/** The other old name that `name`'s successor reads in its place, since it takes only one value. */
export function rival(name: string, old: Names, today: Names): string | undefined {
  const heir = successor(name, today);
  if (heir === undefined) return undefined;
  const first = [heir, ...(today[heir]!.was ?? [])].find((each) => own(old, each));
  return first === name ? undefined : first;
}

/** The former names of `old` that neither lead to its successor `heir` nor are retired. */
export function forgottenNames(
  old: Renamable,
  heir: string,
  today: Names,
  retired: string[] = [],
): string[] {
  return (old.was ?? []).filter(
    (name) => successor(name, today) !== heir && !retired.includes(name),
  );
}

/** Today's names that succeed none of the old ones. */
export function newcomers(old: Names, today: Names): string[] {
  const taken = new Set(Object.keys(old).map((name) => successor(name, today)));
  return Object.keys(today).filter((name) => !taken.has(name));
}

/** The likeliest new name. It is only ever offered, never assumed. */
export function nearest(name: string, candidates: string[]): string | undefined {
  const apart = (other: string): number => distance(name.toLowerCase(), other.toLowerCase());
  return candidates.toSorted((a, b) => apart(a) - apart(b))[0];
}

import { distance } from "fastest-levenshtein";
import { own } from "./lock.js";

interface Renamable {
  was?: string[];
}

/** Today's name for what was called `name`. */
export function successor(name: string, today: Record<string, Renamable>): string | undefined {
  return own(today, name)
    ? name
    : Object.keys(today).find((key) => today[key]!.was?.includes(name));
}

/** Today's names that succeed none of the old ones. */
export function newcomers(
  old: Record<string, Renamable>,
  today: Record<string, Renamable>,
): string[] {
  const taken = new Set(Object.keys(old).map((name) => successor(name, today)));
  return Object.keys(today).filter((name) => !taken.has(name));
}

/** The likeliest new name. It is only ever offered, never assumed. */
export function nearest(name: string, candidates: string[]): string | undefined {
  const apart = (other: string): number => distance(name.toLowerCase(), other.toLowerCase());
  return candidates.toSorted((a, b) => apart(a) - apart(b))[0];
}

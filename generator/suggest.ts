import { distance } from "fastest-levenshtein";

/** A sentence that offers the nearest of `names`, or nothing if no slip of the hand explains it. */
export function didYouMean(written: string, names: Iterable<string>): string | undefined {
  const lower = written.toLowerCase();
  let best: string | undefined;
  let least = Math.max(2, Math.floor(written.length / 3)) + 1;
  for (const name of names) {
    const other = name.toLowerCase();
    const shorter = Math.min(lower.length, other.length);
    const extended = shorter >= 3 && (lower.startsWith(other) || other.startsWith(lower));
    const apart = Math.min(distance(lower, other), extended ? 2 : Infinity);
    if (apart < least && apart < Math.max(lower.length, other.length))
      [best, least] = [name, apart];
  }
  return best && `Did you mean \`${best}\`?`;
}

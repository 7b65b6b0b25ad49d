import type { At, Finding, TypeComparison } from "./compare-types.js";
import { is, membersOf, own, type Literal, type LockedType } from "./lock.js";
import { nearest } from "./pairing.js";

/** Enums and literal unions: each saved member, and each former name, must still mean what it did. */
export function compareChoices(
  comparison: TypeComparison,
  old: LockedType,
  today: LockedType,
  { path, place, distinct }: At,
): "same" {
  const [before, now] = [membersOf(old) ?? ([false, true] as Literal[]), membersOf(today)!];
  const [wasBefore, was] = [old, today].map((type) => (is(type, "enum") ? type.was : undefined));
  const heir = (member: Literal): Literal | undefined =>
    now.includes(member) ? member : typeof member === "string" ? own(was, member) : undefined;
  const lose = (kind: Finding["kind"], message: string, member: Literal, remedy?: string): void =>
    comparison.lose(kind, message, { remedy, place, test: (data) => data === member });
  const added = now.filter((member) => !before.some((other) => heir(other) === member));
  const show = (member: unknown, type: LockedType): string =>
    `\`${is(type, "enum") ? member : JSON.stringify(member)}\``;
  for (const member of [...before, ...Object.keys(wasBefore ?? {})]) {
    const live = before.includes(member);
    const meant = live ? heir(member) : heir(wasBefore![member as string]!);
    if (heir(member) !== undefined && heir(member) === meant) {
      if (live && meant !== member)
        comparison.note(
          "renamed",
          `${show(member, old)} of \`${path}\` is now ${show(meant, today)}`,
        );
      continue;
    }
    const guess = is(today, "enum") && (meant ?? nearest(String(member), added as string[]));
    const remedy = `If it ${live ? "was renamed to" : "still means"} \`${guess}\`, put \`/** @was ${member} */\` above that member.`;
    const message = `${live ? "" : "The former name "}${show(member, old)} is gone from \`${path}\``;
    lose("removed", message, member, guess ? remedy : undefined);
  }
  for (const member of distinct ? before : []) {
    const merged = heir(member);
    const others = before.filter((other) => other !== member && heir(other) === merged);
    if (merged === undefined || merged === member || others.length === 0) continue;
    const message = `${show(member, old)} and ${show(others[0], old)} are now one key of \`${path}\`, and a saved map may have both`;
    lose("retyped", message, member);
  }
  for (const member of added)
    comparison.note("added", `\`${path}\` has a new option, ${show(member, today)}`);
  return "same";
}

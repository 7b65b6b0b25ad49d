import { compareOldValues } from "./compare-old-values.js";
import type { At, Finding, TypeComparison } from "./compare-types.js";
import { is, membersOf, own, type Literal, type LockedType } from "./lock.js";
import { nearest } from "./pairing.js";

type Words = Pick<Finding, "message" | "remedy">;

/** How to make the saved `name`, which today loads as `holder`, load as `heir`. */
function handOver(name: string, holder: Literal, heir: Literal): string {
  const tag = `\`/** @was ${name} */\``;
  return holder === name
    ? `give \`${name}\` another name and put ${tag} above \`${heir}\``
    : `take the name \`${name}\` from \`${holder}\` and put ${tag} above \`${heir}\``;
}

/** `former` loaded as the member `saved`: it was a second name of that value, or a former one. */
function split(
  path: string,
  former: string,
  saved: string,
  formerHeir: Literal,
  savedHeir: Literal,
): Words {
  return {
    message: `\`${saved}\` and \`${former}\` of \`${path}\` were one member, saved as \`${saved}\`, and are now two`,
    remedy: [
      `If saved values are to be \`${formerHeir}\`, ${handOver(saved, savedHeir, formerHeir)}.`,
      `If they are to be \`${savedHeir}\`, ${handOver(former, formerHeir, savedHeir)}.`,
      "If each saved name is to mean what it does today, run `reflectory lock --accept`.",
    ].join("\n"),
  };
}

function takenValue(
  path: string,
  value: string,
  saved: string,
  holder: Literal,
  heir: Literal,
): Words {
  return {
    message: `Older files hold \`${value}\` for \`${saved}\` of \`${path}\`, and that now loads as \`${holder}\``,
    remedy: `To keep its meaning, ${handOver(value, holder, heir)}.`,
  };
}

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
    now.includes(member)
      ? member
      : typeof member === "boolean"
        ? undefined
        : own(was, String(member));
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
    if (!live && heir(member) !== undefined && meant !== undefined) {
      const [name, saved] = [member as string, wasBefore![member as string]!];
      const isValue = is(old, "enum") && old.oldValues?.map(String).includes(name);
      const { message, remedy } = isValue
        ? takenValue(path, name, saved, heir(name)!, meant)
        : split(path, name, saved, heir(name)!, meant);
      const test = (data: unknown): boolean =>
        String(data) === name || (!isValue && data === saved);
      comparison.lose("removed", message, { remedy, place, test });
      continue;
    }
    const guess = is(today, "enum") && (meant ?? nearest(String(member), added as string[]));
    const remedy = `If it ${live ? "was renamed to" : "still means"} \`${guess}\`, put \`/** @was ${member} */\` above that member.`;
    const message = `${live ? "" : "The former name "}${show(member, old)} is gone from \`${path}\``;
    lose("removed", message, member, guess ? remedy : undefined);
  }
  comparison.findings.push(...compareOldValues([old], [today], path, place));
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

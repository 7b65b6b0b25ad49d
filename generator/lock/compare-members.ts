// Unions of any types: each old member must have an heir, and its data must still lead to that heir.
import type { At, Finding, Fit, TypeComparison } from "./compare-types.js";
import { alternativesOf, describeType, is, membersOf, type LockedType } from "./lock.js";
import { looksLike } from "./saved-data.js";
import { kindOf, looksAlike, savedMembers, tagOf } from "./saved-members.js";

function hasBoolean(type: LockedType): boolean {
  return membersOf(type)?.some((each) => typeof each === "boolean") ?? false;
}

/** An old member in the parts that may each have an heir of their own. */
function piecesOf(member: LockedType, heirs: LockedType[]): LockedType[] {
  if (member === "boolean" && heirs.some(hasBoolean))
    return piecesOf({ literals: [false, true] }, heirs);
  if (is(member, "literals")) return member.literals.map((each) => ({ literals: [each] }));
  const isSplit = is(member, "union") && !heirs.some((heir) => is(heir, "union"));
  return isSplit ? member.union.map((object) => ({ object })) : [member];
}

/** The member that loses least of `piece`, if any holds it or is at least of its kind. */
function heirOf(
  comparison: TypeComparison,
  piece: LockedType,
  heirs: LockedType[],
): LockedType | undefined {
  const alike = is(piece, "literals") ? [] : heirs.filter((heir) => kindOf(heir) === kindOf(piece));
  if (alike.length === 1 && kindOf(piece) !== "list" && kindOf(piece) !== "choice") return alike[0];
  const cost = (findings: Finding[]): number =>
    findings.reduce((sum, { loses }) => sum + (loses ? 1000 : 1), 0);
  const costs = new Map(heirs.map((heir) => [heir, cost(comparison.tryOn(piece, heir))]));
  const fitting = heirs.filter((heir) => costs.get(heir)! < 1000);
  return (fitting.length > 0 ? fitting : alike).toSorted(
    (a, b) => costs.get(a)! - costs.get(b)!,
  )[0];
}

export function compareMembers(
  comparison: TypeComparison,
  old: LockedType,
  today: LockedType,
  at: At,
): Fit {
  const pair = JSON.stringify([old, today]);
  if (comparison.open.has(pair)) return "same";
  comparison.open.add(pair);
  const [{ objects: oldObjects }, { objects }] = comparison.classes;
  const [members, heirs] = [savedMembers(old, oldObjects), alternativesOf(today)];
  const taken = new Set<LockedType>();
  const isUnchanged = (a: LockedType, b: LockedType): boolean =>
    comparison.tryOn(a, b).length === 0;

  for (const [index, { type: member, tag }] of members.entries()) {
    for (const piece of piecesOf(member, heirs)) {
      const name = `\`${describeType(piece)}\``;
      const reach = {
        place: at.place,
        test: (data: unknown) => looksLike(piece, data, oldObjects, tag),
      };
      const heir = heirOf(comparison, piece, heirs);
      if (heir === undefined) {
        comparison.lose("retyped", `\`${at.path}\` no longer takes ${name}`, reach);
        continue;
      }
      taken.add(heir);
      const count = comparison.findings.length;
      comparison.compare(piece, heir, at);
      const found = comparison.findings.splice(count);
      // Seen from one literal, its siblings would all look new.
      const isOption = is(piece, "literals") && membersOf(heir) !== undefined;
      comparison.findings.push(...found.filter(({ loses }) => loses || !isOption));
      const isInexact = found.some(({ inexact }) => inexact);
      const place = heirs.indexOf(heir);
      const rival = (isInexact ? heirs : heirs.slice(0, place)).find(
        (other) =>
          other !== heir &&
          looksAlike([piece, oldObjects], [other, objects]) &&
          !members.slice(0, index).some(({ type }) => isUnchanged(type, other)),
      );
      if (rival !== undefined) {
        const other = `\`${describeType(rival)}\``;
        const wasBefore = members
          .slice(0, index)
          .some(({ type }) => kindOf(type) === kindOf(rival));
        const remedy =
          isInexact || wasBefore ? undefined : `Write ${name} before ${other} in the union.`;
        const message = `A saved ${name} of \`${at.path}\` could load as ${other}`;
        const tagged = `{ $as: ${JSON.stringify(tagOf(heirs, place))}, value }`;
        const inStep = `The step has to give each such value as \`${tagged}\`.`;
        comparison.lose("retyped", message, { ...reach, remedy, inStep });
      } else if (tag !== undefined && (!is(today, "oneOf") || tagOf(heirs, place) !== tag)) {
        const message = `A saved ${name} of \`${at.path}\` may have \`"$as": ${JSON.stringify(tag)}\`, which no longer names it`;
        const remedy = "Keep the union's members in their order, and add new ones at its end.";
        comparison.lose("retyped", message, { ...reach, remedy });
      }
    }
  }
  const before = members.flatMap(({ type }) => membersOf(type) ?? []);
  for (const heir of heirs) {
    const added = is(heir, "literals")
      ? piecesOf({ literals: heir.literals.filter((each) => !before.includes(each)) }, [])
      : [heir].filter((each) => !taken.has(each));
    for (const each of added) {
      comparison.note("added", `\`${at.path}\` now takes \`${describeType(each)}\``);
    }
  }
  comparison.open.delete(pair);
  return "same";
}

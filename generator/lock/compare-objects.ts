import { compareOldKeys, compareOldValues } from "./compare-old-values.js";
import type { At, Fit, TypeComparison } from "./compare-types.js";
import {
  describeType,
  is,
  membersOf,
  own,
  present,
  type Forms,
  type Literal,
  type LockedFields,
  type LockedType,
} from "./lock.js";
import { forgottenNames, nearest, newcomers, rival, successor } from "./pairing.js";

/** Object types and their unions, which are paired by place and tag, since their names are not saved. */
export function compareObjects(
  comparison: TypeComparison,
  old: Forms["object" | "union"],
  today: LockedType,
  at: At,
): Fit {
  if (!is(today, "object") && !is(today, "union")) return "other";
  const [{ objects: oldTables = {} }, { objects: tables = {} }] = comparison.classes;
  const names = is(old, "object") ? [old.object] : old.union;
  if (is(today, "object")) {
    for (const name of names) compareProperties(comparison, [name, today.object], at.path);
    return "same";
  }
  const tags = today.union.map((name) => tables[name]![today.tag]!);
  const taken = new Set<string>();
  const tagNames = [today.tag, ...tags.flatMap(({ was = [] }) => was)];
  const tagIn = (name: string): string | undefined =>
    tagNames.find((key) => own(oldTables[name], key));
  const oldTags = names.flatMap(
    (name) => own(oldTables[name], tagIn(name) ?? today.tag)?.type ?? [],
  );
  const doubts = compareOldValues(
    oldTags,
    tags.map(({ type }) => type),
    at.path,
    at.place,
  );
  // Variants would be paired by numbers that may have shifted.
  comparison.findings.push(...doubts);
  if (doubts.length > 0) return "same";
  for (const name of names) {
    const [table, tag] = [oldTables[name]!, tagIn(name)];
    const members = tag !== undefined && membersOf(table[tag]!.type);
    if (!members) return "other";
    // Each value of the old tag goes to the variant that has it now, so it is compared alone.
    for (const member of members) {
      const has = ({ type: choice }: LockedFields[string]): boolean =>
        membersOf(choice)!.includes(member) ||
        (is(choice, "enum") && own(choice.was, member as string) !== undefined);
      const heir = today.union[tags.findIndex(has)];
      if (heir === undefined) {
        const message = `The variant \`${JSON.stringify(member)}\` is gone from \`${at.path}\``;
        const test = (data: unknown): boolean => Object(data)[tag] === member;
        comparison.lose("removed", message, { place: at.place, test });
      } else {
        taken.add(heir);
        compareProperties(comparison, [name, heir], at.path, [tag, member]);
      }
    }
  }
  for (const [index, name] of today.union.entries()) {
    if (!taken.has(name))
      comparison.note(
        "added",
        `\`${at.path}\` has a new variant, \`${describeType(tags[index]!.type)}\``,
      );
  }
  return "same";
}

/**
 * Where either type has an index signature. A key may go from the properties to the other keys and back,
 * as long as what it held fits there.
 */
export function compareIndexed(
  comparison: TypeComparison,
  old: LockedType,
  today: LockedType,
  at: At,
): Fit {
  const split = (type: LockedType): [name?: string | undefined, others?: LockedType] => {
    if (is(type, "indexed")) return [type.members, { record: type.indexed }];
    return is(type, "object") ? [type.object] : is(type, "record") ? [undefined, type] : [];
  };
  const [[name, others], [heirName, heirs]] = [split(old), split(today)];
  if ((name ?? others) === undefined || !heirs || !is(heirs, "record")) return "other";
  if (others) comparison.compare(others, heirs, at);
  const values = [
    others && is(others, "record") ? others.record[1] : undefined,
    heirs.record[1],
  ] as const;
  compareProperties(comparison, [name, heirName], at.path, undefined, values);
  return is(old, "indexed") && is(today, "indexed") ? "same" : "wider";
}

/** A choice cut down to one member, with the former names that lead to it. */
function onlyMember(type: LockedType, member: Literal): LockedType {
  if (!is(type, "enum")) return { literals: [member] };
  const was = Object.entries(type.was ?? {}).filter(([, heir]) => heir === member);
  const oldValues = (type.oldValues ?? []).filter((value) => type.was![value] === member);
  return { enum: [member as string], was: Object.fromEntries(was), oldValues };
}

/**
 * With a `tag`, only the old objects that have that value in that property are compared. `others` are the
 * types of the keys that are no properties, and a record has no name.
 */
function compareProperties(
  comparison: TypeComparison,
  [name, heirName]: [old: string | undefined, today: string | undefined],
  path: string,
  tag?: [key: string, member: Literal],
  others?: readonly [old: LockedType | undefined, today: LockedType],
): void {
  const pair = JSON.stringify([name, heirName, tag, others]);
  if (comparison.seen.has(pair)) return;
  comparison.seen.add(pair);
  const old = name === undefined ? {} : comparison.classes[0].objects![name]!;
  const today = heirName === undefined ? {} : comparison.classes[1].objects![heirName]!;
  const added = newcomers(old, today);
  comparison.findings.push(...compareOldKeys(old, today, path, `${name}.`));
  for (const [key, { type: declared }] of Object.entries(old)) {
    const type = key === tag?.[0] ? onlyMember(declared, tag[1]) : declared;
    const at = { path: `${path}.${key}`, place: `${name}.${key}` };
    const heir = successor(key, today);
    // Without a newcomer that it may have been renamed to, it is one of the other keys now.
    if (heir === undefined && others && added.length === 0) {
      comparison.compare(is(type, "optional") ? type.optional : type, others[1], at);
      continue;
    }
    if (heir === undefined) {
      const alike = added.filter((other) => formOf(type) === formOf(today[other]!.type));
      const guess = nearest(key, alike);
      const remedy =
        guess &&
        `If it was renamed to \`${guess}\`, put \`/** @was ${key} */\` above that property.`;
      comparison.lose("removed", `\`${at.path}\` is gone`, { remedy, place: at.place });
      continue;
    }
    const winner = rival(key, old, today);
    if (winner !== undefined) {
      const message = `\`${at.path}\` is gone, since \`${heir}\` loads the saved \`${winner}\``;
      comparison.lose("removed", message, { place: at.place });
      continue;
    }
    if (heir !== key) comparison.note("renamed", `\`${at.path}\` is now \`${heir}\``);
    for (const former of forgottenNames(old[key]!, heir, today)) {
      const remedy = own(today, former)
        ? `Give the property \`${former}\` another name, and put \`/** @was ${former} */\` above \`${heir}\`.`
        : `Put \`/** @was ${former} */\` back above \`${heir}\`.`;
      const message = `\`${at.path}\` no longer answers to its former name \`${former}\``;
      comparison.lose("changed", message, { remedy });
    }
    const count = comparison.findings.length;
    const now = today[heir]!.type;
    comparison.compare(type, now, present(now) === now ? { ...at, neededBy: "object" } : at);
    // Seen from one value of a tag, its siblings would all look new.
    if (key === tag?.[0])
      comparison.findings.push(
        ...comparison.findings
          .splice(count)
          .filter(({ kind }) => kind !== "added" && kind !== "changed"),
      );
  }
  for (const key of added) {
    const message = `\`${path}.${key}\` is new`;
    const { type } = today[key]!;
    // A saved object may have had it among its other keys.
    if (others?.[0])
      comparison.compare(others[0], type, { path: `${path}.${key}`, place: `${name}.${key}` });
    if (canBeEmpty(comparison, type)) comparison.note("added", message, !is(type, "optional"));
    else {
      const cause = `${message}, and saved values have no object for it to refer to`;
      const remedy = "Make it optional, or let it be null.";
      comparison.lose("added", cause, { remedy, place: `${name}.` });
    }
  }
}

function formOf(type: LockedType): string {
  const form = present(type);
  return typeof form === "string" ? form : Object.keys(form)[0]!;
}

/** Whether loading can make up a value for a property that was not saved. */
function canBeEmpty(comparison: TypeComparison, type: LockedType, depth = 0): boolean {
  const all = (types: LockedType[]): boolean =>
    depth < 16 && types.every((inner) => canBeEmpty(comparison, inner, depth + 1));
  if (is(type, "tuple")) return all(type.tuple);
  if (is(type, "oneOf")) return all(type.oneOf.slice(0, 1));
  if (is(type, "indexed")) return all([{ object: type.members }]);
  if (is(type, "value")) return !type.stored || all([type.stored]);
  if (is(type, "struct")) return !own(comparison.locks[1].classes, type.struct[0]!)?.abstract;
  const name = is(type, "object") ? type.object : is(type, "union") ? type.union[0] : undefined;
  if (name === undefined) return !is(type, "reference");
  return all(Object.values(comparison.classes[1].objects![name]!).map((field) => field.type));
}

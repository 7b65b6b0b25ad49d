import type { At, Comparison, Fit } from "./finding.js";
import {
  describeType,
  is,
  membersOf,
  own,
  present,
  type Forms,
  type LockedFields,
  type LockedType,
} from "./lock.js";
import { nearest, newcomers, rival, successor } from "./pairing.js";

/** Object types and their unions, which are paired by place and tag, since their names are not saved. */
export function compareObjects(
  comparison: Comparison,
  old: Forms["object" | "union"],
  today: LockedType,
  at: At,
): Fit {
  if (!is(today, "object") && !is(today, "union")) return "other";
  const [oldTables, tables] = comparison.classes.map(({ objects }) => objects ?? {}) as [
    Record<string, LockedFields>,
    Record<string, LockedFields>,
  ];
  const names = is(old, "object") ? [old.object] : old.union;
  if (is(today, "object")) {
    for (const name of names)
      compareProperties(
        comparison,
        name,
        oldTables[name]!,
        today.object,
        tables[today.object]!,
        at.path,
      );
    return "same";
  }
  const tags = today.union.map((name) => tables[name]![today.tag]!);
  const taken = new Set<string>();
  for (const name of names) {
    const table = oldTables[name]!;
    const tag = [today.tag, ...tags.flatMap(({ was = [] }) => was)].find((key) => own(table, key));
    const members = tag !== undefined && membersOf(table[tag]!.type);
    if (!members) return "other";
    // Each value of the old tag goes to the variant that has it now, so it is compared alone.
    for (const member of members) {
      const { type } = table[tag]!;
      const was = is(type, "enum")
        ? Object.entries(type.was ?? {}).filter(([, heir]) => heir === member)
        : [];
      const only: LockedType = is(type, "enum")
        ? { enum: [member as string], was: Object.fromEntries(was) }
        : { literals: [member] };
      const has = ({ type: choice }: LockedFields[string]): boolean =>
        membersOf(choice)!.includes(member) ||
        (is(choice, "enum") && own(choice.was, member as string) !== undefined);
      const heir = today.union[tags.findIndex(has)];
      if (heir === undefined) {
        const message = `The variant \`${JSON.stringify(member)}\` is gone from \`${at.path}\``;
        comparison.lose({
          kind: "removed",
          message,
          place: at.place,
          test: (data) => Object(data)[tag] === member,
        });
      } else {
        taken.add(heir);
        compareProperties(
          comparison,
          name,
          { ...table, [tag]: { ...table[tag]!, type: only } },
          heir,
          tables[heir]!,
          at.path,
          [tag, member],
        );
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

function compareProperties(
  comparison: Comparison,
  name: string,
  old: LockedFields,
  heirName: string,
  today: LockedFields,
  path: string,
  tag?: [string, unknown],
): void {
  const pair = JSON.stringify([name, heirName, tag]);
  if (comparison.seen.has(pair)) return;
  comparison.seen.add(pair);
  const added = newcomers(old, today);
  for (const [key, { type, was = [] }] of Object.entries(old)) {
    const at = { path: `${path}.${key}`, place: `${name}.${key}` };
    const heir = successor(key, today);
    if (heir === undefined) {
      const guess = nearest(
        key,
        added.filter((other) => sameForm(type, today[other]!.type)),
      );
      const remedy =
        guess &&
        `If it was renamed to \`${guess}\`, put \`/** @was ${key} */\` above that property.`;
      comparison.lose({
        kind: "removed",
        message: `\`${at.path}\` is gone`,
        ...(remedy && { remedy }),
        place: at.place,
      });
      continue;
    }
    const winner = rival(key, old, today);
    if (winner !== undefined) {
      const message = `\`${at.path}\` is gone, since \`${heir}\` loads the saved \`${winner}\``;
      comparison.lose({ kind: "removed", message, place: at.place });
      continue;
    }
    if (heir !== key) comparison.note("renamed", `\`${at.path}\` is now \`${heir}\``);
    for (const former of was.filter((each) => successor(each, today) !== heir)) {
      const remedy = `Put \`/** @was ${former} */\` back above \`${heir}\`.`;
      comparison.lose({
        kind: "changed",
        message: `\`${at.path}\` no longer answers to its former name \`${former}\``,
        remedy,
      });
    }
    const count = comparison.findings.length;
    const now = today[heir]!.type;
    comparison.compare(type, now, present(now) === now ? { ...at, neededBy: "object" } : at);
    // Seen from one value of a tag, its siblings would all look new.
    if (key === tag?.[0])
      comparison.findings.push(
        ...comparison.findings.splice(count).filter(({ kind }) => kind !== "added"),
      );
  }
  for (const key of added) {
    const message = `\`${path}.${key}\` is new`;
    if (canBeEmpty(comparison, today[key]!.type)) comparison.note("added", message);
    else {
      const remedy = "Make it optional, or let it be null.";
      comparison.lose({
        kind: "added",
        message: `${message}, and saved values have no object for it to refer to`,
        remedy,
        place: `${name}.`,
      });
    }
  }
}

function sameForm(old: LockedType, today: LockedType): boolean {
  const form = (type: LockedType): string =>
    typeof type === "string" ? type : Object.keys(type)[0]!;
  return form(present(old)) === form(present(today));
}

/** Whether loading can make up a value for a property that was not saved. */
function canBeEmpty(comparison: Comparison, type: LockedType, depth = 0): boolean {
  const all = (types: LockedType[]): boolean =>
    depth < 16 && types.every((inner) => canBeEmpty(comparison, inner, depth + 1));
  if (is(type, "tuple")) return all(type.tuple);
  if (is(type, "value")) return !type.stored || all([type.stored]);
  if (is(type, "struct")) return !own(comparison.locks[1].classes, type.struct[0]!)?.abstract;
  const name = is(type, "object") ? type.object : is(type, "union") ? type.union[0] : undefined;
  if (name === undefined) return !is(type, "reference");
  return all(Object.values(comparison.classes[1].objects![name]!).map((field) => field.type));
}

import { listLiteral, namesLiteral, type Change, type Reach } from "./change.js";
import { TypeComparison } from "./compare-types.js";
import {
  describeType,
  is,
  own,
  type Lock,
  type LockedClass,
  type LockedField,
  type LockedType,
} from "./lock.js";
import { nearest, newcomers, rival, successor } from "./pairing.js";

/** One class as it was and as it is. */
export interface Pair {
  locks: [old: Lock, today: Lock];
  ids: [old: string, today: string];
  classes: [old: LockedClass, today: LockedClass];
  /** The class's name in source. */
  name: string;
}

function describeLimits({ min, max }: LockedField): string {
  const parts = [min !== undefined && `min ${min}`, max !== undefined && `max ${max}`];
  return parts.filter(Boolean).join(", ") || "none";
}

/** A required field is `undefined` until it is given. */
function heldType({ type, required }: LockedField): LockedType {
  return required && !is(type, "optional") ? { optional: type } : type;
}

/** Whether a new version stands behind this field: the class's own, or that of a base that has it. */
function isMigrated(
  { locks: [old, today], classes: [before, now] }: Pair,
  keys: string[],
): boolean {
  if (now.version > before.version) return true;
  return (before.bases ?? []).some((id) => {
    const heir = successor(id, today.classes);
    const [was, base] = [
      own(old.classes, id),
      heir && now.bases?.includes(heir) && today.classes[heir],
    ];
    if (!was || !base || base.version <= was.version) return false;
    return keys.some((key) => own(was.fields, key) ?? own(base.fields, key));
  });
}

export function compareFields(pair: Pair): Change[] {
  const { locks, classes, ids, name } = pair;
  const [before, now] = classes;
  const changes: Change[] = [];
  const added = newcomers(before.fields, now.fields);
  const version = now.version + 1;
  const migration = `set \`version: ${version}\` on the class and convert the saved values in \`static migrations: Migrations = { ${version}(fields) { … } }\`.`;
  const reach = (rest: Partial<Reach>): Reach => ({
    types: [ids[0], ...(before.was ?? []), ids[1]],
    locked: ids[0],
    ...rest,
  });
  const add = (
    verdict: Change["verdict"],
    kind: Change["kind"],
    field: string | undefined,
    message: string,
    rest: Partial<Change> = {},
  ): number => changes.push({ verdict, kind, type: ids[1], field, message, ...rest });

  for (const [key, old] of Object.entries(before.fields)) {
    const heir = successor(key, now.fields);
    const subject = `\`${name}.${key}\``;
    const lost = isMigrated(pair, [key, heir ?? key]) ? "migrated" : "breaking";
    const compared = (field: LockedField, path: string): TypeComparison["findings"] => {
      const comparison = new TypeComparison(locks, classes);
      // A field that was never given loads as today's default, so only its declared type counts.
      comparison.compare(old.type, is(old.type, "optional") ? heldType(field) : field.type, {
        path,
        place: "",
      });
      return comparison.findings;
    };

    if (heir === undefined) {
      const names = [key, ...(old.was ?? [])];
      if (now.retired?.includes(key)) {
        add(
          "safe",
          "removed",
          undefined,
          `${subject} is retired, so its saved values are dropped`,
          { reach: reach({ field: key }) },
        );
        const free = names.filter((each) => !now.retired!.includes(each));
        if (free.length > 0) {
          const message = `${subject} is retired, but not its former name \`${free.join("`, `")}\``;
          const remedy = `Older files may still use it. Write \`retired: ${listLiteral([...now.retired, ...free])}\`.`;
          add(lost, "changed", undefined, message, { remedy });
        }
        continue;
      }
      const fitting = added.filter(
        (other) => !compared(now.fields[other]!, "").some(({ loses }) => loses),
      );
      const guess = nearest(key, fitting);
      const rename = `If it was renamed${guess ? ` to \`${guess}\`` : ""}, add \`was: ${namesLiteral(names)}\` to ${guess ? "that" : "the new"} field's @persistent.`;
      const retire = `If its values can go, add \`retired: ${listLiteral([...(now.retired ?? []), ...names])}\` to the class's marker.`;
      add(lost, "removed", guess, `${subject} is gone`, {
        remedy: `${rename}\n${retire}`,
        reach: reach({ field: key }),
      });
      continue;
    }

    const winner = rival(key, before.fields, now.fields);
    if (winner !== undefined) {
      add(
        lost,
        "removed",
        heir,
        `${subject} is gone, since \`${heir}\` loads the saved \`${winner}\``,
        {
          remedy: `Saved objects have both, and \`was\` cannot merge them. Take ${JSON.stringify(key)} out of \`was\`.\nThen retire it, or ${migration}`,
          reach: reach({ field: key }),
        },
      );
      continue;
    }

    const field = now.fields[heir]!;
    const shown = `\`${name}.${heir}\``;
    if (heir !== key)
      add("safe", "renamed", heir, `${subject} is now \`${heir}\``, {
        reach: reach({ field: key }),
      });
    const forgotten = (old.was ?? []).filter(
      (former) => successor(former, now.fields) !== heir && !now.retired?.includes(former),
    );
    if (forgotten.length > 0) {
      const remedy = `Older files may still use it. Write \`was: ${namesLiteral([...(field.was ?? []), ...forgotten])}\`.`;
      add(
        lost,
        "changed",
        heir,
        `${shown} no longer answers to its former name \`${forgotten.join("`, `")}\``,
        { remedy },
      );
    }
    for (const { loses, kind, message, remedy, place, test } of compared(
      field,
      `${name}.${heir}`,
    )) {
      if (!loses) add("safe", kind, heir, message);
      else {
        const where =
          place === undefined ? undefined : reach({ field: key, place, ...(test && { test }) });
        add(lost, kind, heir, message, {
          remedy: remedy ? `${remedy}\nOtherwise ${migration}` : `Undo that, or ${migration}`,
          reach: where,
        });
      }
    }
    if (old.min !== field.min || old.max !== field.max) {
      const outside = { min: field.min ?? -Infinity, max: field.max ?? Infinity };
      add(
        "warning",
        "limit",
        heir,
        `The limits of ${shown} changed from ${describeLimits(old)} to ${describeLimits(field)}`,
        {
          remedy: "Saved values stay as they are. One that is out of range loads with a warning.",
          reach: reach({ field: key, outside }),
        },
      );
    }
    if (old.default !== field.default) {
      const [from, to] = [old, field].map((each) =>
        each.default === undefined ? "none" : `\`${each.default}\``,
      );
      add("warning", "default", heir, `The default of ${shown} changed from ${from} to ${to}`, {
        remedy: "Saved objects keep the values they have. Only new ones get the new default.",
      });
    }
    for (const flag of ["editorOnly", "constant", "required"] as const) {
      if (old[flag] === field[flag]) continue;
      const verdict = field[flag] && flag !== "required" ? "warning" : "safe";
      add(
        verdict,
        "changed",
        heir,
        `${shown} is ${field[flag] ? "now" : "no longer"} \`${flag}\``,
        {
          remedy: `${flag === "constant" ? "Save games" : "Builds"} will leave it out.`,
        },
      );
    }
  }

  for (const key of added)
    add(
      "safe",
      "added",
      key,
      `\`${name}.${key}\` is new, of type \`${describeType(now.fields[key]!.type)}\``,
    );
  for (const key of (before.retired ?? []).filter((each) => !now.retired?.includes(each))) {
    const heir = successor(key, now.fields);
    const message = `The retired name \`${name}.${key}\` is ${heir ? "in use again" : "no longer reserved"}`;
    const remedy = `Older files may still have values under it. Keep ${JSON.stringify(key)} in \`retired\`${heir ? ", and pick another name" : ""}.`;
    add(now.version > before.version ? "migrated" : "breaking", "changed", heir, message, {
      remedy,
    });
  }
  return changes;
}

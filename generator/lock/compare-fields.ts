import { listLiteral, namesLiteral, type Change, type Dialect, type Reach } from "./change.js";
import { compareOldDefault, isDoubt } from "./compare-old-values.js";
import { TypeComparison, type Finding } from "./compare-types.js";
import { describeType, is, own, type Lock, type LockedClass, type LockedField } from "./lock.js";
import { forgottenNames, nearest, newcomers, rival, successor } from "./pairing.js";

/** One class as it was and as it is. */
export interface Pair {
  locks: [old: Lock, today: Lock];
  ids: [old: string, today: string];
  classes: [old: LockedClass, today: LockedClass];
  /** The class's name in source. */
  name: string;
  dialect: Dialect;
}

function pathOf({ name, dialect }: Pair, key: string): string {
  return name + (dialect.separator ?? ".") + key;
}

/** How to retire these names besides, as the end of a sentence that starts with "add". */
function retirement({ classes: [, now], dialect }: Pair, names: string[]): string {
  const all = [...(now.retired ?? []), ...names];
  return (
    dialect.retirement?.(all) ??
    `\`retired${dialect.equals}${listLiteral(all)}\` to the class's ${dialect.classOptions}`
  );
}

function describeLimits({ min, max }: LockedField): string {
  const parts = [min !== undefined && `min ${min}`, max !== undefined && `max ${max}`];
  return parts.filter(Boolean).join(", ") || "none";
}

/** Whether a new version stands behind this field: the class's own, or that of a base that has it. */
function isMigrated(
  { locks: [old, today], classes: [before, now] }: Pair,
  keys: string[],
): boolean {
  if (now.version > before.version) return true;
  return (before.bases ?? []).some((id) => {
    const heir = successor(id, today.classes);
    const was = own(old.classes, id);
    const base = heir && now.bases?.includes(heir) && today.classes[heir];
    if (!was || !base || base.version <= was.version) return false;
    return keys.some((key) => own(was.fields, key) ?? own(base.fields, key));
  });
}

/** A change, before it is given its class. */
type FieldChange = Omit<Change, "type">;

function reachOf({ ids, classes: [before] }: Pair, field: string, rest?: Partial<Reach>): Reach {
  return { types: [ids[0], ...(before.was ?? []), ids[1]], locked: ids[0], field, ...rest };
}

/** The end of a remedy. */
function migration({ classes: [, now], dialect }: Pair): string {
  return dialect.migration(now.version + 1);
}

function compareTypes(pair: Pair, old: LockedField, today: LockedField, path: string): Finding[] {
  const comparison = new TypeComparison(pair.locks, pair.classes);
  // A field that was never given loads as today's default, so only its declared type counts.
  // An optional field may become a required one, which is `undefined` until it is given.
  const takesUndefined = is(old.type, "optional") && today.required && !is(today.type, "optional");
  const type = takesUndefined ? { optional: today.type } : today.type;
  comparison.compare(old.type, type, { path, place: "" });
  const { findings } = comparison;
  return findings.some(({ loses }) => loses)
    ? findings
    : [...findings, ...compareOldDefault(old, today, path)];
}

/** A field without a successor. `added` are the fields that it may have become. */
function* removal(pair: Pair, key: string, added: string[]): Iterable<FieldChange> {
  const [before, { fields, retired = [] }] = pair.classes;
  const { equals, fieldOptions } = pair.dialect;
  const old = before.fields[key]!;
  const subject = `\`${pathOf(pair, key)}\``;
  const verdict = isMigrated(pair, [key]) ? "migrated" : "breaking";
  const names = [key, ...(old.was ?? [])];
  const reach = reachOf(pair, key);
  if (retired.includes(key)) {
    const message = `${subject} is retired, so its saved values are dropped`;
    yield { verdict: "safe", kind: "removed", message, reach };
    const free = names.filter((each) => !retired.includes(each));
    if (free.length === 0) return;
    yield {
      verdict,
      kind: "changed",
      message: `${subject} is retired, but not its former name \`${free.join("`, `")}\``,
      remedy: [`Older files may still use it. Add ${retirement(pair, free)}.`],
    };
    return;
  }
  const fits = (other: string): boolean =>
    !compareTypes(pair, old, fields[other]!, "").some(({ loses }) => loses);
  const guess = nearest(key, added.filter(fits));
  const rename = `If it was renamed${guess ? ` to \`${guess}\`` : ""}, add \`was${equals}${namesLiteral(names)}\` to ${guess ? "that" : "the new"} field's ${fieldOptions}.`;
  const retire = `If its values can go, add ${retirement(pair, names)}.`;
  const remedy = [rename, retire];
  yield { verdict, kind: "removed", field: guess, message: `${subject} is gone`, remedy, reach };
}

/** The field `key`, which today is `heir`. */
function* compareField(pair: Pair, key: string, heir: string): Iterable<FieldChange> {
  const [before, now] = pair.classes;
  const [old, today] = [before.fields[key]!, now.fields[heir]!];
  const [subject, path] = [`\`${pathOf(pair, key)}\``, pathOf(pair, heir)];
  const verdict = isMigrated(pair, [key, heir]) ? "migrated" : "breaking";

  const winner = rival(key, before.fields, now.fields);
  if (winner !== undefined) {
    yield {
      verdict,
      kind: "removed",
      message: `${subject} is gone, since \`${heir}\` loads the saved \`${winner}\``,
      remedy: [
        `Saved objects have both, and \`was\` cannot merge them. Take ${JSON.stringify(key)} out of \`was\`.`,
        `Then retire it, or ${migration(pair)}`,
      ],
      reach: reachOf(pair, key),
    };
    return;
  }
  if (heir !== key) {
    const message = `${subject} is now \`${heir}\``;
    yield { verdict: "safe", kind: "renamed", message, reach: reachOf(pair, key) };
  }
  const forgotten = forgottenNames(old, heir, now.fields, now.retired);
  if (forgotten.length > 0) {
    yield {
      verdict,
      kind: "changed",
      message: `\`${path}\` no longer answers to its former name \`${forgotten.join("`, `")}\``,
      remedy: [
        `Older files may still use it. Write \`was${pair.dialect.equals}${namesLiteral([...(today.was ?? []), ...forgotten])}\`.`,
      ],
    };
  }
  for (const finding of compareTypes(pair, old, today, path)) {
    const { loses, kind, message, remedy, inStep, onlyWith, ...where } = finding;
    const ways = remedy
      ? [remedy, `Otherwise ${migration(pair)}`]
      : [`Undo that, or ${migration(pair)}`];
    const reach = where.place === undefined ? undefined : reachOf(pair, key, where);
    if (isDoubt(finding)) yield { verdict: "breaking", kind, message, remedy: [remedy!], reach };
    else if (inStep && verdict === "migrated")
      yield { verdict: "warning", kind, message, remedy: [inStep], reach };
    else
      yield loses
        ? { verdict, kind, message, remedy: ways, onlyWith, reach }
        : { verdict: "safe", kind, message };
  }
  yield* compareOptions(old, today, `\`${path}\``, reachOf(pair, key));
}

/** None of these loses data. */
function* compareOptions(
  old: LockedField,
  today: LockedField,
  shown: string,
  reach: Reach,
): Iterable<FieldChange> {
  if (old.min !== today.min || old.max !== today.max) {
    yield {
      verdict: "warning",
      kind: "limit",
      message: `The limits of ${shown} changed from ${describeLimits(old)} to ${describeLimits(today)}`,
      remedy: ["Saved values stay as they are. One that is out of range loads with a warning."],
      reach: { ...reach, outside: { min: today.min ?? -Infinity, max: today.max ?? Infinity } },
    };
  }
  if (old.default !== today.default) {
    const [from, to] = [old, today].map((each) =>
      each.default === undefined ? "none" : `\`${each.default}\``,
    );
    yield {
      verdict: "warning",
      kind: "default",
      message: `The default of ${shown} changed from ${from} to ${to}`,
      remedy: ["Saved objects keep the values they have. Only new ones get the new default."],
    };
  }
  for (const flag of ["editorOnly", "constant", "required"] as const) {
    if (old[flag] === today[flag]) continue;
    yield {
      verdict: today[flag] && flag !== "required" ? "warning" : "safe",
      kind: "changed",
      message: `${shown} is ${today[flag] ? "now" : "no longer"} \`${flag}\``,
      remedy: [`${flag === "constant" ? "Save games" : "Builds"} will leave it out.`],
    };
  }
}

export function* compareFields(pair: Pair): Iterable<Change> {
  const [before, now] = pair.classes;
  const type = pair.ids[1];
  const added = newcomers(before.fields, now.fields);
  for (const key of Object.keys(before.fields)) {
    const field = successor(key, now.fields);
    const found = field === undefined ? removal(pair, key, added) : compareField(pair, key, field);
    for (const change of found) yield { type, field, ...change };
  }
  for (const field of added) {
    const message = `\`${pathOf(pair, field)}\` is new, of type \`${describeType(now.fields[field]!.type)}\``;
    yield { verdict: "safe", kind: "added", type, field, message };
  }
  for (const key of (before.retired ?? []).filter((each) => !now.retired?.includes(each))) {
    const field = successor(key, now.fields);
    yield {
      verdict: now.version > before.version ? "migrated" : "breaking",
      kind: "changed",
      type,
      field,
      message: `The retired name \`${pathOf(pair, key)}\` is ${field ? "in use again" : "no longer reserved"}`,
      remedy: [
        `Older files may still have values under it. Keep ${JSON.stringify(key)} in \`${pair.dialect.retirement ? "retiredCvars" : "retired"}\`${field ? ", and pick another name" : ""}.`,
      ],
    };
  }
}

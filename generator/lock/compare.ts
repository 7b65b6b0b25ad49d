import { compareText } from "../text.js";
import {
  listLiteral,
  namesLiteral,
  TYPESCRIPT,
  type Change,
  type Dialect,
  type Reach,
} from "./change.js";
import { compareCvars } from "./compare-cvars.js";
import { compareFields, type Pair } from "./compare-fields.js";
import { comparePorts } from "./compare-ports.js";
import { kindsLike } from "./kinds.js";
import { own, type Lock } from "./lock.js";
import { forgottenNames, nearest, newcomers, successor } from "./pairing.js";

type DialectOf = (id: string) => Dialect;

function removal(id: string, old: Lock, today: Lock, dialectOf: DialectOf): Change {
  const type = old.classes[id]!;
  const names = [id, ...(type.was ?? [])];
  const change = { kind: "removed", type: id } as const;
  const reach = { types: names, locked: id };
  if (today.retired?.includes(id)) {
    const free = names.filter((each) => !today.retired!.includes(each));
    if (free.length === 0) {
      const message = `The class \`${id}\` is retired, so its saved objects are dropped`;
      return { ...change, verdict: "safe", message, reach };
    }
    const message = `The class \`${id}\` is retired, but not its former id \`${free.join("`, `")}\``;
    const remedy = `Older files may still use it. Write \`"retired": ${listLiteral([...today.retired, ...free])}\` in reflectory.config.json.`;
    return { ...change, verdict: "breaking", message, remedy: [remedy] };
  }
  const message = `The class \`${id}\` is gone`;
  if (type.abstract) return { ...change, verdict: "safe", message, reach };

  const shared = (other: string): number =>
    Object.keys(type.fields).filter((key) => successor(key, today.classes[other]!.fields)).length;
  const alike = newcomers(old.classes, today.classes).filter(
    (other) => (today.classes[other]!.kind === "struct") === (type.kind === "struct"),
  );
  const most = Math.max(0, ...alike.map(shared));
  const closest = alike.filter((other) => shared(other) === most);
  const guess = nearest(id, closest);
  const { equals, classOptions } = dialectOf(guess ?? id);
  const remedy = [
    `If it was renamed${guess ? ` to \`${guess}\`` : ""}, add \`was${equals}${namesLiteral(names)}\` to ${guess ? "that" : "the new"} class's ${classOptions}.`,
    `If its objects can go, add \`"retired": ${listLiteral([...(today.retired ?? []), ...names])}\` to reflectory.config.json.`,
  ];
  return { ...change, type: guess ?? id, verdict: "breaking", message, remedy, reach };
}

/** What has changed about a class, apart from its fields. No migration can make up for these breaks. */
function compareClass({ locks: [old, today], ids, classes, name, dialect }: Pair): Change[] {
  const [id, heir] = ids;
  const [before, now] = classes;
  const { equals } = dialect;
  const changes: Change[] = [];
  const reach = { types: [id, ...(before.was ?? [])], locked: id };
  const note = (kind: Change["kind"], message: string): number =>
    changes.push({ verdict: "safe", kind, type: heir, message });
  const add = (verdict: Change["verdict"], message: string, remedy: string, at?: Reach): number =>
    changes.push({ verdict, kind: "changed", type: heir, message, remedy: [remedy], reach: at });
  const refuse = (message: string, remedy: string): number =>
    add("breaking", message, remedy, reach);

  if (heir !== id) note("renamed", `The class \`${id}\` is now \`${heir}\``);
  const forgotten = forgottenNames(before, heir, today.classes, today.retired);
  if (forgotten.length > 0) {
    add(
      "breaking",
      `\`${name}\` no longer answers to its former id \`${forgotten.join("`, `")}\``,
      `Older files may still use it. Write \`was${equals}${namesLiteral([...(now.was ?? []), ...forgotten])}\`.`,
    );
  }
  const merged = Object.keys(old.classes).filter(
    (other) => successor(other, today.classes) === heir,
  );
  if (heir !== id && merged.length > 1 && merged.some((other) => old.classes[other]!.version > 1)) {
    refuse(
      `\`${id}\` is merged into \`${heir}\`, whose versions are not its own`,
      `Its saved objects would go through steps that were written for another class. Take ${JSON.stringify(id)} out of \`was\`, and keep or retire that class.`,
    );
  } else if (now.version > before.version)
    note("version", `\`${name}\` went from version ${before.version} to ${now.version}`);
  else if (now.version < before.version) {
    refuse(
      `\`${name}\` went back from version ${before.version} to ${now.version}`,
      `Data of a newer version is refused. Keep \`version: ${before.version}\` and its migrations.`,
    );
  }
  const [from, to] = classes.map(({ kind }) => `${/^[aeiou]/.test(kind) ? "an" : "a"} ${kind}`);
  const newKind = `\`${name}\` changed from ${from} to ${to}`;
  const alike = before.abstract ? undefined : kindsLike(before.kind);
  if ((before.kind === "struct") !== (now.kind === "struct")) {
    refuse(
      newKind,
      "Values and references are saved differently. Keep the class as it was, and add a new one.",
    );
  } else if (alike && !alike.includes(now.kind)) {
    refuse(
      newKind,
      `Where a scene or a save holds ${from}, ${to} does not load. Give the ${now.kind} a new id, and keep or retire ${JSON.stringify(id)}.`,
    );
    changes.at(-1)!.onlyWith = "reflectory:Entity";
  } else if (before.kind !== now.kind) note("changed", newKind);
  if (now.abstract && !before.abstract) {
    refuse(
      `\`${name}\` is now abstract`,
      `Give it a new id, and add \`was${equals}${JSON.stringify(id)}\` to the subclass that its objects should become.`,
    );
  }

  const bases = (before.bases ?? []).map((base) => successor(base, today.classes) ?? base);
  for (const [index, base] of (before.bases ?? []).entries()) {
    if (now.bases?.includes(bases[index]!)) continue;
    const message = `\`${name}\` no longer extends \`${base}\``;
    if ((own(old.classes, base)?.version ?? 1) === 1 || now.abstract) note("changed", message);
    else
      refuse(
        `${message}, whose migrations its older objects need`,
        `If the base was renamed, add \`was${equals}${JSON.stringify(base)}\` to its marker. Otherwise keep it as a base.`,
      );
  }
  for (const base of (now.bases ?? []).filter((each) => !bases.includes(each))) {
    const moved = Object.keys(before.fields).filter(
      (key) => successor(key, own(today.classes, base)?.fields ?? {}) !== undefined,
    );
    const message = `\`${name}\` now has \`${moved.join("`, `")}\` from its new base \`${base}\``;
    const version = own(today.classes, base)?.version ?? 1;
    if (moved.length === 0) note("changed", `\`${name}\` now extends \`${base}\``);
    else if (version === 1) note("changed", message);
    else {
      const remedy = `Files saved so far count as version ${version} of \`${base}\`, so only its later migrations run on them. If those fields need converting, do that in a migration of \`${name}\`.`;
      add("warning", message, remedy);
    }
  }
  return changes;
}

/**
 * A change to an inherited field is told once, of the base, and reaches its subclasses' objects. An
 * abstract class has no objects of its own, so it breaks only where a subclass does.
 */
function compareAllFields(pairs: Pair[], isPublished: (id: string) => boolean): Change[] {
  const inherited = new Set<Change | undefined>();
  const told = new Map<string, Change>();
  const kept = new Map<Pair, Change[]>();
  const depth = ({ classes }: Pair): number => classes[1].bases?.length ?? 0;
  for (const pair of pairs.toSorted((a, b) => depth(a) - depth(b))) {
    // Without the class's name, one change reads the same in a base and in its subclasses.
    const nameless = [...compareFields({ ...pair, name: "" })];
    const changes = nameless.length > 0 ? [...compareFields(pair)] : [];
    const own = changes.filter((change, at) => {
      const key = (id: string): string =>
        JSON.stringify([id, change.verdict, nameless[at]!.message]);
      const first = pair.classes[1].bases?.map((base) => told.get(key(base))).find(Boolean);
      first?.reach?.types.push(...(change.reach?.types ?? []));
      if (!pair.classes[0].abstract) inherited.add(first);
      return !first && !told.has(key(pair.ids[1])) && told.set(key(pair.ids[1]), change);
    });
    kept.set(pair, own);
  }
  return pairs.flatMap((pair) =>
    kept.get(pair)!.map((change): Change => {
      const isSaved =
        !pair.classes[0].abstract || isPublished(change.type) || inherited.has(change);
      if (isSaved || change.verdict !== "breaking") return change;
      return {
        ...change,
        verdict: "safe",
        message: `${change.message}, in the abstract class alone`,
      };
    }),
  );
}

/**
 * All that differs, by class, and then the cvars. `nameOf` gives the name in source of one of today's
 * classes, and `isPublished` whether it may have subclasses that the lock lacks.
 */
export function compareLocks(
  old: Lock,
  today: Lock,
  nameOf: (id: string) => string,
  dialectOf: DialectOf = () => TYPESCRIPT,
  isPublished: (id: string) => boolean = () => false,
): Change[] {
  const changes: Change[] = [];
  const pairs: Pair[] = [];
  for (const [id, before] of Object.entries(old.classes)) {
    const heir = successor(id, today.classes);
    if (heir === undefined) changes.push(removal(id, old, today, dialectOf));
    else {
      const pair: Pair = {
        locks: [old, today],
        ids: [id, heir],
        classes: [before, today.classes[heir]!],
        name: nameOf(heir),
        dialect: dialectOf(heir),
      };
      changes.push(...compareClass(pair), ...comparePorts(pair));
      pairs.push(pair);
    }
  }
  for (const id of newcomers(old.classes, today.classes)) {
    const message = `The ${today.classes[id]!.kind} \`${id}\` is new`;
    changes.push({ verdict: "safe", kind: "added", type: id, message });
  }
  for (const id of (old.retired ?? []).filter((each) => !today.retired?.includes(each))) {
    const heir = successor(id, today.classes);
    const message = `The retired class id \`${id}\` is ${heir ? "in use again" : "no longer reserved"}`;
    const remedy = [
      `Older files may still have such objects. Keep ${JSON.stringify(id)} in the configuration's \`retired\`.`,
    ];
    changes.push({ verdict: "breaking", kind: "changed", type: heir ?? id, message, remedy });
  }
  const ofClasses = [...changes, ...compareAllFields(pairs, isPublished)];
  return [...ofClasses.sort((a, b) => compareText(a.type, b.type)), ...compareCvars(old, today)];
}

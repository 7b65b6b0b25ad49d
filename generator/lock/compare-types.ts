import type { Change } from "./change.js";
import {
  describeType,
  is,
  membersOf,
  own,
  present,
  type Forms,
  type Literal,
  type Lock,
  type LockedClass,
  type LockedFields,
  type LockedType,
} from "./lock.js";
import { nearest, newcomers, successor } from "./pairing.js";

/** A difference within one field's type. */
export interface Finding {
  loses: boolean;
  kind: Change["kind"];
  message: string;
  /** What would explain it, short of a migration. */
  remedy?: string;
  place?: string;
  test?: (data: unknown) => boolean;
}

/** `path` is for people. `place` starts anew in each object type, so that it is finite. */
interface At {
  path: string;
  place: string;
}

const WIDER: Record<string, string[]> = { Int: ["number", "bigint"], Float32: ["number"] };

/** For each typed array, its items' type and the arrays that hold all its values. */
const ARRAYS: Record<string, [item: LockedType, ...wider: string[]]> = {
  Int8Array: ["Int", "Int16Array", "Int32Array", "Float32Array", "Float64Array"],
  Uint8Array: [
    "Int",
    "Uint8ClampedArray",
    "Int16Array",
    "Uint16Array",
    "Int32Array",
    "Uint32Array",
    "Float32Array",
    "Float64Array",
  ],
  Uint8ClampedArray: [
    "Int",
    "Uint8Array",
    "Int16Array",
    "Uint16Array",
    "Int32Array",
    "Uint32Array",
    "Float32Array",
    "Float64Array",
  ],
  Int16Array: ["Int", "Int32Array", "Float32Array", "Float64Array"],
  Uint16Array: ["Int", "Int32Array", "Uint32Array", "Float32Array", "Float64Array"],
  Int32Array: ["Int", "Float64Array"],
  Uint32Array: ["Int", "Float64Array"],
  Float32Array: ["Float32", "Float64Array"],
  Float64Array: ["number"],
  BigInt64Array: ["bigint"],
  BigUint64Array: ["bigint"],
};

function isMarked(data: unknown, marker: string): boolean {
  return typeof data === "object" && data !== null && marker in data;
}

function takesNull(type: LockedType): boolean {
  return is(type, "nullable") || (is(type, "optional") && takesNull(type.optional));
}

/** Decides whether all that an old type could hold loads, as it was, into today's. */
export class TypeComparison {
  readonly findings: Finding[] = [];
  readonly #seen = new Set<string>();

  constructor(
    private readonly locks: [old: Lock, today: Lock],
    private readonly classes: [old: LockedClass, today: LockedClass],
  ) {}

  compare(old: LockedType, today: LockedType, at: At): void {
    const { path, place } = at;
    const narrowed = (what: string, test: Finding["test"] & {}): void =>
      this.#lose({
        kind: "retyped",
        message: `\`${path}\` no longer takes \`${what}\``,
        place,
        test,
      });
    if (is(old, "optional") && !is(today, "optional"))
      narrowed("undefined", (data) => isMarked(data, "$undefined"));
    if (takesNull(old) && !takesNull(today)) narrowed("null", (data) => data === null);
    if (!is(old, "optional") && is(today, "optional"))
      this.#note("retyped", `\`${path}\` now takes \`undefined\``);
    if (!takesNull(old) && takesNull(today))
      this.#note("retyped", `\`${path}\` now takes \`null\``);

    const [from, to] = [present(old), present(today)];
    const fit = this.#fit(from, to, at);
    if (fit === "same") return;
    const message = `\`${path}\` changed from \`${describeType(from)}\` to \`${describeType(to)}\``;
    const test = (data: unknown): boolean => data !== null && !isMarked(data, "$undefined");
    if (fit === "wider") this.#note("retyped", message);
    else this.#lose({ kind: "retyped", message, place, test });
  }

  /** How the outermost forms relate. Differences further in are recorded on the way. */
  #fit(old: LockedType, today: LockedType, at: At): "same" | "wider" | "other" {
    const within = (step: string): At => ({ path: at.path + step, place: at.place + step });
    const wider = (holds: boolean): "wider" | "other" => (holds ? "wider" : "other");
    const members =
      membersOf(old) ?? (old === "boolean" && today !== old ? [false, true] : undefined);
    if (members && membersOf(today)) return this.#choices(old, today, at);
    if (is(old, "literals")) {
      const fits = (member: unknown): boolean =>
        typeof member === today || (today === "Int" && Number.isSafeInteger(member));
      return wider(old.literals.every(fits));
    }
    if (typeof old === "string") {
      return old === today
        ? "same"
        : wider(
            own<string[]>(WIDER, old)?.includes(today as string) ||
              (old === "string" && is(today, "asset")),
          );
    }
    if (is(old, "asset")) {
      if (!is(today, "asset")) return wider(today === "string");
      return old.asset === today.asset ? "same" : wider(today.asset === "*" || old.asset === "*");
    }
    if (is(old, "typedArray")) {
      const [item, ...arrays]: (typeof ARRAYS)[string] = own(ARRAYS, old.typedArray) ?? ["number"];
      if (is(today, "typedArray"))
        return old.typedArray === today.typedArray
          ? "same"
          : wider(arrays.includes(today.typedArray));
      return wider(is(today, "list") && this.#holds(item, today.list));
    }
    if (is(old, "list") || is(old, "set")) {
      const to = is(today, "list")
        ? today.list
        : is(today, "set") && is(old, "set")
          ? today.set
          : undefined;
      if (!to) return "other";
      this.compare(is(old, "list") ? old.list : old.set, to, within("[]"));
      return is(old, "list") === is(today, "list") ? "same" : "wider";
    }
    if (is(old, "tuple")) {
      if (!is(today, "tuple"))
        return wider(is(today, "list") && old.tuple.every((item) => this.#holds(item, today.list)));
      const [needed, needs] = [
        old.required ?? old.tuple.length,
        today.required ?? today.tuple.length,
      ];
      if (today.tuple.length < old.tuple.length || needs > needed) return "other";
      old.tuple.forEach((item, index) =>
        this.compare(item, today.tuple[index]!, within(`[${index}]`)),
      );
      return today.tuple.length === old.tuple.length ? "same" : "wider";
    }
    if (is(old, "map") || is(old, "record")) {
      const from = is(old, "map") ? old.map : old.record;
      const to = is(old, "map")
        ? is(today, "map") && today.map
        : is(today, "record") && today.record;
      if (!to) return "other";
      // A record's keys are text in data, whatever their type.
      if (is(old, "map") || to[0] !== "string") this.compare(from[0], to[0], within(".keys()"));
      this.compare(from[1], to[1], within("[key]"));
      return "same";
    }
    if (is(old, "object") || is(old, "union")) return this.#objects(old, today, at);
    if (is(old, "value")) {
      if (!is(today, "value")) return "other";
      if (!old.stored || !today.stored) return old.value === today.value ? "same" : "other";
      this.compare(old.stored, today.stored, {
        path: `${at.path}.toData()`,
        place: `${at.place}()`,
      });
      return old.value === today.value ? "same" : "wider";
    }
    if (is(old, "struct"))
      return is(today, "struct") ? this.#classes(old.struct, today.struct, at) : "other";
    return is(old, "reference") && is(today, "reference")
      ? this.#classes(old.reference, today.reference, at)
      : "other";
  }

  #holds(old: LockedType, today: LockedType): boolean {
    const trial = new TypeComparison(this.locks, this.classes);
    trial.compare(old, today, { path: "", place: "" });
    return !trial.findings.some(({ loses }) => loses);
  }

  #choices(old: LockedType, today: LockedType, { path, place }: At): "same" {
    const [before, now] = [membersOf(old) ?? ([false, true] as Literal[]), membersOf(today)!];
    const [wasBefore, was] = [old, today].map((type) => (is(type, "enum") ? type.was : undefined));
    const heir = (member: unknown): unknown =>
      now.includes(member as string)
        ? member
        : typeof member === "string"
          ? own(was, member)
          : undefined;
    const added = now.filter((member) => !before.some((other) => heir(other) === member));
    const show = (member: unknown, type: LockedType): string =>
      `\`${is(type, "enum") ? member : JSON.stringify(member)}\``;
    for (const member of [...before, ...Object.keys(wasBefore ?? {})]) {
      const live = before.includes(member);
      const meant = live ? heir(member) : heir(wasBefore![member as string]);
      if (heir(member) !== undefined && heir(member) === meant) {
        if (live && meant !== member)
          this.#note("renamed", `${show(member, old)} of \`${path}\` is now ${show(meant, today)}`);
        continue;
      }
      const guess = is(today, "enum") && (meant ?? nearest(String(member), added as string[]));
      const remedy =
        guess &&
        `If it ${live ? "was renamed to" : "still means"} \`${guess}\`, put \`/** @was ${member} */\` above that member.`;
      const message = `${live ? "" : "The former name "}${show(member, old)} is gone from \`${path}\``;
      this.#lose({
        kind: "removed",
        message,
        ...(remedy && { remedy }),
        place,
        test: (data) => data === member,
      });
    }
    for (const member of added)
      this.#note("added", `\`${path}\` has a new option, ${show(member, today)}`);
    return "same";
  }

  #objects(old: Forms["object" | "union"], today: LockedType, at: At): "same" | "wider" | "other" {
    if (!is(today, "object") && !is(today, "union")) return "other";
    const [oldTables, tables] = this.classes.map(({ objects }) => objects ?? {}) as [
      Record<string, LockedFields>,
      Record<string, LockedFields>,
    ];
    const names = is(old, "object") ? [old.object] : old.union;
    if (is(today, "object")) {
      for (const name of names)
        this.#properties(name, oldTables[name]!, today.object, tables[today.object]!, at.path);
      return "same";
    }
    const tags = today.union.map((name) => tables[name]![today.tag]!);
    const taken = new Set<string>();
    for (const name of names) {
      const table = oldTables[name]!;
      const tag = [today.tag, ...tags.flatMap(({ was = [] }) => was)].find((key) =>
        own(table, key),
      );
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
          this.#lose({
            kind: "removed",
            message,
            place: at.place,
            test: (data) => Object(data)[tag] === member,
          });
        } else {
          taken.add(heir);
          this.#properties(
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
        this.#note(
          "added",
          `\`${at.path}\` has a new variant, \`${describeType(tags[index]!.type)}\``,
        );
    }
    return "same";
  }

  #properties(
    name: string,
    old: LockedFields,
    heirName: string,
    today: LockedFields,
    path: string,
    tag?: [string, unknown],
  ): void {
    const pair = JSON.stringify([name, heirName, tag]);
    if (this.#seen.has(pair)) return;
    this.#seen.add(pair);
    const added = newcomers(old, today);
    for (const [key, { type, was = [] }] of Object.entries(old)) {
      const at = { path: `${path}.${key}`, place: `${name}.${key}` };
      const heir = successor(key, today);
      if (heir === undefined) {
        const guess = nearest(
          key,
          added.filter((other) => this.#sameForm(type, today[other]!.type)),
        );
        const remedy =
          guess &&
          `If it was renamed to \`${guess}\`, put \`/** @was ${key} */\` above that property.`;
        this.#lose({
          kind: "removed",
          message: `\`${at.path}\` is gone`,
          ...(remedy && { remedy }),
          place: at.place,
        });
        continue;
      }
      if (heir !== key) this.#note("renamed", `\`${at.path}\` is now \`${heir}\``);
      for (const former of was.filter((each) => successor(each, today) !== heir)) {
        const remedy = `Put \`/** @was ${former} */\` back above \`${heir}\`.`;
        this.#lose({
          kind: "changed",
          message: `\`${at.path}\` no longer answers to its former name \`${former}\``,
          remedy,
        });
      }
      const count = this.findings.length;
      this.compare(type, today[heir]!.type, at);
      // Seen from one value of a tag, its siblings would all look new.
      if (key === tag?.[0])
        this.findings.push(...this.findings.splice(count).filter(({ kind }) => kind !== "added"));
    }
    for (const key of added) {
      const message = `\`${path}.${key}\` is new`;
      if (this.#canBeEmpty(today[key]!.type)) this.#note("added", message);
      else {
        const remedy = "Make it optional, or let it be null.";
        this.#lose({
          kind: "added",
          message: `${message}, and saved values have no object for it to refer to`,
          remedy,
          place: `${name}.`,
        });
      }
    }
  }

  #sameForm(old: LockedType, today: LockedType): boolean {
    const form = (type: LockedType): string =>
      typeof type === "string" ? type : Object.keys(type)[0]!;
    return form(present(old)) === form(present(today));
  }

  /** Whether loading can make up a value for a property that was not saved. */
  #canBeEmpty(type: LockedType, depth = 0): boolean {
    const all = (types: LockedType[]): boolean =>
      depth < 16 && types.every((inner) => this.#canBeEmpty(inner, depth + 1));
    if (is(type, "tuple")) return all(type.tuple);
    if (is(type, "value")) return !type.stored || all([type.stored]);
    if (is(type, "struct")) return !own(this.locks[1].classes, type.struct[0]!)?.abstract;
    const name = is(type, "object") ? type.object : is(type, "union") ? type.union[0] : undefined;
    if (name === undefined) return !is(type, "reference");
    return all(Object.values(this.classes[1].objects![name]!).map((field) => field.type));
  }

  #classes(old: string[], today: string[], { path, place }: At): "same" | "wider" | "other" {
    const [before, now] = [this.locks[0].classes, this.locks[1].classes];
    const under = (ids: string[], id: string, type?: LockedClass): boolean =>
      [id, ...(type?.bases ?? [])].some((each) => ids.includes(each));
    // The lock knows nothing of a package's classes, so those must still be named.
    if (old.some((id) => !own(before, id) && !today.includes(id))) return "other";
    const count = this.findings.length;
    for (const [id, type] of Object.entries(before)) {
      const heir = successor(id, now);
      // A class that is gone altogether is a change of its own.
      if (
        type.abstract ||
        !under(old, id, type) ||
        heir === undefined ||
        under(today, heir, now[heir])
      )
        continue;
      const test = (data: unknown): boolean => isMarked(data, "$ref") || Object(data).$type === id;
      this.#lose({
        kind: "retyped",
        message: `\`${path}\` no longer takes a \`${id}\``,
        place,
        test,
      });
    }
    const same =
      old
        .map((id) => successor(id, now) ?? id)
        .sort()
        .join() === today.toSorted().join();
    return same ||
      this.findings.length > count ||
      old.some((id) => own(before, id) && !successor(id, now))
      ? "same"
      : "wider";
  }

  #note(kind: Finding["kind"], message: string): void {
    this.findings.push({ loses: false, kind, message });
  }

  #lose(finding: Omit<Finding, "loses">): void {
    this.findings.push({ loses: true, ...finding });
  }
}

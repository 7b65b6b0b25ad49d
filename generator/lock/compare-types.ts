import { tupleItem } from "../model/shape.js";
import type { Change, Reach } from "./change.js";
import { compareChoices } from "./compare-choices.js";
import { compareClasses } from "./compare-classes.js";
import { compareMembers } from "./compare-members.js";
import { compareIndexed, compareObjects } from "./compare-objects.js";
import {
  describeType,
  is,
  isFlags,
  isMarked,
  itemOf,
  membersOf,
  own,
  present,
  type Forms,
  type Lock,
  type LockedClass,
  type LockedType,
} from "./lock.js";
import { ARRAYS, describesItself, WIDER } from "./widening.js";

/** A difference within one field's type. */
export interface Finding
  extends Pick<Change, "kind" | "message" | "onlyWith">, Pick<Reach, "place" | "test"> {
  loses: boolean;
  /** What would explain it, short of a migration. */
  remedy?: string | undefined;
  /** What a migration step must do about it, where no sample would show that it has not. */
  inStep?: string;
  /** Old data loads, but is not what today's type would save, so a union may take it for another member. */
  inexact?: boolean;
}

/** `path` is for people. `place` starts anew in each object type, so that it is finite. */
export interface At {
  path: string;
  place: string;
  /** What holds this value and cannot be loaded without it. */
  neededBy?: "tuple" | "object";
  /** It is a map's key, so values that differed must still differ. */
  distinct?: boolean;
}

/** How the outermost forms of two types relate. */
export type Fit = "same" | "wider" | "other";

function takesNull(type: LockedType): boolean {
  if (is(type, "optional")) return takesNull(type.optional);
  return type === "untyped" || is(type, "nullable");
}

function takesUndefined(type: LockedType): boolean {
  return type === "untyped" || is(type, "optional");
}

/** Decides whether all that an old type could hold loads, as it was, into today's. */
export class TypeComparison {
  readonly findings: Finding[] = [];
  /** The pairs of object types that have been entered, since one may contain itself. */
  readonly seen = new Set<string>();

  constructor(
    readonly locks: [old: Lock, today: Lock],
    readonly classes: [old: LockedClass, today: LockedClass],
    /** The pairs of unions that are being compared. Trials share it, since a union may contain itself. */
    readonly open: Set<string> = new Set(),
  ) {}

  compare(old: LockedType, today: LockedType, at: At): void {
    const { path, place } = at;
    const narrowed = (what: string, test: (data: unknown) => boolean): void =>
      this.lose("retyped", `\`${path}\` no longer takes \`${what}\``, { place, test });
    if (takesUndefined(old) && !takesUndefined(today))
      narrowed("undefined", (data) => isMarked(data, "$undefined"));
    if (takesNull(old) && !takesNull(today)) narrowed("null", (data) => data === null);
    if (!takesUndefined(old) && takesUndefined(today))
      this.note("retyped", `\`${path}\` now takes \`undefined\``);
    if (!takesNull(old) && takesNull(today)) this.note("retyped", `\`${path}\` now takes \`null\``);

    const [from, to] = [present(old), present(today)];
    const fit = this.#fit(from, to, at);
    if (fit === "same") return;
    const message = `\`${path}\` changed from \`${describeType(from)}\` to \`${describeType(to)}\``;
    const test = (data: unknown): boolean => data !== null && !isMarked(data, "$undefined");
    if (fit === "wider") this.note("retyped", message, to === "bigint");
    else this.lose("retyped", message, { ...this.#asRename(from, to), place, test });
  }

  /** A value type that loads what another stored may be that one under a new id. */
  #asRename(old: LockedType, today: LockedType): Pick<Finding, "remedy" | "onlyWith"> {
    if (!is(old, "value") || !is(today, "value")) return {};
    if (!old.stored || !today.stored || !this.#holds(old.stored, today.stored)) return {};
    // A package's prefix is not for the type to choose.
    const [prefix, other] = [old, today].map(({ value }) => value.replace(/[^:]*$/, ""));
    if (prefix !== other) return {};
    const remedy = `If that is one value type under a new id, give it \`id: "${old.value.slice(prefix!.length)}"\` again.`;
    return { remedy, onlyWith: old.value };
  }

  /** Flags load a number, one member or a set of them. Nothing else loads flags, which may have further bits. */
  #asFlags(old: LockedType, today: LockedType, at: At): Fit {
    if (!isFlags(today)) return "other";
    if (old === "number" || old === "Int") return "wider";
    const members = is(old, "set") ? old.set : old;
    if (!membersOf(members)) return "other";
    this.compare(members, today.set, at);
    return "wider";
  }

  /** How the outermost forms relate. Differences further in are recorded on the way. */
  #fit(old: LockedType, today: LockedType, at: At): Fit {
    const within = (step: string): At => ({ path: at.path + step, place: at.place + step });
    const wider = (holds: boolean): "wider" | "other" => (holds ? "wider" : "other");
    const entries = (from: LockedType[], to: LockedType[], takesAnyKey = false): Fit => {
      if (!takesAnyKey) this.compare(from[0]!, to[0]!, { ...within(".keys()"), distinct: true });
      this.compare(from[1]!, to[1]!, within("[key]"));
      return "same";
    };
    if (today === "untyped" && old !== today) return wider(describesItself(old));
    if (isFlags(old) !== isFlags(today)) return this.#asFlags(old, today, within("[]"));
    if (is(old, "oneOf") || is(today, "oneOf")) return compareMembers(this, old, today, at);
    const members =
      membersOf(old) ?? (old === "boolean" && today !== old ? [false, true] : undefined);
    if (members && membersOf(today)) return compareChoices(this, old, today, at);
    if (is(old, "literals")) {
      const fits = (member: unknown): boolean =>
        typeof member === today || (today === "Int" && Number.isSafeInteger(member));
      return wider(old.literals.every(fits));
    }
    if (typeof old === "string") {
      if (old === "string" && is(today, "asset")) return "wider";
      return old === today ? "same" : wider(WIDER[old]?.includes(today) ?? false);
    }
    if (is(old, "asset")) {
      if (!is(today, "asset")) return wider(today === "string");
      return old.asset === today.asset ? "same" : wider(today.asset === "*" || old.asset === "*");
    }
    if (is(old, "typedArray")) {
      const [item, ...arrays]: (typeof ARRAYS)[string] = own(ARRAYS, old.typedArray) ?? ["number"];
      if (!is(today, "typedArray"))
        return wider(is(today, "list") && this.#holds(item, today.list));
      return old.typedArray === today.typedArray
        ? "same"
        : wider(arrays.includes(today.typedArray));
    }
    if (is(old, "list") || is(old, "set")) {
      if (!is(today, "list") && !(is(today, "set") && is(old, "set"))) return "other";
      this.compare(itemOf(old), itemOf(today), within("[]"));
      return is(old, "list") === is(today, "list") ? "same" : "wider";
    }
    if (is(old, "tuple")) {
      if (!is(today, "tuple"))
        return wider(is(today, "list") && old.tuple.every((item) => this.#holds(item, today.list)));
      return this.#tuples(old, today, within);
    }
    if (is(old, "indexed") || is(today, "indexed")) return compareIndexed(this, old, today, at);
    if (is(old, "map") && is(today, "map")) return entries(old.map, today.map);
    if (is(old, "record") && is(today, "record")) {
      // A record's keys are text in data, whatever their type.
      return entries(old.record, today.record, today.record[0] === "string");
    }
    if (is(old, "object") || is(old, "union")) return compareObjects(this, old, today, at);
    if (is(old, "value") && is(today, "value")) {
      // Degrees and radians are stored alike, so the stored form says nothing of another value type.
      if (old.value !== today.value) return "other";
      if (!old.stored || !today.stored) return "same";
      this.compare(old.stored, today.stored, {
        path: `${at.path}.toData()`,
        place: `${at.place}()`,
      });
      return "same";
    }
    if (is(old, "struct") && is(today, "struct"))
      return compareClasses(this, old.struct, today.struct, at);
    if (is(old, "reference") && is(today, "reference"))
      return compareClasses(this, old.reference, today.reference, at);
    return "other";
  }

  /** Each length that the old tuple can have must fit today's, item by item. */
  #tuples(old: Forms["tuple"], today: Forms["tuple"], within: (step: string) => At): Fit {
    const least = ({ required, tuple }: Forms["tuple"]): number => required ?? tuple.length;
    const most = ({ rest, tuple }: Forms["tuple"]): number =>
      rest === undefined ? tuple.length : Infinity;
    if (most(today) < most(old) || least(today) > least(old)) return "other";
    const places = ({ tuple }: Forms["tuple"]): number[] => [...tuple.keys()];
    const compared = new Set<string>();
    // Beyond this length, no two items meet that have not met already.
    const longest = Math.min(most(old), old.tuple.length + today.tuple.length);
    for (let length = least(old); length <= longest; length++) {
      for (let index = 0; index < length; index++) {
        const [from, to] = [old, today].map((each) =>
          tupleItem(places(each), each.rest, index, length)!,
        );
        if (compared.size === compared.add(`${from} ${to}`).size) continue;
        this.compare(old.tuple[from!]!, today.tuple[to!]!, {
          ...within(`[${from}]`),
          neededBy: "tuple",
        });
      }
    }
    const isSame = today.tuple.length === old.tuple.length && today.rest === old.rest;
    return isSame ? "same" : "wider";
  }

  /** What comparing two types would find. It records nothing. */
  tryOn(old: LockedType, today: LockedType): Finding[] {
    const trial = new TypeComparison(this.locks, this.classes, this.open);
    trial.compare(old, today, { path: "", place: "" });
    return trial.findings;
  }

  /** Whether `today` takes all values of `old`. */
  #holds(old: LockedType, today: LockedType): boolean {
    return !this.tryOn(old, today).some(({ loses }) => loses);
  }

  note(kind: Finding["kind"], message: string, inexact = false): void {
    this.findings.push({ loses: false, kind, message, ...(inexact && { inexact }) });
  }

  lose(
    kind: Finding["kind"],
    message: string,
    rest: Pick<Finding, "remedy" | "inStep" | "onlyWith" | "place" | "test">,
  ): void {
    this.findings.push({ loses: true, kind, message, ...rest });
  }
}

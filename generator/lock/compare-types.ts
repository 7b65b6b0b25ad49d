import { compareChoices } from "./compare-choices.js";
import { compareClasses } from "./compare-classes.js";
import { compareObjects } from "./compare-objects.js";
import { isMarked, type At, type Comparison, type Finding, type Fit } from "./finding.js";
import {
  describeType,
  is,
  membersOf,
  own,
  present,
  type Lock,
  type LockedClass,
  type LockedType,
} from "./lock.js";
import { ARRAYS, WIDER } from "./widening.js";

function takesNull(type: LockedType): boolean {
  return is(type, "nullable") || (is(type, "optional") && takesNull(type.optional));
}

/** Decides whether all that an old type could hold loads, as it was, into today's. */
export class TypeComparison implements Comparison {
  readonly findings: Finding[] = [];
  readonly seen = new Set<string>();

  constructor(
    readonly locks: [old: Lock, today: Lock],
    readonly classes: [old: LockedClass, today: LockedClass],
  ) {}

  compare(old: LockedType, today: LockedType, at: At): void {
    const { path, place } = at;
    const narrowed = (what: string, test: Finding["test"] & {}): void =>
      this.lose({
        kind: "retyped",
        message: `\`${path}\` no longer takes \`${what}\``,
        place,
        test,
      });
    if (is(old, "optional") && !is(today, "optional"))
      narrowed("undefined", (data) => isMarked(data, "$undefined"));
    if (takesNull(old) && !takesNull(today)) narrowed("null", (data) => data === null);
    if (!is(old, "optional") && is(today, "optional"))
      this.note("retyped", `\`${path}\` now takes \`undefined\``);
    if (!takesNull(old) && takesNull(today)) this.note("retyped", `\`${path}\` now takes \`null\``);

    const [from, to] = [present(old), present(today)];
    const fit = this.#fit(from, to, at);
    if (fit === "same") return;
    const message = `\`${path}\` changed from \`${describeType(from)}\` to \`${describeType(to)}\``;
    const test = (data: unknown): boolean => data !== null && !isMarked(data, "$undefined");
    if (fit === "wider") this.note("retyped", message);
    else this.lose({ kind: "retyped", message, place, test });
  }

  /** How the outermost forms relate. Differences further in are recorded on the way. */
  #fit(old: LockedType, today: LockedType, at: At): Fit {
    const within = (step: string): At => ({ path: at.path + step, place: at.place + step });
    const wider = (holds: boolean): "wider" | "other" => (holds ? "wider" : "other");
    const members =
      membersOf(old) ?? (old === "boolean" && today !== old ? [false, true] : undefined);
    if (members && membersOf(today)) return compareChoices(this, old, today, at);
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
        this.compare(item, today.tuple[index]!, { ...within(`[${index}]`), neededBy: "tuple" }),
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
      if (is(old, "map") || to[0] !== "string")
        this.compare(from[0], to[0], { ...within(".keys()"), distinct: true });
      this.compare(from[1], to[1], within("[key]"));
      return "same";
    }
    if (is(old, "object") || is(old, "union")) return compareObjects(this, old, today, at);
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
      return is(today, "struct") ? compareClasses(this, old.struct, today.struct, at) : "other";
    return is(old, "reference") && is(today, "reference")
      ? compareClasses(this, old.reference, today.reference, at)
      : "other";
  }

  #holds(old: LockedType, today: LockedType): boolean {
    const trial = new TypeComparison(this.locks, this.classes);
    trial.compare(old, today, { path: "", place: "" });
    return !trial.findings.some(({ loses }) => loses);
  }

  note(kind: Finding["kind"], message: string): void {
    this.findings.push({ loses: false, kind, message });
  }

  lose(finding: Omit<Finding, "loses">): void {
    this.findings.push({ loses: true, ...finding });
  }
}

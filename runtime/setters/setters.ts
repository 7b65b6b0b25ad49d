// A setter may read other fields and objects, and change them. So a class that has any is read into a
// draft, and its setters run last, when all that they may read is there.
import { isStruct, openView, type ClassBinding } from "../bindings/binding.js";
import type { Field } from "../bindings/field.js";
import type { Registry } from "../bindings/registry.js";
import type { Fields } from "../data/data.js";
import { rawOf } from "../data/raw.js";
import { problemAt, warnInConsole, type Problem } from "../error.js";
import { addParts, fieldsWithParts } from "../load/parts.js";
import type { State } from "../load/undo-log.js";
import { createDraft, hasContainers, settersOf } from "./classes.js";
import { mayKeep, refuseThrown, reportMissed, type Batch } from "./findings.js";
import { createGoals, Goal, goalOfKeeping, repairAll, type Goals } from "./goal.js";
import { assignDrafts } from "./order.js";

/** The setters that a load or a copy has yet to run. */
export class Setters {
  /** The fields that the file lacks, by object. A setter is free to change those. */
  readonly absent: Map<object, Field[]> = new Map();
  /** With `into`, whether setters could change a live object that has none as it is put back. */
  remembersAll = false;
  readonly #drafts = new Map<object, Fields>();
  /** The structs within value types, which were finished early. */
  readonly #early: Goal[] = [];
  #goals: Goals;
  /** With `into`, what the live objects held. */
  readonly #before: Goals;

  constructor(private readonly registry: Registry) {
    this.#goals = createGoals(registry);
    this.#before = createGoals(registry);
  }

  /** The object to read the fields of `self` into. */
  draftFor(binding: ClassBinding, self: object): Fields {
    const draft = createDraft(binding);
    this.#drafts.set(self, draft);
    return draft;
  }

  /** Notes what is within a live object's containers, for `undo`. Its other values are in the `UndoLog`. */
  remember(binding: ClassBinding, self: object): void {
    if (hasContainers(this.registry, binding)) this.#remember(binding, self);
  }

  /** Notes all values of the objects in `holder`, and of their structs, for `undo`. */
  rememberAll(holder: unknown): void {
    const { registry } = this;
    const parts = addParts(registry, holder, []);
    for (const self of parts) {
      const binding = registry.of(self)!;
      const values = this.#remember(binding, self)?.values ?? {};
      for (const { key } of fieldsWithParts(binding)) {
        for (const part of addParts(registry, values[key], [])) {
          if (isStruct(registry.of(part)!)) parts.push(part);
        }
      }
    }
  }

  /** The earliest note of an object stands. */
  #remember(binding: ClassBinding, self: object): Goal | undefined {
    if (this.#before.byObject.has(rawOf(self))) return undefined;
    return goalOfKeeping(this.#before, self, binding, binding.fields)?.guard();
  }

  /** Call it once live objects have been put back to `states`, as setters may have spoiled that too. */
  undo(states: readonly State[] = []): void {
    const before = this.#before;
    for (const [self, values, binding] of states) {
      const isAtRisk = this.remembersAll || settersOf(binding).length > 0;
      // It joins `before` as it is made.
      if (isAtRisk && !before.byObject.has(rawOf(self))) {
        void new Goal(before, self, binding, binding.fields, values);
      }
    }
    repairAll([...before.byObject.values()]);
    for (const each of [before.byObject, this.#drafts, this.absent]) each.clear();
    this.#early.length = 0;
  }

  /** Takes over the work of another document's load, so that each may refer to the other. */
  join(other: Setters): void {
    if (other === this) return;
    for (const entry of other.#drafts) this.#drafts.set(...entry);
    for (const entry of other.absent) this.absent.set(...entry);
    for (const goal of other.#early.splice(0)) this.#early.push(goal);
    other.#drafts.clear();
    other.absent.clear();
  }

  /** Finishes the structs in the stored form of a value type, whose `fromData` is about to read them. */
  finishStored(stored: unknown): void {
    const isNumbers = Array.isArray(stored) && stored.every((item) => typeof item === "number");
    if (isNumbers || this.#drafts.size === 0) return;
    const { registry } = this;
    const structs: object[] = [];
    const parts = addParts(registry, stored, []);
    for (const self of parts) {
      const binding = registry.of(self)!;
      if (!isStruct(binding)) continue;
      const draft = this.#drafts.get(self);
      if (draft) structs.push(self);
      const values = draft ?? openView(binding, self);
      for (const { key } of fieldsWithParts(binding)) addParts(registry, values[key], parts);
    }
    if (structs.length === 0) return;
    for (const goal of this.#assign(structs, [])) this.#early.push(goal);
  }

  /** Fills every object that has a draft. Its parts, and the objects that it refers to, go first. */
  run(batches: readonly Batch[]): void {
    if (this.#drafts.size + this.#early.length === 0) return this.absent.clear();
    const early = this.#early.splice(0);
    const order = this.#assign([...this.#drafts.keys()], batches);
    const isReached = repairAll(order) && !mayKeep(batches);
    reportMissed(isReached ? early : [...new Set([...early, ...order])], this.#goals, batches);
    this.absent.clear();
    this.#goals = createGoals(this.registry);
  }

  /** Like `run`, for one batch. @throws {ReflectError} if a setter threw. */
  finish(
    members: readonly object[],
    root?: unknown,
    onWarning: (warning: Problem) => void = warnInConsole,
  ): void {
    const problems: Problem[] = [];
    const warnings: Problem[] = [];
    this.run([
      {
        members,
        root,
        problems,
        warn: (path, fault) => warnings.push(problemAt(path, fault)),
      },
    ]);
    refuseThrown(problems);
    for (const warning of warnings) onWarning(warning);
  }

  #assign(objects: readonly object[], batches: readonly Batch[]): Goal[] {
    const { registry, absent } = this;
    const fieldsOf = (self: object): readonly Field[] => {
      const [{ fields }, lacking] = [registry.of(self)!, absent.get(rawOf(self))];
      return lacking ? fields.filter((field) => !lacking.includes(field)) : fields;
    };
    const drafted = objects.map((self) => {
      const [draft, fields] = [this.#drafts.get(self)!, fieldsOf(self)];
      this.#drafts.delete(self);
      for (const { key, optional } of fields) {
        if (optional && !Object.hasOwn(draft, key)) draft[key] = undefined;
      }
      return new Goal(this.#goals, self, registry.of(self)!, fields, draft);
    });
    const members = (): object[] => batches.flatMap((each) => each.members.map(rawOf));
    return assignDrafts(this.#goals, drafted, { members, fieldsOf });
  }
}

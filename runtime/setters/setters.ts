// A setter may read other fields and objects, and change them. So a class that has any is read into a
// draft, and its setters run last, when all that they may read is there.
import { isStruct, openView, type ClassBinding } from "../bindings/binding.js";
import type { Field } from "../bindings/field.js";
import type { Registry } from "../bindings/registry.js";
import { held, isPlain, memo, type Fields } from "../data/data.js";
import { postOrder } from "../data/post-order.js";
import { problemAt, ReflectError, warnInConsole, type Problem } from "../error.js";
import type { Builder } from "../load/builder.js";
import { LOADS_AT_ONCE } from "../load/loads-at-once.js";
import { keep, reportMissed, type Batch } from "./findings.js";
import { Goal, repairAll, type Goals } from "./goal.js";
import { collectParts } from "./shallow-data.js";

/** The fields of a class whose setters wait for the rest of a load, in the order that they run. */
export function settersOf(binding: ClassBinding): readonly Field[] {
  return (binding.setters ??= Object.hasOwn(binding.class(), LOADS_AT_ONCE)
    ? []
    : binding.fields.filter(({ accessor }) => accessor));
}

const blanks = /* @__PURE__ */ new WeakMap<ClassBinding, Fields>();

/** Generated code leaves a field alone if it is `undefined` and is to stay so. No field of a draft is. */
function createDraft(binding: ClassBinding): Fields {
  const blank = memo(blanks, binding, () =>
    Object.fromEntries(binding.fields.map(({ key }) => [key, null])),
  );
  return Object.create(blank) as Fields;
}

function createGoals(registry: Registry): Goals {
  return { registry, byObject: new Map(), clock: 0 };
}

/** The goal that `fields` keep the values that they have now. */
function goalOfKeeping(
  goals: Goals,
  self: object,
  binding: ClassBinding,
  fields: readonly Field[],
): Goal | undefined {
  const values = createDraft(binding);
  try {
    const view = openView(binding, self);
    for (const { key } of fields) values[key] = held(view[key]);
  } catch {
    // A getter that throws, as one may before `afterLoad`, tells nothing.
    return undefined;
  }
  return new Goal(goals, self, binding, fields, values);
}

/** Assigns the fields that have no setter, and leaves the others waiting. */
function start(goal: Goal): void {
  const setters = settersOf(goal.binding);
  for (const field of goal.fields) if (!setters.includes(field)) goal.assign(field);
  goal.waiting = setters.filter((field) => goal.fields.includes(field));
}

function partsOf({ wanted }: Goal, fields: readonly Field[]): object[] {
  const [structs, targets]: [object[], object[]] = [[], []];
  for (const { name } of fields) collectParts(wanted[name], structs, targets);
  return structs.concat(targets);
}

/**
 * In a cycle, an object's turn comes before that of one it refers to. That one's setters of numbers, text
 * and the like then run early: all if a setter is given the object, and else those that come first anyway.
 */
function runEarly(goal: Goal, isGiven: boolean): void {
  let isBlocked = false;
  goal.waiting = goal.waiting.filter((field) => {
    const waits = isBlocked || partsOf(goal, [field]).length > 0;
    if (!waits) goal.assign(field);
    isBlocked = waits && !isGiven;
    return waits;
  });
}

function runWaiting(goal: Goal, { byObject }: Goals): void {
  for (const field of goal.fields) {
    for (const part of partsOf(goal, [field])) {
      const other = byObject.get(part);
      if (other?.waiting.length && other !== goal) runEarly(other, field.accessor);
    }
  }
  for (const field of goal.waiting.splice(0)) goal.assign(field);
}

/** The setters that a load or a copy has yet to run. */
export class Setters {
  /** The fields that the file lacks, by object. A setter is free to change those. */
  readonly absent: Map<object, Field[]> = new Map();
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

  /** Notes what a live object holds, for `undo`. */
  remember(binding: ClassBinding, self: object): void {
    goalOfKeeping(this.#before, self, binding, binding.fields);
  }

  /** Call it once live objects have been put back, as setters may have spoiled that too. */
  undo(): void {
    repairAll([...this.#before.byObject.values()]);
    this.#before.byObject.clear();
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
    if (typeof stored !== "object" || (Array.isArray(stored) && stored.every(isNumber))) return;
    const structs: object[] = [];
    const found = new Set([stored]);
    for (const value of found) {
      const binding = this.registry.of(value);
      if (!value || (binding && !isStruct(binding))) continue;
      const draft = this.#drafts.get(value);
      if (draft) structs.push(value);
      const parts = binding
        ? binding.fields.map(({ key }) => (draft ?? openView(binding, value))[key])
        : isPlain(value) || Array.isArray(value)
          ? Object.values(value)
          : [...((value as Partial<Set<unknown>>).entries?.() ?? [])];
      for (const part of parts) if (typeof part === "object") found.add(part);
    }
    if (structs.length === 0) return;
    for (const goal of this.#reach(structs, [])) this.#early.push(goal);
  }

  /** Fills every object that has a draft. Its parts, and the objects that it refers to, go first. */
  run(batches: readonly Batch[]): void {
    const early = this.#early.splice(0);
    const order = this.#drafts.size > 0 ? this.#reach([...this.#drafts.keys()], batches) : [];
    const isReached = repairAll(order) && !batches.some(({ keepsChanged }) => keepsChanged);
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
    if (problems.length > 0) throw new ReflectError(problems, { cause: causeOf(problems) });
    for (const warning of warnings) onWarning(warning);
  }

  #reach(objects: readonly object[], batches: readonly Batch[]): Goal[] {
    const { registry } = this;
    const goals = this.#goals;
    const lacking = this.absent;
    const fieldsOf = (self: object, { fields }: ClassBinding): readonly Field[] =>
      lacking.has(self) ? fields.filter((field) => !lacking.get(self)!.includes(field)) : fields;

    const drafted = objects.map((self) => {
      const binding = registry.of(self)!;
      const [draft, fields] = [this.#drafts.get(self)!, fieldsOf(self, binding)];
      this.#drafts.delete(self);
      for (const { key } of fields) if (!Object.hasOwn(draft, key)) draft[key] = undefined;
      return new Goal(goals, self, binding, fields, draft);
    });
    drafted.forEach(start);

    // A setter can change whatever else was loaded and is in its reach, so that is watched too.
    let members: Set<object> | undefined;
    const goalOf = (self: object): Goal | undefined => {
      const binding = registry.of(self);
      if (!binding || goals.byObject.has(self)) return goals.byObject.get(self);
      const isLoaded =
        isStruct(binding) ||
        (members ??= new Set(batches.flatMap((each) => each.members))).has(self);
      return isLoaded ? goalOfKeeping(goals, self, binding, fieldsOf(self, binding)) : undefined;
    };
    const order = postOrder(drafted, (goal) =>
      partsOf(goal, goal.fields).flatMap((part) => goalOf(part) ?? []),
    );
    for (const goal of order) {
      if (goal.waiting.length > 0) runWaiting(goal, goals);
      if (settersOf(goal.binding).length > 0) goal.repair();
    }
    return order;
  }
}

function isNumber(value: unknown): boolean {
  return typeof value === "number";
}

function causeOf([first]: readonly Problem[]): unknown {
  return first!.fault!.details[1];
}

/**
 * Gives `fields` of a live object their `values`, in whatever order lets them all hold. A setter may
 * still change what it is given, as this is an edit. What is then to be kept is kept for `values`.
 * @throws {ReflectError} if a setter threw. The fields have then been put back.
 */
export function edit(
  { registry, keepsChanged }: Builder,
  self: object,
  fields: readonly Field[],
  values: Fields,
  putBackFields: () => void,
): void {
  const binding = registry.require(self);
  const before = goalOfKeeping(createGoals(registry), self, binding, binding.fields);
  const goals = createGoals(registry);
  const goal = new Goal(goals, self, binding, fields, Object.assign(createDraft(binding), values));
  start(goal);
  runWaiting(goal, goals);
  goal.repair();
  const problems: Problem[] = [];
  reportMissed([goal], goals, [{ members: [], problems }]);
  if (problems.length === 0) {
    for (const [field] of keepsChanged ? goal.differences(true) : [])
      keep(registry, goal, field, values);
    return;
  }
  putBackFields();
  before?.repair();
  throw new ReflectError(problems, { cause: causeOf(problems) });
}

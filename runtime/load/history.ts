// What generated code tells of the lock's records. Only a game that has some imports this code.
import { memo, type Fields } from "../data/data.js";
import type { ClassBinding } from "../bindings/binding.js";
import type { Literal } from "../bindings/choice.js";
import type { FieldShape, TupleOptions } from "../bindings/shape.js";
import { allNames, Day, DayPlan } from "./day.js";
import type { pastMember } from "./past-unions.js";
import type { Run } from "./run-steps.js";
import type { Step } from "./steps.js";

/** What a value holds that may have had other names, or may lack fields. */
export interface Contents {
  /** An enum: by former name or value, the member of that day. */
  members?: Record<string, string>;
  /** A bigint, which older saves may have as a number. */
  bigint?: boolean;
  /** Flags, which older saves may have as a number or as one name. */
  flags?: boolean;
  /** The items of a list or a set, or the values of a record. A map is a list of pairs. */
  each?: Contents;
  /** The items of a tuple. */
  items?: Contents[];
  /** The place among them of the one that stands for any number. */
  rest?: number;
  /** A key of the step's `objects`. With `each`, that is for the keys which are not its properties. */
  object?: string;
  /** A key of the step's `unions`. */
  oneOf?: string;
  /** A union: the names of its tag, and by the tag's value a key of `objects`. */
  tag?: string[];
  variants?: Record<string, string>;
  /** A struct, and its class where the data names none. */
  struct?: string;
  /** Data without a schema, which may hold any struct at any depth. */
  untyped?: boolean;
}

/** A `FieldShape` as JSON, as far as it tells a union's members apart. A property is its shape and its former names. */
export type PastShape =
  | Extract<FieldShape, string>
  | ["choice", ...saved: Literal[]]
  | ["optional" | "nullable" | "list" | "record" | "oneOf", ...PastShape[]]
  | ["struct" | "reference" | "untyped"]
  | ["tuple", items: PastShape[], options?: TupleOptions]
  | ["object", properties: Record<string, [PastShape, ...string[]]>, others?: PastShape];

export interface PastMember extends Contents {
  is: PastShape;
  /** Its `$as`. */
  as: string;
}

/** A field or a property on a step's day. Names are as in data. */
export interface PastField extends Contents {
  was?: string[];
  /** The name that it got in the release of the step. */
  becomes?: string;
  /** Its default, as saved data. */
  initial?: unknown;
  optional?: boolean;
  constant?: boolean;
}

export interface PastType {
  /** A struct's former ids. */
  was?: string[];
  retired?: string[];
  fields?: Record<string, PastField>;
}

export interface StepSpec extends PastType {
  /** Those above 1 that its bases and structs have reached when it runs. */
  versions?: Record<string, number>;
  /** What their own fields add to the above, or put in its place. */
  subclasses?: Record<string, PastType>;
  structs?: Record<string, PastType>;
  objects?: Record<string, PastType>;
  /** The members of the unions that hold anything of the above. */
  unions?: Record<string, PastMember[]>;
  /** The new and the retyped fields. */
  makes?: Record<string, PastField>;
  gone?: string[];
}

export interface HistorySpec {
  /** By base, the version at which files start that do not have one of it. */
  joined?: Record<string, number>;
  steps?: Record<number, StepSpec>;
}

export type FindMember = typeof pastMember;

export interface StepRecord {
  spec: StepSpec;
  /** Edits an object's fields into those that the steps of `run` were written for. */
  open(fields: Fields, run: Run): Day;
}

export interface ClassHistory {
  joined: Record<string, number> | undefined;
  /** The oldest first. */
  steps: Map<number, StepRecord>;
  /** The names of the fields that the steps before the first record left, and of today's. */
  firstNames(today: ClassBinding): string[][];
}

export interface History {
  /** @internal */
  classes: [id: string, ClassHistory][];
}

/** By the first step of a run, which serves one class, and then by the run's length. */
const plans = /* @__PURE__ */ new WeakMap<Step, DayPlan[]>();

/** Of several steps in one release, the first knows what they are given and the last what they make. */
function openDay(fields: Fields, run: Run, findMember: FindMember | undefined): Day {
  const { steps, binding } = run;
  const plan = (memo(plans, steps[0]!, () => [])[steps.length] ??= new DayPlan(
    Object.assign({}, ...steps.map(({ record }) => record!.spec)),
    binding,
    findMember,
  ));
  return new Day(plan, fields, run);
}

/** `findMember` is given where a step has `unions`. */
export function defineHistory(
  classes: Record<string, HistorySpec>,
  findMember?: FindMember,
): History {
  const open: StepRecord["open"] = (fields, run) => openDay(fields, run, findMember);
  const all: History["classes"] = Object.entries(classes).map(([id, { joined, steps = {} }]) => {
    const records = Object.entries(steps).map(([to, spec]) => [+to, { spec, open }] as const);
    const firstNames = (today: ClassBinding): string[][] =>
      allNames(records[0]?.[1].spec.fields ?? {}, today);
    return [id, { joined, steps: new Map(records), firstNames }];
  });
  return { classes: all };
}

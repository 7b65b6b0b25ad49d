// What setters threw or changed, as problems with their paths.
import { openView } from "../bindings/binding.js";
import type { Field } from "../bindings/field.js";
import type { Registry } from "../bindings/registry.js";
import {
  held,
  isList,
  isPlain,
  Link,
  memo,
  sameData,
  type Data,
  type Fields,
} from "../data/data.js";
import { describeData } from "../data/describe.js";
import { keepFields, keptFields } from "../data/kept.js";
import { rawOf } from "../data/raw.js";
import { problemAt, ReflectError, segmentsOf, type Problem } from "../error.js";
import { placeOf } from "../load/hooks.js";
import { coreFaults } from "../problems/core-faults.js";
import { defineFaults, type Fault } from "../problems/fault.js";
import { describePath, type Path } from "../problems/path.js";
import { Writer } from "../save/writer.js";
import type { Goal, Goals } from "./goal.js";
import { shallowData, structIn, withStructs } from "./shallow-data.js";

const faults = /* @__PURE__ */ defineFaults({
  changedValue: (loaded: string, found: string) =>
    `This was loaded as ${loaded}, but a setter has made it ${found}`,
});

/** The objects of one document or copy, and who hears of their problems. */
export interface Batch {
  /** Its objects with identity. */
  members: readonly object[];
  /** Where it is a struct or a list of them, paths start from it. */
  root?: unknown;
  /** For an edit, the object and the new values of some of its fields. Paths start from its class's id. */
  edited?: { self: object; values: Fields };
  /** Gains one for each setter that threw, unless its value has one already. */
  problems: Problem[];
  /** Hears of each value that does not read back. */
  warn?: ((path: Path, fault: Fault) => void) | undefined;
  /** Whether such a value is kept, so that a save writes it as it was loaded. */
  keepsChanged?: boolean | undefined;
}

/** The batch and the path of each object, and of each struct that those hold. */
function placesIn(
  batches: readonly Batch[],
  { registry, byObject }: Goals,
): Map<object, [Batch, Path]> {
  const places = new Map<object, [Batch, Path]>();
  for (const batch of batches) {
    const enter = (part: object, path: Path): void => {
      const self = rawOf(part);
      const binding = registry.of(self);
      if (!binding || places.has(self)) return;
      places.set(self, [batch, path]);
      visit(
        byObject.get(self)?.wanted ?? shallowData(registry, binding, openView(binding, self)),
        path,
      );
    };
    const visit = (data: Data, path: Path): void => {
      const struct = structIn(data);
      if (struct) enter(struct, path);
      else if (Array.isArray(data)) data.forEach((item, at) => visit(item, [...path, at]));
      else if (isPlain(data)) for (const name in data) visit(data[name]!, [...path, name]);
    };
    const { members, root, edited } = batch;
    if (edited) {
      const binding = registry.require(edited.self);
      visit(shallowData(registry, binding, edited.values), [binding.id]);
    }
    for (const self of members) {
      const binding = registry.of(self);
      if (binding) enter(self, [placeOf(self, binding)].flat() as unknown as Path);
    }
    if (isList(root)) root.forEach((item, at) => enter(item as object, ["root", at]));
    else enter(root as object, ["root"]);
  }
  return places;
}

function describe(registry: Registry, data: Data | undefined): string {
  const binding = data instanceof Link && registry.of(data.target);
  if (!binding) return describeData(data);
  return `a reference to ${describePath([placeOf(data.target, binding)].flat() as unknown as Path)}`;
}

/** Keeps the value that a field was to have, in the side table of `owner`. */
export function keep(
  registry: Registry,
  goal: Goal,
  field: Field,
  owner: object = goal.self,
): void {
  const { self, binding, wanted } = goal;
  const view = openView(binding, self);
  const snapshot = binding.toData(view, new Writer(registry))[field.name];
  const kept = keepFields(owner);
  if (kept.standIns.some((each) => each.field === field)) return;
  const seen = held(view[field.key]);
  kept.standIns.push({ field, data: withStructs(registry, wanted[field.name]!), seen, snapshot });
}

export function mayKeep(batches: readonly Batch[]): boolean {
  return batches.some(({ keepsChanged, edited }) => keepsChanged || edited);
}

/** Whether a struct of `owner` has this value kept. An edit builds structs anew, and their other members stay as they are. */
function wasKept(registry: Registry, owner: object, { wanted }: Goal, field: Field): boolean {
  const writer = new Writer(registry);
  const data = withStructs(registry, wanted[field.name]!);
  writer.instances = new Map();
  writer.fields(owner, registry.require(owner));
  return [...writer.instances.values()].some((struct) =>
    keptFields
      .get(struct)
      ?.standIns.some((each) => each.field === field && sameData(each.data, data)),
  );
}

/** The path of each problem, and of all that holds it. */
function pathsTo(problems: readonly Problem[]): Set<string> {
  const paths = problems
    .map(segmentsOf)
    .flatMap(([start, ...keys]) =>
      keys.map((_, at) => describePath([start, ...keys.slice(0, at + 1)])),
    );
  return new Set(paths);
}

/** @throws {ReflectError} if there are any, with what the first setter threw as its cause. */
export function refuseThrown(problems: readonly Problem[]): void {
  const cause = problems[0]?.fault!.details[1];
  if (problems.length > 0) throw new ReflectError(problems, { cause });
}

/** Tells each batch of the goals that were missed. In `order`, a struct comes before its owner. */
export function reportMissed(
  order: readonly Goal[],
  goals: Goals,
  batches: readonly Batch[],
): void {
  const { registry } = goals;
  let places: Map<object, [Batch, Path]> | undefined;
  const faultyPaths = new Map<Batch, Set<string>>();
  const isExact = mayKeep(batches);
  for (const goal of order) {
    const differences = goal.differences(isExact);
    if (differences.size === 0 && !goal.errors?.size) continue;
    places ??= placesIn(batches, goals);
    const [batch, path] = places.get(rawOf(goal.self)) ?? [batches[0]!, [goal.binding.id]];
    for (const [{ name }, error] of goal.errors ?? []) {
      const problem = problemAt([...path, name], coreFaults.threw("The setter", error));
      const faulty = memo(faultyPaths, batch, () => pathsTo(batch.problems));
      if (!faulty.has(problem.path)) batch.problems.push(problem);
    }
    for (const [field, { keys, wanted, found }] of goal.errors?.size ? [] : differences) {
      const { keepsChanged, edited } = batch;
      if (keepsChanged || (edited && wasKept(registry, edited.self, goal, field)))
        keep(registry, goal, field);
      const fault = faults.changedValue(describe(registry, wanted), describe(registry, found));
      batch.warn?.([...path, field.name, ...keys], fault);
    }
  }
}

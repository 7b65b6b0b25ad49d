// Loads the samples of one migration step, as a game would but without building its objects.
import {
  own,
  successor,
  type Lock,
  type LockedClass,
  type LockedFields,
  type LockedStep,
} from "../../generator/internal.js";
import type { Problem } from "../../runtime/index.js";
import {
  attempt,
  Builder,
  coreFaults,
  migrationFaults,
  detailsOf,
  escapeKey,
  fillObjects,
  hasFault,
  Migration,
  problemAt,
  reason,
  sameData,
  segmentsOf,
  startLoading,
  TrialReader,
  unescapeKey,
  versionsOf,
  type DataObject,
  type DocumentData,
  type Row,
} from "../../runtime/internal.js";
import type { StepCode } from "../game/index.js";
import { samplesFor } from "./documents.js";
import { surelyFits } from "./fits.js";
import { NarrowSteps } from "./narrow.js";
import { watchReads } from "./reads.js";

export interface StepName {
  id: string;
  version: number;
}

/** What a sample showed. The step at fault may be a later one, or that of a struct or a base. */
export interface Trial extends StepName {
  /** The end of a sentence about the step. It is the same for each sample, unlike `detail`. */
  what: string;
  detail?: string;
  sample: DataObject;
  /** For a value that does not load, its key. Any of the steps that ran may have left it. */
  key?: string;
  /** The step needs a page, so nothing is known of it. */
  cannotRun?: boolean;
}

const { unknownField, unknownMember, wrongType } = coreFaults;
const { badMigrationResult, missingType } = migrationFaults;

function namesIn(tables: LockedFields[]): Set<string> {
  const names = tables
    .flatMap((table) => Object.entries(table))
    .flatMap(([key, { was = [], becomes = key }]) => [key, becomes, ...was]);
  return new Set(names.map(escapeKey));
}

/** Whether a struct or another object within the step's fields may have this name. */
function isInnerName(name: string, isStruct: boolean, { from, makes }: LockedStep): boolean {
  const tables = [from!, makes ?? []]
    .flat()
    .flatMap((day) => [day, ...Object.values(day.structs ?? {})])
    .flatMap(({ fields, objects = {} }) => [fields, ...Object.values(objects)]);
  return namesIn(tables).has(name) || (!isStruct && JSON.stringify(tables).includes(`"record":`));
}

function recordedNames({ steps }: LockedClass): Set<string> {
  const records = Object.values(steps!);
  return namesIn(records.flatMap(({ from, makes }) => [from?.fields ?? {}, makes?.fields ?? {}]));
}

/** Whether a field has since moved to a subclass, which answers for it from then on. */
function hasMoved(key: string, type: LockedClass): boolean {
  const { steps, fields } = type;
  const records = Object.values(steps!);
  const isGone = records.some(({ gone, subclasses = {} }) => {
    const staysBelow = Object.values(subclasses).some((each) => each.fields[key]?.becomes);
    return gone?.includes(key) && !staysBelow;
  });
  return !isGone && !successor(key, fields) && recordedNames(type).has(escapeKey(key));
}

/**
 * The names that an abstract class's step has left for the subclasses of its day. No record has their
 * fields, and they may since have changed or gone. If a field that it is to make is missing, the names
 * are taken for misspellings.
 */
function leftForSubclasses(fields: object, { makes }: LockedStep, type: LockedClass): string[] {
  if (!makes || !Object.keys(makes.fields).every((key) => escapeKey(key) in fields)) return [];
  const recorded = recordedNames(type);
  return Object.keys(fields).filter((name) => !recorded.has(name));
}

/** The bad results of a document's steps, or else the values that do not fit today's classes. */
function faultsOfLoad(
  code: StepCode,
  migration: Migration,
  saved: DocumentData,
  classes: Lock["classes"],
): Problem[] {
  const root = migration.visit(saved.root, ["root"]);
  const objects = saved.objects.map((row) => migration.visit(row, [row]) as Row);
  const faults = [...migration.warnings.splice(0), ...migration.problems.splice(0)];
  if (faults.length > 0 || surelyFits((objects[0] ?? root) as DataObject, classes)) return faults;
  if (code instanceof NarrowSteps) {
    code.isUnsure = true;
    return [];
  }

  const { registry } = code;
  const builder = Object.assign(new Builder(registry), { isTrial: true });
  const types = Object.fromEntries(
    Object.keys(saved.types).flatMap((id) => {
      const binding = registry.find(id);
      return binding ? [[id, versionsOf(registry, binding)]] : [];
    }),
  );
  const document = { ...saved, types, root, objects };
  const loading = startLoading(
    registry,
    document,
    undefined,
    builder,
    (table) => new TrialReader(registry, table, builder),
  );
  attempt(() => fillObjects(loading, { onWarning() {} }));
  const { reader } = loading;
  return [
    ...reader.problems,
    ...reader.warnings.map(({ path, fault }) => problemAt(path, fault)),
  ].filter((each) => hasFault(each, unknownField, unknownMember, wrongType, missingType));
}

function explain(problem: Problem, step: StepName, type: LockedClass): Omit<Trial, "sample">[] {
  const keys = segmentsOf(problem)
    .slice(1)
    .filter((key) => typeof key === "string");
  const [place, key, detail] = [`\`${keys.join(".")}\``, keys.at(-1), problem.message];
  const [id, version = 0, value] = detailsOf(problem, badMigrationResult) ?? [];
  if (id) return [{ id, version, what: `makes \`${keys.at(-1)}\` ${value}` }];
  if (hasFault(problem, migrationFaults.migrationFailed))
    return [{ ...step, what: "fails", detail }];
  if (key === undefined || hasMoved(unescapeKey(keys[0]!), type)) return [];
  return hasFault(problem, unknownField)
    ? [{ ...step, key, what: `leaves ${place}, which is no field` }]
    : [{ ...step, key, what: `leaves a wrong value in ${place}`, detail }];
}

/** The steps of one release as one record, from the one that knows what it is given to the `last`. */
function releaseOf({ steps }: LockedClass, first: number): { record: LockedStep; last: number } {
  let last = first;
  while (!steps![last]!.makes && steps![last + 1]) last++;
  return { record: { ...steps![last], ...steps![first] }, last };
}

/** A sample, and the names that the step read in it. */
interface Tried {
  sample: DataObject;
  read: Set<string>;
}

/** Whether `other` differs from a tried sample only in fields that the step neither reads nor has to convert. */
function showsSame({ sample, read }: Tried, other: DataObject, record: LockedStep): boolean {
  const isKnown = (name: string): boolean => Object.hasOwn(sample, name);
  if (![...read].every(isKnown) || !Object.keys(sample).every((name) => Object.hasOwn(other, name)))
    return false;
  return Object.keys(other).every((name) => {
    const key = unescapeKey(name);
    const isConverted = own(record.makes?.fields, own(record.from!.fields, key)?.becomes ?? key);
    return !(read.has(name) || isConverted) || sameData(sample[name], other[name]);
  });
}

/** Tries one step. `classes` are today's, and `locked` is the version that the lock on disk has of its class. */
export function loadSamples(
  code: StepCode,
  step: StepName,
  classes: Lock["classes"],
  locked: number,
): Trial[] {
  const { registry } = code;
  const type = classes[step.id]!;
  const subclasses = (): LockedFields[] =>
    Object.values(classes).flatMap(({ bases, fields }) =>
      bases?.includes(step.id) ? [fields] : [],
    );
  const { record, last } = releaseOf(type, step.version);
  const { all, unknown } = samplesFor(registry, registry.find(step.id)!, step.version, record);
  const isOwnName = (name: string): boolean => {
    const days = [record.from, record.makes, ...Object.values(record.subclasses ?? {})];
    return namesIn([...days.map((day) => day?.fields ?? {}), ...subclasses()]).has(name);
  };

  // The samples of a step have one header.
  const migration = new Migration(registry, all[0]!.document.types);
  const tried: Tried[] = [];
  return all.flatMap(({ fields: sample, document }): Trial[] => {
    if (tried.some((each) => showsSame(each, sample, record))) return [];
    const read = new Set<string>();
    tried.push({ sample, read });
    const onRead = (name: string): void => void read.add(name);
    let [first, lacksValue] = [undefined as Trial | undefined, false];
    const excused: string[] = [];
    code.watchSteps!((running, fields, run) => {
      const isTried =
        running.id === step.id && running.version >= step.version && running.version <= last;
      const onMissing = (name: string, holder: object, path: string): void => {
        lacksValue ||= unknown.has(name);
        const isStruct = Object.hasOwn(holder, "$type");
        if (holder === fields ? isOwnName(name) : isInnerName(name, isStruct, record)) return;
        const what = `reads \`${path}${name}\`, which version ${running.version - 1} did not have`;
        if (isTried) first ??= { ...running, what, sample };
      };
      const outcome =
        isTried || unknown.size > 0 ? watchReads(fields, run, { onRead, onMissing }) : run(fields);
      // A new step is held to today's subclasses, which are those of its day.
      if (type.abstract && running.id === step.id && running.version <= locked)
        excused.push(...leftForSubclasses(fields, type.steps![running.version] ?? {}, type));
      if ("value" in outcome) return outcome;
      const cannotRun = outcome.error instanceof ReferenceError;
      const fault = {
        ...running,
        what: "throws",
        detail: reason(outcome.error),
        sample,
        cannotRun,
      };
      first = cannotRun ? fault : (first ?? fault);
      return outcome;
    });
    const problems = faultsOfLoad(code, migration, document, classes);
    code.watchSteps!();
    if (lacksValue) return [];
    // All else may only follow from a step's first fault.
    if (first) return [first];
    const isExcused = (problem: Problem): boolean => {
      const [, name, ...within] = segmentsOf(problem);
      return (
        hasFault(problem, unknownField) && within.length === 0 && excused.includes(name as string)
      );
    };
    return problems
      .filter((each) => !isExcused(each))
      .flatMap((each) => explain(each, step, type))
      .map((each) => ({ ...each, sample }));
  });
}

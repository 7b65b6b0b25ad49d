// Tries each recorded migration step on made-up saves of its day, so that players' saves need not be at hand.
import {
  lockOf,
  own,
  shiftedStepConstants,
  Stop,
  withHistory,
  withPackages,
  type Change,
  type Lock,
  type LockedClass,
} from "../../generator/internal.js";
import type { StepCode } from "../game/index.js";
import type { CountedChange, Workspace } from "../schema/workspace.js";
import { loadSamples, type StepName, type Trial } from "./load.js";
import { NarrowSteps } from "./narrow.js";

/** How much of a sample a diagnostic shows. */
const SHOWN = 600;

const REMEDY =
  "Players may have such a save, so correct the step. If no real save is like it, run `reflectory lock --accept`.";

/** A class, its bases, and the structs that its steps meet, by their ids of any day. */
function dependenciesOf(id: string, { bases = [], steps = {} }: LockedClass): string[] {
  const structs = Object.values(steps)
    .flatMap(({ from, makes }) => Object.entries({ ...from?.structs, ...makes?.structs }))
    .flatMap(([struct, each]) => [struct, ...(each.bases ?? [])]);
  return [id, ...bases, ...structs];
}

function toChange({ id, version, what, detail, sample, cannotRun }: Trial): CountedChange {
  const change = {
    kind: "version",
    type: id,
    step: version,
    hits: [],
  } satisfies Partial<CountedChange>;
  const subject = `The migration of \`${id}\` to version ${version}`;
  if (cannotRun) {
    const remedy = [`It cannot run in Node: ${detail}`];
    return { ...change, verdict: "warning", message: `${subject} is not tried on samples`, remedy };
  }
  const text = JSON.stringify(sample);
  const shown = `The sample: ${text.length > SHOWN ? `${text.slice(0, SHOWN)}…` : text}`;
  const remedy = [...(detail ? [detail] : []), shown, REMEDY];
  return { ...change, verdict: "breaking", message: `${subject} ${what}`, remedy };
}

/** The steps that have samples, the newest first. */
function stepsOf(id: string, { steps = {}, version }: LockedClass): StepName[] {
  return Object.entries(steps)
    .flatMap(([to, { from }]) => (from && Number(to) <= version ? { id, version: Number(to) } : []))
    .reverse();
}

/** Whether narrow samples show that a class's steps are sound. Only whole ones can say what is wrong. */
function isSound(narrow: NarrowSteps, id: string): boolean {
  const { classes } = narrow;
  narrow.isUnsure = false;
  return stepsOf(id, classes[id]!).every(
    (step) => loadSamples(narrow, step, classes, 0).length === 0 && !narrow.isUnsure,
  );
}

/** Structs before their owners, bases before subclasses and new steps before old, so that a fault is told of its cause. */
function tryAll(code: StepCode, classes: Lock["classes"], ids: string[], lock: Lock): Trial[] {
  const today = (id: string): string => code.registry.find(id)?.id ?? id;
  const needs = new Map(
    ids.map((id) => [id, new Set(dependenciesOf(id, classes[id]!).map(today))]),
  );
  const trials: Trial[] = [];
  for (const id of ids.toSorted((a, b) => needs.get(a)!.size - needs.get(b)!.size)) {
    const [type, needed] = [classes[id]!, needs.get(id)!];
    const locked = [id, ...(type.was ?? [])].map((each) => own(lock.classes, each)).find(Boolean);
    for (const step of stepsOf(id, type)) {
      for (const trial of loadSamples(code, step, classes, locked?.version ?? 0)) {
        const repeats = (other: Trial): boolean => other.key === trial.key && needed.has(other.id);
        if (trial.key === undefined || !trials.some(repeats)) trials.push(trial);
      }
    }
  }
  return trials;
}

/**
 * The faults that samples show in the project's steps, but for those that the lock accepts. A class that
 * one of `changes` breaks is passed over, since its samples would only say that again.
 */
export async function trySteps(
  workspace: Workspace,
  lock: Lock | undefined,
  changes: readonly Change[],
): Promise<CountedChange[]> {
  const { model, packages } = workspace.sound;
  if (!lock || model.classes.every(({ version }) => version === 1)) return [];
  const shifted = shiftedStepConstants(model).filter(
    ({ message }) => !lock.accepted?.includes(message),
  );
  // The samples of such a step would only show what follows from that.
  if (shifted.length > 0) return shifted.map((change) => ({ ...change, hits: [] }));
  const today = withHistory(lockOf(withPackages(model, packages)), lock);
  const { classes } = today;
  const hasSamples = ({ steps = {} }: LockedClass): boolean =>
    Object.values(steps).some(({ from }) => from);
  // A package's steps are for its own `check` to try.
  const ids = model.classes.map(({ id }) => id).filter((id) => hasSamples(classes[id]!));
  if (ids.length === 0) return [];

  const broken = new Set(changes.flatMap((each) => (each.verdict === "breaking" ? each.type : [])));
  let trials: Trial[];
  try {
    const narrow = new NarrowSteps(await workspace.stepCode("steps"), model, today);
    const isBroken = (id: string): boolean => broken.has(narrow.registry.find(id)?.id ?? id);
    const doubtful = ids.filter(
      (id) =>
        !(broken.size > 0 && dependenciesOf(id, classes[id]!).some(isBroken)) &&
        !isSound(narrow, id),
    );
    trials =
      doubtful.length > 0
        ? tryAll(await workspace.stepCode("samples"), classes, doubtful, lock)
        : [];
  } catch (error) {
    if (!(error instanceof Stop)) throw error;
    const unrun = { what: "", detail: error.message, sample: {}, cannotRun: true };
    trials = ids.map((id) => ({ id, version: classes[id]!.version, ...unrun }));
  }
  // That a step cannot run is said only until it is locked.
  const isNews = ({ id, version, cannotRun }: Trial): boolean =>
    !cannotRun || (id in classes && version > (own(lock.classes, id)?.version ?? 0));
  const told = new Set(lock.accepted);
  return trials
    .filter(isNews)
    .map(toChange)
    .filter(({ message }) => !told.has(message) && told.add(message));
}

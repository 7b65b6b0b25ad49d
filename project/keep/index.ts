// The work of `reflectory keep` and of the Vite plugin's route. Importing this loads the compiler.
import { isDeepStrictEqual } from "node:util";
import type { ts } from "@ts-morph/common";
import type { Diagnostic, Site } from "../../generator/index.js";
import { memo, type Session, type SoundProject } from "../../generator/internal.js";
import type { FieldNode } from "../../generator/scan/internal.js";
import { replaceAll } from "../content/replace.js";
import { readChanges, refuse, targetOf, type Change, type Job, type Target } from "./changes.js";
import { CannotKeep, type Code } from "./code.js";
import { editDataFiles, type DataJob } from "./data-files.js";
import { placeOf } from "./declaration.js";
import { codeOf, show, WrongValue } from "./from-data.js";
import { Initializers } from "./initializers.js";
import { Computed } from "./rewrite.js";
import { Sources } from "./sources.js";
import { construct } from "./value-types.js";

export type { Change };

export interface Kept {
  /** The changes that the files now have, with those that they had already. */
  kept: Change[];
  /** The changes that were not written, each with a warning that says why. */
  left: { change: Change; warning: Diagnostic }[];
  /** The absolute paths of the files that were written. */
  files: string[];
}

/**
 * Writes a list of changes into the project that `session` has analysed as `sound`: all the files, or none.
 * @throws {Stop} for a fault in the list, or if a file cannot be written.
 */
export async function keepChanges(
  session: Session,
  sound: SoundProject,
  list: unknown,
): Promise<Kept> {
  const sources = new Sources(sound);
  const jobs = readChanges(list).map((change) => jobOf(sources, change));
  const initializers = new Initializers(sources, session);
  const byField = new Map<Target["field"], Job[]>();
  for (const job of jobs) if (!isForData(job)) memo(byField, job.target.field, () => []).push(job);

  const obstacles = new Map<Job, Obstacle>();
  const leave = ({ target }: Job, obstacle: Obstacle): void => {
    for (const job of byField.get(target.field)!) obstacles.set(job, obstacle);
  };
  for (const alike of byField.values()) {
    const obstacle = keepInSource(sources, initializers, alike);
    if (obstacle) leave(alike[0]!, obstacle);
  }
  for (const [job, reason] of await initializers.dropHarmful())
    leave(job, [reason, (placeOf(sources, job.target).node as FieldNode).name]);
  const data = editDataFiles(sound, jobs.filter(isForData));
  for (const [job, reason] of data.left) obstacles.set(job, [reason]);

  const changes = [...initializers.changes(), ...data.changes];
  replaceAll(changes, "RF815");
  return {
    kept: jobs.filter((job) => !obstacles.has(job)).map(({ change }) => change),
    left: jobs.flatMap((job) => {
      const [reason, node] = obstacles.get(job) ?? [];
      if (!reason) return [];
      return {
        change: job.change,
        warning: warningOf(job, reason, node && initializers.siteOf(node)),
      };
    }),
    files: changes.map(({ file }) => file),
  };
}

function isForData(job: Job): job is DataJob {
  return "file" in job.change;
}

/** Checks a change against its field. */
function jobOf(sources: Sources, change: Change): Job {
  const target = targetOf(sources.sound, change);
  const { field, owner, name } = target;
  const { model, packages } = sources.sound;
  const valueTypes = [model, ...packages].flatMap((each) => each.valueTypes);
  const read = (data: unknown, limits: object): Code =>
    codeOf(field.shape, data, {
      path: name,
      depth: 0,
      limits,
      objects: owner?.objects ?? {},
      classOf: (id) =>
        [model, ...packages].flatMap((each) => each.classes).find((type) => type.id === id),
      valueType: (id) => valueTypes.find((type) => type.id === id)!,
      construct: (type, stored) => construct(sources, type, stored),
    });
  let code: Code | undefined;
  try {
    code = read(change.value, field.options);
    if (!owner && typeof change.value === "string" && /[\r\n]/.test(change.value))
      refuse(`The cvar \`${name}\` cannot have a line break`, "Correct the change.");
    const initial = "initialData" in field ? field.initialData : undefined;
    return { change, target, code, before: initial === undefined ? undefined : read(initial, {}) };
  } catch (error) {
    if (!(error instanceof WrongValue)) throw error;
    if (code) return { change, target, code, before: undefined };
    return refuse(
      error.message,
      error.suggestion ?? "Correct the change, or remove it from the list.",
    );
  }
}

type Obstacle = [reason: CannotKeep, at?: ts.Node];

/** Takes all the changes of one field. */
function keepInSource(
  sources: Sources,
  initializers: Initializers,
  alike: Job[],
): Obstacle | undefined {
  const job = alike[0]!;
  if (job.target.model !== sources.sound.model) {
    const remedy = "Set the value in your own code or content.";
    return [new CannotKeep("it belongs to a package", remedy)];
  }
  const place = placeOf(sources, job.target);
  if (place.obstacle) return [place.obstacle, place.node];
  const { name } = place.node;
  if (alike.some(({ code }) => !isDeepStrictEqual(code, job.code))) {
    const values = [...new Set(alike.map(({ change }) => show(change.value)))].join(" and ");
    const remedy = "An initializer serves all objects of a class. Revert all the values but one.";
    return [new CannotKeep(`its objects disagree, with ${values}`, remedy), name];
  }
  try {
    initializers.add(place.source, place.node, job);
    return undefined;
  } catch (error) {
    if (!(error instanceof CannotKeep)) throw error;
    return [error, error instanceof Computed ? error.node : name];
  }
}

function warningOf(
  { change, target }: Job,
  { message, remedy }: CannotKeep,
  site?: Site,
): Diagnostic {
  return {
    code: "RF814",
    severity: "warning",
    message: `\`${target.name}\` is not set to ${JSON.stringify(change.value)}: ${message}`,
    remedy,
    ...(site && { site }),
  };
}

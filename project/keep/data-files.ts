// Writes the changes of objects that came from data files back to those files.
import path from "node:path";
import {
  memo,
  realPath,
  type ClassModel,
  type FileChange,
  type SoundProject,
} from "../../generator/internal.js";
import { attempt, isPlain, sameData, type Data } from "../../runtime/internal.js";
import { editDataFile, type DataEdit } from "../data/edit.js";
import { findDataFiles, parseDataFile, readDataFile, type DataFile } from "../data/files.js";
import { refuse, type Change, type Job } from "./changes.js";
import { CannotKeep } from "./code.js";

/** A change of an object in a data file. */
export type DataJob = Job & { change: Required<Extract<Change, { class: string }>> };

/** What `toPlain` writes as the `$version` of a class. */
function versionOf(owner: ClassModel, classes: ClassModel[]): Data {
  const migrated = classes.filter(({ id, version }) => version > 1 && owner.bases.includes(id));
  if (migrated.length === 0) return owner.version;
  return Object.fromEntries([...migrated, owner].map(({ id, version }) => [id, version]));
}

/** Whether the file says that the object at `at` is of another class, as it may once it has been edited. */
function isOfOtherClass({ entry }: DataFile, data: Data, { change, target }: DataJob): boolean {
  const object = change.at.reduce((outer: unknown, key) => Object(outer)[key], data);
  const depth = entry.holds === "one" ? 0 : 1;
  const named = change.at.length === depth ? entry.type : undefined;
  const stated = (isPlain(object) ? object["$type"] : undefined) ?? named;
  const { id, name, was } = target.owner!;
  return (
    change.at.length < depth ||
    (stated !== undefined && ![id, name, ...was].includes(stated as string))
  );
}

/**
 * The files that differ, and the changes that cannot be written.
 * @throws {Stop} for a file that the configuration's `data` does not name.
 */
export function editDataFiles(
  { project, model, packages }: SoundProject,
  jobs: DataJob[],
): { changes: FileChange[]; left: Map<Job, CannotKeep> } {
  const configured = jobs.length > 0 ? findDataFiles(project) : [];
  const classes = [model, ...packages].flatMap((each) => each.classes);
  const byFile = new Map<DataFile, DataJob[]>();
  for (const job of jobs) {
    const file = realPath(path.resolve(project.root, job.change.file));
    const source =
      configured.find((each) => each.file === file) ??
      refuse(
        `\`${job.change.file}\` is not a data file`,
        "Name it under `data` in the configuration.",
      );
    memo(byFile, source, () => []).push(job);
  }

  const left = new Map<Job, CannotKeep>();
  const editOf = ({ change: { at, value }, target: { field, owner } }: DataJob): DataEdit => ({
    at,
    field: field.key,
    value,
    was: field.was,
    version: versionOf(owner!, classes),
  });
  const faultOf = (source: DataFile, job: DataJob): string | undefined => {
    const { at, value } = job.change;
    const disagrees = ({ change, target }: DataJob): boolean =>
      target.field === job.target.field &&
      sameData(change.at, at) &&
      !sameData(change.value as Data, value as Data);
    if (byFile.get(source)!.some(disagrees))
      return "another change gives that object another value";
    if (/[{,]"\$ref":/.test(JSON.stringify(value))) return "a data file cannot hold a reference";
    if (isOfOtherClass(source, parseDataFile(readDataFile(source.file)), job))
      return "what the file has there is of another class";
    editDataFile(source.file, [editOf(job)]);
    return undefined;
  };
  const changes = [...byFile].flatMap(([source, own]) => {
    for (const job of own) {
      const fault = attempt(
        () => faultOf(source, job),
        ({ problems }) => problems[0]!.message,
      );
      const place = `in \`${job.change.file}\` at ${JSON.stringify(job.change.at)}`;
      if (fault) left.set(job, new CannotKeep(`${place}: ${fault}`));
    }
    const edits = own.filter((job) => !left.has(job)).map(editOf);
    const change = edits.length > 0 && editDataFile(source.file, edits);
    return change && !change.after.equals(change.before) ? [change] : [];
  });
  return { changes, left };
}

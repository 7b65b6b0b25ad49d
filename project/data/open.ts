// Loads the data files as `fromPlain` would, but builds no object and runs no hook.
import fs from "node:fs";
import {
  displayPath,
  own,
  readLock,
  realPath,
  type DataGlob,
  type SoundProject,
} from "../../generator/internal.js";
import type { ReflectError, Registry } from "../../runtime/index.js";
import {
  attempt,
  decodeText,
  PlainDocument,
  problemAt,
  tryPlain,
  withNearest,
  type ClassBinding,
  type Data,
  type DocumentData,
  type Fault,
  type PlainForm,
} from "../../runtime/internal.js";
import type { Finding } from "../content/problems.js";
import type { GameCode } from "../game/index.js";
import { dataFaults } from "./faults.js";
import { filesMatching, parseDataFile, readDataFile, type DataFile } from "./files.js";

export interface OpenDataFile extends DataFile {
  bytes: Buffer;
  text: string;
  data: Data;
  plain: PlainDocument;
  /** At today's versions. */
  document: DocumentData;
}

export interface OpenedData {
  /** The objects of the files as they are written, for counting. */
  saved: { name: string; document: DocumentData }[];
  /** The files whose migrations ran. Also those that then fail to load. */
  migrated: OpenDataFile[];
  /** The names of the files that are not JSON of their form. */
  broken: string[];
  findings: Finding[];
  /** The objects that lack a version which the lock can tell. A game refuses them, and `migrate` mends them. */
  unversioned: Finding[];
}

/** The form of an entry's files, unless it names no class. */
export function formOfEntry(
  registry: Registry,
  { type, holds }: DataGlob,
  { model }: SoundProject,
): PlainForm | undefined {
  const named = model.classes.filter(({ name }) => name === type);
  const binding =
    registry.find(type) ?? (named.length === 1 ? registry.find(named[0]!.id) : undefined);
  return binding && { holds, binding };
}

/** What is wrong with the entries of `data`, at their lines in the configuration. */
export function checkEntries(
  registry: Registry,
  sound: SoundProject,
  files: readonly DataFile[],
): Finding[] {
  const { project } = sound;
  const findings: Finding[] = [];
  const owners = new Map(files.map((each) => [each.file, each]));
  for (const entry of project.data ?? []) {
    const report = (fault: Fault, severity: Finding["severity"], remedy: string): void => {
      const file = project.configFile!;
      const source = {
        file,
        name: displayPath(process.cwd(), file),
        text: decodeText(fs.readFileSync(file)),
      };
      findings.push({
        source,
        problems: [problemAt(["data", entry.key], fault)],
        severity,
        remedy,
      });
    };
    const { type, holds } = entry;
    if (!formOfEntry(registry, entry, sound)) {
      const ids = [...registry.classes()].map(({ id }) => id);
      report(
        withNearest(dataFaults.unknownDataClass(type), type, ids),
        "error",
        "Write the id of a marked class.",
      );
    }
    const matched = filesMatching(project, entry).flatMap(
      (file) => owners.get(realPath(file)) ?? [],
    );
    const taken = matched.find((each) => each.entry.type !== type || each.entry.holds !== holds);
    if (taken)
      report(
        dataFaults.twoGlobs(taken.name, taken.entry.key),
        "error",
        "Narrow one of the two globs.",
      );
    if (matched.length === 0)
      report(
        dataFaults.noDataFiles,
        "warning",
        "A glob is relative to the configuration. Correct it, or remove it.",
      );
  }
  return findings;
}

/** Says of a class whether the lock knows it without migrations, so that its data needed no version until now. */
function wasFirstVersion({ project }: SoundProject): (binding: ClassBinding) => boolean {
  const classes = readLock(project)?.classes ?? {};
  return (binding) => {
    const type = [binding.id, ...binding.was].map((id) => own(classes, id)).find(Boolean);
    const bases = binding.bases.flatMap((id) => own(classes, id) ?? []);
    return !!type && [type, ...bases].every(({ version = 1 }) => version === 1);
  };
}

const NO_VERSION =
  "The lock says that these were written before the first step. Run `reflectory migrate`.";
const WARNED = "The game loads the file all the same, and warns of this.";

/** @throws {Stop} if a file cannot be read at all, or a step cannot be run. */
export function openData(
  code: GameCode,
  sound: SoundProject,
  files: readonly DataFile[],
): OpenedData {
  const { registry } = code;
  const findings = checkEntries(registry, sound, files);
  const result: OpenedData = { saved: [], migrated: [], broken: [], findings, unversioned: [] };
  const isFirstVersion = wasFirstVersion(sound);
  for (const found of files) {
    const form = formOfEntry(registry, found.entry, sound);
    if (!form) continue;
    const bytes = readDataFile(found.file);
    const source = { ...found, bytes, text: decodeText(bytes) };
    const fail = ({ problems }: Pick<ReflectError, "problems">): void =>
      void findings.push({ source, problems, severity: "error" });

    const read = attempt(() => {
      const data = parseDataFile(bytes);
      return { data, plain: new PlainDocument(registry, form, data, isFirstVersion) };
    }, fail);
    if (!read || read.plain.problems.length > 0) result.broken.push(source.name);
    if (!read) continue;
    const { plain } = read;
    result.unversioned.push({
      source,
      problems: plain.unversioned,
      severity: "error",
      remedy: NO_VERSION,
    });
    if (plain.problems.length === 0)
      for (const document of plain.saved) result.saved.push({ name: source.name, document });
    // Without a listener, a field that a step spoils is an error: no command may make that last.
    const document = attempt(() => plain.migrated(), fail);
    if (!document) continue;
    result.migrated.push({ ...source, ...read, document });
    const [problems, warnings] = tryPlain(registry, plain, document);
    fail({ problems });
    findings.push({ source, problems: warnings, severity: "warning", remedy: WARNED });
  }
  code.requireSteps?.();
  return result;
}

import type { Diagnostic } from "../diagnostics/diagnostic.js";
import { QueryKind, Disk, hasStamp, statFor, type CachedResult, type FileQuery } from "./disk.js";
import type { Store } from "./store.js";

/** What a successful run read and wrote. While its answers are unchanged, there is nothing to do. */
export interface RunRecord {
  out: string;
  results: ReadonlyMap<FileQuery, CachedResult>;
  /** Relative to the output folder, with forward slashes. */
  files: string[];
  warnings: Diagnostic[];
}

/** A record in columns, which are quicker to parse than a list, and can be checked as they are. */
interface Stored extends Omit<RunRecord, "results"> {
  writer: string;
  /** Queries whose results have stamps come first. */
  queries: FileQuery[];
  /** Joined by `SEPARATOR`: the answers that have stamps, and then the rest. */
  answers: [stamped: string, others: string];
  /** Four doubles for each stamp, in base 64. */
  stamps: string;
}

/** A record that another copy of Reflectory wrote is ignored: it lists that copy's files. */
const WRITER = `2 ${import.meta.url}`;

/** A character that no hash or path contains. */
const SEPARATOR = "\0";

function readStored(store: Store): [Stored, stamps: Float64Array] | undefined {
  const stored = store.read<Stored>("record");
  if (stored?.writer !== WRITER) return undefined;
  return [stored, new Float64Array(new Uint8Array(Buffer.from(stored.stamps, "base64")).buffer)];
}

export function readRunRecord(store: Store): RunRecord | undefined {
  const found = readStored(store);
  if (!found) return undefined;
  const [{ out, files, warnings, queries, answers }, stamps] = found;
  const [stamped, others] = [answers[0].split(SEPARATOR), answers[1].split(SEPARATOR)];
  const count = stamps.length / 4;
  const results = new Map<FileQuery, CachedResult>();
  queries.forEach((query, index) => {
    const at = index * 4;
    const result: CachedResult =
      index < count
        ? [stamped[index]!, stamps[at]!, stamps[at + 1]!, stamps[at + 2]!, stamps[at + 3]!]
        : [others[index - count]!];
    results.set(query, result);
  });
  return { out, results, files, warnings };
}

export function writeRunRecord(store: Store, { results, ...rest }: RunRecord): void {
  // A path with content is a file, so the query for its kind is left out.
  const all = [...results].filter(([query]) => {
    return query[0] !== QueryKind.kind || !results.get(QueryKind.content + query.slice(1))?.[0];
  });
  const stamped = all.filter(([, result]) => result.length > 1);
  const others = all.filter(([, result]) => result.length === 1);
  const answersOf = (some: typeof all): string =>
    some.map(([, result]) => result[0]).join(SEPARATOR);
  const stamps = new Float64Array(stamped.length * 4);
  stamped.forEach(([, result], index) => stamps.set(result.slice(1) as number[], index * 4));
  store.write("record", {
    ...rest,
    writer: WRITER,
    queries: [...stamped, ...others].map(([query]) => query),
    answers: [answersOf(stamped), answersOf(others)],
    stamps: Buffer.from(stamps.buffer).toString("base64"),
  } satisfies Stored);
}

/**
 * The stored record's outcome, if no stamp and no other answer has changed. It is the quickest proof
 * that there is nothing to do, but where it fails `isUpToDate` may still succeed.
 */
export function readIfUntouched(store: Store): Omit<RunRecord, "results"> | undefined {
  const found = readStored(store);
  if (!found) return undefined;
  const [stored, stamps] = found;
  const { queries } = stored;
  const count = stamps.length / 4;
  for (let index = 0; index < count; index++) {
    if (!hasStamp(statFor(queries[index]!), stamps, index * 4)) return undefined;
  }
  const disk = new Disk(undefined, stored.out);
  const answers = queries.slice(count).map((query) => disk.answer(query));
  const isSame = answers.join(SEPARATOR) === stored.answers[1];
  // A file that can now be stamped is left to a run that writes the record anew.
  return isSame && [...disk.results.values()].every((result) => result.length === 1)
    ? stored
    : undefined;
}

export function isUpToDate({ results }: RunRecord, disk: Disk): boolean {
  for (const [query, result] of results) if (disk.answer(query) !== result[0]) return false;
  return true;
}

/** Whether the disk has stamps that the record lacks, and so would save the next run some reads. */
export function hasNewStamps({ results }: RunRecord, disk: Disk): boolean {
  for (const [query, result] of disk.results) {
    if (result.length > 1 && result !== results.get(query)) return true;
  }
  return false;
}

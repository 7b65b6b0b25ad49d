import type { Diagnostic } from "../diagnostics/diagnostic.js";
import { QueryKind, Disk, hasStamp, statFor, type CachedResult, type FileQuery } from "./disk.js";
import type { Store } from "./store.js";

/** All that a successful run looked at and left behind. While it holds, there is nothing to do. */
export interface Receipt {
  out: string;
  facts: ReadonlyMap<FileQuery, CachedResult>;
  /** Relative to the output folder, with forward slashes. */
  files: string[];
  warnings: Diagnostic[];
}

/** Its columns are quicker to parse than a list of facts, and can be checked as they are. */
interface Stored extends Omit<Receipt, "facts"> {
  writer: string;
  /** Those whose facts have stamps come first. */
  questions: FileQuery[];
  /** Joined by `SEPARATOR`: the answers that have stamps, and then the rest. */
  answers: [stamped: string, others: string];
  /** Four doubles for each stamp, in base 64. */
  stamps: string;
}

/** Another copy of Reflectory vouches for its own files, and not for this one's. */
const WRITER = `2 ${import.meta.url}`;

/** No hash or path has it. */
const SEPARATOR = "\0";

function readStored(store: Store): [Stored, stamps: Float64Array] | undefined {
  const stored = store.read<Stored>("receipt");
  if (stored?.writer !== WRITER) return undefined;
  return [stored, new Float64Array(new Uint8Array(Buffer.from(stored.stamps, "base64")).buffer)];
}

export function readReceipt(store: Store): Receipt | undefined {
  const found = readStored(store);
  if (!found) return undefined;
  const [{ out, files, warnings, questions, answers }, stamps] = found;
  const [stamped, others] = [answers[0].split(SEPARATOR), answers[1].split(SEPARATOR)];
  const count = stamps.length / 4;
  const facts = new Map<FileQuery, CachedResult>();
  questions.forEach((question, index) => {
    const at = index * 4;
    const fact: CachedResult =
      index < count
        ? [stamped[index]!, stamps[at]!, stamps[at + 1]!, stamps[at + 2]!, stamps[at + 3]!]
        : [others[index - count]!];
    facts.set(question, fact);
  });
  return { out, facts, files, warnings };
}

export function writeReceipt(store: Store, { facts, ...rest }: Receipt): void {
  // That a file has content says that it is a file.
  const all = [...facts].filter(([question]) => {
    return question[0] !== QueryKind.kind || !facts.get(QueryKind.content + question.slice(1))?.[0];
  });
  const stamped = all.filter(([, fact]) => fact.length > 1);
  const others = all.filter(([, fact]) => fact.length === 1);
  const answersOf = (some: typeof all): string => some.map(([, fact]) => fact[0]).join(SEPARATOR);
  const stamps = new Float64Array(stamped.length * 4);
  stamped.forEach(([, fact], index) => stamps.set(fact.slice(1) as number[], index * 4));
  store.write("receipt", {
    ...rest,
    writer: WRITER,
    questions: [...stamped, ...others].map(([question]) => question),
    answers: [answersOf(stamped), answersOf(others)],
    stamps: Buffer.from(stamps.buffer).toString("base64"),
  } satisfies Stored);
}

/**
 * The stored receipt's outcome, if no stamp and no other answer has changed. It is the quickest proof
 * that there is nothing to do, but `holds` may still find one where it fails.
 */
export function readIfUntouched(store: Store): Omit<Receipt, "facts"> | undefined {
  const found = readStored(store);
  if (!found) return undefined;
  const [stored, stamps] = found;
  const { questions } = stored;
  const count = stamps.length / 4;
  for (let index = 0; index < count; index++) {
    if (!hasStamp(statFor(questions[index]!), stamps, index * 4)) return undefined;
  }
  const disk = new Disk(undefined, stored.out);
  const answers = questions.slice(count).map((question) => disk.answer(question));
  const isSame = answers.join(SEPARATOR) === stored.answers[1];
  // A file that can now be stamped is left to a run that writes the receipt anew.
  return isSame && [...disk.facts.values()].every((fact) => fact.length === 1) ? stored : undefined;
}

export function holds({ facts }: Receipt, disk: Disk): boolean {
  for (const [question, fact] of facts) if (disk.answer(question) !== fact[0]) return false;
  return true;
}

/** Whether the disk has stamps that the receipt lacks, which would spare the next run some reading. */
export function hasNewStamps({ facts }: Receipt, disk: Disk): boolean {
  for (const [question, fact] of disk.facts) {
    if (fact.length > 1 && fact !== facts.get(question)) return true;
  }
  return false;
}

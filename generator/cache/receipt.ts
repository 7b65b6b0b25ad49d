import type { Diagnostic } from "../diagnostics/diagnostic.js";
import { Ask, type Disk, type Fact, type Question } from "./disk.js";
import type { Store } from "./store.js";

/** All that a successful run looked at and left behind. While it holds, there is nothing to do. */
export interface Receipt {
  out: string;
  facts: ReadonlyMap<Question, Fact>;
  /** Relative to the output folder, with forward slashes. */
  files: string[];
  warnings: Diagnostic[];
}

interface Stored extends Omit<Receipt, "facts"> {
  writer: string;
  facts: [Question, Fact][];
}

/** Another copy of Reflectory vouches for its own files, and not for this one's. */
const WRITER = `1 ${import.meta.url}`;

export function readReceipt(store: Store): Receipt | undefined {
  const stored = store.read<Stored>("receipt");
  return stored?.writer === WRITER ? { ...stored, facts: new Map(stored.facts) } : undefined;
}

export function writeReceipt(store: Store, receipt: Receipt): void {
  // That a file has content says that it is a file.
  const facts = [...receipt.facts].filter(([question]) => {
    return question[0] !== Ask.kind || !receipt.facts.get(Ask.content + question.slice(1))?.[0];
  });
  store.write("receipt", { ...receipt, writer: WRITER, facts } satisfies Stored);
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

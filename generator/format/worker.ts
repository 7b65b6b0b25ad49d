import { Tinypool } from "tinypool";
import type { OutputFile } from "../emit/index.js";
import { createPrinter, PrintNotes, type FormatPlace, type Printed } from "./prettier.js";

export interface Task {
  file: OutputFile;
  /** In shared memory. The thread that turns it from 0 to 1 formats the file. */
  claim: Int32Array;
  /** Whether to do without the line printer. */
  isWhole: boolean;
}

export interface Reply {
  printed: Printed;
  notes: PrintNotes;
}

const notes = new PrintNotes();
const print = createPrinter(Tinypool.workerData as FormatPlace, notes);

// Prettier loads its parser and printer on first use, which can be done before any file arrives.
const SAMPLE = `import { a } from "a"; export const b: B = a({ c: (d) => [d.e], f(g) { if (g) g.h = 1; } });`;
let last: Promise<unknown> = print({ path: "index.ts", text: SAMPLE });

/** Gives nothing for a file that the main thread has claimed. Tasks take turns, so that it can. */
export default function format({ file, claim, isWhole }: Task): Promise<Reply | undefined> {
  const reply = last.then(async () => {
    if (Atomics.exchange(claim, 0, 1) === 1) return undefined;
    return { printed: await print(file, isWhole), notes };
  });
  return (last = reply);
}

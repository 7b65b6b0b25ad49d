import { parentPort, workerData } from "node:worker_threads";
import type { OutputFile } from "../emit/index.js";
import { createPrinter, type FormatPlace } from "./prettier.js";
import { Claims, type Reply } from "./claims.js";

const { place, memory } = workerData as { place: FormatPlace; memory: SharedArrayBuffer };
const print = createPrinter(place);
const claims = new Claims(memory);

// Prettier loads its parser and printer on first use, which can be done before any file arrives.
const SAMPLE = `import { a } from "a"; export const b: B = a({ c: (d) => [d.e], f(g) { if (g) g.h = 1; } });`;
let last: Promise<unknown> = print({ path: "index.ts", text: SAMPLE });

parentPort?.on("message", ({ index, file }: { index: number; file: OutputFile }) => {
  last = last.then(async () => {
    if (!claims.take(index)) return;
    // oxlint-disable-next-line unicorn/require-post-message-target-origin -- This is no window.
    parentPort?.postMessage({ index, printed: await print(file) } satisfies Reply);
  });
});

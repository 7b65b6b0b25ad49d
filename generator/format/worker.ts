import { parentPort, workerData } from "node:worker_threads";
import type { OutputFile } from "../emit/index.js";
import { createPrinter, type FormatPlace } from "./prettier.js";
import { Claims, type Reply } from "./claims.js";

const { place, memory } = workerData as { place: FormatPlace; memory: SharedArrayBuffer };
const print = createPrinter(place);
const claims = new Claims(memory);
let last: Promise<void> = Promise.resolve();

parentPort?.on("message", ({ index, file }: { index: number; file: OutputFile }) => {
  last = last.then(async () => {
    if (!claims.take(index)) return;
    // oxlint-disable-next-line unicorn/require-post-message-target-origin -- This is no window.
    parentPort?.postMessage({ index, printed: await print(file) } satisfies Reply);
  });
});

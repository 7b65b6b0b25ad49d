import { createSession, watch, type ProjectOptions } from "../generator/internal.js";
import { ExitCode } from "./exit-code.js";
import { summaryOf } from "./generate.js";
import { createProgressLine } from "./progress.js";
import { report } from "./report.js";

const SIGNALS = ["SIGINT", "SIGTERM"] as const;

export async function run(options: ProjectOptions): Promise<ExitCode> {
  const progress = createProgressLine();
  const session = createSession({ ...options, onProgress: progress.update });
  const stopping = new AbortController();
  // The first signal lets a run finish. A second finds no listener, and ends the process at once.
  const stop = (): void => {
    for (const signal of SIGNALS) process.off(signal, stop);
    stopping.abort();
  };
  for (const signal of SIGNALS) process.on(signal, stop);

  let shown: string | undefined;
  await watch(session, stopping.signal, (result) => {
    progress.clear();
    const { status, diagnostics, written, removed } = result;
    const state = JSON.stringify(diagnostics);
    if (state === shown && written.length + removed.length === 0) return;
    report(diagnostics);
    if (status === "ok") process.stdout.write(summaryOf(result));
    if (shown === undefined) process.stdout.write("Watching for changes.\n");
    shown = state;
  });
  await session.close();
  return ExitCode.ok;
}

import fs from "node:fs";
import type { ProjectOptions } from "../generator/index.js";
import { count, createSession, displayPath, errorCause, Stop } from "../generator/internal.js";
import { keepChanges } from "../project/keep/index.js";
import { decodeText, parseJson, reason } from "../runtime/internal.js";
import { ExitCode } from "./exit-code.js";
import { report, reportStop } from "./report.js";

function readList(file: string): unknown {
  const remedy = "Give a file with the JSON that `inspector.changes()` gives.";
  let bytes: Buffer;
  try {
    bytes = fs.readFileSync(file);
  } catch (error) {
    throw new Stop("RF813", `\`${file}\` cannot be read: ${errorCause(error)}`, remedy);
  }
  try {
    return parseJson(decodeText(bytes));
  } catch (error) {
    throw new Stop("RF813", `\`${file}\` is not a list of changes: ${reason(error)}`, remedy);
  }
}

export async function run(options: ProjectOptions, file: string): Promise<ExitCode> {
  try {
    const list = readList(file);
    const session = createSession(options);
    const { sound, diagnostics } = await session.analyse();
    if (!sound) {
      report(diagnostics);
      return ExitCode.error;
    }
    const { kept, left, files } = await keepChanges(session, sound, list);
    report(left.map(({ warning }) => warning));
    const names = files.map((each) => `${displayPath(process.cwd(), each)}\n`).join("");
    const total = `${count(kept.length, "change")} kept, ${left.length} left, ${count(files.length, "file")} written.\n`;
    process.stdout.write(names + total);
    return left.length > 0 ? ExitCode.stale : ExitCode.ok;
  } catch (error) {
    return reportStop(error);
  }
}

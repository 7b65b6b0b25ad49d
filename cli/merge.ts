import { mergeFiles } from "../project/index.js";
import { describeProblem } from "../runtime/internal.js";
import { ExitCode } from "./exit-code.js";
import { reportStop } from "./report.js";

export function run(
  _options: object,
  base: string,
  ours: string,
  theirs: string,
  name = ours,
): ExitCode {
  const say = (line: string): void => void process.stderr.write(`${name}: ${line}\n`);
  try {
    const result = mergeFiles({ base, ours, theirs }, name);
    if (result.by === "line") {
      for (const each of result.damage) say(`${describeProblem(each)}. It is merged line by line.`);
      process.stderr.write(result.gitOutput);
    } else {
      for (const each of result.conflicts) say(`conflict: ${describeProblem(each)}.`);
      if (result.dropsComments) say("warning: Merging drops its comments.");
      if (result.isBinary && !result.isClean)
        say("A binary file cannot show conflicts. It has our side of each.");
    }
    return result.isClean ? ExitCode.ok : ExitCode.stale;
  } catch (error) {
    return reportStop(error);
  }
}
